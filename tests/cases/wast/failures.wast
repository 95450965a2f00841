;; A failure says what was expected and what came, and the commands after it still run.
;; $ waxen wast --error-format short failures.wast missing.wast
;; $ mkdir all; echo '(func)' > all/bare.wast; waxen wast all
(module
  (func (export "half") (result f32) (f32.const 0.5))
  (func (export "lanes") (result v128) (v128.const i16x8 1 2 3 4 5 6 7 -8))
  (func (export "trap") (unreachable)))
(assert_return (invoke "half") (f32.const 2))
(assert_return (invoke "lanes") (v128.const i16x8 1 2 3 4 5 6 7 8))
(assert_trap (invoke "trap") "integer overflow")
(assert_retrun (invoke "half"))
(assert_malformed (module quote "(func i32.add)") "type mismatch")
(assert_return (invoke "half") (f32.const 0.5))
