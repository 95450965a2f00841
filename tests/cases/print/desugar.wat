;; $ waxen print desugar.wat --desugar --fold
;; $ waxen print desugar.wat --desugar | waxen check --strict -
;; $ waxen check --strict desugar.wat --error-format short
;; $ waxen print --strict desugar.wat 2>&1 | head -1
(module
  (@type $char i32)
  (func (export "a") (result (@type $char)) (@char "a")))
