;; Every format carries the place, the related place and the hint.
;; $ waxen check formats.wat
;; $ waxen check formats.wat --error-format short
;; $ waxen check formats.wat --error-format json
;; $ waxen check formats.wat --color always 2>&1 | head -1 | cat -v
(module
  (func (export "f") (result i32)
    (i32.add
      (i64.const 1)

      (i32.const 2))))
