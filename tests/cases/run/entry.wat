;; With nothing to call, the exports are listed.
;; $ waxen run entry.wat
;; $ waxen run --invoke mian entry.wat
;; $ waxen run --error-format json entry.wat
;; $ echo '(module)' | waxen run -
;; $ echo '(func) (start 0)' | waxen run -
;; $ waxen run --invoke main entry.wat
(memory (export "memory") 1)
(global $ready (export "\1b[31m") (mut i32) (i32.const 0))
(func (export "_initialize") (global.set $ready (i32.const 1)))
(func (export "main") (result i32) (global.get $ready))
