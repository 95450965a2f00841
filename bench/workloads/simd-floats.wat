;; The Mandelbrot set, four points at a time.
(module
  (func $steps (param $cx v128) (param $cy v128) (result v128)
    (local $x v128) (local $y v128) (local $xx v128) (local $yy v128)
    (local $inside v128) (local $steps v128) (local $left i32)
    (local.set $left (i32.const 200))
    (loop $next
      (local.set $xx (f32x4.mul (local.get $x) (local.get $x)))
      (local.set $yy (f32x4.mul (local.get $y) (local.get $y)))
      (local.set $inside
        (f32x4.lt (f32x4.add (local.get $xx) (local.get $yy)) (v128.const f32x4 4 4 4 4)))
      (local.set $steps (i32x4.sub (local.get $steps) (local.get $inside)))
      (local.set $y
        (f32x4.add
          (f32x4.mul (f32x4.add (local.get $x) (local.get $x)) (local.get $y))
          (local.get $cy)))
      (local.set $x (f32x4.add (f32x4.sub (local.get $xx) (local.get $yy)) (local.get $cx)))
      (local.set $left (i32.sub (local.get $left) (i32.const 1)))
      (br_if $next (select (local.get $left) (i32.const 0) (v128.any_true (local.get $inside)))))
    (local.get $steps))

  ;; The point of the plane for four pixels' coordinates.
  (func $scale (param $pixels v128) (result v128)
    (f32x4.sub
      (f32x4.mul (f32x4.convert_i32x4_s (local.get $pixels)) (f32x4.splat (f32.const 0x1p-9)))
      (f32x4.splat (f32.const 1.25))))

  (func (export "run") (result i32)
    (local $at i32) (local $total v128)
    (loop $next
      (local.set $total
        (i32x4.add (local.get $total)
          (call $steps
            (call $scale
              (i32x4.add
                (i32x4.splat (i32.and (local.get $at) (i32.const 1023)))
                (v128.const i32x4 0 1 2 3)))
            (call $scale (i32x4.splat (i32.shr_u (local.get $at) (i32.const 10)))))))
      (local.set $at (i32.add (local.get $at) (i32.const 4)))
      (br_if $next (i32.lt_u (local.get $at) (i32.const 0x10_0000))))
    (i32.add (i32x4.extract_lane 0 (local.get $total)) (i32x4.extract_lane 3 (local.get $total)))))
