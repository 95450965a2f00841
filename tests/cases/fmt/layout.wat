;; $ tail -n +2 layout.wat | waxen fmt -
(module $m (memory 1) (global $a i32 (i32.const 1))   ;; aligned
(global $longer i32 (i32.const 2))                    ;; comments
                                                      ;; stay so

(func $one_long_line (export "one_long_line") (param $first i32) (param $second i32) (param $third i32) (result i32) (local $a i32) (local $b i32) (if (local.get $first) (then (call $flat (i32.add (local.get $second) (local.get $third)) (i32.mul (local.get $a) (local.get $b)))) (else (nop))) (local.get $a))


(func $flat (param i32 i32)
block $out loop $again
local.get 0 local.get 1 i32.lt_u br_if $out
local.get
0
if nop else
;; nothing to do
end
br_table $out $again $out $again $out $again $out $again $out $again $out $again $out $again $out $again $out
end end
)

(func $styles (param $n i32
)
(drop (block (result i32)
(i32.const 1)))
(if (local.get $n) (then
(nop)
) (else
(nop)
))
(if (i32.and (local.get $n)
(i32.const 1)) (then (nop)))
    (block $c
     (block $b
      (block $a
       (br_table $a $b $c (local.get $n)))
      (nop))
     (nop)))

(@if $debug
(@then
(func $trace)
)
(@else
))
      (@unknown   a,b ( @x) [kept] "as"it"is")
)
