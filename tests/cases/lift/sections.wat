;; $ waxen assemble sections.wat && waxen print sections.wasm -o out.wax --error-format short && cat out.wax
;; $ waxen roundtrip --via wax sections.wasm --error-format short
;; $ printf '\0asm\1\0\0\0\0\x83\0\1xy' | waxen roundtrip --via wax -
(module
  (@custom "note" (after func) "kept\00")
  (@custom ".debug_line" "\01")
  (@custom "reloc.CODE" "\02")
  (@producers (language "C" "17"))
  (func (export "differs") (param i32) (result i32)
    (i32.eqz (i32.eq (local.get 0) (i32.const 1)))))
