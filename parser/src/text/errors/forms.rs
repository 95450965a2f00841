//! Advice on forms that were once written otherwise, or that people often get wrong.

use waxen_lexer::{Keyword, Token};

/// The hint for finding `text`, which starts with `token`, right inside the form with keyword `form`.
pub fn advice(form: &str, token: Token, text: &str) -> Option<&'static str> {
    use Token::{Close, Id, NumType, Number, Opener};
    let word = text.trim_start_matches(['(', ' ']);
    Some(match (form, token) {
        ("module", _) if matches!(text, "binary" | "quote") => {
            "a module in strings belongs in a script: run it with `waxen wast`"
        }
        _ if word.len() < text.len() && word.contains(['"', '$']) => {
            "a keyword needs a blank after it"
        }
        _ if word == "event" => "`event` is an old spelling: write `tag`",
        _ if word == "segment" => "write `(data (i32.const OFFSET) \"...\")` after the memory",
        _ if word == "let" => "`let` is gone: declare a `(local ...)` at the start of the function",
        _ if word == "rtt" || word.starts_with("rtt.") => {
            "`rtt` is gone: an instruction names its type, as in `ref.cast (ref $type)`"
        }
        _ if matches!(word, "offset" | "align") && token != Opener(Keyword::Offset) => {
            "write it without blanks, as in `offset=4`"
        }
        _ if matches!(word, "NaN" | "Infinity" | "infinity") => "write `nan` or `inf`",
        (_, Token::Unknown) if text.starts_with('.') => "a number starts with a digit: `0.5`",
        ("export", Id | Number) => "say what kind it is, as in `(export \"name\" (func $f))`",
        ("export", Token::Keyword(Keyword::Memory)) => "write `(export \"name\" (memory 0))`",
        ("import", Id | Opener(Keyword::Param | Keyword::Result | Keyword::Type)) => {
            "write `(import \"module\" \"name\" (func $id (param ...) (result ...)))`"
        }
        ("param" | "local" | "result" | "global" | "field" | "mut", Token::Unknown)
            if matches!(text, "int" | "long" | "bool" | "float" | "double" | "u32" | "u64") =>
        {
            "the number types are `i32`, `i64`, `f32`, `f64` and `v128`"
        }
        ("global" | "field", Token::Keyword(Keyword::Mut)) => "it needs parentheses: `(mut i32)`",
        (_, Number) if is_instr(form) => "an operand is an instruction, as in `(i32.const 1)`",
        ("start", Opener(Keyword::Func)) => "write `(start $f)`",
        ("if", Close) => "the branches of a folded `if` stand in `(then ...)` and `(else ...)`",
        ("block" | "loop" | "if", NumType(_)) => "a block's type is written `(result TYPE)`",
        ("loop", Id) => "a loop has one label; to leave it, put it in a `(block $exit ...)`",
        ("global", Number) => "the value is an instruction, as in `(i32.const 0)`",
        ("data" | "elem", Token::String | Number) => {
            "an offset is an instruction, as in `(i32.const 0)`"
        }
        ("table", Id) => "give the type and elements, as in `(table funcref (elem $f $g))`",
        ("param" | "local" | "field", NumType(_) | Id) => "each `$id` needs parentheses of its own",
        ("ref.null", Close) => "say of which type, as in `(ref.null func)` or `(ref.null extern)`",
        ("ref.null", Token::RefShorthand(_)) => "it takes a heap type: `func`, not `funcref`",
        ("ref.cast" | "ref.test", Id | Number | Token::Heap(_) | Token::Keyword(_)) => {
            "it takes a reference type, as in `(ref null $type)`"
        }
        (_, Token::Plain(_) | Token::Indexed(_) | Token::Const(_) | Token::Access(_))
            if is_instr(form) =>
        {
            "an operand of a folded instruction needs parentheses of its own"
        }
        _ => return None,
    })
}

fn is_instr(keyword: &str) -> bool {
    keyword.contains('.')
        || matches!(
            Token::of_word(keyword.as_bytes()),
            Token::Plain(_) | Token::Indexed(_) | Token::Block(_)
        )
}
