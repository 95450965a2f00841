//! The text parser: what it says of faulty input, and that its short cuts change nothing.

use waxen_ast::{Diagnostic, FieldKind, Module, Op, Text};
use waxen_parser::text::parse;

/// Each error as `LINE: marked text: message (hint)`.
fn errors(text: &str) -> Vec<String> {
    let show = |Diagnostic { span, message, hint, .. }| {
        let line = text[..span.start as usize].split('\n').count();
        let hint = hint.map(|hint| format!(" ({hint})")).unwrap_or_default();
        format!("{line}: {}: {message}{hint}", &text[span.range()])
    };
    parse(text.as_bytes()).err().unwrap_or_default().into_iter().map(show).collect()
}

#[track_caller]
fn check(text: &str, expected: &str) {
    assert_eq!(errors(text).join("\n"), expected);
}

/// The hint of the last error.
#[track_caller]
fn hint(text: &str) -> String {
    parse(text.as_bytes()).unwrap_err().pop().unwrap().hint.unwrap_or_default()
}

#[track_caller]
fn hints_hold(cases: &[(&str, &str)]) {
    for (text, advice) in cases {
        assert!(hint(text).contains(advice), "{text}: {:?}", errors(text));
    }
}

fn ops(module: &Module<Text>) -> Vec<Vec<&Op<Text>>> {
    let bodies = module.fields.iter().filter_map(|field| match &field.kind {
        FieldKind::Func(func) => Some(&module.code[func.body]),
        _ => None,
    });
    bodies.map(|body| body.instrs.iter().map(|instr| &instr.op).collect()).collect()
}

#[test]
fn a_missing_parenthesis_is_found_by_indentation() {
    let missing = "this `(i32.add` is never closed (a `)` is missing)";
    check(
        "(module\n  (func\n    (i32.add (i32.const 1)\n      (i32.const 2)\n    (drop))\n  (func))",
        &format!("3: (i32.add: {missing}"),
    );
    check(
        "(module\n  (func (i32.add (nop))\n  (func))",
        "2: (func: this `(func` is never closed (a `)` is missing)",
    );
    check(
        "(module\n  (func (param $x i32 (result i32)\n    (local.get $x)))",
        "2: (param: this `(param` is never closed (a `)` is missing)",
    );
    check("(module\n  (func)\n", "1: (module: this `(module` is never closed (a `)` is missing)");
}

#[test]
fn an_extra_parenthesis_is_found_by_indentation() {
    let extra = "there is probably one `)` too many here";
    check("(module\n  (func\n    (nop))\n    (nop))\n  (func))", &format!("3: ): {extra}"));
    check("(module\n  (func))\n  (func))", &format!("2: ): {extra}"));
    check("(module\n  (func (param i32)) (result i32))\n)", &format!("2: ): {extra}"));
    check("(module\n  (func\n    (nop))\n  )\n  (func)\n)", &format!("3: ): {extra}"));
    check("(func))", "1: ): this `)` closes nothing");
}

#[test]
fn a_missing_end_is_found_by_indentation() {
    check("(func\n  block\n    loop\n      nop\n  end)", "3: loop: this `loop` has no `end`");
}

#[test]
fn each_faulty_field_gets_its_error() {
    check(
        "(module\n  (func i32.ad)\n  (memory)\n  (func (i32.const 1.5))\n  (table 1 anyfunc))",
        "2: i32.ad: unknown instruction `i32.ad` (did you mean `i32.add`?)\n\
         3: ): expected a size, an `$id`, `(import`, `(export` or `(data`, found `)` \
         (it is written as in `(memory $id (export \"name\") 1 16)`)\n\
         4: 1.5: expected an integer, found `1.5` (write it as in `1000`, `1_000` or `0x3e8`)\n\
         5: anyfunc: expected a reference type or a number, found `anyfunc` \
         (`anyfunc` is an old spelling: write `funcref`)",
    );
}

#[test]
fn slips_are_named() {
    check(
        "(func (result i32) (param i32))",
        "1: (param i32): `(param ...)` must come before `(result ...)`",
    );
    check("(func block $a end $b)", "1: $b: this label is not that of its block");
    check(
        "(func block (loop end))",
        "1: block: this `block` has no `end`\n\
         1: end: this `end` closes nothing: a function or a folded block ends with `)` alone",
    );
    check("(func local.get)", "1: local.get: `local.get` needs the number or `$id` of its local");
    check(
        "(fucn)",
        "1: (fucn: expected `(module` or a field such as `(func`, found `(fucn` (did you mean `(func`?)",
    );
    check("(func (parm i32))", "1: parm: unknown instruction `parm` (did you mean `param`?)");
    check(
        "(func nop (local i32))",
        "1: (local: `(local ...)` must come before the first instruction",
    );
    check(
        "(func (if (nop) (nop)))",
        "1: ): expected a folded instruction or `(then`, found `)` \
         (the branches of a folded `if` stand in `(then ...)` and `(else ...)`)",
    );
    check(
        "(module)\n(assert_return)",
        "2: (assert_return: this is a script, not a single module (run it with `waxen wast`)",
    );
}

#[test]
fn a_misspelt_instruction_keeps_its_type() {
    for (word, meant) in [
        ("i32.div", "`i32.div_s` or `i32.div_u`"),
        ("i64.mod", "`i64.rem_s` or `i64.rem_u`"),
        ("f32.lt_s", "`f32.lt`"),
        ("lcoal.get", "`local.get`"),
        ("get.local", "`local.get`"),
        ("break", "`br`"),
        ("br.if", "`br_if`"),
        ("add", "`i32.add`"),
        ("i32.wrap", "`i32.wrap_i64`"),
        ("i64.extend_u", "`i64.extend_i32_u`"),
        ("f64.convert_f32", "`f64.promote_f32`"),
        ("i32.drop", "`drop`"),
        ("u8.store", "`i32.store8`"),
        ("i32x4.and", "`v128.and`"),
    ] {
        assert_eq!(hint(&format!("(func {word})")), format!("did you mean {meant}?"));
    }
    assert_eq!(hint("(func i32.neg)"), "only floats have this: `f32.neg`");
}

#[test]
fn a_keyword_is_offered_only_where_it_could_stand() {
    assert_eq!(hint("(func (param i23))"), "did you mean `i32`?");
    assert_eq!(hint("(function)"), "did you mean `(func`?");
    assert_eq!(hint("Not Found"), "");
}

#[test]
fn habits_from_other_languages_get_advice() {
    hints_hold(&[
        ("(func add (param i32))", "`$add`"),
        ("(func (param x i32))", "`$x`"),
        ("(func local.get x)", "`$x`"),
        ("(import env log (func))", "`\"env\"`"),
        ("(func (export 'f'))", "double quotes"),
        ("(func (param u32))", "both signs"),
        ("(func (result void))", "leave `(result ...)` out"),
        ("(func (local $x i32 (i32.const 1)))", "`local.set`"),
        ("(func (i32.add $a $b))", "(local.get $x)"),
        ("(func (i32.add 1 2))", "(i32.const 1)"),
        ("(func i32.const true)", "`1` for true"),
        ("(func i64.const 10L)", "`1000`"),
        ("(func nop;\n)", "leave the `;` out"),
        ("(func (while))", "`loop`"),
        ("fn main() {}", "--from wax"),
    ]);
}

#[test]
fn a_part_in_the_wrong_place_is_told_its_own() {
    hints_hold(&[
        ("(func (br_if (nop) 0))", "label"),
        ("(func (if (nop) (result i32) (then)))", "before its condition"),
        ("(func (if (nop) (then (else))))", "closed before"),
        ("(func if (then) end)", "if ... else ... end"),
        ("(func (i32.load (nop) offset=4))", "right after the keyword"),
        ("(func (memory 1))", "outside any function"),
        ("(module (local i32))", "inside a `(func"),
        ("(func export \"f\")", "`(export ...)`"),
    ]);
}

#[test]
fn any_other_slip_gets_an_example_of_its_form() {
    hints_hold(&[
        ("(table funcref 1)", "(table $id 2 funcref)"),
        ("(export \"m\" (memory))", "(export \"name\" (memory $id))"),
        ("(func (import \"m\"))", "`(import \"module\" \"name\")`"),
        ("(func v128.const 1 2)", "v128.const i32x4"),
    ]);
}

#[test]
fn every_old_instruction_of_a_function_is_reported() {
    assert_eq!(
        errors("(func get_local 0 tee_local 0 // no such words\n i32.trunc_s/f32)").len(),
        3
    );
}

#[test]
fn old_forms_get_the_present_ones() {
    hints_hold(&[
        ("(func $f) (export \"f\" $f)", "(func $f)"),
        ("(import $f \"m\" \"f\" (param i32))", "(func $id"),
        ("(memory 1 (segment 0 \"a\"))", "(data"),
        ("(func (block i32))", "(result TYPE)"),
        ("(func (loop $exit $again))", "one label"),
        ("(data\"a\")", "blank"),
        ("(func$f)", "blank"),
        ("(event (param i32))", "`tag`"),
        ("(func (drop (ref.null)))", "(ref.null func)"),
        ("(func (ref.cast $t))", "reference type"),
        ("(func (i32.load offset = 4))", "offset=4"),
        ("(func (br_if 0 i32.const 1))", "parentheses"),
        ("(data 0 \"a\")", "(i32.const 0)"),
        ("(type (struct_subtype data))", "(sub"),
        ("(func array.len $t)", "no longer"),
    ]);
}

#[test]
fn spans_cover_an_instruction_and_its_immediates() {
    let text = "(func (i32.store offset=4 align=2 (local.get 0) (select (result i32) )) i32.load 1 \n br_table 0 1 call_indirect  block )";
    let module = parse(text.replace("block )", "block end)").as_bytes()).unwrap();
    let spans = module.code.0[0].instrs.iter().take(7).map(|instr| &text[instr.span.range()]);
    let expected = [
        "local.get 0",
        "select (result i32)",
        "i32.store offset=4 align=2",
        "i32.load 1",
        "br_table 0 1",
        "call_indirect",
        "block",
    ];
    assert_eq!(spans.collect::<Vec<_>>(), expected);
}

#[test]
fn runs_hand_over_to_the_grammar_at_any_depth() {
    let folded = r#"(func (i32.add (i32.sub (local.get $a) (select (i32.const 1) (block (nop)) (f32.const 2)))
        (@metadata.code.branch_hint "\01") (br_if 0 (i32.load 1 offset=2 (memory.size)))) drop)"#;
    let flat = r#"(func local.get $a i32.const 1 block nop end f32.const 2 select i32.sub
        memory.size i32.load 1 offset=2 (@metadata.code.branch_hint "\01") br_if 0 i32.add drop)"#;
    let [folded, flat] = [folded, flat].map(|text| parse(text.as_bytes()).unwrap());
    assert_eq!(ops(&folded), ops(&flat));
    assert_eq!(ops(&flat)[0].len(), 14);
}

/// Some instructions, folded and flat. Runs take some of them, and only the grammar takes the others.
fn random_code(random: &mut fastrand::Rng, depth: u32) -> [String; 2] {
    const OPERATORS: [&str; 6] =
        ["nop", "br_table 0 $a", "struct.get 0 $a", "i32.load align=1", "ref.null any", "select"];
    const HEADS: [&str; 5] = ["", "$a", "(result i32)", "$a (result i32 i32)", "(@name \"b\")"];
    let [mut folded, mut flat] = [String::new(), String::new()];
    for _ in 0..random.u32(..=depth.min(2)) {
        let [[a, flat_a], [b, flat_b], [c, flat_c]] =
            [(); 3].map(|()| random_code(random, depth - 1));
        let (op, head) = (random.choice(OPERATORS).unwrap(), random.choice(HEADS).unwrap());
        let (more, more_flat) = match random.u32(..5) {
            0 => (format!("({op} {a})"), format!("{flat_a} {op} ")),
            1 => (format!("(loop {head} {a})"), format!("loop {head} {flat_a} end ")),
            2 => (format!("(block {flat_a} {b})"), format!("block {flat_a} {flat_b} end ")),
            3 => {
                (format!("(if {head} {a} (then {b}))"), format!("{flat_a} if {head} {flat_b} end "))
            }
            _ => (
                format!("(if {a} (then {flat_b}) (else {c}))"),
                format!("{flat_a} if {flat_b} else {flat_c} end "),
            ),
        };
        folded += &more;
        flat += &more_flat;
    }
    [folded, flat]
}

#[test]
fn runs_hand_over_inside_any_form() {
    let mut random = fastrand::Rng::with_seed(0);
    for _ in 0..500 {
        let texts = random_code(&mut random, 4).map(|code| format!("(func {code})"));
        let [folded, flat] = texts.each_ref().map(|text| {
            let module = parse(text.as_bytes()).unwrap();
            let spelling =
                |op: &Op<Text>| (op.keyword(), op.block_head().map(|it| it.label.id.is_some()));
            ops(&module)[0].iter().copied().map(spelling).collect::<Vec<_>>()
        });
        assert_eq!(folded, flat, "{}", texts[0]);
    }
}

#[test]
fn a_cut_inside_a_comment_or_a_field_is_undone() {
    let funcs =
        |count| (0..count).map(|n| format!("\n(func i32.const {n} drop)")).collect::<String>();
    let (many, few) = (funcs(30_000), funcs(10));
    let whole = parse(format!("(module{many}{few})").as_bytes()).unwrap();
    assert_eq!(ops(&whole)[29_999][0], &Op::I32Const(29_999));
    let commented = parse(format!("(module{many}(;{many};){few})").as_bytes()).unwrap();
    assert_eq!(ops(&commented), ops(&whole));
    assert_eq!(errors(&format!("(module{many}){many}")).len(), 1);
}

#[test]
fn nesting_takes_no_stack() {
    for (open, close) in
        [("(block ", ")"), ("(i32.eqz ", ")"), ("loop ", "end "), ("(@if $a (@then ", "))")]
    {
        let text = format!("(func {}{})", open.repeat(100_000), close.repeat(100_000));
        assert!(parse(text.as_bytes()).unwrap().code.0[0].instrs.len() >= 100_000);
    }
}

#[test]
fn a_faulty_string_in_an_unknown_annotation_is_named_wherever_it_stands() {
    for place in ["#", "(func #)", "(func nop #)", "(func (drop #))", "(func (block #))"] {
        let text = place.replace('#', r#"(@note "\q")"#);
        let errors = waxen_parser::text::parse(text.as_bytes()).unwrap_err();
        assert_eq!(errors[0].message, "malformed escape", "{text}");
        assert_eq!(&text[errors[0].span.range()], r"\q");
    }
}
