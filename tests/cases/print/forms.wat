;; $ waxen assemble forms.wat && waxen print forms.wasm
;; $ waxen print --fold forms.wasm
;; $ waxen print forms.wat -o again.wat && waxen diff forms.wasm again.wat
(module
  (func $abs (export "abs") (param $n i32) (result i32)
    (if (result i32) (i32.lt_s (local.get $n) (i32.const 0))
      (then (i32.sub (i32.const 0) (local.get $n)))
      (else (local.get $n)))))
