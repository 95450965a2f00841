;; $ waxen print --to wax names.wat -W naming=warning --error-format short -o names.wax
;; $ tail -n +3 names.wax
(module
  (import "env" "log.value" (func (param i32)))
  (type $i32 (struct (field $match i32) (field i64)))
  (global $size i32 (i32.const 1))
  (func $size (param $size i32) (param i32) (param i32) (result i32)
    (call 0 (local.get 1))
    (i32.add (local.get $size) (global.get $size)))
  (func (export "if"))
  (func $"<T as Drop>::drop; fn x() {"))
