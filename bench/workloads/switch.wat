;; Resumes 100,000 live generators in turn, twenty times each.
(module
  (type $body (func))
  (type $generator (cont $body))
  (tag $yield (param i32))
  (table $generators 100_000 (ref null $generator))
  (func $count
    (local $n i32)
    (loop $next
      (suspend $yield (local.tee $n (i32.add (local.get $n) (i32.const 1))))
      (br $next)))
  (elem declare func $count)
  (func $next (param $at i32) (result i32)
    (local $rest (ref $generator))
    (if (ref.is_null (table.get $generators (local.get $at)))
      (then (table.set $generators (local.get $at) (cont.new $generator (ref.func $count)))))
    (block $yielded (result i32 (ref $generator))
      (resume $generator (on $yield $yielded) (table.get $generators (local.get $at)))
      (unreachable))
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
