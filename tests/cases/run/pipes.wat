;; Copies its input and then writes for ever. Pipes stream, and a closed one ends the run quietly.
;; $ mkfifo answer; { echo first; cat answer; } | waxen run --timeout 60 pipes.wat | { head -n 1; echo > answer; }
(import "wasi_snapshot_preview1" "fd_read" (func $read (param i32 i32 i32 i32) (result i32)))
(import "wasi_snapshot_preview1" "fd_write" (func $write (param i32 i32 i32 i32) (result i32)))
(memory (export "memory") 1)
(data (i32.const 0) (i32 100 1000 100 0))
(func (export "_start")
  (loop $copy
    (drop (call $read (i32.const 0) (i32.const 0) (i32.const 1) (i32.const 12)))
    (drop (call $write (i32.const 1) (i32.const 8) (i32.const 1) (i32.const 12)))
    (br_if $copy (i32.load (i32.const 12))))
  (loop $flood
    (drop (call $write (i32.const 1) (i32.const 0) (i32.const 1) (i32.const 12)))
    (br $flood)))
