//! Reads the text format. A large module is cut into pieces, which are parsed in parallel.

mod embedded;
pub(crate) mod errors;
mod split;

use std::sync::{Arc, Mutex, PoisonError};

pub use embedded::{Embedded, embedded};
use waxen_ast::{
    Body, Diagnosed, Diagnostic, FieldKind, MAX_INPUT_SIZE, Module, Span, Symbols, Text,
    unless_faulty,
};
use waxen_grammar::{Piece, parse_piece};
use waxen_lexer::preamble_length;

/// After this many syntax errors the rest is not read.
const MOST_SYNTAX_ERRORS: usize = 20;

/// Parses a module, or its fields alone. A byte-order mark and a `#!` line are skipped.
pub fn parse(source: &[u8]) -> Diagnosed<Module<Text>> {
    parse_in_pieces(source, &|_, _| {})
}

/// Takes the bodies of a stretch of text that has been read, and is unlikely to be read again.
pub type AfterPiece<'a> = dyn Fn(&mut [Body<Text>], Span) + Sync + 'a;

/// As [`parse`], and calls `after_each` while a piece is still in its thread's cache.
pub fn parse_in_pieces(source: &[u8], after_each: &AfterPiece) -> Diagnosed<Module<Text>> {
    parse_pieces(source, whole(source)?, &|piece, part| after_each(&mut piece.bodies.0, part))
}

/// The errors that [`parse`] would give, found without keeping the module.
pub(crate) fn check(source: &[u8]) -> Diagnosed<()> {
    let forget = |piece: &mut Piece, _| {
        if piece.stop.is_none() {
            piece.bodies = Default::default();
            // The first may be one that follows the module's end.
            piece.fields.truncate(1);
            piece.fields.shrink_to_fit();
        }
    };
    parse_pieces(source, whole(source)?, &forget).map(drop)
}

/// Places far apart in a long text, at each of which a field probably starts.
pub fn likely_fields(source: &[u8]) -> Vec<usize> {
    let Ok(whole) = whole(source) else { return Vec::new() };
    let cuts = split::Cuts::of(source, whole);
    let starts = cuts.windows().into_iter().skip(1).filter_map(|window| cuts.start_in(window));
    starts.map(|start| start as usize).collect()
}

fn whole(source: &[u8]) -> Diagnosed<Span> {
    if source.len() > MAX_INPUT_SIZE {
        let message = format!("the text is longer than the limit of {MAX_INPUT_SIZE} bytes");
        return Err(Diagnostic::error(Span::default(), message).into());
    }
    Ok(Span::new(preamble_length(source), source.len()))
}

/// Parses the module that is `part` of `source`, with spans in the whole.
pub fn parse_part(source: &[u8], part: Span) -> Diagnosed<Module<Text>> {
    parse_pieces(source, part, &|_, _| {})
}

fn parse_pieces(
    source: &[u8],
    part: Span,
    after_each: &(dyn Fn(&mut Piece, Span) + Sync),
) -> Diagnosed<Module<Text>> {
    let symbols = Mutex::default();
    let cuts = split::Cuts::of(source, part);
    let pieces = waxen_parallel::map(&cuts.windows(), |&window| {
        let part = cuts.part_from(window)?;
        let mut piece = parse_piece(source, part, &symbols);
        after_each(&mut piece, part);
        Some((piece, part.start))
    });
    let (pieces, starts): (Vec<_>, Vec<_>) = pieces.into_iter().flatten().unzip();

    // A cut was only a guess, and is proved right by the piece before it parsing to its end.
    let is_whole = pieces.len() == 1;
    let mut joined = Joined::new(source, part);
    joined.reserve(&pieces);
    for (piece, start) in pieces.into_iter().zip(starts) {
        if piece.stop.is_some() {
            let rest = Span { start, ..part };
            let piece = if is_whole { piece } else { parse_piece(source, rest, &symbols) };
            joined.add_and_recover(piece, start, &symbols);
            break;
        }
        joined.add(piece);
    }
    joined.finish(symbols.into_inner().unwrap_or_else(PoisonError::into_inner))
}

/// The pieces so far, as one module.
struct Joined<'a> {
    source: &'a [u8],
    whole: Span,
    module: Module<Text>,
    header: Option<Span>,
    footer: Option<Span>,
    errors: Vec<Diagnostic>,
    /// After a syntax error, parentheses no longer tell where the module ends.
    is_intact: bool,
}

impl<'a> Joined<'a> {
    fn new(source: &'a [u8], whole: Span) -> Self {
        let (module, errors) = (Module::default(), Vec::new());
        Self { source, whole, module, header: None, footer: None, errors, is_intact: true }
    }

    fn reserve(&mut self, pieces: &[Piece]) {
        self.module.fields.reserve(pieces.iter().map(|piece| piece.fields.len()).sum());
        self.module.code.0.reserve(pieces.iter().map(|piece| piece.bodies.0.len()).sum());
    }

    fn add(&mut self, mut piece: Piece) {
        if let (Some(footer), Some(field), true) =
            (self.footer, piece.fields.first(), self.is_intact)
        {
            self.errors.push(errors::after_module(self.source, self.whole, footer, field.span));
            self.is_intact = false;
        }
        if let Some((binder, span)) = piece.header {
            (self.module.binder, self.header) = (binder, Some(span));
        }
        self.footer = self.footer.or(piece.footer);
        let earlier_bodies = self.module.code.0.len() as u32;
        for field in &mut piece.fields {
            if let FieldKind::Func(func) = &mut field.kind {
                func.body.0 += earlier_bodies;
            }
        }
        self.module.fields.append(&mut piece.fields);
        self.module.code.0.append(&mut piece.bodies.0);
        self.errors.append(&mut piece.errors);
    }

    /// Adds a piece that runs from `start` to the end, going on at the next field after each error.
    fn add_and_recover(&mut self, mut piece: Piece, mut start: u32, symbols: &Mutex<Symbols>) {
        for _ in 0..MOST_SYNTAX_ERRORS {
            let stop = piece.stop.take();
            let last_end = piece.fields.last().map(|field| field.span.end);
            self.add(piece);
            let Some(stop) = stop else { return };
            let context = errors::Context {
                source: self.source,
                whole: self.whole,
                field_start: last_end.unwrap_or(start),
                footer: self.footer,
            };
            let is_follow_on = !self.is_intact && (self.footer.is_some() || stop.token.is_none());
            if !is_follow_on {
                self.errors.push(context.explain(&stop));
            }
            self.is_intact = false;
            let rest = Span { start: stop.span.end, ..self.whole };
            let next =
                split::FieldLines::of(self.source, self.whole).and_then(|it| it.first_in(rest));
            self.errors
                .extend(context.unknown_instrs(Span { end: next.unwrap_or(rest.end), ..rest }));
            let Some(next) = next.filter(|_| self.footer.is_none()) else { return };
            start = next;
            piece = parse_piece(self.source, Span { start, ..self.whole }, symbols);
        }
    }

    fn finish(mut self, symbols: Symbols) -> Diagnosed<Module<Text>> {
        match (self.header, self.footer) {
            (Some(_), None) if self.is_intact => {
                self.errors.extend(errors::unclosed(self.source, self.whole));
            }
            (None, Some(footer)) if self.is_intact => {
                self.errors.push(errors::closes_nothing(self.source, self.whole, footer));
            }
            _ => {}
        }
        self.module.symbols = Arc::new(symbols);
        unless_faulty(self.module, self.errors)
    }
}
