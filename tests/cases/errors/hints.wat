;; $ waxen check --error-format short hints.wat
;; $ echo '(func (block (@metadata.code.instr_freq (freq 2))))' | waxen check --error-format short -
;; $ echo '(func (@metadata.code.instr_freq (freq 2)) (@if $a (@then nop)))' | waxen check --error-format short -
;; $ echo '(func (@metadata.code.instr_freq (freq 2)) (@string "a") drop)' | waxen print --desugar -
(table 1 funcref)
(func $f (param i32 f64)
  (@metadata.code.call_targets (target $f 0.73) (target 7 0.73))
  (call_indirect (i32.const 0))
  (call $f (f64.const 1) (i32.const 1)))
