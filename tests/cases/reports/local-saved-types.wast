;; A local that waits on the stack keeps its value, whatever its type and however the write is reached.
(module
  (tag $stop)
  (func (export "tee") (param $x f64) (result f64)
    (f64.sub (local.get $x) (local.tee $x (f64.const 1))))
  (func (export "vector") (param $x v128) (result v128)
    (local.get $x)
    (local.set $x (v128.const i64x2 0 0)))
  (func (export "table") (param $x i64) (param $case i32) (result i64)
    (local.get $x)
    (block $skip
      (block $write (br_table $write $skip (local.get $case)))
      (local.set $x (i64.const 1)))
    (i64.sub (local.get $x)))
  (func (export "caught") (param $x i32) (result i32)
    (local.get $x)
    (block $caught
      (try_table (catch $stop $caught) (local.set $x (i32.const 1)) (throw $stop)))
    (i32.sub (local.get $x))))
(assert_return (invoke "tee" (f64.const 8)) (f64.const 7))
(assert_return (invoke "vector" (v128.const i64x2 1 2)) (v128.const i64x2 1 2))
(assert_return (invoke "table" (i64.const 8) (i32.const 0)) (i64.const 7))
(assert_return (invoke "table" (i64.const 8) (i32.const 1)) (i64.const 0))
(assert_return (invoke "caught" (i32.const 8)) (i32.const 7))
