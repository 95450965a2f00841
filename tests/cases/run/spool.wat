;; Small writes to a pipe are joined, and none is lost, late or out of order.
;; $ waxen run --error-format short --invoke trap spool.wat 2>&1 | uniq -c | sed "s|^ *||"
;; $ waxen run --invoke exit spool.wat | uniq -c | sed "s|^ *||"
;; $ waxen run --invoke result spool.wat 2>&1 | uniq -c | sed "s|^ *||"
;; $ mkfifo answer; exec 3<> answer; waxen run --timeout 60 --invoke ask spool.wat <&3 | { head -n 200 > /dev/null; echo >&3; cat; }
;; $ printf 'abcrest\n' | { waxen run --invoke ask spool.wat | uniq -c | sed "s|^ *||"; cat; }
(import "wasi_snapshot_preview1" "fd_read" (func $read (param i32 i32 i32 i32) (result i32)))
(import "wasi_snapshot_preview1" "fd_write" (func $write (param i32 i32 i32 i32) (result i32)))
(import "wasi_snapshot_preview1" "proc_exit" (func $exit (param i32)))
(memory (export "memory") 1)
(data (i32.const 0) (i32 32 4 36 4 40 3) "........out\nerr\n")
(func $say (param $fd i32) (param $vector i32)
  (drop (call $write (local.get $fd) (local.get $vector) (i32.const 1) (i32.const 100))))
(func $chatter (local $lines i32)
  (loop $next
    (call $say (i32.const 1) (i32.const 0))
    (br_if $next
      (i32.lt_u (local.tee $lines (i32.add (local.get $lines) (i32.const 1))) (i32.const 200)))))
(func (export "trap") (call $chatter) (unreachable))
(func (export "exit") (call $chatter) (call $exit (i32.const 0)))
(func (export "result") (result i32)
  (call $chatter) (call $say (i32.const 2) (i32.const 8)) (call $chatter) (i32.const 7))
(func (export "ask") (result i32)
  (call $chatter)
  (drop (call $read (i32.const 0) (i32.const 16) (i32.const 1) (i32.const 100)))
  (i32.load (i32.const 100)))
