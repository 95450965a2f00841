;; An output that cannot be written fails, and loses nothing.
;; $ waxen assemble faults.wat -o /dev/full
;; $ waxen print faults.wat > /dev/full
;; $ waxen assemble faults.wat -o missing/out.wasm
;; $ waxen assemble faults.wat -o .
;; $ ln -s loop loop; waxen assemble faults.wat -o loop
;; $ ln -s faults.wat link.wat; waxen print faults.wat -o link.wat
;; $ cp faults.wat text.wasm; waxen assemble text.wasm
;; $ { echo '(func'; printf 'nop\n%.0s' {1..100000}; echo ')'; } > big.wat; echo earlier > out.wat
;; $ trap '' XFSZ; ulimit -f 8; waxen print big.wat -o out.wat
;; $ cat out.wat; ls -A
;; A closed pipe is no fault, and changes no verdict.
;; $ waxen print big.wat | head -1
;; $ waxen fmt --check big.wat 2>/dev/null | head -1
(module)
