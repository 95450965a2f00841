//! Prints the text format. Fields are written in parallel, and leave in order through a few buffers.

mod custom;
mod dialect;
mod encoding;
mod fields;
mod flat;
mod float;
mod fold;
mod func;
mod ids;
mod instr;
mod items;
mod segments;
mod text;
mod trees;
mod types;
mod writer;

use std::io;
use std::sync::Mutex;

use ids::Ids;
use items::Item;
use waxen_ast::typing::Catalog;
use waxen_ast::{Code, Diagnostic, Module, Text};
use writer::{Shared, Writer};

/// How to print.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    /// Whether operands nest inside their instruction.
    pub fold: bool,
    /// Whose habits to follow.
    pub layout: Layout,
}

/// The choices of line breaks, comments and spellings that do not change what a text means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    /// Ours.
    #[default]
    Waxen,
    /// Those of wabt's `wasm2wat`.
    Wabt,
}

enum Piece {
    Text(Vec<u8>),
    Errors(Vec<Diagnostic>),
}

/// Writes `module` to `out` in large pieces. A body that cannot be made whole is printed as far as
/// it goes, and adds to `errors`.
///
/// # Errors
/// Those of `out`.
pub fn print(
    module: &Module<Text, impl Code<Text>>,
    options: Options,
    out: &mut dyn io::Write,
    errors: &mut Vec<Diagnostic>,
) -> io::Result<()> {
    let catalog = options.fold.then(|| Catalog::new(&module.fields));
    let ids = Ids::new(&module.symbols);
    let shared =
        Shared { layout: options.layout, symbols: &module.symbols, ids, catalog: catalog.as_ref() };
    let numbers = items::numbers(&module.fields);
    let items = items::of(module, &numbers);
    let batches = waxen_parallel::batches(&items, |item| item.weight(&module.code));

    // A fresh buffer would cost a page fault for every 4 KB of text.
    let spare_buffers = Mutex::new(Vec::new());
    let spare = || spare_buffers.lock().expect("nobody panics while holding it");
    let write_batch = |batch: &&[Item], emit: &mut dyn FnMut(Piece)| {
        let first_buffer = spare().pop().unwrap_or_default();
        let mut spill = |full| {
            emit(Piece::Text(full));
            spare().pop().unwrap_or_default()
        };
        let mut writer = Writer::new(&shared, first_buffer, &mut spill);
        let mut errors = Vec::new();
        batch.iter().for_each(|item| writer.item(item, &module.code, &mut errors));
        let rest = writer.into_text();
        emit(Piece::Text(rest));
        if !errors.is_empty() {
            emit(Piece::Errors(errors));
        }
    };
    waxen_parallel::stream_pieces(&batches, write_batch, |piece| {
        match piece {
            Piece::Errors(found) => errors.extend(found),
            Piece::Text(mut text) => {
                out.write_all(&text)?;
                text.clear();
                spare().push(text);
            }
        }
        Ok(())
    })
}
