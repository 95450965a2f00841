;; Many threads do not use up a capped address space that one thread would fit in.
;; $ printf "(func $(printf 'nop %.0s' {1..200}))\n%.0s" {1..4000} > big.wat; (ulimit -v 200000; waxen assemble -j16 big.wat); waxen assemble -j1 big.wat -o - | cmp - big.wasm
