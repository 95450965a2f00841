//! The instruction that an unknown word may have meant.

use waxen_ast::Diagnostic;
use waxen_lexer::Token;

/// What other languages call an operation, and what WebAssembly does.
const SYNONYMS: &[(&str, &str)] =
    &[("mod", "rem"), ("not", "eqz"), ("neq", "ne"), ("lte", "le"), ("gte", "ge"), ("break", "br")];

pub fn suggest(error: Diagnostic, word: &str) -> Diagnostic {
    let (family, operation) = word.split_at(word.find('.').map_or(0, |dot| dot + 1));
    let in_family = || Token::words().filter_map(|(known, _)| known.strip_prefix(family));
    let operation =
        SYNONYMS.iter().find(|(other, _)| *other == operation).map_or(operation, |it| it.1);

    // Whether an operation has a sign is the commonest doubt.
    let stem = without_sign(operation);
    let signed = in_family().filter(|known| without_sign(known) == stem);
    let signed: Vec<_> = signed.map(|known| format!("`{family}{known}`")).collect();
    if !signed.is_empty() {
        return error.with_hint(format!("did you mean {}?", signed.join(" or ")));
    }
    match in_family().next() {
        Some(_) => error.with_suggestion(family, operation, in_family()),
        None => error.with_suggestion("", word, Token::words().map(|(known, _)| known)),
    }
}

fn without_sign(operation: &str) -> &str {
    operation.strip_suffix("_s").or(operation.strip_suffix("_u")).unwrap_or(operation)
}
