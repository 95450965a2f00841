//! Odd shapes, on the stack that a library user's thread has.

use waxen::{Options, Source};

const DEPTH: usize = 10_000;

fn comes_back(body: String) {
    let trip = move || {
        let wat = format!("(module (tag $e) (func (param $p i32) (local $x i32) {body}))");
        crate::travel(&Source::new("deep.wat", wat.as_bytes()).unwrap()).map(drop)
    };
    let thread = std::thread::Builder::new().stack_size(2 << 20).spawn(trip).unwrap();
    assert_eq!(thread.join().unwrap(), Ok(()));
}

fn nested(opening: &str, middle: &str, closing: &str) -> String {
    [opening.repeat(DEPTH), middle.into(), closing.repeat(DEPTH)].concat()
}

#[test]
fn blocks_nest() {
    comes_back(nested("block $l local.get $x br_if $l ", "", "end "));
    comes_back(nested("loop local.get $p if ", "", "br 1 end end "));
    comes_back(nested("local.get $p if else ", "", "end "));
    comes_back(nested("try_table (catch $e 0) ", "", "end "));
}

#[test]
fn expressions_nest() {
    comes_back(nested("local.get $p ", "i32.const 1 ", "i32.add ") + "drop");
    comes_back(nested("", "i32.const 1 ", "local.get $p i32.sub ") + "drop");
    comes_back(nested("block (result i32) ", "i32.const 1 ", "end i32.eqz ") + "drop");
}

#[test]
fn values_pile_up() {
    comes_back(nested("i64.const 1 nop ", "", "drop "));
}

#[test]
fn a_table_has_many_cases() {
    let labels: String = (0..DEPTH).map(|depth| format!("{depth} ")).collect();
    comes_back(nested("block ", &format!("local.get $p br_table {labels}"), "end nop "));
}

#[test]
fn dead_code_makes_up_only_so_many_elements() {
    let wat = "(type $a (array i8)) (func unreachable array.new_fixed $a 4294967295 drop)";
    let source = Source::new("dead.wat", wat.as_bytes()).unwrap();
    assert!(crate::through_wax(&source, &Options::default(), true).unwrap().len() < 100);
}

#[test]
fn a_number_is_followed_past_only_so_many_conditions() {
    let lift = |count| {
        let twins = "(@if $a (@then (func)) (@else (func)))".repeat(count);
        let wat = format!("{twins} {} (func call {})", "(func)".repeat(500), count + 499);
        let source = Source::new("shifted.wat", wat.as_bytes()).unwrap();
        source.to_wax(&Options::default(), false).map(|it| it.0).map_err(|it| it.to_string())
    };
    assert!(lift(50).unwrap().contains("func599();"));
    assert!(lift(51).unwrap_err().contains("limit of 100 conditional definitions"));
}
