;; The output is named after the input, and `-` is a standard stream.
;; $ waxen assemble outputs.wat && ls
;; $ waxen assemble - < outputs.wat | cmp - outputs.wasm
;; $ waxen assemble outputs.wat -o - | od -An -tx1
;; $ waxen assemble outputs.wat --no-names -o - | od -An -tx1
;; $ waxen assemble -j1 outputs.wat -o - | cmp - outputs.wasm
;; $ waxen assemble /dev/null -o - --error-format short | wc -c
(module (func $f))
