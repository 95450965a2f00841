;; Scrambles 64 KiB again and again, counting the bytes below a threshold.
(module
  (memory 1)
  (func (export "run") (result i32)
    (local $pass i32) (local $at i32) (local $count i32) (local $bytes v128)
    (loop $passes
      (local.set $at (i32.const 0))
      (loop $vectors
        (local.set $bytes
          (i8x16.shuffle 3 0 1 2 7 4 5 6 11 8 9 10 31 28 29 30
            (i16x8.add (v128.load (local.get $at)) (i16x8.splat (local.get $at)))
            (i8x16.avgr_u (local.get $bytes) (i8x16.splat (local.get $pass)))))
        (v128.store (local.get $at) (local.get $bytes))
        (local.set $count
          (i32.add (local.get $count)
            (i32.popcnt
              (i8x16.bitmask (i8x16.lt_u (local.get $bytes) (i8x16.splat (i32.const 48)))))))
        (local.set $at (i32.add (local.get $at) (i32.const 16)))
        (br_if $vectors (i32.lt_u (local.get $at) (i32.const 0x10000))))
      (local.set $pass (i32.add (local.get $pass) (i32.const 1)))
      (br_if $passes (i32.lt_u (local.get $pass) (i32.const 2000))))
    (local.get $count)))
