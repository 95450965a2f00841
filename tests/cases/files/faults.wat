;; An output that cannot be written fails, and loses nothing.
;; $ waxen assemble faults.wat -o /dev/full
;; $ waxen print faults.wat > /dev/full
;; $ waxen assemble faults.wat -o missing/out.wasm
;; $ waxen assemble faults.wat -o .
;; $ ln -s loop loop; waxen assemble faults.wat -o loop
;; $ ln -s faults.wat link.wat; waxen print faults.wat -o link.wat
;; $ cp faults.wat text.wasm; waxen assemble text.wasm
;; $ ln faults.wat hard.wat; waxen assemble faults.wat -o hard.wat; rm hard.wat
;; $ waxen assemble - -o faults.wat < faults.wat
;; $ waxen print faults.wat >> faults.wat
;; $ waxen fmt - < faults.wat >> faults.wat
;; $ waxen --help > /dev/full
;; $ { echo '(func'; printf 'nop\n%.0s' {1..100000}; echo ')'; } > big.wat; echo earlier > out.wat
;; $ trap '' XFSZ; ulimit -f 8; waxen print big.wat -o out.wat
;; $ trap '' XFSZ; ulimit -f 8; waxen fmt big.wat; wc -l < big.wat
;; The map stays away if its binary cannot be written.
;; $ waxen assemble faults.wat --source-map -o loop
;; A kill in mid-write, here by the signal for a file that is too large, leaves nothing either.
;; $ { (ulimit -c 0 -f 8; waxen print big.wat -o out.wat); kill -l $?; } 2> /dev/null
;; $ cat out.wat; ls -A
;; An input that shrinks under its mapping is an error, not a crash.
;; $ printf "(func $(printf 'f64.const 0 drop %.0s' {1..100}))%.0s" {1..2000} | waxen assemble - -o big.wasm; waxen print -j1 big.wasm | { head -c 1; : > big.wasm; cat; } > /dev/null
;; A closed pipe is no fault, and changes no verdict.
;; $ waxen print big.wat | head -1
;; $ waxen fmt --check big.wat 2>/dev/null | head -1
(module)
