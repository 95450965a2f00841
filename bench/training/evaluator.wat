;; What a functional compiler emits: tagged blocks, unboxed integers, closures, tail calls and exceptions.
(module
  (type $block (array (mut (ref eq))))
  (type $code (func (param (ref eq) (ref eq)) (result (ref eq))))
  (type $closure (sub (struct (field $code (ref $code)))))
  (type $captures (sub $closure (struct (field (ref $code)) (field $value (ref eq)))))
  (tag $not_found (param (ref eq)))
  (elem declare func $evaluate_in)

  (func $pair (param $tag i32) (param $a (ref eq)) (param $b (ref eq)) (result (ref eq))
    (array.new_fixed $block 3 (ref.i31 (local.get $tag)) (local.get $a) (local.get $b)))
  (func $term (param $n i32) (result (ref eq))
    (if (i32.lt_s (local.get $n) (i32.const 2)) (then (return (ref.i31 (local.get $n)))))
    (return_call $pair (i32.and (local.get $n) (i32.const 3))
      (call $term (i32.sub (local.get $n) (i32.const 1)))
      (call $term (i32.shr_s (local.get $n) (i32.const 1)))))
  (func $range (param $n i32) (param $tail (ref eq)) (result (ref eq))
    (if (i32.eqz (local.get $n)) (then (return (local.get $tail))))
    (return_call $range (i32.sub (local.get $n) (i32.const 1))
      (array.new_fixed $block 3 (ref.i31 (i32.const 0)) (call $term (local.get $n)) (local.get $tail))))

  (func $lookup (param $key (ref eq)) (param $list (ref eq)) (result (ref eq))
    (local $cell (ref $block))
    (drop
      (block $empty (result (ref eq))
        (local.set $cell (br_on_cast_fail $empty (ref eq) (ref $block) (local.get $list)))
        (if (ref.eq (array.get $block (local.get $cell) (i32.const 1)) (local.get $key))
          (then (return (local.get $key))))
        (return_call $lookup (local.get $key) (array.get $block (local.get $cell) (i32.const 2)))))
    (throw $not_found (local.get $key)))

  (func $evaluate (param $term (ref eq)) (param $scope (ref eq)) (result (ref eq))
    (local $node (ref $block)) (local $a (ref eq)) (local $b i32)
    (if (ref.test (ref i31) (local.get $term)) (then (return (local.get $term))))
    (local.set $node (ref.cast (ref $block) (local.get $term)))
    (local.set $a (call $evaluate (array.get $block (local.get $node) (i32.const 1)) (local.get $scope)))
    (local.set $b
      (i31.get_s (ref.cast (ref i31) (call $evaluate (array.get $block (local.get $node) (i32.const 2)) (local.get $scope)))))
    (block $variable
      (block $subtract
        (block $add
          (br_table $add $subtract $add $variable
            (i31.get_u (ref.cast (ref i31) (array.get $block (local.get $node) (i32.const 0))))))
        (return (ref.i31 (i32.add (i31.get_s (ref.cast (ref i31) (local.get $a))) (local.get $b)))))
      (return (ref.i31 (i32.sub (i31.get_s (ref.cast (ref i31) (local.get $a))) (local.get $b)))))
    (try_table (result (ref eq)) (catch $not_found 0) (call $lookup (local.get $a) (local.get $scope))))
  (func $evaluate_in (type $code)
    (return_call $evaluate (local.get 0) (struct.get $captures $value (ref.cast (ref $captures) (local.get 1)))))

  (func $map (param $f (ref eq)) (param $list (ref eq)) (result (ref eq))
    (local $head (ref eq))
    (if (ref.test (ref i31) (local.get $list)) (then (return (ref.i31 (i32.const 0)))))
    (local.set $head
      (call_ref $code (array.get $block (ref.cast (ref $block) (local.get $list)) (i32.const 1)) (local.get $f)
        (struct.get $closure $code (ref.cast (ref $closure) (local.get $f)))))
    (array.new_fixed $block 3 (ref.i31 (i32.const 0)) (local.get $head)
      (call $map (local.get $f) (array.get $block (ref.cast (ref $block) (local.get $list)) (i32.const 2)))))

  (func (export "_start")
    (local $i i32)
    (loop $again
      (drop
        (call $map
          (struct.new $captures (ref.func $evaluate_in) (call $range (i32.const 4) (ref.i31 (i32.const 0))))
          (call $range (i32.const 40) (ref.i31 (i32.const 0)))))
      (br_if $again (i32.lt_u (local.tee $i (i32.add (local.get $i) (i32.const 1))) (i32.const 500))))))
