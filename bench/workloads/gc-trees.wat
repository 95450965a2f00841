;; Builds and walks many short-lived trees, beside one that stays alive.
(module
  (type $tree (struct (field $left (ref null $tree)) (field $right (ref null $tree))))
  (func $build (param $depth i32) (result (ref null $tree))
    (if (i32.eqz (local.get $depth)) (then (return (ref.null $tree))))
    (local.set $depth (i32.sub (local.get $depth) (i32.const 1)))
    (struct.new $tree (call $build (local.get $depth)) (call $build (local.get $depth))))
  (func $size (param $tree (ref null $tree)) (result i32)
    (if (ref.is_null (local.get $tree)) (then (return (i32.const 0))))
    (i32.add
      (i32.add (call $size (struct.get $tree $left (local.get $tree))) (i32.const 1))
      (call $size (struct.get $tree $right (local.get $tree)))))
  (func (export "run") (result i32)
    (local $kept (ref null $tree)) (local $i i32) (local $sum i32)
    (local.set $kept (call $build (i32.const 17)))
    (loop $next
      (local.set $sum (i32.add (local.get $sum) (call $size (call $build (i32.const 12)))))
      (local.set $i (i32.add (local.get $i) (i32.const 1)))
      (br_if $next (i32.lt_u (local.get $i) (i32.const 250))))
    (i32.add (local.get $sum) (call $size (local.get $kept)))))
