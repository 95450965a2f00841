;; An output keeps its permissions and is written through links. Devices are not replaced.
;; $ touch real.wasm; chmod 640 real.wasm; ln -s real.wasm link.wasm; waxen assemble targets.wat -o link.wasm
;; $ test -L link.wasm && ls -l real.wasm | cut -c1-10 && wc -c < real.wasm
;; $ mkdir sub; ln -s ../new.wasm sub/dangling.wasm; umask 022; waxen assemble targets.wat -o sub/dangling.wasm
;; $ test -L sub/dangling.wasm && ls -l new.wasm | cut -c1-10
;; $ waxen assemble targets.wat -o /dev/null && test -c /dev/null
;; $ echo earlier > log; waxen print targets.wat -o /dev/stdout >> log; cat log
;; $ mkfifo pipe; waxen print targets.wat -o pipe & cat pipe; wait; test -p pipe
;; $ waxen print <(cat targets.wat)
(module)
