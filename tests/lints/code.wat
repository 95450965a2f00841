(type $shape (sub (struct (field i32))))
(type $circle (sub $shape (struct (field i32) (field f64))))
(type $twin (sub (struct (field i32))))
(type $other (struct (field i64)))
(tag $oops)
(global $g (export "g") (mut i32) (i32.const 0))
(global i32 (i32.add (i32.const 0) (i32.const 1))) ;; warns: redundant-operation
(func $use (param i32))

(func $locals (param $unread i32)
  (local $written i32) ;; warns: unused-local
  (local i64) ;; warns: unused-local
  (local $_excused i32) (local $by-number i32) (local $by-name i32)
  (local.set $written (i32.add (local.get 4) (local.get $by-name))))

(func $labels
  (block $unused) ;; warns: unused-label
  (block $_excused)
  (block $by-number (br 0))
  (block $by-catch (try_table (catch $oops $by-catch)))
  (block $shadowed ;; warns: unused-label
    (block $shadowed (br $shadowed))))

(func $arithmetic (param $x i32) (param $f f32) (param $w i64)
  (call $use (i32.shl (local.get $x) (i32.const 31)))
  (call $use (i32.shl (local.get $x) (i32.const 32))) ;; warns: shift-count-overflow
  (call $use (i64.eqz (i64.shr_u (local.get $w) (i64.const 32))))
  (call $use (i32.rem_u (local.get $x) (i32.const 0))) ;; warns: constant-trap
  (call $use (i32.trunc_f64_u (f64.const -0.9)))
  (call $use (i32.trunc_f64_s (f64.const -2147483648.9)))
  (call $use (i32.trunc_f64_s (f64.const 2147483648))) ;; warns: constant-trap
  (call $use (i32.trunc_f32_u (f32.const nan))) ;; warns: constant-trap
  (call $use (i32.gt_u (i32.const 0) (local.get $x))) ;; warns: tautological-comparison
  (call $use (i32.gt_u (local.get $x) (i32.const 0)))
  (call $use (i32.le_s (global.get $g) (global.get $g))) ;; warns: tautological-comparison
  (call $use (i32.eq (local.get $x) (local.tee $x (i32.const 1))))
  (call $use (f32.eq (local.get $f) (local.get $f)))
  (call $use (i32.mul (local.get $x) (i32.const 0))) ;; warns: redundant-operation
  (call $use (i32.sub (i32.const 0) (local.get $x)))
  (local.set $x (local.get $x))) ;; warns: redundant-operation

(func $conditions (param $x i32)
  (if (i32.const 1) (then)) ;; warns: constant-condition
  (br_if 0 (i32.const 0)) ;; warns: constant-condition
  (loop (if (i32.const 1) (then (br 1))))
  (block (result i32) (br_if 0 (i32.const 1) (local.get $x)))
  (if (then)))

(func $results (param $x i32) (param $s (ref $shape)) (param $n (ref null $shape))
  (drop (i32.clz (local.get $x))) ;; warns: unused-result
  (drop (struct.new $shape (local.get $x))) ;; warns: unused-result
  (drop (i32.clz (local.tee $x (i32.const 1))))
  (drop (i32.div_u (i32.const 1) (local.get $x)))
  (call $use (select
    (i32.clz (struct.get $shape 0 (local.get $n))) ;; warns: eager-select
    (i32.div_u (struct.get $shape 0 (local.get $s)) (i32.const 2))
    (i32.div_u (i32.const 1) (local.get $x))))
  i32.const 1 local.get $x i32.div_u i32.const 0 local.get $x select call $use)

(func $dead (param $x i32)
  (block (br 0)
    (call $use ;; warns: dead-code
      (local.get $x))
    (nop))
  (if (local.get $x) (then (return)) (else (throw $oops)))
  (unreachable)
  (nop)) ;; warns: dead-code

(func $casts (param $s (ref $shape)) (param $n (ref null $shape))
  (drop (ref.cast (ref $circle) (local.get $s)))
  (drop (ref.cast (ref $shape) (local.get $n)))
  (drop (ref.cast (ref $twin) (local.get $s))) ;; warns: redundant-operation
  (drop (ref.cast (ref null $other) (local.get $n)))
  (call $use (ref.test (ref array) (local.get $n))) ;; warns: cast-always-fails
  (drop (ref.cast (ref $circle) (struct.new_default $shape))) ;; warns: cast-always-fails
  (drop (ref.cast (ref i31)
    (ref.cast (ref $other) (local.get $s))))) ;; warns: cast-always-fails

(export "a\u{202e}b" (func $use)) ;; warns: confusable-unicode
(data "\ff\e2\80\ae")
