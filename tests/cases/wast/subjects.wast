;; A trap names its element, tag or segment, and the number must be the right one.
;; $ waxen wast -X stack-switching --error-format short subjects.wast
(module
  (table 4 funcref) (memory 1) (tag) (tag $pause)
  (elem (i32.const 1) $other) (elem $spare func $other) (data "") (data $word "word")
  (func $other (param i64))
  (func (export "call") (param i32) (call_indirect (local.get 0)))
  (func (export "suspend") (suspend $pause))
  (func (export "data") (memory.init $word (i32.const 0) (i32.const 1) (i32.const 4)))
  (func (export "elements") (table.init $spare (i32.const 4) (i32.const 0) (i32.const 1))))
(assert_trap (invoke "call" (i32.const 1)) "indirect call type mismatch at element 1")
(assert_trap (invoke "call" (i32.const 2)) "uninitialized element 2")
(assert_trap (invoke "call" (i32.const -1)) "undefined element 4294967295")
(assert_suspension (invoke "suspend") "unhandled tag 1")
(assert_trap (invoke "data") "out of bounds memory access by data segment 1")
(assert_trap (invoke "elements") "out of bounds table access by element segment 1")
(assert_trap (module (memory 0) (data (i32.const 0) "x")) "out of bounds memory access by data segment 0")
(assert_trap (invoke "call" (i32.const 3)) "uninitialized element 2")
