;; Parameters that trade places are replaced at once, through `br_table` and over a value that stays.
(module
  (func (export "rotate") (param $turns i32) (result f32 i64 i64 i64)
    (local $a i64) (local $b i64) (local $c i64)
    (f32.const 9) (i64.const 1) (i64.const 2) (i64.const 3)
    (block $done (param i64 i64 i64) (result i64 i64 i64)
      (loop $again (param i64 i64 i64) (result i64 i64 i64)
        (local.set $c) (local.set $b) (local.set $a)
        (br_table $done $again
          (local.get $b) (local.get $c) (local.get $a)
          (local.tee $turns (i32.sub (local.get $turns) (i32.const 1))))))))
(assert_return (invoke "rotate" (i32.const 1)) (f32.const 9) (i64.const 2) (i64.const 3) (i64.const 1))
(assert_return (invoke "rotate" (i32.const 2)) (f32.const 9) (i64.const 3) (i64.const 1) (i64.const 2))
