;; An uncaught exception is shown where it was thrown.
;; $ waxen run uncaught.wat
(tag $oops (param i32 f64))
(func $fail (throw $oops (i32.const 7) (f64.const 0.5)))
(func $main (export "_start") (call $fail))
