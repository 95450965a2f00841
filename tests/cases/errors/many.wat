;; People are shown the first fifty errors, and tools all of them.
;; $ printf '(func (call $missing%d))\n' {1..60} > sixty.wat
;; $ waxen check sixty.wat 2>&1 | grep -c '^error'
;; $ waxen check sixty.wat 2>&1 | tail -1
;; $ waxen check sixty.wat --error-format short 2>&1 | grep -c ': error: '
