;; Bad usage has a status of its own.
;; $ waxen check > /dev/null 2>&1
;; $ waxen assemble usage.wat --no-such-flag 2> /dev/null
;; $ waxen check usage.wat -j 0 2> /dev/null
;; $ waxen check usage.wat -X no-such-feature 2> /dev/null
;; The habits of other tools get a tip.
;; $ waxen validate usage.wat 2>&1 | grep tip
;; $ waxen usage.wat 2>&1 | grep tip
;; $ waxen assemble usage.wat out.wasm 2>&1 | grep tip
;; $ waxen check --enable-gc usage.wat 2>&1 | grep tip
