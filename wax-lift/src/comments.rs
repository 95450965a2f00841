//! Carries the comments of WAT over into Wax.

use waxen_ast::Span;
use waxen_lexer::{Lexeme, Scanner};
use waxen_wax_syntax::tree::Comment;

pub fn of_wat(source: &[u8]) -> Vec<Comment> {
    let mut comments = Vec::new();
    let mut code_end = None;
    for (lexeme, span) in Scanner::new(source) {
        if !matches!(lexeme, Lexeme::LineComment | Lexeme::BlockComment) {
            code_end = Some(span.end as usize);
            continue;
        }
        let before = code_end.take().map(|end| &source[end..span.start as usize]);
        let is_trailing = before.is_some_and(|gap| !gap.contains(&b'\n'));
        let text = String::from_utf8_lossy(&source[span.range()]);
        match lexeme {
            Lexeme::LineComment => {
                comments.push(line(text.trim_start_matches(';'), span, is_trailing));
            }
            _ => block(&text[2..text.len() - 2], span, is_trailing, &mut comments),
        }
    }
    comments
}

fn line(text: &str, span: Span, is_trailing: bool) -> Comment {
    Comment { text: format!("//{}", text.trim_end()).into(), span, is_trailing }
}

/// Text that would open or close a comment of Wax is safe only in line comments.
fn block(text: &str, span: Span, is_trailing: bool, comments: &mut Vec<Comment>) {
    let whole = format!("/*{text}*/");
    if whole.matches("/*").count() + whole.matches("*/").count() == 2 && !text.starts_with('/') {
        comments.push(Comment { text: whole.into(), span, is_trailing });
    } else {
        let lines = text.split(['\n', '\r']).filter(|it| !it.trim().is_empty());
        comments.extend(lines.map(|it| line(it, span, false)));
    }
}
