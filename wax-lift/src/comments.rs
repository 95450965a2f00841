//! Carries the comments of a text over into Wax.

use std::ops::Range;

use waxen_ast::harmless_comment;
use waxen_lexer::{Lexeme, Scanner};
use waxen_wax_syntax::tree::Comment;

use crate::Context;

impl Context<'_> {
    /// Those before a batch's first field are its own, and the last batch has the rest.
    pub fn comments_of<'c>(&self, all: &'c [Comment], batch: &Range<usize>) -> &'c [Comment] {
        let before = |position: usize| {
            let end =
                self.fields[..position].iter().rev().map(|it| it.span.end).find(|&end| end > 0);
            all.partition_point(|comment| Some(comment.span.start) < end)
        };
        let end =
            if batch.end == self.origin.written_fields { all.len() } else { before(batch.end) };
        all.get(before(batch.start)..end).unwrap_or_default()
    }
}

pub fn of_tree(comments: &[waxen_ast::Comment]) -> Vec<Comment> {
    let carried = |it: &waxen_ast::Comment| Comment {
        text: line(&harmless_comment(&it.text)).into(),
        span: it.span,
        is_trailing: false,
        stands_apart: false,
    };
    comments.iter().map(carried).collect()
}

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
        let text = harmless_comment(&String::from_utf8_lossy(&source[span.range()]));
        let texts = match lexeme {
            Lexeme::LineComment => vec![line(text.trim_start_matches(';'))],
            _ => block(&text[2..text.len() - 2]),
        };
        let first = comments.len();
        comments
            .extend(texts.into_iter().map(|it| Comment::new(it.into(), source, span, is_trailing)));
        if let [before @ .., _] = &mut comments[first..] {
            before.iter_mut().for_each(|it| it.stands_apart = false);
        }
    }
    comments
}

fn line(text: &str) -> String {
    format!("//{}", text.trim_end())
}

/// Text that would open or close a comment of Wax is safe only in line comments.
fn block(text: &str) -> Vec<String> {
    let whole = format!("/*{text}*/");
    if whole.matches("/*").count() + whole.matches("*/").count() == 2 && !text.starts_with('/') {
        return vec![whole];
    }
    text.split(['\n', '\r']).filter(|it| !it.trim().is_empty()).map(line).collect()
}
