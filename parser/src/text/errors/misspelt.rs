//! The keyword that an unknown word may have meant.

use waxen_ast::nearest;
use waxen_lexer::Token;

use super::site::Site;

/// What other languages call a part of a keyword, and what WebAssembly does.
const SYNONYMS: &[(&str, &str)] = &[
    ("mod", "rem"),
    ("not", "eqz"),
    ("neq", "ne"),
    ("lte", "le"),
    ("gte", "ge"),
    ("round", "nearest"),
    ("break", "br"),
    ("goto", "br"),
    ("jmp", "br"),
    ("pop", "drop"),
    ("ret", "return"),
    ("returns", "result"),
    ("param.", "local."),
    ("u32.", "i32."),
    ("u64.", "i64."),
    ("function", "func"),
    ("mem", "memory"),
    ("mutable", "mut"),
];

/// The forms that may stand where a folded instruction does.
const CLAUSES: [&str; 7] = ["param", "result", "local", "export", "type", "then", "else"];

/// More keywords than this are no help.
const MOST_OFFERED: usize = 4;

/// The hint for a word that stands where no instruction can.
pub fn keyword(site: &Site) -> Option<String> {
    let word = present(&site.word);
    let meant = |known: Vec<&str>| {
        let synonym = known.iter().find(|&&it| it == word && it != site.word);
        synonym.copied().or_else(|| nearest(word, known)).map(str::to_owned)
    };
    if site.opens {
        let form = meant(site.expected.iter().filter_map(|it| it.strip_prefix('(')).collect());
        return Some(format!("did you mean `({}`?", form?));
    }
    let is_expected = |&(known, token): &(&str, Token)| match token {
        Token::NumType(_) => site.expects("numtype"),
        Token::RefShorthand(_) => site.expects("shorthand"),
        Token::Heap(_) => site.expects("heap"),
        Token::Shape(_) => site.expects("shape"),
        Token::Keyword(_) => site.expects(known),
        _ => false,
    };
    let known = meant(Token::words().filter(is_expected).map(|(known, _)| known).collect());
    Some(format!("did you mean `{}`?", known?))
}

/// The hint for an unknown instruction, which `opens` a form or not.
pub fn instruction(word: &str, opens: bool) -> Option<String> {
    let (family, operation) = word.split_at(word.find('.').map_or(0, |dot| dot + 1));
    let (family, operation) = (present(family), present(operation));
    let clauses = CLAUSES.into_iter().filter(|_| opens);
    let known: Vec<_> = instructions().chain(clauses).collect();
    let mut meant = rearranged(family, operation, &known);
    if meant.is_empty() {
        meant = completions(family, operation);
    }
    if meant.is_empty() {
        if let Some(hint) = of_other_types(family, operation) {
            return Some(hint);
        }
        let in_family: Vec<_> = known.iter().filter_map(|it| it.strip_prefix(family)).collect();
        meant.push(match in_family.is_empty() {
            true => nearest(word, known)?.to_owned(),
            false => format!("{family}{}", nearest(operation, in_family)?),
        });
    }
    Some(format!("did you mean {}?", alternatives(&meant)))
}

fn instructions() -> impl Iterator<Item = &'static str> {
    Token::words().filter(|(_, token)| token.is_instruction()).map(|(known, _)| known)
}

fn present(part: &str) -> &str {
    SYNONYMS.iter().find(|(other, _)| *other == part).map_or(part, |(_, ours)| ours)
}

/// The keyword with the same parts: `get.local`, `i32.drop`, `i32x4.and`, `u8.store`, `add`.
fn rearranged(family: &str, operation: &str, known: &[&str]) -> Vec<String> {
    let ty = family.trim_end_matches('.');
    let other_type = match ty {
        "" => format!("i32.{operation}"),
        "i8" | "u8" | "i16" | "u16" if operation == "load" => format!("i32.load{}_u", &ty[1..]),
        "i8" | "u8" | "i16" | "u16" => format!("i32.{operation}{}", &ty[1..]),
        _ if ty.contains('x') => format!("v128.{operation}"),
        _ => String::new(),
    };
    let joined = [format!("{family}{operation}"), format!("{ty}_{operation}")];
    let mut guesses =
        joined.into_iter().chain([format!("{operation}.{ty}"), operation.into(), other_type]);
    guesses.find(|guess| known.contains(&guess.as_str())).into_iter().collect()
}

/// The keywords of `family` that add a sign or a type to `operation`, or else differ in its sign,
/// or else convert from the same type.
fn completions(family: &str, operation: &str) -> Vec<String> {
    let having = |parts: &[&str]| {
        let has_all = |known: &&str| {
            let own = known.strip_prefix(family).filter(|own| !own.contains('.'));
            own.is_some_and(|own| parts.iter().all(|part| own.split('_').any(|it| it == *part)))
        };
        instructions().filter(has_all).map(str::to_owned).collect::<Vec<_>>()
    };
    let parts: Vec<_> = operation.split('_').collect();
    let unsigned = match &parts[..] {
        [stem @ .., "s" | "u"] if !stem.is_empty() => stem,
        all => all,
    };
    let converts = parts.get(1).is_some_and(|it| matches!(*it, "i32" | "i64" | "f32" | "f64"));
    let attempts = [&parts[..], unsigned, if converts { &parts[1..] } else { unsigned }];
    attempts.into_iter().map(having).find(|found| !found.is_empty()).unwrap_or_default()
}

/// The hint for an operation that only integers have, or only floats.
fn of_other_types(family: &str, operation: &str) -> Option<String> {
    let (other, kind) = match family {
        "i32." | "i64." => ("f", "floats"),
        "f32." | "f64." => ("i", "integers"),
        _ => return None,
    };
    let theirs = completions(&family.replacen(['i', 'f'], other, 1), operation);
    (!theirs.is_empty()).then(|| format!("only {kind} have this: {}", alternatives(&theirs)))
}

fn alternatives(words: &[String]) -> String {
    let quoted: Vec<_> = words.iter().take(MOST_OFFERED).map(|it| format!("`{it}`")).collect();
    super::expected::one_of(&quoted)
}
