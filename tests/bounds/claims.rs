//! A short binary that claims a huge count or size gets no room for it.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use waxen::{Options, Printing, Source};

/// A module with every kind of vector.
const RICH: &str = r#"
    (module $m
      (rec (type $s (sub (struct (field $a i32) (field $b i64)))) (type $t (sub $s (struct (field i32 i64)))))
      (type $f (func (param i32 i32) (result i32 i32)))
      (type $v (func)) (type $k (cont $v)) (type $bytes (array i8))
      (import "first" (item "func" (func $i)) (item "global" (global i32)))
      (import "second" (item "one") (item "two") (global i32))
      (table $table 1 2 funcref) (table 1 externref) (memory $memory 1 2) (memory 1)
      (tag $e) (tag (param i32)) (tag) (global $g i32 (i32.const 0))
      (export "export" (func $main))
      (elem $elem func $main $i) (elem funcref (ref.func $i) (ref.null func))
      (func $main (local $x i32) (local $y i64)
        (block $l (try_table (catch $e $l) (catch_all $l) (br_table $l $l 0 (local.get $x))))
        (@metadata.code.branch_hint "\01") (if (local.get $x) (then))
        (drop (block $h (result (ref $k)) (resume $k (on $e $h) (ref.null $k)) (return)))
        (@metadata.code.call_targets (target $i 0.5)) (call_indirect (type $v) (i32.const 0))
        (drop (select (result i32) (i32.const 0) (i32.const 0) (i32.const 0)))
        (data.drop $data) unreachable array.new_fixed $bytes 1 drop nop nop nop nop)
      (data $data "some bytes")
      (@custom "target_features" "\01+\04simd")
      (@custom "producers" "\01\08language\01\03wat\00"))"#;

/// The greatest of 32 bits, and some that are within the validator's limits.
const CLAIMS: [&[u8]; 4] =
    [b"\xff\xff\xff\xff\x0f", b"\xff\xff\xff\x03", b"\xbf\x84\x3d", b"\x9f\x8d\x06"];

/// Buffers for output are of a fixed size below this.
const MOST_ROOM: usize = 1 << 20;

#[test]
fn no_claim_is_believed() {
    let options = Options::default();
    let source = Source::new("rich.wat", RICH.as_bytes()).unwrap();
    let binary = source.assemble(&options).unwrap();
    let mut believed = Vec::new();
    for claim in CLAIMS {
        for offset in 8..binary.len() - claim.len() {
            let mut bytes = binary.to_vec();
            bytes[offset..][..claim.len()].copy_from_slice(claim);
            let source = Source::new("claim.wasm", &bytes).unwrap();
            LARGEST.set(0);
            source.check(&options);
            let _ = source.to_text(&options, Printing { fold: true, ..Printing::default() });
            let _ = source.to_wax(&options, true);
            believed.extend((LARGEST.get() > MOST_ROOM).then_some((offset, claim, LARGEST.get())));
        }
    }
    assert_eq!(believed, []);
}

thread_local! {
    /// The size of the largest allocation. Small inputs are handled on the calling thread.
    static LARGEST: Cell<usize> = const { Cell::new(0) };
}

struct Watching;

#[global_allocator]
static ALLOCATOR: Watching = Watching;

#[expect(unsafe_code, reason = "only an allocator sees what is allocated")]
// SAFETY: the system's allocator does all the work.
unsafe impl GlobalAlloc for Watching {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        LARGEST.set(LARGEST.get().max(layout.size()));
        // SAFETY: the caller promises the same.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller promises the same.
        unsafe { System.dealloc(pointer, layout) }
    }
}
