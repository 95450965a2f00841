;; Under tabs, wide characters and marks that combine, each of two markers stands under its own word.
;; $ waxen check columns.wat
(func	(; 🦀 é ;)	(i32.eqz (; 合計 ;)	(i64.const 1)) drop)
