;; Other assemblers spell the same segment, block type, `else` and sizes in other bytes.
;; $ wat2wasm --no-canonicalize-leb128s encoding.wat
;; $ waxen diff encoding.wasm encoding.wat
;; $ waxen diff encoding.wasm encoding.wat --ignore encoding
(module
  (type (func))
  (table 1 funcref)
  (elem (table 0) (i32.const 0) funcref (ref.func 0))
  (func (block (type 0) (if (i32.const 0) (then) (else)))))
