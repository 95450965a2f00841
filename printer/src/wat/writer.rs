//! The state of printing, and its smallest steps: words, numbers, lines and parentheses.

use waxen_ast::typing::Catalog;
use waxen_ast::{Binder, Comment, Encoding, Index, Symbol, Symbols, harmless_comment};

use super::ids::Ids;
use super::{Layout, text};

/// A buffer is handed on once it holds this much, which is just before it would double again.
const BUFFER_SIZE: usize = 120 << 10;

/// Deeper code is indented no further, so that text grows linearly.
const MAX_INDENT: usize = 32;
/// wabt indents every level, and refuses code that is deeper than this.
const MAX_WABT_INDENT: usize = 1 << 14;

/// Lists break after this column.
const WIDTH: usize = 100;

/// What all writers of one module read.
pub struct Shared<'a> {
    pub layout: Layout,
    pub symbols: &'a Symbols,
    pub ids: Ids,
    /// Present when code is folded.
    pub catalog: Option<&'a Catalog<'a>>,
}

/// Words are written with the blank before them, and lines with the break before them.
pub struct Writer<'a> {
    pub shared: &'a Shared<'a>,
    pub text: Vec<u8>,
    /// Takes a full buffer, and gives an empty one.
    spill: &'a mut dyn FnMut(Vec<u8>) -> Vec<u8>,
    line_start: usize,
    pub line_count: usize,
    /// Nothing may follow on this line, as after a comment.
    pub is_line_over: bool,
    pub follows_prefix: bool,
    /// That of the next instruction.
    pub encoding: Option<Box<Encoding>>,
    pub indent: usize,
    /// How many blocks are open.
    pub depth: u32,
    /// The indices of the definitions to come.
    pub numbers: &'a [u32],
    /// The comments to come.
    pub comments: &'a [Comment],
}

impl<'a> Writer<'a> {
    pub fn new(
        shared: &'a Shared<'a>,
        text: Vec<u8>,
        spill: &'a mut dyn FnMut(Vec<u8>) -> Vec<u8>,
    ) -> Self {
        Self {
            shared,
            text,
            spill,
            line_start: 0,
            line_count: 0,
            is_line_over: false,
            follows_prefix: false,
            encoding: None,
            indent: 0,
            depth: 0,
            numbers: &[],
            comments: &[],
        }
    }

    pub fn into_text(self) -> Vec<u8> {
        self.text
    }

    #[inline]
    pub fn is_wabt(&self) -> bool {
        self.shared.layout == Layout::Wabt
    }

    #[inline(always)]
    pub fn put(&mut self, text: &str) {
        self.text.extend_from_slice(text.as_bytes());
    }

    /// Writes the start of `bytes`. Copying a fixed length is much faster than calling `memcpy`.
    #[inline(always)]
    pub fn put_start<const N: usize>(&mut self, bytes: &[u8; N], length: usize) {
        let end = self.text.len() + length;
        self.text.extend_from_slice(bytes);
        self.text.truncate(end);
    }

    #[inline]
    pub fn word(&mut self, word: &str) {
        self.put(" ");
        self.put(word);
    }

    /// Opens a list on this line.
    #[inline]
    pub fn open(&mut self, keyword: &str) {
        self.put(" (");
        self.put(keyword);
    }

    /// Writes ` (keyword ...)`.
    #[inline]
    pub fn list(&mut self, keyword: &str, content: impl FnOnce(&mut Self)) {
        self.open(keyword);
        content(self);
        self.put(")");
    }

    /// Opens a list on a new line, and indents what follows.
    pub fn open_line(&mut self, keyword: &str) {
        self.line();
        self.put("(");
        self.put(keyword);
        self.indent += 1;
    }

    /// Ends an indented list right after its last word.
    #[inline]
    pub fn close(&mut self) {
        self.indent -= 1;
        if self.is_line_over {
            self.line();
        }
        self.put(")");
    }

    /// Ends an indented list of fields or instructions, under its start if it `has_lines`.
    pub fn close_list(&mut self, has_lines: bool) {
        self.is_line_over |= has_lines && !self.is_wabt();
        self.close();
    }

    #[inline(always)]
    pub fn line(&mut self) {
        const BREAK: [u8; 2 * MAX_INDENT + 1] = {
            let mut bytes = [b' '; _];
            bytes[0] = b'\n';
            bytes
        };
        self.make_room();
        self.is_line_over = false;
        self.line_start = self.text.len() + 1;
        self.line_count += 1;
        self.put_start(&BREAK, 1 + 2 * self.indent.min(MAX_INDENT));
        if self.indent > MAX_INDENT && self.is_wabt() {
            self.text.resize(self.line_start + 2 * self.indent.min(MAX_WABT_INDENT), b' ');
        }
    }

    pub fn column(&self) -> usize {
        self.text.len() - self.line_start
    }

    /// The column that lines should not pass. Deep code keeps some room for itself.
    #[inline]
    pub fn margin(&self) -> usize {
        WIDTH.max(2 * self.indent.min(MAX_INDENT) + 2 * WIDTH / 3)
    }

    /// Goes between the words of a list that may be long.
    pub fn wrap(&mut self) {
        const USUAL_WORD: usize = 12;
        if self.is_wabt() {
            self.make_room();
        } else if self.column() + USUAL_WORD > self.margin() {
            self.bare_line();
        }
    }

    /// Starts an indented line for a word, which brings its own blank.
    pub fn bare_line(&mut self) {
        self.line();
        self.text.pop();
    }

    #[inline]
    pub fn make_room(&mut self) {
        if self.text.len() >= BUFFER_SIZE {
            self.hand_on();
        }
    }

    #[cold]
    fn hand_on(&mut self) {
        self.text = (self.spill)(std::mem::take(&mut self.text));
        self.line_start = 0;
    }

    #[inline]
    pub fn digits(&mut self, number: u64) {
        /// Each small number's digits, and in the last byte how many there are.
        static SMALL: [[u8; 4]; 1000] = {
            let mut table = [[0; 4]; _];
            let mut at = 0;
            while at < table.len() {
                let [a, b, c] =
                    [(at / 100) as u8 + b'0', (at / 10 % 10) as u8 + b'0', (at % 10) as u8 + b'0'];
                table[at] = match at {
                    0..10 => [c, 0, 0, 1],
                    10..100 => [b, c, 0, 2],
                    _ => [a, b, c, 3],
                };
                at += 1;
            }
            table
        };
        match usize::try_from(number).ok().and_then(|number| SMALL.get(number)) {
            Some(digits) => self.put_start(digits, digits[3].into()),
            None => self.many_digits(number),
        }
    }

    #[inline(never)]
    fn many_digits(&mut self, number: u64) {
        self.put(itoa::Buffer::new().format(number));
    }

    #[inline]
    pub fn number(&mut self, number: impl Into<u64>) {
        self.put(" ");
        self.digits(number.into());
    }

    #[inline]
    pub fn signed(&mut self, number: i64) {
        self.put_start(b" -", 1 + usize::from(number < 0));
        self.digits(number.unsigned_abs());
    }

    #[inline]
    pub fn id(&mut self, symbol: Symbol) {
        self.text.extend_from_slice(self.shared.ids.spelling(symbol));
    }

    #[inline]
    pub fn index(&mut self, index: Index) {
        match index {
            Index::Number(number) => self.number(number),
            Index::Id(id) => self.id(id.symbol),
        }
    }

    /// A memory or table, of which the first goes unsaid.
    #[inline]
    pub fn index_unless_first(&mut self, index: Index) {
        if index != Index::FIRST {
            self.index(index);
        }
    }

    pub fn binder(&mut self, binder: Binder) {
        if let Some(id) = binder.id {
            self.id(id.symbol);
        }
        if let Some(name) = binder.name {
            self.list("@name", |it| it.name(&it.shared.symbols[name]));
        }
    }

    /// The binder of the next definition, with its index in a comment.
    pub fn definition(&mut self, binder: Binder) {
        self.binder(binder);
        if let Some(&number) = self.numbers.split_off_first()
            && !(self.is_wabt() && binder.id.is_some())
        {
            self.index_comment(number);
        }
    }

    pub fn index_comment(&mut self, number: u32) {
        self.put(" (;");
        self.digits(number.into());
        self.put(";)");
    }

    /// A string that is meant as text.
    pub fn name(&mut self, name: &str) {
        if self.is_wabt() {
            return self.bytes(name.as_bytes());
        }
        self.put(" ");
        text::quote(name, &mut self.text);
    }

    pub fn bytes(&mut self, bytes: &[u8]) {
        self.put(" \"");
        for run in bytes.chunks(BUFFER_SIZE / 16) {
            self.make_room();
            text::escape_bytes(run, &mut self.text);
        }
        self.put("\"");
    }

    #[inline]
    pub fn comments_before(&mut self, offset: u32) {
        while let [comment, rest @ ..] = self.comments
            && comment.span.start < offset
        {
            self.comments = rest;
            self.comment(&comment.text);
        }
    }

    #[cold]
    pub fn comment(&mut self, comment: &str) {
        self.line();
        self.put(";;");
        let comment = comment.trim_end();
        if comment.starts_with(|first: char| !first.is_whitespace() && first != ';') {
            self.put(" ");
        }
        self.put(&harmless_comment(comment).replace(['\n', '\r'], " "));
        (self.is_line_over, self.follows_prefix) = (true, false);
    }
}
