;; $ source <(waxen completions bash) && complete -p waxen | grep -o ' -F _waxen '
;; $ waxen completions fish wat2wasm | grep -c -e '-l debug-names'
;; $ waxen manual man1 && ls man1/{waxen,waxen-fmt,wat2wasm,wasm2wat}.1
