;; error: 6: (elem declare func $main)
;; To be the start function does not declare a function for `ref.func`.
(start $main)
(func $main)
(func (result funcref)
  (ref.func $main))
