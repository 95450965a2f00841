;; Keeps replacing the elements of an array of mixed objects, and tells them apart by casts.
(module
  (type $shape (sub (struct)))
  (type $square (sub $shape (struct (field $side i32))))
  (type $rectangle (sub $shape (struct (field $width i32) (field $height i32))))
  (type $shapes (array (mut eqref)))
  (func $make (param $n i32) (result eqref)
    (block $point
      (block $rectangle
        (block $square
          (br_table $square $rectangle $point (i32.rem_u (local.get $n) (i32.const 3))))
        (return (struct.new $square (local.get $n))))
      (return (struct.new $rectangle (local.get $n) (i32.const 3))))
    (ref.i31 (local.get $n)))
  (func $area (param $shape eqref) (result i32)
    (local $side i32) (local $rectangle (ref null $rectangle))
    (if (ref.test (ref $square) (local.get $shape))
      (then
        (local.set $side (struct.get $square $side (ref.cast (ref $square) (local.get $shape))))
        (return (i32.mul (local.get $side) (local.get $side)))))
    (local.set $rectangle
      (block $found (result (ref $rectangle))
        (br_on_cast $found eqref (ref $rectangle) (local.get $shape))
        (return (i31.get_u (ref.cast (ref i31))))))
    (i32.mul
      (struct.get $rectangle $width (local.get $rectangle))
      (struct.get $rectangle $height (local.get $rectangle))))
  (func (export "run") (result i32)
    (local $shapes (ref $shapes)) (local $i i32) (local $at i32) (local $sum i32)
    (local.set $shapes (array.new $shapes (ref.i31 (i32.const 0)) (i32.const 4096)))
    (loop $next
      (local.set $at (i32.and (local.get $i) (i32.const 4095)))
      (local.set $sum
        (i32.add (local.get $sum)
          (call $area (array.get $shapes (local.get $shapes) (local.get $at)))))
      (array.set $shapes (local.get $shapes) (local.get $at) (call $make (local.get $i)))
      (local.set $i (i32.add (local.get $i) (i32.const 1)))
      (br_if $next (i32.lt_u (local.get $i) (i32.const 2_000_000))))
    (local.get $sum)))
