;; $ waxen assemble --no-check binary-whereabouts.wat -o in.wasm
;; $ waxen check --error-format short in.wasm
;; $ head -c 20 in.wasm | waxen check --error-format short -
(import "m" "f" (func))
(func)
(func i32.eqz drop)
