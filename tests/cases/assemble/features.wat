;; $ waxen check features.wat
;; $ waxen check features.wat -X tail-call=off --error-format short
;; $ waxen check features.wat -X tail-call=off -X tail-call
;; $ waxen check features.wat -X tail-call=maybe
(module (func $forever (export "forever") (return_call $forever)))
