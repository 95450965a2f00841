;; On request, printing as Wax tells which names it changes or makes up.
;; $ waxen print naming.wat --to wax -W naming=warning --error-format short
;; $ waxen assemble naming.wat && waxen print naming.wasm -o out.wax -W generated-name=error
(type $any (struct (field $a.b i32)))
(global $count i32 (i32.const 0))
(func $if (param $count i32) (param i32) (param i32) (result i32)
  (i32.add (local.get $count) (local.get 1)))
