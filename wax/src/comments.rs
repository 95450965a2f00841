//! Comments, as WAT keeps them: line by line, and without markers.

use waxen_ast::Comment;
use waxen_wax_syntax::tree;

pub fn lower(comments: &[tree::Comment]) -> Vec<Comment> {
    let lines = |comment: &tree::Comment| {
        let lines = content(&comment.text).split(['\n', '\r']).filter(|it| !it.is_empty());
        let mut lines: Vec<_> = lines.map(|line| line.trim_end().to_owned()).collect();
        lines.resize(lines.len().max(1), String::new());
        let span = comment.span;
        lines.into_iter().map(move |text| Comment { text, span })
    };
    comments.iter().flat_map(lines).collect()
}

fn content(comment: &str) -> &str {
    match comment.strip_prefix("/*") {
        Some(rest) => rest.strip_suffix("*/").unwrap_or(rest),
        None => comment.trim_start_matches('/'),
    }
}
