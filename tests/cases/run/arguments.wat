;; Arguments and results are spelt as in the text format.
;; $ waxen run --invoke swap arguments.wat 0xffff_fffe -0x1.8p1
;; $ waxen run --invoke same arguments.wat 'i64x2 1 -1' -5
;; $ waxen run --invoke swap arguments.wat 1
;; $ waxen run --invoke swap arguments.wat 1 x
;; $ waxen run --invoke same arguments.wat 1 null
(memory (export "memory") 1)
(func (export "swap") (param i32 f32) (result f32 i32) (local.get 1) (local.get 0))
(func (export "same") (param v128 i31ref) (result v128 i31ref) (local.get 0) (local.get 1))
