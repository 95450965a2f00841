;; An invalid module leaves an existing output alone, unless validation is off.
;; $ echo earlier > invalid.wasm; waxen assemble invalid.wat --error-format short
;; $ cat invalid.wasm; ls -A
;; $ waxen assemble --no-check invalid.wat && waxen print invalid.wasm
;; $ waxen check invalid.wasm
(module (func (result i32) (i64.const 1)))
