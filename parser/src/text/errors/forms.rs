//! Advice on forms that were once written otherwise, or that people often get wrong.

use waxen_lexer::{Keyword, Token};

use super::site::Site;

/// The keyword of a form or an instruction, and a sound use of it.
const EXAMPLES: &[(&str, &str)] = &[
    ("import", r#"(import "module" "name" (func $id (param i32)))"#),
    ("export", r#"(export "name" (func $f))"#),
    ("memory", r#"(memory $id (export "name") 1 16)"#),
    ("table", "(table $id 2 funcref)"),
    ("global", "(global $id (mut i32) (i32.const 0))"),
    ("data", r#"(data (i32.const 0) "text" "\00\ff")"#),
    ("elem", "(elem (i32.const 0) func $f $g)"),
    ("start", "(start $f)"),
    ("type", "(type $id (func (param i32) (result i32)))"),
    ("struct", "(struct (field $x i32) (field $y (mut f64)))"),
    ("field", "(field $x (mut i32))"),
    ("array", "(array (mut i8))"),
    ("param", "(param $x i32)"),
    ("local", "(local $x i32)"),
    ("result", "(result i32)"),
    ("ref", "(ref null $type)"),
    ("offset", "(offset (i32.const 0))"),
    ("if", "(if (result i32) (local.get $x) (then ...) (else ...))"),
    ("try", "(try (do ...) (catch $tag ...))"),
    ("try_table", "(try_table (catch $tag $label) ...)"),
    ("br_table", "br_table $first $second $default"),
    ("call_indirect", "call_indirect (type $type)"),
    ("call_ref", "call_ref $type"),
    ("ref.null", "ref.null func"),
    ("struct.new", "struct.new $type"),
    ("array.new_fixed", "array.new_fixed $type 3"),
    ("br_on_cast", "br_on_cast $label anyref (ref $type)"),
    ("br_on_cast_fail", "br_on_cast_fail $label anyref (ref $type)"),
    ("v128.const", "v128.const i32x4 1 2 3 4"),
];

/// The same for a form right inside another, where it takes another shape.
const NESTED_EXAMPLES: &[(&str, &str, &str)] = &[
    ("export", "", r#"(export "name" (KIND $id))"#),
    ("import", "func", r#"(import "module" "name" (func $id (param i32)))"#),
    ("import", "memory", r#"(import "module" "name" (memory 1))"#),
    ("import", "global", r#"(import "module" "name" (global $id i32))"#),
    ("try_table", "catch", "(catch $tag $label)"),
    ("table", "elem", "(table funcref (elem $f $g))"),
    ("memory", "data", r#"(memory (data "text"))"#),
];

/// The last resort: how the instruction or the form around `site` is written.
pub fn example(site: &Site) -> Option<String> {
    let of = |keyword: &str| EXAMPLES.iter().find(|it| it.0 == keyword).map(|it| it.1);
    let nested = NESTED_EXAMPLES.iter().find(|(parent, form, _)| {
        *parent == site.parent && (form.is_empty() || *form == site.form)
    });
    let example = match (&*site.form, &*site.parent) {
        _ if let Some(example) = nested => example.2,
        _ if !site.instr.is_empty() && site.instr != site.form => of(&site.instr)?,
        ("export", "func" | "memory" | "table" | "global" | "tag") => r#"(export "name")"#,
        ("import", "func" | "memory" | "table" | "global" | "tag") => r#"(import "module" "name")"#,
        ("type", parent) if !matches!(parent, "module" | "rec") => "(type $id)",
        (form, _) => of(form)?,
    };
    Some(format!("it is written as in `{}`", example.replace("KIND", &site.form)))
}

/// The hint for a slip that is known by its place.
pub fn advice(site: &Site) -> Option<&'static str> {
    outdated(site)
        .or_else(|| in_control(site))
        .or_else(|| in_instr(site))
        .or_else(|| in_field(site))
}

fn outdated(site: &Site) -> Option<&'static str> {
    use Token::{Id, NumType, Opener};
    Some(match (&*site.form, &*site.word, site.token) {
        (_, "event", _) => "`event` is an old spelling: write `tag`",
        (_, "segment", _) => "write `(data (i32.const OFFSET) \"...\")` after the memory",
        (_, "let", _) => "`let` is gone: declare a `(local ...)` at the start of the function",
        (_, word, _) if word == "rtt" || word.starts_with("rtt.") => {
            "`rtt` is gone: an instruction names its type, as in `ref.cast (ref $type)`"
        }
        (_, word, _) if word.starts_with("ref.as_") || word.starts_with("ref.is_") => {
            let kind = &word["ref.as_".len()..];
            return matches!(kind, "func" | "data" | "i31" | "array")
                .then_some("it is gone: use `ref.cast` or `ref.test`, as in `ref.cast (ref i31)`");
        }
        (_, "struct_subtype" | "array_subtype" | "func_subtype", _) => {
            "a subtype is now written `(sub $super (struct ...))`"
        }
        ("data" | "elem", "passive", _) => "a segment without an offset is passive: leave it out",
        ("import", _, Id | Opener(Keyword::Param | Keyword::Result | Keyword::Type)) => {
            "write `(import \"module\" \"name\" (func $id (param ...) (result ...)))`"
        }
        ("table", _, Id) => "give the type and elements, as in `(table funcref (elem $f $g))`",
        ("loop", _, Id) if site.previous == Some(Id) => {
            "a loop has one label; to leave it, put it in a `(block $exit ...)`"
        }
        (_, _, NumType(_)) if matches!(&*site.instr, "block" | "loop" | "if") => {
            "a block's type is written `(result TYPE)`"
        }
        _ if matches!(&*site.instr, "array.len" | "ref.is_null") && !site.opens => {
            return matches!(site.token, Id | Token::Keyword(Keyword::Func) | Token::Heap(_))
                .then_some("the instruction no longer names a type: leave it out");
        }
        _ => return None,
    })
}

fn in_control(site: &Site) -> Option<&'static str> {
    Some(match (&*site.form, &*site.word) {
        ("if", "result" | "param") if site.opens && site.previous == Some(Token::Close) => {
            "the type of an `if` comes before its condition"
        }
        ("if", ")" | "then" | "else") => {
            "the branches of a folded `if` stand in `(then ...)` and `(else ...)`"
        }
        ("then", "else") => "`(then ...)` must be closed before `(else ...)`",
        (_, "then") if site.instr == "if" || site.wants_instruction() => {
            "only a folded `(if ...)` has `then`; a flat one is `if ... else ... end`"
        }
        (_, "then" | "else") if site.opens => "it belongs right inside a folded `(if ...)`",
        _ => return None,
    })
}

fn in_instr(site: &Site) -> Option<&'static str> {
    use Token::{Access, Align, Id, Number, Offset};
    let is_access = matches!(Token::of_word(site.instr.as_bytes()), Access(_));
    let follows_operand = site.is_in_instr() && site.previous == Some(Token::Close);
    let is_in_segment = matches!(&*site.form, "data" | "elem");
    let takes_operand = site.expects("(@char") && !site.opens && !is_in_segment;
    Some(match (&*site.instr, site.token) {
        _ if is_access && matches!(&*site.word, "offset" | "align") => {
            "write it as one word, as in `offset=4`"
        }
        (_, Offset) if site.previous == Some(Align) => "`offset=` comes before `align=`",
        (_, Offset | Align) => "it belongs right after the keyword of a load or a store",
        ("ref.null", Token::Close) => {
            "say of which type, as in `(ref.null func)` or `(ref.null extern)`"
        }
        ("ref.cast" | "ref.test", Id | Number | Token::Heap(_) | Token::Keyword(_)) => {
            "it takes a reference type, as in `(ref null $type)`"
        }
        ("return", Token::NumType(_)) => "a function's type is written `(result TYPE)`",
        (_, Id | Number) if follows_operand && site.form.starts_with("br") => {
            "the label comes before the operands"
        }
        (_, Id) if site.form == "func" && site.next.is_some_and(is_clause) => {
            "a function's id comes right after `func`"
        }
        (_, Id) if site.opens => "a call is written `(call $f)`, and a local `(local.get $x)`",
        (_, Id) if takes_operand => "a variable is read by an instruction, as in `(local.get $x)`",
        (_, Number) if takes_operand => "a value is an instruction, as in `(i32.const 1)`",
        (_, Token::NumType(_)) if site.wants_instruction() => {
            "a dot joins a type and its operation, as in `i32.const 1`"
        }
        (_, token) if token.is_instruction() && takes_operand && site.is_in_instr() => {
            "an operand of a folded instruction needs parentheses of its own"
        }
        _ => return None,
    })
}

fn in_field(site: &Site) -> Option<&'static str> {
    use Token::{Id, NumType, Number, Opener};
    let has_id = site.previous == Some(Id);
    Some(match (&*site.form, site.token) {
        ("module", _) if matches!(&*site.word, "binary" | "quote") => {
            "a module in strings belongs in a script: run it with `waxen wast`"
        }
        ("module", token) if token.is_instruction() || is_clause(token) => {
            "it belongs inside a `(func ...)`"
        }
        (_, Opener(keyword)) if keyword.opens_field() && site.wants_instruction() => {
            return (!is_clause(site.token))
                .then_some("it belongs in the module, outside any function");
        }
        ("export", Id | Number) if site.previous == Some(Token::String) => {
            "say what kind it is, as in `(export \"name\" (func $f))`"
        }
        ("data" | "elem", Token::String | Number | Id) if site.previous == Some(Number) => {
            "an offset is an instruction, as in `(i32.const 0)`"
        }
        ("elem", Id | Number) if site.expects("func") => "write `func` before the functions",
        ("param" | "local", _) if site.word == "mut" => "every local is mutable: leave `mut` out",
        ("local", _) if site.token == Number || site.token.is_instruction() => {
            "a local starts at zero, and `local.set` gives it another value"
        }
        ("result", Id) => "a result has no name",
        ("param" | "local" | "field" | "global" | "mut", Id) if has_id => {
            "a reference to a type is written `(ref $type)`"
        }
        ("param" | "local" | "field", Id) if site.next == Some(Token::Close) => {
            "the `$id` comes before its type"
        }
        ("param" | "local" | "field", NumType(_) | Id) => "each `$id` needs parentheses of its own",
        (_, Token::RefShorthand(_)) if site.expects("heap") => {
            "it takes a heap type: `func`, not `funcref`"
        }
        (_, Token::Heap(_) | Token::Keyword(Keyword::Func)) if site.expects("shorthand") => {
            "it takes a reference type: `funcref`, not `func`"
        }
        _ => return None,
    })
}

/// Whether `token` opens a part of the head of a function.
pub fn is_clause(token: Token) -> bool {
    use Keyword::{Export, Local, Param, Result};
    matches!(token, Token::Opener(Export | Param | Result | Local))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_example_parses() {
        let nested = NESTED_EXAMPLES.iter().map(|it| it.2);
        for example in EXAMPLES.iter().map(|it| it.1).chain(nested) {
            let example = example.replace("...", "").replace("KIND", "func");
            let places =
                ["#", "(func #)", "(type #)", "(type (struct #))", "(func (param #))", "(data #)"];
            let mut texts = places.iter().chain(&["(func (try_table #))"]);
            let parses =
                |it: &&str| crate::text::parse(it.replace('#', &example).as_bytes()).is_ok();
            assert!(texts.any(parses), "{example}");
        }
    }
}
