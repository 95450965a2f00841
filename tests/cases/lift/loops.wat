;; $ waxen print --to wax loops.wat | tail -n +3
;; $ waxen print --to wax --faithful loops.wat | sed -n '/fn count/,/^}/p'
(module
  (func $sum (export "sum") (param $n i32) (result i32) (local $i i32) (local $total i32)
    (local.set $total (i32.const 0))
    (loop $next
      (if (i32.lt_s (local.get $i) (local.get $n))
        (then
          (local.set $total (i32.add (local.get $total) (local.get $i)))
          (local.set $i (i32.add (local.get $i) (i32.const 1)))
          (br $next))))
    (local.get $total))
  (func $count (param $bits i64) (result i32) (local $n i32)
    (block $done
      (loop $next
        (br_if $done (i64.eqz (local.get $bits)))
        (local.set $n (i32.add (local.get $n) (i32.const 1)))
        (local.set $bits (i64.shr_u (local.get $bits) (i64.const 1)))
        (br $next)))
    (i32.eqz (i32.eq (local.get $n) (i32.const 3))))
  (func $carried (param $n i32) (local $last i32) (local $square i32)
    (loop $next
      (local.set $square (i32.mul (local.get $n) (local.get $last)))
      (local.set $last (local.get $square))
      (br_if $next (local.get $square)))))
