;; $ waxen assemble source-map.wat --source-map -o 'a b.wasm' && ls
;; $ waxen print 'a b.wasm' | grep sourceMappingURL
;; $ grep -o '"version":3\|"sources":[^]]*]' 'a b.wasm.map' | sort
;; $ waxen assemble source-map.wat --source-map -o -
(module (func (drop (i32.const 1))))
