;; Churns 5 GB of garbage that is all in cycles: pairs of nodes, each pair with a 4 KB payload.
(module
  (type $payload (array (mut i8)))
  (type $node (struct (field $other (mut (ref null $node))) (field $payload (ref $payload))))
  (func (export "run") (result i32)
    (local $payload (ref $payload)) (local $node (ref $node)) (local $i i32) (local $sum i32)
    (loop $next
      (local.set $payload (array.new $payload (local.get $i) (i32.const 4000)))
      (local.set $node (struct.new $node (ref.null $node) (local.get $payload)))
      (struct.set $node $other (local.get $node)
        (struct.new $node (local.get $node) (local.get $payload)))
      (local.set $sum
        (i32.add (local.get $sum)
          (array.get_u $payload
            (struct.get $node $payload (struct.get $node $other (local.get $node)))
            (i32.const 3999))))
      (local.set $i (i32.add (local.get $i) (i32.const 1)))
      (br_if $next (i32.lt_u (local.get $i) (i32.const 1_250_000))))
    (local.get $sum)))
