//! What the grammar's actions build. An action never fails: it notes an error and goes on.

mod blocks;
mod clauses;
mod data;
mod definitions;
mod imports;
mod instrs;
mod run;

use std::cell::RefCell;
use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;
use waxen_ast::{
    Binder, Condition, Conditional, Diagnostic, DialectField, Field, FieldKind, FieldType, Id,
    Instr, Local, Span, StructField, Symbol, Symbols, Text,
};
use waxen_lexer::{Annotation, Reader, Source, Unfused};

use crate::terminals::Handover;
use crate::{Piece, annotations};
pub use blocks::{Divider, Scope};
pub use data::Vector;
pub use imports::{ImportTail, unnamed_import};
pub use instrs::MemArg;
pub use run::Allowed;

pub struct Builder<'a> {
    source: Source<'a>,
    /// Those of the whole piece, for runs to read from.
    tokens: Unfused<'a>,
    handover: &'a RefCell<Handover>,
    symbols: &'a Mutex<Symbols>,
    /// By spelling, so that few ids take the lock.
    known_ids: FxHashMap<&'a [u8], Symbol>,
    piece: Piece,
    /// The instructions of the body or expression being read.
    instrs: Vec<Instr<Text>>,
    /// Folded instructions whose operands are being read, each on top of its hints.
    deferred: Vec<Instr<Text>>,
    blocks: blocks::Blocks,
    clauses: clauses::Clauses,
    /// The parameters, results or locals of the clause being read.
    declared: Vec<Local<Text>>,
    /// Those of the struct being read.
    struct_fields: Vec<StructField<Text>>,
    head: definitions::Head,
    data: data::Bytes,
}

#[inline]
pub fn span(start: u32, end: u32) -> Span {
    Span { start, end }
}

impl<'a> Builder<'a> {
    pub fn new(
        source: &'a [u8],
        part: Span,
        handover: &'a RefCell<Handover>,
        symbols: &'a Mutex<Symbols>,
    ) -> Self {
        Self {
            source: Source(source),
            tokens: Unfused::within(source, part),
            handover,
            symbols,
            known_ids: FxHashMap::default(),
            piece: Piece::default(),
            instrs: Vec::new(),
            deferred: Vec::new(),
            blocks: Default::default(),
            clauses: Default::default(),
            declared: Vec::new(),
            struct_fields: Vec::new(),
            head: Default::default(),
            data: Default::default(),
        }
    }

    pub fn finish(self) -> Piece {
        self.piece
    }

    pub fn header(&mut self, binder: Binder, span: Span) {
        self.piece.header = Some((binder, span));
    }

    pub fn footer(&mut self, span: Span) {
        self.piece.footer = Some(span);
    }

    pub fn field(&mut self, kind: FieldKind<Text>, span: Span) {
        self.piece.fields.push(Field { kind, span });
    }

    pub fn struct_field(&mut self, binder: Binder, ty: FieldType<Text>, span: Span) {
        self.struct_fields.push(StructField { binder, ty, span });
    }

    /// The fields read since the last call.
    pub fn struct_fields(&mut self) -> Vec<StructField<Text>> {
        self.struct_fields.drain(..).collect()
    }

    pub fn field_if(&mut self, span: Span) {
        let condition = self.condition(span);
        self.conditional_field(condition, span);
    }

    pub fn conditional_field(&mut self, bracket: Conditional, span: Span) {
        self.field(FieldKind::Dialect(DialectField::Conditional(bracket)), span);
    }

    fn condition(&mut self, span: Span) -> Conditional {
        let condition = annotations::condition(&mut Reader::inside_annotation(self.source.0, span));
        Conditional::If(self.accept(condition).unwrap_or(Condition::And(Vec::new())))
    }

    pub fn custom(&mut self, annotation: Annotation, span: Span) -> FieldKind<Text> {
        let custom = self.annotation(span, |reader| annotations::custom(annotation, reader));
        custom.map_or(PLACEHOLDER, FieldKind::Custom)
    }

    pub fn field_encoding(&mut self, span: Span) -> FieldKind<Text> {
        let encoding = self.annotation(span, annotations::field_encoding);
        encoding.map_or(PLACEHOLDER, |it| FieldKind::Encoding(Box::new(it)))
    }

    pub fn feature(&mut self, span: Span) -> FieldKind<Text> {
        let name = self.annotation(span, Reader::name);
        FieldKind::Dialect(DialectField::Feature(name.unwrap_or_default()))
    }

    #[inline]
    pub fn id(&mut self, span: Span) -> Id {
        let known = self.known_ids.get(self.source.text(span)).copied();
        Id { symbol: known.unwrap_or_else(|| self.new_id(span)), span }
    }

    fn new_id(&mut self, span: Span) -> Symbol {
        let name = self.literal(|source| source.id(span));
        let symbol = intern(self.symbols, &name);
        self.known_ids.insert(self.source.text(span), symbol);
        symbol
    }

    pub fn name_annotation(&mut self, span: Span) -> Option<Symbol> {
        self.annotation(span, Reader::name).map(|name| intern(self.symbols, &name))
    }

    #[inline(always)]
    pub fn literal<T: Default>(
        &mut self,
        decode: impl FnOnce(Source<'a>) -> Result<T, Diagnostic>,
    ) -> T {
        self.accept(decode(self.source)).unwrap_or_default()
    }

    /// Reads the whole content of the annotation at `span`.
    fn annotation<T>(
        &mut self,
        span: Span,
        read: impl FnOnce(&mut Reader<'a>) -> Result<T, Diagnostic>,
    ) -> Option<T> {
        let mut reader = Reader::inside_annotation(self.source.0, span);
        self.accept(read(&mut reader).and_then(|content| reader.close().map(|_| content)))
    }

    #[inline(always)]
    fn accept<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|error| self.report(error)).ok()
    }

    #[cold]
    fn report(&mut self, error: Diagnostic) {
        self.piece.errors.push(error);
    }

    fn refuse(&mut self, span: Span, message: impl Into<String>) {
        self.report(Diagnostic::error(span, message));
    }
}

fn intern(symbols: &Mutex<Symbols>, name: &str) -> Symbol {
    symbols.lock().unwrap_or_else(PoisonError::into_inner).intern(name)
}

/// Stands for a field in which there was an error.
const PLACEHOLDER: FieldKind<Text> = FieldKind::Start(waxen_ast::Index::FIRST);
