//! Advice on words that people bring from other languages.

use waxen_lexer::{Keyword, Token, is_id_char};

use super::forms::is_clause;
use super::site::Site;

/// The hint for a word that is known to be foreign.
pub fn advice(site: &Site) -> Option<&'static str> {
    let word = &*site.word;
    if site.form == "module" && !site.opens && (word == "fn" || word.starts_with("#[")) {
        return Some("this looks like Wax: name the file `.wax`, or pass `--from wax`");
    }
    punctuation(site).or_else(|| match word {
        _ if site.expects("numtype") && !site.expects("number") => value_type(word),
        _ if site.wants_instruction() => statement(word),
        _ if site.expects("number") && site.instr.ends_with(".const") => literal(site),
        _ => None,
    })
}

fn punctuation(site: &Site) -> Option<&'static str> {
    let word = &*site.word;
    let is_comment = ["//", "/*", ";", "#"].iter().any(|start| word.starts_with(start));
    let is_keyword = |word: &str| Token::of_word(word.as_bytes()) != Token::Unknown;
    Some(match word.split_once(['"', '$']) {
        _ if site.token != Token::Unknown => return None,
        _ if is_comment => "a comment starts with `;;`, or stands between `(;` and `;)`",
        _ if word.starts_with("```") => "this is Markdown: remove the lines with backticks",
        _ if word.starts_with(['{', '}', '[', ']']) => "only parentheses group things in WAT",
        _ if word.starts_with('\'') && site.expects("string") => "a string stands in double quotes",
        _ if word.ends_with(';') => "nothing ends an instruction: leave the `;` out",
        Some((head, _)) if head.starts_with(char::is_alphabetic) && is_keyword(head) => {
            "a keyword needs a blank after it"
        }
        _ if word.contains(['"', ',']) => "words, ids and strings are separated by blanks alone",
        _ => return None,
    })
}

fn value_type(word: &str) -> Option<&'static str> {
    Some(match word {
        "int" | "long" | "float" | "double" | "number" => {
            "the number types are `i32`, `i64`, `f32` and `f64`"
        }
        "u32" | "u64" | "s32" | "s64" | "usize" => {
            "`i32` and `i64` serve for both signs, which instructions such as `i32.div_u` tell apart"
        }
        "i8" | "i16" | "u8" | "u16" | "bool" | "char" | "byte" => {
            "small values are held in an `i32`"
        }
        "string" | "str" | "ptr" => "what is in memory is passed by its address, an `i32`",
        "void" | "none" => "to give nothing, leave `(result ...)` out",
        _ => return None,
    })
}

fn statement(word: &str) -> Option<&'static str> {
    Some(match word.rsplit('.').next()? {
        "while" | "for" => "write a `loop`, and repeat it with `br_if`",
        "continue" => "`br` to a `loop` starts it again",
        "elseif" | "elif" => "put another `if` inside the `else`",
        "switch" | "case" => "`br_table` chooses among blocks",
        "dup" | "swap" => "keep a value in a local, with `local.tee` or `local.set`",
        "inc" | "dec" => "add or subtract a constant, with `i32.add` or `i32.sub`",
        "sin" | "cos" | "tan" | "pow" | "exp" | "log" | "print" => {
            "no instruction does this: import a function that does"
        }
        _ => return None,
    })
}

fn literal(site: &Site) -> Option<&'static str> {
    let word = site.word.trim_start_matches(['-', '+']);
    Some(match word {
        "NaN" | "Infinity" | "infinity" => "write `nan` or `inf`",
        "true" | "false" => "write `1` for true and `0` for false",
        _ if word.starts_with('.') => "a number starts with a digit: `0.5`",
        _ if word.starts_with(['\'', '"']) => r#"`(@char "a")` gives the code of a character"#,
        _ if word.starts_with('$') => "a variable is read by `local.get` or `global.get`",
        _ => return None,
    })
}

/// The hint for a bare word that lacks its parentheses, its `$` or its quotes.
pub fn lacking_mark(site: &Site) -> Option<String> {
    let word = &*site.word;
    if site.opens || !word.bytes().all(is_id_char) || !word.starts_with(char::is_alphabetic) {
        return None;
    }
    let is_clause_word = matches!(site.token, Token::Keyword(it) if is_clause(Token::Opener(it)));
    let is_index = matches!(site.previous, Some(Token::Indexed(_) | Token::Paired(_)));
    let is_func_id =
        site.previous == Some(Token::Opener(Keyword::Func)) && site.next.is_some_and(is_clause);
    Some(match () {
        () if is_clause_word || site.expects(&format!("({word}")) => {
            format!("it needs parentheses: `({word} ...)`")
        }
        () if site.token != Token::Unknown => return None,
        () if site.expects("string") => format!("a string needs quotes: `\"{word}\"`"),
        () if is_index || is_func_id || site.expects("id") && !site.wants_instruction() => {
            format!("an id starts with `$`: `${word}`")
        }
        () => return None,
    })
}
