;; A backtrace crosses modules, with lines for text and offsets for a binary.
;; $ echo '(func $share (export "share") (param i32) (result i32) (i32.div_u (i32.const 100) (local.get 0)))' > share.wat
;; $ waxen run --preload library=share.wat --invoke go preload.wat 4
;; $ waxen run --preload library=share.wat --invoke go preload.wat 0
;; $ waxen assemble share.wat; waxen run --preload library=share.wasm --invoke go preload.wat 0
(import "library" "share" (func $share (param i32) (result i32)))
(func (export "go") (param i32) (result i32)
  (call $share (local.get 0)))
