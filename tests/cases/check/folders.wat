;; A folder stands for the modules under it, and one bad file does not stop the others.
;; $ mkdir -p all/sub empty; cp folders.wat all/b.wat; echo notes > all/notes.txt
;; $ echo '(func (call $x))' | tee all/a.wat > all/sub/c.wat
;; $ waxen check all missing.wat --error-format short
;; $ waxen check empty
;; $ waxen roundtrip all --error-format short
(module)
