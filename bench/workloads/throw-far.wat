;; Every exception passes eight frames on its way to its handler.
(module
  (tag $failure (param i32))
  (func $descend (param $depth i32) (param $value i32) (result i32)
    (if (i32.eqz (local.get $depth)) (then (throw $failure (local.get $value))))
    (i32.add
      (call $descend (i32.sub (local.get $depth) (i32.const 1)) (local.get $value))
      (i32.const 1)))
  (func (export "run") (result i32)
    (local $i i32) (local $sum i32)
    (loop $next
      (block $caught (result i32)
        (try_table (result i32) (catch $failure $caught)
          (call $descend (i32.const 8) (local.get $i))))
      (local.set $sum (i32.add (local.get $sum)))
      (local.set $i (i32.add (local.get $i) (i32.const 1)))
      (br_if $next (i32.lt_u (local.get $i) (i32.const 500_000))))
    (local.get $sum)))
