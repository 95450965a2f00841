;; $ sed '/^;;/d; s/$f/$g/; s/"one"/"two"/' names-and-custom.wat > other.wat
;; $ waxen diff names-and-custom.wat other.wat
;; $ waxen diff names-and-custom.wat other.wat --ignore names
;; $ waxen diff names-and-custom.wat other.wat --ignore names,custom
;; $ sed 's/after last/before first/' names-and-custom.wat | waxen diff names-and-custom.wat -
(module
  (func $f)
  (@custom "note" (after last) "one"))
