;; A command that cannot be read gets an example, and the rest still runs.
;; $ waxen wast script-slips.wast --error-format short
;; $ printf '(module\n  (func\n    (nop)))\n  (func))' | waxen wast - --error-format short
(module (func (export "add") (param i32 i32)))
(assert_return (invoke "add" 1 2))
(assert_return (call "add"))
(assert_return_canonical_nan (invoke "add"))
(invoke "ad")
(invoke "add" (i32.const 1))
(module
  (func
    (nop)
  (func))
