;; A small plug-in, for timing the calls of a library.
(module
  (import "host" "mix" (func $mix (param i32 i32) (result i32)))
  (import "host" "call_back" (func $call_back (param i32) (result i32)))
  (memory (export "memory") 1)
  (table funcref (elem $load $store))
  (global $total (mut i32) (i32.const 0))
  (data (i32.const 16) "a little data")

  (func $load (param $at i32) (result i32)
    (i32.load (local.get $at)))
  (func $store (param $at i32) (param $value i32)
    (i32.store (local.get $at) (local.get $value)))

  (func (export "add") (param $a i32) (param $b i32) (result i32)
    (i32.add (local.get $a) (local.get $b)))
  (func (export "touch") (param $n i32) (result i32)
    (call $store (i32.const 0) (local.get $n))
    (global.set $total (i32.add (call $load (i32.const 0)) (call $load (i32.const 16))))
    (global.get $total))
  (func (export "mix") (param $n i32) (result i32)
    (local $sum i32)
    (loop $next
      (local.set $sum (call $mix (local.get $sum) (local.get $n)))
      (br_if $next (local.tee $n (i32.sub (local.get $n) (i32.const 1)))))
    (local.get $sum))
  (func (export "call_back") (param $n i32) (result i32)
    (call $call_back (local.get $n))))
