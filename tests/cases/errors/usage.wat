;; Bad usage has a status of its own.
;; $ waxen check > /dev/null 2>&1
;; $ waxen assemble usage.wat --no-such-flag 2> /dev/null
;; $ waxen check usage.wat -j 0 2> /dev/null
;; $ waxen check usage.wat -X no-such-feature 2> /dev/null
