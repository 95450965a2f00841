//! Turns text into items, a passage at a time, and notes how the author broke its lines.

use std::ops::Range;

use memchr::memchr2;
use waxen_ast::Span;
use waxen_lexer::{Lexeme, Scanner};

use crate::item::{Form, Gap, Item, Role, is_glued, width};

/// A passage ends at the first field after this many items, so that it stays in the cache.
const PASSAGE_ITEMS: usize = 2048;

pub struct Reader<'a> {
    text: &'a [u8],
    scanner: Scanner<'a>,
    /// Where the last lexeme ended.
    end: usize,
    depth: usize,
    items: Vec<Item>,
    /// The item that starts the next passage.
    held: Option<Item>,
}

impl<'a> Reader<'a> {
    /// `depth` groups are open where the `part` starts.
    pub fn new(text: &'a [u8], part: &Range<usize>, depth: usize) -> Self {
        let preamble = waxen_lexer::preamble_length(text);
        let scanner = Scanner::within(text, Span::new(part.start.max(preamble), part.end));
        let end = text[..part.start].trim_ascii_end().len().max(preamble);
        Self { text, scanner, end, depth, items: Vec::new(), held: None }
    }

    /// The next run of items. Only an outermost group reaches from one passage into another.
    pub fn next_passage(&mut self) -> Option<&[Item]> {
        self.items.clear();
        self.items.extend(self.held.take());
        while let Some((lexeme, span)) = self.scanner.next() {
            let item = self.item(lexeme, span);
            if item.role == Role::Close {
                self.depth = self.depth.saturating_sub(1);
            } else if item.role.form().is_some() {
                self.depth += 1;
                if self.ends_passage(item) {
                    self.held = Some(item);
                    break;
                }
            }
            self.items.push(item);
        }
        self.match_groups();
        (!self.items.is_empty()).then_some(&self.items)
    }

    fn ends_passage(&self, opening: Item) -> bool {
        self.items.len() >= PASSAGE_ITEMS
            && self.depth <= 2
            && opening.gap != Gap::Inline
            && self.items.last().is_some_and(|last| last.role == Role::Close)
    }

    #[inline]
    fn item(&mut self, lexeme: Lexeme, span: Span) -> Item {
        let text = &self.text[span.range()];
        let gap = gap(&self.text[self.end..span.start as usize]);
        self.end = span.end as usize;
        let role = match lexeme {
            Lexeme::Open => Role::Open(Form::Statement),
            Lexeme::Annotation => Role::Annotation(Form::of_head(text)),
            Lexeme::Close => Role::Close,
            Lexeme::Word => self.role_of_word(text),
            Lexeme::LineComment => Role::LineComment,
            Lexeme::BlockComment => Role::BlockComment,
            Lexeme::String | Lexeme::Reserved | Lexeme::Invalid(_) => Role::Atom,
        };
        let is_ascii = matches!(lexeme, Lexeme::Open | Lexeme::Close | Lexeme::Word);
        let width = if is_ascii && !text.ends_with(b"\"") { text.len() } else { width(text) };
        Item { span, width: width as u32, role, gap, is_tall: true, reach: u32::MAX }
    }

    /// A head also gives its group a form.
    #[inline]
    fn role_of_word(&mut self, word: &[u8]) -> Role {
        match self.items.iter_mut().rfind(|item| !item.role.is_comment()) {
            Some(Item { role: Role::Open(form), .. }) => {
                *form = Form::of_head(word);
                Role::Head
            }
            _ => Role::of_word(word),
        }
    }

    /// Finds the close of each group, and drops the line breaks that say nothing: before what is
    /// glued, and before the close of a group that is otherwise on one line.
    fn match_groups(&mut self) {
        let items = &mut self.items[..];
        let mut open = Vec::new();
        let mut last_break = 0;
        for index in 0..items.len() {
            let Item { span, role, gap, .. } = items[index];
            let opening = if role == Role::Close { open.pop() } else { None };
            let is_idle = || is_glued(items, index) || opening.is_some_and(|it| last_break <= it);
            if gap != Gap::Inline && is_idle() {
                items[index].gap = Gap::Inline;
            } else if gap != Gap::Inline
                || role == Role::LineComment
                || role == Role::BlockComment && has_break(&self.text[span.range()])
            {
                last_break = index;
            }
            if let Some(opening) = opening {
                items[opening].is_tall = last_break > opening;
                items[opening].reach = (index - opening) as u32;
            } else if role.form().is_some() {
                open.push(index);
            }
        }
    }
}

#[inline]
fn gap(blanks: &[u8]) -> Gap {
    if matches!(blanks, [] | [b' ']) {
        return Gap::Inline;
    }
    let Some(first) = blanks.iter().position(|byte| matches!(byte, b'\n' | b'\r')) else {
        return Gap::Inline;
    };
    let rest = blanks[first..].strip_prefix(b"\r\n").unwrap_or(&blanks[first + 1..]);
    if has_break(rest) { Gap::BlankLine } else { Gap::Break }
}

fn has_break(text: &[u8]) -> bool {
    memchr2(b'\n', b'\r', text).is_some()
}
