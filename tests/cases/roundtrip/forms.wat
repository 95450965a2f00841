;; $ waxen assemble forms.wat && wat2wasm --no-canonicalize-leb128s forms.wat -o padded.wasm
;; $ waxen roundtrip .
;; $ head -c -1 forms.wasm | waxen roundtrip - --error-format short
(module
  (@custom "note" (after func) "kept")
  (func $twice (export "twice") (param $n i32) (result i32)
    (i32.shl (local.get $n) (i32.const 1))))
