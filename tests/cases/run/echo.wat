#!/usr/bin/env -S waxen run
;; Prints its arguments and its environment, and exits with the number of arguments.
;; $ B=ours HIDDEN=x waxen run --env A=1=2 --env B --env C echo.wat --help -j --dir | tr '\0' ' '
;; $ chmod +x echo.wat; ./echo.wat one | tr '\0' ' '
;; $ waxen run --dir missing echo.wat
(import "wasi_snapshot_preview1" "args_get" (func $args (param i32 i32) (result i32)))
(import "wasi_snapshot_preview1" "args_sizes_get" (func $sizes (param i32 i32) (result i32)))
(import "wasi_snapshot_preview1" "environ_get" (func $env (param i32 i32) (result i32)))
(import "wasi_snapshot_preview1" "environ_sizes_get" (func $env_sizes (param i32 i32) (result i32)))
(import "wasi_snapshot_preview1" "fd_write" (func $write (param i32 i32 i32 i32) (result i32)))
(import "wasi_snapshot_preview1" "proc_exit" (func $exit (param i32)))
(memory (export "memory") 1)
(data (i32.const 0) (i32 1000 0 2000 0))
(func (export "_start")
  (drop (call $env_sizes (i32.const 16) (i32.const 12)))
  (drop (call $env (i32.const 100) (i32.const 2000)))
  (drop (call $sizes (i32.const 16) (i32.const 4)))
  (drop (call $args (i32.const 100) (i32.const 1000)))
  (drop (call $write (i32.const 1) (i32.const 0) (i32.const 2) (i32.const 20)))
  (call $exit (i32.load (i32.const 16))))
