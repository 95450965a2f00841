;; Every import at fault is listed, and an invalid module is refused at its line.
;; $ waxen run imports.wat
;; $ echo '(func i32.add)' | waxen run --error-format short -
(import "a" "f" (func (param i32)))
(import "b" "g" (global i32))
(import "wasi_snapshot_preview1" "proc_exit" (func))
