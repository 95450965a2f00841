;; What can be read of a damaged binary is shown, but replaces no file.
;; $ waxen assemble --no-names damaged.wat -o - | head -c -4 > cut.wasm
;; $ waxen print cut.wasm
;; $ echo earlier > cut.wat; waxen print cut.wasm -o cut.wat --error-format json
;; $ cat cut.wat
(module
  (memory 1)
  (func (drop (i32.const 1)))
  (data (i32.const 0) "some data"))
