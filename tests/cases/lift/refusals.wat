;; $ waxen print --to wax refusals.wat -o out.wax --error-format short; ls
;; $ waxen print --to wax refusals.wat -D extra=true | tail -n 7
;; $ echo '(func i32.add)' | waxen print --to wax - --error-format short
;; $ waxen print --faithful refusals.wat
(module
  (@if $extra (@then (func $first)))
  (func $second)
  (func (call 0)))
