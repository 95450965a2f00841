;; Two functions that tail-call each other.
(module
  (func $ping (param $n i32) (param $sum i32) (result i32)
    (if (i32.eqz (local.get $n)) (then (return (local.get $sum))))
    (return_call $pong (local.get $n) (i32.add (local.get $sum) (local.get $n))))
  (func $pong (param $n i32) (param $sum i32) (result i32)
    (return_call $ping
      (i32.sub (local.get $n) (i32.const 1))
      (i32.rotl (local.get $sum) (i32.const 5))))
  (func (export "run") (result i32)
    (call $ping (i32.const 15_000_000) (i32.const 0))))
