;; Threads with large modules finish, although each of the pool's threads waits for one of them.
;; $ func="(func $(printf 'nop %.0s' {1..10000}))"; for n in {1..6}; do echo "(thread (module $func $func $func $func))" > $n.wast; done; waxen wast -j2 ?.wast
