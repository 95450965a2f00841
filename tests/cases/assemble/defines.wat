;; $ waxen assemble defines.wat --error-format short
;; $ waxen assemble defines.wat -D debug -D version=5.3.0 -o - | waxen print -
;; $ waxen assemble defines.wat -D debug=false -D version=4.14.0 -o - | waxen print -
;; $ waxen print defines.wat -D debug
;; $ waxen roundtrip defines.wat
(module
  (@if (and $debug (>= $version (5 0 0)))
    (@then (global $level i32 (i32.const 2)))
    (@else (global $level i32 (i32.const 0)))))
