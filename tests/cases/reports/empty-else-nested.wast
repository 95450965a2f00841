;; Of nested `if`s, just those that were written with an empty `else` have one, flat or folded.
(module
  (func (export "go") (param i32) (result i32)
    (i32.const 5)
    (if (param i32) (result i32) (local.get 0)
      (then
        (if (i32.const 1) (then) (else))
        (if (i32.const 1) (then))
        (i32.add (i32.const 1)))
      (else))))
(assert_return (invoke "go" (i32.const 0)) (i32.const 5))
(assert_return (invoke "go" (i32.const 1)) (i32.const 6))
