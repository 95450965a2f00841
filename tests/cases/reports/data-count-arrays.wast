;; Arrays made from a segment need the data count too, and their subtypes print and run without a flag.
(module
  (type $bytes (sub (array i8)))
  (type $text (sub final $bytes (array i8)))
  (data $hello "hello")
  (func (export "last") (result i32)
    (array.get_u $bytes (array.new_data $text $hello (i32.const 0) (i32.const 5)) (i32.const 4))))
(assert_return (invoke "last") (i32.const 0x6f))
