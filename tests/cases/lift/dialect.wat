;; $ waxen print --to wax dialect.wat | tail -n +3
;; $ waxen roundtrip --via wax dialect.wat | head -1
(module
  (type $bytes (array (mut i8)))
  (@if $wide (@then (@type $word i64)) (@else (@type $word i32)))
  (@if $wasi
    (@then (import "libc" "memory" (memory 1)) (import "libc" "put" (func $put (param i32 i32))))
    (@else (memory 1) (func $put (param i32))))
  (data (i32.const 0x10) "ab" (i16 -1 2) (f32 0.5))
  (@string $greeting "hello")
  (@if $debug (@then (export "trace" (func $say))))
  (; Says /* one */ letter. ;)
  (func $say (param $w (@type $word)) (param $loud i32)
    (@metadata.code.branch_hint "\00")
    (if (local.get $loud) (then (return))) ;; seldom
    (@if $wasi
      (@then (call $put (i32.const 1) (@char "a")))
      (@else (call $put (i32.load (i32.const 0xff)))))))
