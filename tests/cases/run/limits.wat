;; Runaways are stopped.
;; $ waxen run --error-format short --fuel 1000 --invoke loop limits.wat
;; $ waxen run --error-format short --fuel 1000 --invoke tail limits.wat
;; $ waxen run --error-format short --timeout 20ms --invoke loop limits.wat 2>&1 | grep -o 'error.*'
;; $ waxen run --error-format short --timeout 20ms --invoke tail limits.wat 2>&1 | grep -o 'error.*'
;; $ waxen run --error-format short --timeout 20ms --invoke sleep limits.wat 2>&1 | grep -o 'error.*'
;; $ waxen run --error-format short --invoke recurse limits.wat
;; $ waxen run --error-format short --max-memory 4M --invoke grow limits.wat 3
;; $ waxen run --error-format short --max-memory 4M --invoke grow limits.wat 64
;; $ waxen run --error-format short --max-memory 4M --invoke hoard limits.wat
;; $ echo '(memory 100) (func) (start 0)' | waxen run --max-memory 4M -
(import "wasi_snapshot_preview1" "poll_oneoff" (func $poll (param i32 i32 i32 i32) (result i32)))
(type $link (struct (field (ref null $link))))
(memory (export "memory") 1)
(func (export "loop") (loop (br 0)))
(func $tail (export "tail") (return_call $tail))
(func $recurse (export "recurse") (call $recurse))
(func (export "grow") (param i32) (result i32) (memory.grow (local.get 0)))
(func (export "hoard") (local (ref null $link))
  (loop (local.set 0 (struct.new $link (local.get 0))) (br 0)))
(func (export "sleep")
  (i64.store (i32.const 24) (i64.const 60_000_000_000))
  (drop (call $poll (i32.const 0) (i32.const 100) (i32.const 1) (i32.const 200))))
