;; $ waxen print --to wax settings.wat -D fast=true | tail -n +2

;; About the whole file.

(@if $fast
  (@then
    ;; About the fast way.
    (func $run
      (@if $fast (@then (; kept ;) nop) (@else (; dropped ;) unreachable))))
  (@else
    ;; About the slow way.
    (func $run)))
;; About the end.
