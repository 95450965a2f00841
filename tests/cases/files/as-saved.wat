;; However an editor saved it, this is the same module.
;; $ sed 's/$/\r/' as-saved.wat | waxen diff as-saved.wat -
;; $ { printf '\xef\xbb\xbf'; sed 's/  /\t/g' as-saved.wat | head -c -1; } | waxen diff as-saved.wat -
;; $ { printf '\xff\xfe'; iconv -f UTF-8 -t UTF-16LE as-saved.wat; } > utf16.wat; waxen diff as-saved.wat utf16.wat
;; $ { printf '\xfe\xff'; iconv -f UTF-8 -t UTF-16BE as-saved.wat; } | waxen diff as-saved.wat -
;; $ { printf ';; caf\xe9\n'; cat as-saved.wat; } > latin1.wat; waxen diff as-saved.wat latin1.wat
;; $ { echo '#!/usr/bin/env waxen'; cat as-saved.wat; } | waxen diff as-saved.wat -
;; $ waxen roundtrip utf16.wat latin1.wat
;; $ mkdir old; echo 'fn f() {}' > old/A.WAX; waxen roundtrip old
;; Nothing is replaced silently.
;; $ waxen fmt utf16.wat latin1.wat --error-format short
;; $ iconv -f UTF-8 -t LATIN1 as-saved.wat | waxen check - --error-format short
;; $ printf '\xff\xfe(\0\0\xd8)\0' | waxen check -
(module
  (memory 1)
  (data (i32.const 0) "café"))
