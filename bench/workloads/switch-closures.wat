;; The work of switch.wat for an engine without stack switching: each generator is a closure that
;; returns its value and a new closure, as a compiler's transformation would have it.
(module
  (rec
    (type $body (func (param (ref $generator)) (result i32 (ref $generator))))
    (type $generator (struct (field $body (ref $body)) (field $n i32))))
  (table $generators 100_000 (ref null $generator))
  (func $count (type $body)
    (local $n i32)
    (local.tee $n (i32.add (struct.get $generator $n (local.get 0)) (i32.const 1)))
    (struct.new $generator (ref.func $count) (local.get $n)))
  (elem declare func $count)
  (func $next (param $at i32) (result i32)
    (local $rest (ref $generator))
    (local.set $rest
      (block $started (result (ref $generator))
        (br_on_non_null $started (table.get $generators (local.get $at)))
        (struct.new $generator (ref.func $count) (i32.const 0))))
    (call_ref $body (local.get $rest) (struct.get $generator $body (local.get $rest)))
    (local.set $rest)
    (table.set $generators (local.get $at) (local.get $rest)))
  (func (export "run") (result i32)
    (local $i i32) (local $sum i32)
    (loop $turns
      (local.set $sum
        (i32.add (local.get $sum) (call $next (i32.rem_u (local.get $i) (i32.const 100_000)))))
      (local.set $i (i32.add (local.get $i) (i32.const 1)))
      (br_if $turns (i32.lt_u (local.get $i) (i32.const 2_000_000))))
    (local.get $sum)))
