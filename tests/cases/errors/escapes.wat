;; Nothing in a module, or in a file's name, reaches the terminal as a control character.
;; $ waxen check escapes.wat --color always 2>&1 | grep -a -o '.\{5\}\[2J.\{4\}'
;; $ printf '(func (;\e]0;title\a;) oops)' > $'a\e[2J\n.wat'; waxen check a*.wat
(module (func (export "f") (call $"wipe\1b[2J\0a\u{202e}")))
