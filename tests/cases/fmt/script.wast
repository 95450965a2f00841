;; $ tail -n +4 script.wast | waxen fmt - --indent 4
;; $ printf '(module (func oops))\n(assert_return (invoke "f"))\n' | waxen fmt - --error-format short
;; $ printf '(module)\n(assert_retrun (invoke "f"))\n' | waxen fmt - --error-format short
(module (func (export "f") (result i32)
(i32.const 1))) (assert_return (invoke "f") (i32.const 1))
(assert_invalid
(module (func (result i32)))
"type mismatch")
(assert_malformed (module quote "(func (this is not parsed, and is long enough to need a new line))") "unknown")
