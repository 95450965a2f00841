//! What errors of names and types say, and where.

use crate::{defining, refuses, strict};

#[track_caller]
fn says(text: &str, expected: &str) {
    refuses(text, &strict(), expected);
}

#[test]
fn a_misspelt_id_gets_the_nearest_of_its_kind() {
    says(
        "(type $s (struct (field $size i8))) (export \"a\" (func $mian))
         (func $main (param $count i32) (block $done (br $dome)) (local.get $cuont)
           (struct.get $s $sise) (global.get $count))",
        "$mian: unknown function `$mian` | did you mean `$main`?\n\
         $dome: unknown label `$dome` | did you mean `$done`?\n\
         $cuont: unknown local `$cuont` | did you mean `$count`?\n\
         $sise: unknown field `$sise` | did you mean `$size`?\n\
         $count: unknown global `$count` | `$count` names a local",
    );
}

#[test]
fn a_wrong_operand_is_traced_to_its_source() {
    says(
        "(func $wide (result i64) (i64.const 2))
         (func (result i32) (f32.const 0) (i32.add (call $wide) (i32.const 1)))",
        "i32.add: type mismatch: `i32.add` needs [i32 i32], but the stack holds [i64 i32] \
         | call $wide: this `call` gives i64 where i32 is needed \
         | `i32.wrap_i64` turns i64 into i32",
    );
}

#[test]
fn references_are_shown_with_their_ids() {
    says(
        "(type $a (struct)) (type $b (array i8))
         (func $f (param (ref null $b)) (call $f (struct.new $a)))",
        "call $f: type mismatch: `call $f` needs [(ref null $b)], but the stack holds [(ref $a)] \
         | struct.new $a: this `struct.new` gives (ref $a) where (ref null $b) is needed",
    );
}

#[test]
fn the_end_of_each_function_is_explained() {
    says(
        "(func (result i32)) (func i64.const 1) (func (result f32) block (result v128) unreachable end)",
        "): type mismatch: the function must end with [i32], but the stack holds [] \
         | one value is missing\n\
         ): type mismatch: the function must end with [], but the stack holds [i64] \
         | i64.const 1: nothing takes the i64 of this `i64.const` \
         | `drop` the value, or declare it as `(result i64)`\n\
         ): type mismatch: the function must end with [f32], but the stack holds [v128] \
         | block: this `block` gives v128 where f32 is needed",
    );
}

#[test]
fn an_if_with_a_result_needs_an_else() {
    says(
        "(func (drop (if (result i32) (i32.const 1) (then (i32.const 2)))))",
        "if: type mismatch: this `if` must give [i32], but has no `else` \
         | add an `else` that gives the same types",
    );
}

#[test]
fn a_global_is_explained_like_a_function() {
    says(
        "(global f64 (f32.const 1))",
        "f32.const 1: type mismatch: the initialiser must end with [f64], \
         but the stack holds [f32] | f32.const 1: this `f32.const` gives f32 where f64 is needed \
         | `f64.promote_f32` turns f32 into f64",
    );
}

#[test]
fn each_constant_expression_is_explained_at_its_instruction() {
    says(
        "(memory i64 1) (data (i32.const 0))",
        "i32.const 0: type mismatch: the offset must end with [i64], but the stack holds [i32] \
         | i32.const 0: this `i32.const` gives i32 where i64 is needed \
         | `i64.extend_i32_s` turns i32 into i64",
    );
    says(
        "(elem funcref (ref.null func) (item))",
        "(elem funcref (ref.null func) (item)): type mismatch: the element must end with [funcref], \
         but the stack holds [] | one value is missing",
    );
    says(
        "(global i32 (i32.ctz (i32.const 1)))",
        "i32.ctz: constant expression required: `i32.ctz` is not allowed in the initialiser \
         | only constants, `global.get`, references, allocations, and `add`, `sub` and `mul` on \
         integers are",
    );
}

#[test]
fn common_errors_offer_their_fix() {
    says(
        "(global i32 (i32.const 0)) (func memory.size drop) (func (global.set 0 (i32.const 1))) (func call 3)",
        "memory.size: unknown memory 0 | the module has no memory; `(memory 1)` defines one\n\
         global.set 0: global is immutable: `0` cannot be set \
         | (global i32 (i32.const 0)): it is defined here | give it a type such as `(mut i32)`\n\
         call 3: unknown function 3 | the module's last function is number 2",
    );
}

#[test]
fn missing_values_are_not_taken_for_wrong_ones() {
    says(
        "(func $g (param i32 f32)) (func (call $g (i32.const 1)))",
        "call $g: type mismatch: `call $g` needs [i32 f32], but the stack holds [i32] \
         | one value is missing",
    );
    says(
        "(func i32.const 1 block drop end)",
        "drop: type mismatch: `drop` needs [_], but the stack holds [] \
         | i32.const 1: this value is outside the block \
         | a block starts with an empty stack: use a local, or a `(param ...)`",
    );
    says(
        "(func (result i32) (loop (br 0)))",
        "): type mismatch: the function must end with [i32], but the stack holds [] \
         | give the block before it a `(result ...)`, or add `unreachable` if it never ends",
    );
}

#[test]
fn the_other_field_of_an_error_is_marked() {
    says(
        r#"(func (export "a")) (export "a" (func 0))"#,
        r#"(export "a" (func 0)): duplicate export name "a" | (export "a"): first exported here"#,
    );
    says(
        "(type $s (struct)) (func (drop (array.new_default $s (i32.const 1))))",
        "array.new_default $s: the type `$s` is not an array type \
         | (type $s (struct)): it is defined here",
    );
    let mut options = strict();
    options.features.set("multi-memory", false).unwrap();
    refuses(
        "(memory 1) (memory 2)",
        &options,
        "(memory 2): multiple memories | (memory 1): the first is here | `-X multi-memory` allows it",
    );
}

#[test]
fn an_index_that_cannot_be_used_says_which_can() {
    for (text, hint) in [
        ("(func (param i32) (local i32) local.get 2)", "the last is 1"),
        ("(func (block (br 2)))", "the last is 1"),
        ("(memory 1) (func (i32.load 100))", "(i32.load (i32.const 100) ...)"),
        ("(global i32 (global.get $b)) (global $b i32 (i32.const 0))", "an earlier global"),
        ("(type (array (ref $b))) (type $b (struct))", "(rec ...)"),
        ("(type $t (func)) (func call_indirect $t)", "(type $t)"),
    ] {
        let errors = waxen_check::check(&crate::parse(text), &strict());
        assert!(errors[0].hint.as_ref().is_some_and(|it| it.contains(hint)), "{errors:?}");
    }
}

#[test]
fn a_type_error_in_a_binary_is_explained_like_one_in_text() {
    let binary = wat::parse_str("(func $main (param i64) local.get 0 i32.eqz drop)").unwrap();
    let errors = waxen_check::check_binary(&binary, Default::default()).unwrap_err();
    let [error] = &errors[..] else { panic!("{errors:?}") };
    assert_eq!(
        error.message,
        "type mismatch: `i32.eqz` needs [i32], but the stack holds [i64], \
         in function 0 (\"main\") of the code section"
    );
    assert_eq!(binary[error.related[0].0.range()], [0x20, 0]);
}

#[test]
fn the_validators_own_numbers_for_types_are_not_shown() {
    says(
        "(type (struct)) (type (struct)) (type $a (array i8))
         (func $f (result (ref $a)) unreachable) (func (return_call $f))",
        "return_call $f: type mismatch: current function requires result type [] \
         but callee returns [(ref $a)] \
         | a tail call gives its results to the caller's caller: use `call`, or match the types",
    );
}

#[test]
fn an_error_outside_code_is_at_its_own_field() {
    says(
        "(memory 1) (memory 2 1)",
        "(memory 2 1): size minimum must not be greater than maximum \
         | the initial size comes first, then the largest",
    );
}

#[test]
fn strict_text_says_what_to_add_or_move() {
    says(
        "(func $f (drop (ref.func $f)))",
        "ref.func $f: undeclared function reference: nothing outside code mentions `$f` \
         | add `(elem declare func $f)`",
    );
    says(
        r#"(memory 1) (import "m" "f" (func))"#,
        "(func): import after memory | (memory 1): the first definition is here \
         | move the import before all definitions",
    );
}

#[test]
fn a_signature_must_agree_with_its_type() {
    says(
        "(type (func)) (func (type 0) (param i32))",
        "(type 0) (param i32): the inline function type differs from the type that it names \
         | (type (func)): the type is defined here",
    );
}

#[test]
fn a_hint_does_not_shift_the_explanation() {
    refuses(
        r#"(func (@metadata.code.instr_freq (freq 2)) nop (drop (i32.eqz (@string "ab"))))"#,
        &defining(&[]),
        "i32.eqz: type mismatch: `i32.eqz` needs [i32], but the stack holds [(ref $<string>)] \
         | (@string \"ab\"): this `array.new_fixed` gives (ref $<string>) where i32 is needed",
    );
}

#[test]
fn every_feature_that_is_off_names_its_flag() {
    let uses = [
        ("bulk-memory", r#"(data "")"#),
        ("compact-import-section", r#"(import "m" (item "a" (func)))"#),
        ("custom-descriptors", "(type (struct)) (func (param (ref (exact 0))))"),
        ("custom-page-sizes", "(memory 1 (pagesize 1))"),
        ("exceptions", "(tag)"),
        ("extended-const", "(global i32 (i32.add (i32.const 1) (i32.const 2)))"),
        ("function-references", "(func (param funcref) (drop (ref.as_non_null (local.get 0))))"),
        ("gc", "(type (struct))"),
        ("legacy-exceptions", "(func try catch_all end)"),
        ("memory64", "(memory i64 1)"),
        ("multi-memory", "(memory 1) (memory 1)"),
        ("multi-value", "(type (func (result i32 i32)))"),
        ("mutable-globals", r#"(import "m" "g" (global (mut i32)))"#),
        ("reference-types", "(table 1 funcref) (table 1 funcref)"),
        ("relaxed-simd", "(func unreachable i8x16.relaxed_swizzle drop)"),
        ("saturating-float-to-int", "(func unreachable i32.trunc_sat_f32_s drop)"),
        ("sign-extension", "(func unreachable i32.extend8_s drop)"),
        ("simd", "(func (local v128))"),
        ("stack-switching", "(type (func)) (type (cont 0))"),
        ("tail-call", "(func (return_call 0))"),
        ("threads", "(memory 1 1 shared)"),
        ("wide-arithmetic", "(func unreachable i64.mul_wide_s drop drop)"),
    ];
    assert_eq!(uses.map(|(name, _)| name), waxen_validate::FEATURES.map(|(name, _)| name));
    let hint = |(feature, text)| {
        let mut options = strict();
        options.features.set(feature, false).unwrap();
        let error = waxen_check::check(&crate::parse(text), &options).pop();
        error.map(|error| error.hint.unwrap_or(error.message))
    };
    assert_eq!(uses.map(hint), uses.map(|(name, _)| Some(format!("`-X {name}` allows it"))));
}

#[test]
fn a_feature_is_named_where_its_use_looks_like_damage() {
    for (name, text) in [
        ("memory64", "(memory i64 0x1_0000_0000)"),
        (
            "multi-memory",
            "(memory 1) (func (drop (i32.load (@encoding (target 1)) (i32.const 0))))",
        ),
    ] {
        let mut options = defining(&[]);
        options.features.set(name, false).unwrap();
        let errors = waxen_check::check(&crate::parse(text), &options);
        assert_eq!(errors[0].hint, Some(waxen_check::feature_hint(name)), "{errors:?}");
    }
}

#[test]
fn a_block_in_a_constant_is_called_that() {
    let text = "(global i32 (block (result i32) (i32.const 0)))";
    let errors = waxen_check::check(&crate::parse(text), &defining(&[]));
    assert_eq!(errors[0].hint.as_deref(), Some("a constant expression cannot hold a block"));
}
