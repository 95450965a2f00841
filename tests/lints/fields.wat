(import "m" "used" (func $used))
(import "m" "unused" (tag $unused)) ;; warns: unused-import
(import "m" "mutable" (global $imported (mut i32)))

(type $by-signature (func (param i64)))
(type $by-string (array (mut i8)))
(type $by-field (struct))
(type $holder (struct (field (ref null $by-field))))
(rec
  (type $even (struct (field (ref null $odd)))) ;; warns: unused-field
  (type $odd (struct (field (ref null $even))))) ;; warns: unused-field

(memory 1)
(memory $second 1) ;; warns: unused-field
(data (i32.const 0) "active")
(data $passive "") ;; warns: unused-field
(table funcref (elem $in-table))
(elem declare func $declared)

(global $constant (mut i32) (i32.const 0)) ;; warns: unnecessary-mut
(global $assigned (mut i32) (i32.const 0))
(global $exported (export "g") (mut i32) (i32.const 0))
(global $read-by-the-dead (mut i32) (i32.const 0)) ;; warns: unused-field
(global $_excused (mut i32) (i32.const 0))

(func $in-table)
(func $declared) ;; warns: unused-field
(func $ping (call $pong)) ;; warns: unused-field
(func $pong (global.set $read-by-the-dead (i32.const 1)) (call $ping)) ;; warns: unused-field
(func $hinted (param i64)) ;; warns: unused-field
(func $in-one-configuration)
(@if $a (@then (func $conditional)))

(func (export "main") (param i64)
  (global.set $assigned (i32.add (global.get $constant) (global.get $imported)))
  (@metadata.code.call_targets (target $hinted 1))
  (call_indirect (param i64) (local.get 0) (i32.const 0))
  (@if $a (@then (call $in-one-configuration) (return)))
  (call $used))

(func (export "types") (param (ref $holder)) (result anyref) (@string "s"))
