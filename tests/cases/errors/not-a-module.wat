;; What is passed by mistake is called what it is.
;; $ printf '\0asm\x0d\0\x01\0' | waxen print -
;; $ gzip < not-a-module.wat | waxen print -
;; $ printf '\n<!DOCTYPE html><title>404</title>' | waxen assemble -
;; $ printf 'version https://git-lfs.github.com/spec/v1\n' | waxen check -
;; $ printf '(module)\n(assert_return (invoke "f"))' | waxen check - --error-format short
;; $ printf '(\0m\0o\0d\0' | waxen check -
;; $ waxen print .
