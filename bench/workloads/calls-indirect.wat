;; Calls through a table, to small functions in turn.
(module
  (type $step (func (param i32 i32) (result i32)))
  (table funcref (elem $add $xor $multiply $rotate))
  (func $add (type $step) (i32.add (local.get 0) (local.get 1)))
  (func $xor (type $step) (i32.xor (local.get 0) (local.get 1)))
  (func $multiply (type $step) (i32.mul (local.get 0) (i32.or (local.get 1) (i32.const 1))))
  (func $rotate (type $step) (i32.rotl (local.get 0) (local.get 1)))
  (func (export "run") (result i32)
    (local $i i32) (local $value i32)
    (loop $next
      (local.set $value
        (call_indirect (type $step)
          (local.get $value) (local.get $i) (i32.and (local.get $i) (i32.const 3))))
      (local.set $i (i32.add (local.get $i) (i32.const 1)))
      (br_if $next (i32.lt_u (local.get $i) (i32.const 20_000_000))))
    (local.get $value)))
