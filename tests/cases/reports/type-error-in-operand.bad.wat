;; error: 6: f64
;; Among folded operands, the line is that of the instruction that takes the wrong value.
(func (result i32)
  (i32.add
    (i32.const 1)
    (i32.clz
      (f64.const 2))))
