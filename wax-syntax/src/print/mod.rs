//! From tree to text. The printer names tokens and steps, a [`Sink`] adds the comments, and
//! `layout` breaks the lines.

mod control;
mod exprs;
mod items;
mod layout;
mod literals;
mod plain;
mod reformat;
mod types;

use layout::Step;
use waxen_ast::{Diagnosed, Span};

use crate::lexer::BYTE_ORDER_MARK;
use crate::tree::{Module, Name};

/// Appends `module` to `out` as Wax, with the parentheses that precedence or a reader needs.
pub fn print(module: &Module, out: &mut Vec<u8>) {
    Printer { module, sink: plain::Plain::new(&module.comments, out) }.module();
}

/// Lays out a Wax file. Its comments, parentheses, literals and paragraphs stay as they are, and so
/// do its byte-order mark and its first kind of line end.
pub fn format(source: &[u8]) -> Diagnosed<Vec<u8>> {
    let module = &crate::parse(source)?;

    let mut out = Vec::with_capacity(source.len());
    if source.starts_with(BYTE_ORDER_MARK) {
        out.extend(BYTE_ORDER_MARK);
    }
    Printer { module, sink: reformat::Reformat::new(source, &mut out) }.module();
    let first_line = source.split_inclusive(|&byte| byte == b'\n').next().unwrap_or_default();
    if first_line.ends_with(b"\r\n") {
        out = Vec::from_iter(out.split(|&byte| byte == b'\n')).join(&b"\r\n"[..]);
    }
    Ok(out)
}

trait Sink {
    /// Whether to add parentheses that only readers need.
    const CLARIFIES: bool;

    /// One token, given in two parts.
    fn token(&mut self, head: &str, tail: &str);
    /// A number, character or string, which `spell` can write.
    fn literal(&mut self, spell: impl FnOnce(&mut Vec<u8>));
    fn step(&mut self, step: Step);
    /// Starts the line of what stands at `offset`, best after an empty one if `is_apart`.
    fn line(&mut self, offset: u32, is_apart: bool);
    /// Says that a closing brace at `offset` comes next.
    fn closing(&mut self, offset: u32);
    fn finish(self);
}

struct Printer<'a, S> {
    module: &'a Module,
    sink: S,
}

/// How a list is set when it does not fit on its line.
#[derive(Clone, Copy)]
enum Rows {
    OneEach,
    Filled,
}

impl<S: Sink> Printer<'_, S> {
    fn module(mut self) {
        self.items(&self.module.items);
        self.sink.finish();
    }

    #[inline]
    fn token(&mut self, text: &str) {
        self.sink.token(text, "");
    }

    #[inline]
    fn space(&mut self) {
        self.sink.step(Step::Space);
    }

    /// A token and a space.
    #[inline]
    fn word(&mut self, text: &str) {
        self.token(text);
        self.space();
    }

    /// A token between spaces.
    #[inline]
    fn infix(&mut self, text: &str) {
        self.space();
        self.word(text);
    }

    fn token_if(&mut self, is_present: bool, text: &str) {
        if is_present {
            self.token(text);
        }
    }

    fn name(&mut self, name: Name) {
        self.token(&self.module.symbols[name.symbol]);
    }

    fn name_or_blank(&mut self, name: Option<Name>) {
        self.token(name.map_or("_", |name| &self.module.symbols[name.symbol]));
    }

    /// `name: `
    fn named(&mut self, name: Name) {
        self.name(name);
        self.word(":");
    }

    fn label(&mut self, label: Name) {
        self.sink.token("'", &self.module.symbols[label.symbol]);
    }

    /// `'label: `
    fn labelling(&mut self, label: Option<Name>) {
        if let Some(label) = label {
            self.label(label);
            self.word(":");
        }
    }

    fn enclosed(&mut self, open: &str, close: &str, inside: impl FnOnce(&mut Self)) {
        self.token(open);
        inside(self);
        self.token(close);
    }

    /// What `rest` prints follows a space, or if it does not fit, starts an indented line.
    fn continued(&mut self, rest: impl FnOnce(&mut Self)) {
        self.space();
        self.sink.step(Step::Open);
        self.sink.step(Step::Break);
        rest(self);
        self.sink.step(Step::Close);
    }

    /// Members between commas: on this line, or else on lines of their own.
    fn separated<T>(
        &mut self,
        rows: Rows,
        members: impl IntoIterator<Item = T>,
        mut print: impl FnMut(&mut Self, T),
    ) {
        let mut members = members.into_iter();
        let Some(first) = members.next() else { return };
        self.sink.step(Step::Open);
        self.sink.step(Step::Break);
        print(self, first);
        for member in members {
            self.word(",");
            self.sink.step(match rows {
                Rows::OneEach => Step::Break,
                Rows::Filled => Step::Fill,
            });
            print(self, member);
        }
        self.sink.step(Step::Comma);
        self.sink.step(Step::CloseBelow);
    }

    fn parenthesised<T>(
        &mut self,
        members: impl IntoIterator<Item = T>,
        print: impl FnMut(&mut Self, T),
    ) {
        self.enclosed("(", ")", |it| it.separated(Rows::OneEach, members, print));
    }

    fn bracketed<T>(
        &mut self,
        members: impl IntoIterator<Item = T>,
        print: impl FnMut(&mut Self, T),
    ) {
        self.enclosed("[", "]", |it| it.separated(Rows::Filled, members, print));
    }

    /// Braces around the lines that `inside` prints, if it has any.
    fn braced(&mut self, span: Span, has_lines: bool, inside: impl FnOnce(&mut Self)) {
        self.token("{");
        self.sink.step(Step::Indent);
        inside(self);
        self.sink.closing(span.end);
        self.sink.step(Step::Dedent);
        if has_lines {
            self.sink.step(Step::Line);
        }
        self.token("}");
    }
}

/// Runs `work`, on a new stack if this one is nearly used up.
#[inline]
fn deeper(work: impl FnOnce()) {
    stacker::maybe_grow(64 << 10, 1 << 20, work);
}
