;; A place at the very end of a file can be marked, whatever its lines end in.
;; $ printf '(module\r\n  (func\r\n    i32.const' | waxen check -
;; $ printf '(module\r  (func\r    oops))' | waxen check - --error-format short
;; $ printf '\xef\xbb\xbf(func oops)' | waxen check - --error-format short
