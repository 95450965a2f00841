;; The kind of line end, a byte-order mark and a `#!` line stay.
;; $ printf '(module\r\n(func)\n\n\n\r\n(func))' | waxen fmt - | cat -v
;; $ printf '\xef\xbb\xbf(module\n\t(func))' | waxen fmt - | cat -v
;; $ printf '#!/usr/bin/env waxen\n(module)' | waxen fmt -
;; $ printf '\n\n' | waxen fmt - | wc -c
