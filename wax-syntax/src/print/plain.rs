//! The sink for a tree that has no source. Its comments go between lines, by position.

use super::Sink;
use super::layout::{Layout, Step};
use crate::tree::Comment;

pub(super) struct Plain<'a> {
    /// Those not printed yet.
    comments: &'a [Comment],
    layout: Layout<'a>,
}

impl<'a> Plain<'a> {
    pub fn new(comments: &'a [Comment], out: &'a mut Vec<u8>) -> Self {
        Self { comments, layout: Layout::new(out) }
    }

    /// Prints the comments before `offset`. `gap` comes after the one that trails the line.
    fn comments_before(&mut self, offset: u32, gap: Step, is_closing: bool) {
        let count = self.comments.iter().take_while(|it| it.span.start < offset).count();
        let (mut due, later) = self.comments.split_at(count);
        self.comments = later;
        if let [first @ Comment { is_trailing: true, .. }, rest @ ..] = due {
            self.layout.step(Step::Aside);
            self.layout.step(Step::Space);
            self.comment(first);
            due = rest;
        }
        self.layout.step(gap);
        for comment in due {
            self.layout.step(Step::Line);
            self.comment(comment);
            if comment.stands_apart && !is_closing {
                self.layout.step(Step::Blank);
            }
        }
    }

    fn comment(&mut self, comment: &Comment) {
        self.layout.text.extend(comment.text.as_bytes());
        self.layout.step(Step::Line);
    }
}

impl Sink for Plain<'_> {
    const CLARIFIES: bool = true;

    #[inline]
    fn token(&mut self, head: &str, tail: &str) {
        self.layout.text.extend_from_slice(head.as_bytes());
        self.layout.text.extend_from_slice(tail.as_bytes());
    }

    fn literal(&mut self, spell: impl FnOnce(&mut Vec<u8>)) {
        spell(&mut self.layout.text);
    }

    #[inline]
    fn step(&mut self, step: Step) {
        self.layout.step(step);
    }

    fn line(&mut self, offset: u32, is_apart: bool) {
        self.comments_before(offset, if is_apart { Step::Blank } else { Step::Line }, false);
        if is_apart {
            self.layout.step(Step::Line);
        }
    }

    fn closing(&mut self, offset: u32) {
        if self.comments.first().is_some_and(|comment| comment.span.start < offset) {
            self.comments_before(offset, Step::Line, true);
        }
    }

    fn finish(mut self) {
        self.comments_before(u32::MAX, Step::Line, true);
    }
}
