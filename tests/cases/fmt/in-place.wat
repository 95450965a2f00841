;; $ cp in-place.wat copy.txt; chmod 751 copy.txt; ln -s copy.txt link.wat
;; $ echo '(module (func' > bad.wat; waxen assemble in-place.wat
;; $ waxen fmt --check link.wat | tail -n +3 | grep -v '^ ;;'
;; $ waxen fmt bad.wat in-place.wasm link.wat --error-format short
;; $ test -L link.wat && ls -l copy.txt | cut -c1-10 && tail -2 copy.txt && cat bad.wat
;; $ ln copy.txt same; waxen fmt copy.txt && waxen fmt --check copy.txt && test copy.txt -ef same
(module
      (func   $f   ( param i32 )))
