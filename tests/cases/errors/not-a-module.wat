;; What is passed by mistake is called what it is.
;; $ printf '\0asm\x0d\0\x01\0' | waxen print -
;; $ gzip < not-a-module.wat | waxen print -
;; $ printf '\n<!DOCTYPE html><title>404</title>' | waxen assemble -
;; $ printf 'version https://git-lfs.github.com/spec/v1\n' | waxen check -
;; $ printf '(module)\n(assert_return (invoke "f"))' | waxen check - --error-format short
;; $ printf '(\0m\0o\0d\0' | waxen check -
;; $ waxen print .
;; $ printf '\xef\xbb\xbf<html>' | waxen check -
;; $ printf '\0asm\1\0\0\0' > m.wasm; base64 m.wasm | waxen check -
;; $ echo '00 61 73 6d 01 00 00 00' | waxen check -
;; $ { printf '\xff\xfe'; iconv -f LATIN1 -t UTF-16LE m.wasm; } | waxen check -
;; $ { printf '\xff\xfe\0\0'; echo '(module)' | iconv -t UTF-32LE; } | waxen check -
;; $ : > empty.wasm; echo 'Not Found' > lost.wasm; printf '\x1b\x07' > m.wasm.br; waxen check empty.wasm lost.wasm m.wasm.br
