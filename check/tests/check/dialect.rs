//! Each form of the dialect against the standard text that it stands for.

use waxen_ast::{Module, Text};
use waxen_encoder::{desugar, specialise};
use waxen_testing::{corpus, files};

use crate::{assemble, defining, parse, refuses, strict};

fn print(module: &Module<Text>) -> String {
    let mut text = Vec::new();
    waxen_printer::print(module, Default::default(), &mut text, &mut Vec::new()).unwrap();
    String::from_utf8(text).unwrap()
}

/// Both when it is assembled and when it is desugared.
#[track_caller]
fn means(dialect: &str, definitions: &[&str], standard: &str) {
    let (options, expected) = (defining(definitions), assemble(standard, &strict()));
    assert_eq!(assemble(dialect, &options), expected);
    let mut module = parse(dialect);
    specialise(&mut module, &options.settings).unwrap();
    desugar(&mut module).unwrap();
    assert_eq!(assemble(&print(&module), &strict()), expected);
}

#[test]
fn settings_choose_branches() {
    let text = r#"(@if (>= $v (5 1 0))
        (@then (func $f (@if (= $os "wasi") (@then nop) (@else (@if $unset (@then))))))
        (@else (func $f unreachable)))"#;
    means(text, &["v=5.10.0", "os=wasi"], "(func nop)");
    means(text, &["v=4.14.0"], "(func unreachable)");
}

#[test]
fn open_conditions_are_simplified() {
    let mut module = parse(
        "(@if (and $a (or $b (not $c))) (@then (func (@if $c (@then nop) (@else unreachable)))))
         (@if (and $b (not $a)) (@then (memory 1)))",
    );
    specialise(&mut module, &defining(&["a", "c"]).settings).unwrap();
    assert_eq!(print(&module), print(&parse("(@if $b (@then (func nop)))")));
}

#[test]
fn unset_variables_are_named_once() {
    refuses(
        "(@if (and $a (< $v (1 2 3))) (@then)) (func (@if $v2 (@then)) (@if $v2 (@then)))",
        &defining(&["a"]),
        "$v: this condition needs `v`, which is not set | set it, as in `-D v=1.2.3`\n\
         $v2: this condition needs `v2`, which is not set | set it, as in `-D v2=true` or `-D v2=false`",
    );
}

#[test]
fn a_setting_of_another_type_is_refused() {
    let expected = "$v: `v` is used as a boolean, but is set to a version";
    refuses("(@if $v (@then))", &defining(&["v=1.0.0"]), expected);
}

#[test]
fn strings_and_characters_become_instructions() {
    means(
        r#"(type $w (array i16)) (@string $g "é") (func (@char "😀") (@string $w "😀") drop drop)"#,
        &[],
        "(type (array i16)) (type (array (mut i8)))
         (global (ref 1) (array.new_fixed 1 2 (i32.const 0xc3) (i32.const 0xa9)))
         (func (i32.const 0x1f600) (array.new_fixed 0 2 (i32.const 0xd83d) (i32.const 0xde00))
           drop drop)",
    );
    means(
        r#"(type (array i8)) (type (array (mut i8))) (func (drop (@string "")))"#,
        &[],
        "(type (array i8)) (type (array (mut i8))) (func (drop (array.new_fixed 1 0)))",
    );
}

#[test]
fn a_string_needs_a_fitting_type() {
    refuses(
        r#"(type $a (array i32)) (type $w (array i16)) (func (@string $a "") (@string $w "\ff"))"#,
        &defining(&[]),
        "(@string $a \"\"): the type of a `@string` must be an array of `i8` or `i16`\n\
         (@string $w \"\\ff\"): a string for an array of `i16` must be valid Unicode",
    );
}

#[test]
fn aliases_stand_wherever_a_value_type_may() {
    let text = "(@type $word (@type $native))
        (@if $wide (@then (@type $native i64)) (@else (@type $native i32)))
        (type (struct (field (mut (@type $word)))))
        (func (param (@type $word)) (local (@type $word))
          (drop (block (result (@type $word)) (local.get 0))))";
    let standard = "(type (struct (field (mut T))))
        (func (param T) (local T) (drop (block (result T) (local.get 0))))";
    means(text, &["wide"], &standard.replace('T', "i64"));
    means(text, &["wide=false"], &standard.replace('T', "i32"));
}

#[test]
fn faulty_aliases_are_refused() {
    let options = defining(&[]);
    refuses("(@type $a (@type $a))", &options, "$a: a cycle leaves no type for the alias `$a`");
    refuses("(func (param (@type $a)))", &options, "$a: no `@type` defines `$a`");
    refuses("(@type $a (ref $t))", &options, "$t: unknown type `$t`");
    let duplicate = "$a: duplicate type alias `$a` | $a: also defined here";
    refuses("(@type $a i32) (@type $a i32)", &options, duplicate);
}

#[test]
fn numeric_data_and_leniencies_are_spelt_out() {
    means(
        r#"(func $f (drop (ref.func $f))) (global (export "g") (import "m" "g") i32) (data (i16 -2))"#,
        &[],
        r#"(global (export "g") (import "m" "g") i32) (func (drop (ref.func 0)))
           (elem declare func 0) (data "\fe\ff")"#,
    );
}

#[test]
fn damaged_target_features_stay_as_they_are() {
    let damaged = r#"(@custom "target_features" "\05")"#;
    assert_eq!(
        assemble(&format!(r#"{damaged} (@feature "gc")"#), &defining(&[])),
        assemble(&format!(r#"{damaged} (@custom "target_features" "\01+\02gc")"#), &strict())
    );
}

#[test]
fn features_join_the_entries_of_target_features() {
    let text = r#"(@feature "gc") (@custom "target_features" "\02-\01x+\02gc") (@feature "simd")"#;
    let standard = r#"(@custom "target_features" "\03-\01x+\02gc+\04simd")"#;
    assert_eq!(assemble(text, &defining(&[])), assemble(standard, &strict()));

    let mut options = defining(&[]);
    options.features.set("simd", false).unwrap();
    let conflict = "(@feature \"simd\"): the module declares `simd`, which is switched off \
                    | `-X simd` allows it";
    refuses(text, &options, conflict);
}

#[test]
fn strict_text_refuses_each_form_by_name() {
    for (text, name) in [
        ("(@if $a (@then))", "`@if`"),
        (r#"(func (@string "a") drop)"#, "`@string`"),
        (r#"(global i32 (@char "a"))"#, "`@char`"),
        ("(@type $a i32)", "`@type`"),
        ("(data (i8 1))", "numeric data"),
    ] {
        let errors = waxen_check::check(&parse(text), &strict());
        assert_eq!(errors[0].message, format!("{name} is not standard WebAssembly text"));
    }
}

#[test]
#[ignore = "needs the corpus"]
fn the_annotated_files_and_the_runtime_of_the_corpus_are_valid() {
    let texts = |folder| {
        let paths = files(&corpus().join("wax").join(folder), &["wat"]);
        paths.into_iter().map(|path| (std::fs::read_to_string(&path).unwrap(), path))
    };
    let mut count = 0;
    for (text, path) in
        ["annotated", "runtime/source", "runtime/lowered"].into_iter().flat_map(texts)
    {
        let flags = text.lines().next().and_then(|line| line.strip_prefix(";; flags: -D "));
        let options = defining(flags.as_slice());
        assert_eq!(waxen_check::check(&parse(&text), &options), [], "{path:?}");
        assert_eq!(waxen_check::check(&parse(&print(&parse(&text))), &options), [], "{path:?}");
        count += 1;
    }
    assert_eq!(count, 30 + 2 * 32);
    for (text, _) in ["runtime/source", "runtime/lowered"].into_iter().flat_map(texts) {
        assemble(
            &text,
            &defining(&["wasi=false", "effects=jspi", "ocaml_version=5.3.0", "oxcaml=false"]),
        );
        assemble(
            &text,
            &defining(&["wasi=true", "effects=cps", "ocaml_version=4.14.0", "oxcaml=false"]),
        );
    }
}
