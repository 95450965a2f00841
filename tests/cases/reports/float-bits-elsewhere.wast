;; Floats keep their bits in globals, in vector lanes, and on the way through locals and calls.
(module
  (global (export "signalling") f64 (f64.const -nan:0x1))
  (global (export "least") f64 (f64.const 4.9e-324))
  (func $same (param f32) (result f32) (local.get 0))
  (func (export "passed") (result i32) (i32.reinterpret_f32 (call $same (f32.const nan:0x1))))
  (func (export "lanes") (result v128) (v128.const f32x4 -0 -nan:0x2 0x1p-149 16777217.000000001)))
(assert_return (get "signalling") (f64.const -nan:0x1))
(assert_return (get "least") (f64.const 0x1p-1074))
(assert_return (invoke "passed") (i32.const 0x7f80_0001))
(assert_return (invoke "lanes") (v128.const i32x4 0x8000_0000 0xff80_0002 1 0x4b80_0001))
