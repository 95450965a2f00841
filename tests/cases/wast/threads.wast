;; Threads run beside each other on a shared memory, and their failures count.
;; $ waxen wast -X threads --error-format short threads.wast
(module $memory (memory (export "shared") 1 1 shared))

(thread $sleeper (shared (module $memory))
  (register "memory" $memory)
  (module
    (memory (import "memory" "shared") 1 1 shared)
    (func (export "sleep") (result i32)
      (memory.atomic.wait32 (i32.const 0) (i32.const 0) (i64.const -1))))
  (assert_return (invoke "sleep") (i32.const 0)))

(thread $waker (shared (module $memory))
  (register "memory" $memory)
  (module
    (memory (import "memory" "shared") 1 1 shared)
    (func (export "wake")
      (loop (br_if 0 (i32.eqz (memory.atomic.notify (i32.const 0) (i32.const 1)))))))
  (assert_return (invoke "wake") (i32.const 1)))

(wait $sleeper)
(wait $waker)
(wait $waker)
