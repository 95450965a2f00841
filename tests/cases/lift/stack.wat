;; $ waxen print --to wax stack.wat | tail -n +3
;; $ waxen roundtrip --via wax --faithful stack.wat
(module
  (memory 1)
  (func $pair (result i32 i64) (i32.const 1) (i64.const 2))
  (func $bind (result i64) (local $a i32) (local $b i64)
    call $pair local.set $b local.set $a
    (i64.add (local.get $b) (i64.extend_i32_u (local.get $a))))
  (func $in_order (param $p i32) (result i32)
    (i32.load (local.get $p))
    (i32.store (local.get $p) (i32.const 0))
    (i32.sub (i32.const 1)))
  (func $parameters (result i32)
    i32.const 1
    block (param i32) (result i32) i32.const 2 i32.add end)
  (func $widths (result i32)
    (i64.store32 (i32.const 0) (i64.const 7))
    (drop (f32.demote_f64 (f64.const 0.1)))
    (i64.lt_u (i64.const 1) (i64.const -1)))
  (func $dead (result i32)
    unreachable i64.add i32.wrap_i64))
