;; What an object-oriented compiler emits: virtual calls, a growing list, a hash map and strings.
(module
  (rec
    (type $hash (func (param (ref $object)) (result i32)))
    (type $equals (func (param (ref $object) (ref $object)) (result i32)))
    (type $class (struct (field $hash (ref $hash)) (field $equals (ref $equals))))
    (type $object (sub (struct (field $class (ref $class))))))
  (type $chars (array (mut i16)))
  (type $string (sub $object (struct (field (ref $class)) (field $chars (ref $chars)))))
  (type $number (sub $object (struct (field (ref $class)) (field $value i64))))
  (type $entry (struct
    (field $hash i32) (field $key (ref $object)) (field $total (mut f64)) (field $next (mut (ref null $entry)))))
  (type $entries (array (mut (ref null $entry))))
  (type $map (struct (field $buckets (mut (ref $entries))) (field $size (mut i32))))
  (type $items (array (mut (ref null $object))))
  (type $list (struct (field $items (mut (ref $items))) (field $size (mut i32))))
  (elem declare func $string_hash $string_equals $number_hash $number_equals)
  (global $strings (ref $class) (struct.new $class (ref.func $string_hash) (ref.func $string_equals)))
  (global $numbers (ref $class) (struct.new $class (ref.func $number_hash) (ref.func $number_equals)))

  (func $string_hash (type $hash)
    (local $chars (ref $chars)) (local $i i32) (local $hash i32)
    (local.set $chars (struct.get $string $chars (ref.cast (ref $string) (local.get 0))))
    (loop $next
      (if (i32.lt_s (local.get $i) (array.len (local.get $chars)))
        (then
          (local.set $hash
            (i32.add (i32.mul (local.get $hash) (i32.const 31)) (array.get_u $chars (local.get $chars) (local.get $i))))
          (local.set $i (i32.add (local.get $i) (i32.const 1)))
          (br $next))))
    (local.get $hash))
  (func $string_equals (type $equals)
    (local $a (ref $chars)) (local $b (ref $chars)) (local $i i32)
    (if (ref.eq (local.get 0) (local.get 1)) (then (return (i32.const 1))))
    (if (i32.eqz (ref.test (ref $string) (local.get 1))) (then (return (i32.const 0))))
    (local.set $a (struct.get $string $chars (ref.cast (ref $string) (local.get 0))))
    (local.set $b (struct.get $string $chars (ref.cast (ref $string) (local.get 1))))
    (if (i32.ne (array.len (local.get $a)) (array.len (local.get $b))) (then (return (i32.const 0))))
    (loop $next
      (if (i32.ne (array.get_u $chars (local.get $a) (local.get $i)) (array.get_u $chars (local.get $b) (local.get $i)))
        (then (return (i32.const 0))))
      (br_if $next (i32.lt_u (local.tee $i (i32.add (local.get $i) (i32.const 1))) (array.len (local.get $a)))))
    (i32.const 1))
  (func $number_hash (type $hash)
    (i32.wrap_i64 (struct.get $number $value (ref.cast (ref $number) (local.get 0)))))
  (func $number_equals (type $equals)
    (i64.eq
      (struct.get $number $value
        (block $number (result (ref $number))
          (br_on_cast $number (ref $object) (ref $number) (local.get 1))
          (return (i32.const 0))))
      (struct.get $number $value (ref.cast (ref $number) (local.get 0)))))

  (func $spell (param $n i32) (result (ref $object))
    (local $chars (ref $chars)) (local $i i32)
    (local.set $chars (array.new_default $chars (i32.const 6)))
    (loop $next
      (array.set $chars (local.get $chars) (local.get $i) (i32.add (i32.and (local.get $n) (i32.const 7)) (i32.const 48)))
      (local.set $n (i32.shr_u (local.get $n) (i32.const 3)))
      (br_if $next (i32.lt_s (local.tee $i (i32.add (local.get $i) (i32.const 1))) (i32.const 6))))
    (struct.new $string (global.get $strings) (local.get $chars)))

  (func $append (param $list (ref $list)) (param $item (ref $object))
    (local $size i32) (local $larger (ref $items))
    (local.set $size (struct.get $list $size (local.get $list)))
    (if (i32.eq (local.get $size) (array.len (struct.get $list $items (local.get $list))))
      (then
        (local.set $larger (array.new_default $items (i32.shl (local.get $size) (i32.const 1))))
        (array.copy $items $items
          (local.get $larger) (i32.const 0) (struct.get $list $items (local.get $list)) (i32.const 0) (local.get $size))
        (struct.set $list $items (local.get $list) (local.get $larger))))
    (array.set $items (struct.get $list $items (local.get $list)) (local.get $size) (local.get $item))
    (struct.set $list $size (local.get $list) (i32.add (local.get $size) (i32.const 1))))

  (func $entry (param $map (ref $map)) (param $key (ref $object)) (result (ref $entry))
    (local $hash i32) (local $bucket i32) (local $entry (ref null $entry))
    (local.set $hash
      (call_ref $hash (local.get $key) (struct.get $class $hash (struct.get $object $class (local.get $key)))))
    (local.set $bucket (i32.rem_u (local.get $hash) (array.len (struct.get $map $buckets (local.get $map)))))
    (local.set $entry (array.get $entries (struct.get $map $buckets (local.get $map)) (local.get $bucket)))
    (block $missing
      (loop $next
        (br_if $missing (ref.is_null (local.get $entry)))
        (if (i32.eq (struct.get $entry $hash (local.get $entry)) (local.get $hash))
          (then
            (if (call_ref $equals (local.get $key) (struct.get $entry $key (local.get $entry))
                  (struct.get $class $equals (struct.get $object $class (local.get $key))))
              (then (return (ref.as_non_null (local.get $entry)))))))
        (local.set $entry (struct.get $entry $next (local.get $entry)))
        (br $next)))
    (local.set $entry
      (struct.new $entry (local.get $hash) (local.get $key) (f64.const 0)
        (array.get $entries (struct.get $map $buckets (local.get $map)) (local.get $bucket))))
    (array.set $entries (struct.get $map $buckets (local.get $map)) (local.get $bucket) (local.get $entry))
    (struct.set $map $size (local.get $map) (i32.add (struct.get $map $size (local.get $map)) (i32.const 1)))
    (ref.as_non_null (local.get $entry)))

  (func (export "_start")
    (local $list (ref $list)) (local $map (ref $map)) (local $entry (ref $entry)) (local $i i32) (local $n i32)
    (local.set $list (struct.new $list (array.new_default $items (i32.const 4)) (i32.const 0)))
    (local.set $map (struct.new $map (array.new_default $entries (i32.const 8191)) (i32.const 0)))
    (loop $fill
      (local.set $n (i32.rem_u (i32.mul (local.get $i) (i32.const 7919)) (i32.const 20011)))
      (call $append (local.get $list)
        (if (result (ref $object)) (i32.and (local.get $i) (i32.const 1))
          (then (call $spell (local.get $n)))
          (else (struct.new $number (global.get $numbers) (i64.extend_i32_s (local.get $n))))))
      (br_if $fill (i32.lt_s (local.tee $i (i32.add (local.get $i) (i32.const 1))) (i32.const 400_000))))
    (loop $count
      (local.set $i (i32.sub (local.get $i) (i32.const 1)))
      (local.set $entry
        (call $entry (local.get $map)
          (ref.as_non_null (array.get $items (struct.get $list $items (local.get $list)) (local.get $i)))))
      (struct.set $entry $total (local.get $entry)
        (f64.add (struct.get $entry $total (local.get $entry)) (f64.convert_i32_s (local.get $i))))
      (br_if $count (local.get $i)))))
