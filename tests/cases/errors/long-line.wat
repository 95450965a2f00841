;; A huge line is quoted in part, under its true column.
;; $ { printf '(func '; printf 'nop %.0s' {1..50000}; printf '(; é ;) oops '; printf 'nop %.0s' {1..50000}; echo ')'; } > long.wat
;; $ waxen check long.wat
;; $ { printf '(func (export "f") i64.const 1 '; printf 'nop %.0s' {1..100}; echo 'i32.eqz drop)'; } > far.wat
;; $ waxen check far.wat
