;; $ waxen assemble meaning.wat && waxen diff meaning.wasm meaning.wat
;; $ sed 's/i32.add/i32.sub/; s/memory 1/memory 2/' meaning.wat > other.wat
;; $ waxen diff meaning.wasm other.wat --ignore names,encoding,custom
(module
  (import "env" "log" (func $log))
  (memory 1)
  (func $same (call $log))
  (func $sum (param i32 i32) (result i32) (i32.add (local.get 0) (local.get 1))))
