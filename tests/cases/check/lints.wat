;; Warnings alone pass, `-W` decides how seriously they are taken, and a flood is summed up.
;; $ waxen check lints.wat
;; $ waxen check lints.wat -W all=error -W unused-local=warning --error-format short
;; $ waxen check lints.wat -W correctness=hidden --error-format json
;; $ waxen check lints.wat -W dead-cod=error
;; $ yes '(func)' | head -1000 > flood.wat; waxen check flood.wat 2>&1 | tail -2
(func (export "f") (local $spare i32)
  return
  nop)
