;; A comment that moves to the other syntax stays a comment, and commands no terminal.
;; $ printf ';; a\033[2Jb\n(; */ fn f() {} /* \r fn g() {} \0 ;)\n(func $h)' > a.wat; waxen print --to wax a.wat
;; $ printf '// a\033[2Jb\n/* ;) \r (func $g) \302\233 */\nfn h() {}' > a.wax; waxen print a.wax
