;; error: 4: i32.trunc_f32_s
;; A conversion in its old spelling, with a slash, gets the present one.
(func (param f32) (result i32)
  (i32.trunc_s/f32 (local.get 0)))
