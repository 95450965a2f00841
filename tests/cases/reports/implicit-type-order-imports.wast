;; The signatures of imports and tags take their turn too, and a type in a larger group is not reused.
(module
  (import "spectest" "print_i64" (func (param i64)))
  (tag (param f32))
  (func (param f64))
  (rec (type (func (param f64))) (type (struct)))
  (func (type 2) (drop (i64.eqz (local.get 0))))
  (func (type 3) (drop (f32.neg (local.get 0))))
  (func (type 4) (drop (f64.neg (local.get 0)))))
