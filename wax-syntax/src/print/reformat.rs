//! The formatter's sink. It follows the printer through the source, token by token, so that every
//! comment comes out between the same two tokens.

use std::mem::take;

use waxen_ast::Span;

use super::Sink;
use super::layout::{Layout, Step};
use crate::lexer::{Lexer, Token, preamble};

pub(super) struct Reformat<'a> {
    source: &'a [u8],
    /// The tokens not reached yet.
    lexer: Lexer<'a>,
    /// The comments passed since the last token.
    comments: Vec<Span>,
    /// The printer's steps since the last token.
    steps: Vec<Step>,
    /// Where the last token or comment that was printed ends, if there is one.
    printed_to: Option<u32>,
    layout: Layout<'a>,
}

impl<'a> Reformat<'a> {
    pub fn new(source: &'a [u8], out: &'a mut Vec<u8>) -> Self {
        let script = preamble(source);
        let comments =
            Vec::from_iter((!script.is_empty()).then(|| Span::new(script.start, script.end)));
        let (lexer, layout) = (Lexer::new(source), Layout::new(out));
        Self { source, lexer, comments, steps: Vec::new(), printed_to: None, layout }
    }

    /// Passes the tokens that the printer leaves out, up to the one that it wants.
    fn advance_to(&mut self, is_wanted: impl Fn(Token, &[u8]) -> bool) -> Span {
        for (token, span) in &mut self.lexer {
            if token == Token::Comment {
                self.comments.push(span);
            } else if is_wanted(token, &self.source[span.range()]) {
                return span;
            }
        }
        Span::at(self.source.len())
    }

    /// Whether `text` is a token that the printer adds here.
    fn is_added(&self, text: &str) -> bool {
        let wanted = match text {
            ";" => Token::Semicolon,
            "(" => Token::OpenParen,
            ")" => Token::CloseParen,
            "do" => Token::Do,
            _ => return false,
        };
        let may_be_left_out = |token| {
            use Token::*;
            matches!(token, Comment | Semicolon | Comma | OpenParen | CloseParen | Arrow)
        };
        let mut ahead = self.lexer.clone().map(|(token, _)| token);
        ahead.find(|&token| token == wanted || !may_be_left_out(token)) != Some(wanted)
    }

    /// Prints the source's token at `span`, after the comments and steps that are due.
    fn copy(&mut self, span: Span) {
        self.lead_up_to(span);
        self.layout.text.extend_from_slice(&self.source[span.range()]);
        self.printed_to = Some(span.end);
    }

    /// Its lines end as all others do here, with a line feed alone.
    fn comment(&mut self, span: Span) {
        for line in self.source[span.range()].split_inclusive(|&byte| byte == b'\n') {
            match line.strip_suffix(b"\r\n") {
                Some(line) => self.layout.text.extend(line.iter().chain(b"\n")),
                None => self.layout.text.extend(line),
            }
        }
        self.printed_to = Some(span.end);
    }

    fn replay(&mut self, steps: &[Step]) {
        steps.iter().for_each(|&step| self.layout.step(step));
    }

    /// Prints the comments before `next`, each at its place among the steps.
    fn lead_up_to(&mut self, next: Span) {
        let (steps, comments) = (take(&mut self.steps), take(&mut self.comments));
        if comments.is_empty() {
            self.replay_gap(&steps, next);
        } else {
            self.interleave(&steps, &comments, next);
        }
        self.steps = steps;
        self.steps.clear();
    }

    /// Keeps an empty line between two items or statements.
    fn replay_gap(&mut self, steps: &[Step], next: Span) {
        for &step in steps {
            self.layout.step(step);
            if step == Step::Line
                && !steps.contains(&Step::Indent)
                && !steps.contains(&Step::Dedent)
                && self.follows_blank(next)
            {
                self.layout.step(Step::Blank);
            }
        }
    }

    /// Trailing comments go once the last token's groups have ended. The others go before a
    /// closing bracket is outdented, or else before the groups of `next` start.
    fn interleave(&mut self, steps: &[Step], comments: &[Span], next: Span) {
        use Step::*;
        let ending = steps.iter().take_while(|step| matches!(step, Close | Comma)).count();
        let closing = steps.iter().position(|step| matches!(step, Dedent | CloseBelow));
        let opening = steps.iter().rev().take_while(|&&step| step == Open).count();
        let (between, after) = steps.split_at(closing.unwrap_or(steps.len() - opening));
        let line = self.line_step(steps, next);

        self.replay(&between[..ending]);
        let own_lines = self.trailing_comments(comments, line, next);
        if own_lines.is_empty() {
            return self.replay_gap(&steps[ending..], next);
        }
        self.replay(&between[ending..]);
        for (position, &comment) in own_lines.iter().enumerate() {
            // A block starts with no empty line.
            self.separate(comment, line, position > 0 || !steps.contains(&Indent));
            self.comment(comment);
        }
        match closing {
            Some(_) => self.layout.step(ForcedLine),
            None => self.separate(next, line, true),
        }
        self.replay(after);
    }

    /// How a comment ends its line: what it cuts in two goes on indented.
    fn line_step(&self, steps: &[Step], next: Span) -> Step {
        use Step::*;
        let is_at_break = self.printed_to.is_none()
            || steps.iter().any(|step| matches!(step, Line | Break | Fill | Dedent | CloseBelow));
        let is_aligned = matches!(
            &self.source[next.range()],
            b"{" | b"}" | b")" | b"]" | b"else" | b"catch" | b"#["
        );
        if is_at_break || is_aligned { ForcedLine } else { Continuation }
    }

    /// Prints the comments on the line of the last token, and returns the others.
    fn trailing_comments<'c>(
        &mut self,
        mut comments: &'c [Span],
        line: Step,
        next: Span,
    ) -> &'c [Span] {
        while let [comment, rest @ ..] = comments
            && !self.starts_line(*comment)
        {
            let ends_line = self.source[comment.range()].starts_with(b"//");
            if ends_line {
                self.layout.step(Step::Aside);
            }
            if ends_line || !matches!(self.layout.text.last(), Some(b'(' | b'[')) {
                self.layout.step(Step::Space);
            }
            self.comment(*comment);
            if ends_line {
                self.layout.step(line);
            } else if !matches!(&self.source[next.range()], b";" | b"," | b")" | b"]") {
                self.layout.step(Step::Space);
            }
            comments = rest;
        }
        comments
    }

    /// Puts before `next` the kind of gap that the source has there.
    fn separate(&mut self, next: Span, line: Step, keeps_blank: bool) {
        if keeps_blank && self.follows_blank(next) {
            self.layout.step(Step::Blank);
        }
        self.layout.step(if self.starts_line(next) { line } else { Step::Space });
    }

    fn gap(&self, next: Span) -> &[u8] {
        &self.source[self.printed_to.unwrap_or(next.start) as usize..next.start as usize]
    }

    fn starts_line(&self, next: Span) -> bool {
        self.printed_to.is_none() || self.gap(next).iter().any(|byte| matches!(byte, b'\n' | b'\r'))
    }

    fn follows_blank(&self, next: Span) -> bool {
        let mut lines = self.gap(next).split(|&byte| byte == b'\n');
        lines.next();
        lines.next_back();
        lines.any(|line| line.trim_ascii().is_empty())
    }
}

impl Sink for Reformat<'_> {
    const CLARIFIES: bool = false;

    fn token(&mut self, head: &str, tail: &str) {
        if !self.is_added(head) {
            let span = self
                .advance_to(|_, text| text.iter().copied().eq(head.bytes().chain(tail.bytes())));
            return self.copy(span);
        }
        if matches!(head, "do" | "(") {
            // It starts what comes next, and so follows the comments on that.
            let next =
                self.advance_to(|token, _| !matches!(token, Token::Semicolon | Token::Comma));
            self.lead_up_to(next);
            (self.lexer, self.printed_to) =
                (Lexer::at(self.source, next.start as usize), Some(next.start));
        }
        self.steps.drain(..).for_each(|step| self.layout.step(step));
        self.layout.text.extend_from_slice(head.as_bytes());
    }

    fn literal(&mut self, _: impl FnOnce(&mut Vec<u8>)) {
        use Token::*;
        let span = self.advance_to(|token, _| matches!(token, Int | Float | Char | String));
        self.copy(span);
    }

    fn step(&mut self, step: Step) {
        self.steps.push(step);
    }

    fn line(&mut self, _: u32, _: bool) {
        self.steps.push(Step::Line);
    }

    fn closing(&mut self, _: u32) {}

    fn finish(mut self) {
        self.advance_to(|_, _| false);
        // The file ends with its last token or comment, and so with no empty line.
        let end = self.comments.last().map(|last| last.end).or(self.printed_to).unwrap_or(0);
        self.steps.push(Step::Line);
        self.lead_up_to(Span::at(end as usize));
        self.layout.step(Step::Line);
    }
}
