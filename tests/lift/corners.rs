//! Modules that neither the corpus nor a generator has.

use waxen::{Options, Source};

fn comes_back(wat: &str) {
    let source = Source::new("corner.wat", wat.as_bytes()).unwrap();
    for faithful in [false, true] {
        crate::through_wax(&source, &Options::default(), faithful).unwrap();
    }
}

#[test]
fn names_may_be_words_of_wax() {
    comes_back(
        r#"(type $f (func)) (type $v128 (struct)) (type $atomic (struct (field $length (ref $f))))
        (memory $data 1) (global $nan i32 (i32.const 0)) (func $rethrow) (data $elem "") (elem $elem func)
        (func $switch (param $descriptor (ref $atomic)) (param $offset i32)
          (call_ref $f (struct.get $atomic $length (local.get $descriptor)))
          (i32.store offset=4 (local.get $offset) (global.get $nan))
          (call $rethrow) (data.drop $elem) (elem.drop $elem) (atomic.fence))"#,
    );
}

#[test]
fn a_feature_can_be_declared_beside_a_damaged_list_of_them() {
    comes_back(r#"(@custom "target_features" "\05") (import "m" (item "a" (func)))"#);
}

#[test]
fn dead_code_has_any_type() {
    comes_back(
        r#"(type $s (struct (field i32)))
        (func (result i32) unreachable ref.as_non_null struct.get $s 0)
        (func (result i64) unreachable select i64.const 1 i32.const 0 select)
        (func (result anyref) unreachable br_on_non_null 0 any.convert_extern)
        (func (result i32 i64) unreachable br_if 0 i64.eqz drop i64.const 1)
        (func (result f64) block (result f32) unreachable br_table 0 1 end f64.promote_f32)
        (func (result i64) unreachable block (result i64) unreachable br 0 end)
        (func (result i32) unreachable block end)
        (func (result i32) unreachable block $l i32.const 1 br_if $l end)
        (func (result i32) unreachable block $a block $b i32.const 1 br_table $a $b end end)"#,
    );
}

#[test]
fn equal_types_and_subtypes_name_their_fields_differently() {
    comes_back(
        r#"(type $a (struct (field $x i32))) (type $b (struct (field $y i32)))
        (type $c (sub (struct (field $p anyref)))) (type $d (sub $c (struct (field $q (ref $a)))))
        (func (param $a (ref $a)) (param $d (ref $d)) (result i32) (local $any anyref)
          (local.set $any (struct.get $c $p (local.get $d)))
          (local.set $any (ref.null any))
          (struct.get $b $y (local.get $a)))"#,
    );
}

#[test]
fn a_waiting_null_may_be_followed_by_other_waiting_operands() {
    comes_back(
        r#"(type $s (struct (field (mut i32)))) (type $a (array (mut i32)))
        (func $null (result nullref) ref.null none)
        (func call $null i32.const 1 nop struct.set $s 0)
        (func (result i32) ref.null none i32.const 1 nop array.get $a)
        (func call $null i32.const 0 call $null i32.const 0 i32.const 1 nop array.copy $a $a)"#,
    );
}

#[test]
fn constants_need_no_cast() {
    comes_back(
        r#"(rec (type $a (descriptor $b) (struct)) (type $b (describes $a) (struct))) (type $w (array i16))
        (global $null nullref (ref.null none))
        (global (export "a") (ref $a) (struct.new_desc $a (global.get $null)))
        (global (export "b") (ref $a) (struct.new_desc $a (ref.null none)))
        (@string $text $w "é") (export "text" (global $text))"#,
    );
}

#[test]
fn a_number_may_refer_to_an_implicit_type_or_a_declarative_segment() {
    comes_back(
        r#"(func $f (param i64)) (table 1 funcref) (elem declare func $f)
        (func (call_indirect (type 0) (i64.const 1) (i32.const 0)) (elem.drop 0))"#,
    );
}

#[test]
fn a_shared_intrinsic_gives_a_block_no_type() {
    comes_back(
        r#"(memory 1)
        (func (result i64)
          (i64.store32 (i32.const 0) (block (result i64) (unreachable)))
          (i64.rotl (i64.const 0x100000000) (loop (result i64) (br 0))))"#,
    );
}

#[test]
fn a_block_with_parameters_stays_a_statement() {
    comes_back(
        r#"(func (param i32)
          local.get 0 local.get 0
          (@metadata.code.branch_hint "\00") if (param i32) (result i32 i32) unreachable else unreachable end
          drop drop)"#,
    );
}

#[test]
fn negation_in_dead_code_stays_one_instruction() {
    let wat = "(func (result f64) unreachable f64.add f64.neg)";
    crate::travel(&Source::new("corner.wat", wat.as_bytes()).unwrap()).unwrap();
}

#[test]
fn a_branch_hands_on_the_types_of_its_label() {
    comes_back(
        r#"(type $a (array i32))
        (func (result (ref null $a) i32)
          (br_if 0 (array.new_fixed $a 0) (i32.const 0) (i32.const 1))
          array.get $a unreachable)"#,
    );
}

#[test]
fn hints_may_be_beyond_wax() {
    comes_back(
        r#"(func (param i32)
          (@metadata.code.instr_freq (freq 4)) local.get 0
          (@metadata.code.instr_freq "\63") br_if 0)"#,
    );
}

#[test]
fn branches_may_give_values_and_define_a_type_differently() {
    comes_back(
        r#"(@if $a (@then (type $t (struct (field $x i32))) (func))
                (@else (type $t (struct (field $y i64) (field $x i32)))))
        (func (param (ref $t)) (result i32)
          (@if $a (@then (i32.const 1)) (@else (struct.get $t $x (local.get 0))))
          (i32.add (struct.get $t $x (local.get 0))))"#,
    );
}

#[test]
fn a_hint_that_names_no_function_harms_neither_text() {
    let wat = r#"(table 1 funcref) (func (call_indirect (i32.const 0)))
        (@custom "metadata.code.call_targets" (before code) "\01\00\01\03\02\09\32")"#;
    let binary = waxen::assemble(wat).unwrap();
    assert_eq!(waxen::assemble(waxen::print(&binary).unwrap()).unwrap(), binary);
    let source = Source::new("corner.wasm", &binary).unwrap();
    crate::through_wax(&source, &Options::default(), false).unwrap();
}
