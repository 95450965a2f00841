;; What wabt would write is never left out in silence.
;; $ wat2wasm --enable-annotations --enable-code-metadata code-metadata.wat
;; $ wat2wasm --enable-annotations code-metadata.wat
(func (@metadata.code.trace_inst "\01") nop)
