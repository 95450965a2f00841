;; $ waxen run --invoke exit status.wat 259
;; $ waxen run --invoke exit status.wat 256
;; $ waxen run status.wat --invoke exit 0
(func (export "exit") (import "wasi_snapshot_preview1" "proc_exit") (param i32))
