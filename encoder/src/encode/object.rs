//! Object files for a linker: indices of full width, a symbol table and relocations.

use std::ops::Range;

use rustc_hash::FxHashSet;
use wasm_encoder::SectionId;
use wasmparser::{BinaryReader, SymbolFlags};
use waxen_ast::{
    Binary, BlockType, ExternKind, Field, FieldKind, Indexed, Names, Op, Paired, PerSpace, Space,
    Symbols,
};

use super::count;
use super::writer::Writer;

const LINKING_VERSION: u32 = 2;
const SYMBOL_TABLE: u8 = 8;
const TWO_BYTE_OPCODE: u8 = 0xfc;

/// What has symbols, in the order of the table, and the byte that says so there.
const SYMBOL_KINDS: [(ExternKind, u8); 3] =
    [(ExternKind::Func, 0), (ExternKind::Table, 5), (ExternKind::Global, 2)];

/// What linkers and listings call each section, by its id.
pub const SECTION_NAMES: [&str; 14] = [
    "Custom",
    "Type",
    "Import",
    "Function",
    "Table",
    "Memory",
    "Global",
    "Export",
    "Start",
    "Elem",
    "Code",
    "Data",
    "DataCount",
    "Tag",
];

/// An index that the linker will overwrite.
#[derive(Clone, Copy)]
pub struct Relocation {
    pub offset: usize,
    space: Space,
    index: u32,
}

/// The byte for relocations of indices into `space`, if they are relocated.
fn relocation_type(space: Space) -> Option<u8> {
    match space {
        Space::Func => Some(0),
        Space::Type => Some(6),
        Space::Global => Some(7),
        Space::Table => Some(20),
        _ => None,
    }
}

/// The indices that follow the opcode of `op`, up to the last that may be relocated.
fn leading_indices(op: &Op<Binary>) -> Vec<(Space, u32)> {
    match (op, op.block_head().map(|head| &head.ty)) {
        (_, Some(BlockType::Use(ty))) => vec![(Space::Type, *ty)],
        (Op::Indexed(Indexed::CallRef | Indexed::ReturnCallRef, ty), _) => vec![(Space::Type, *ty)],
        (Op::Indexed(op, index), _) if op.space() != Space::Type => vec![(op.space(), *index)],
        (Op::CallIndirect(call), _) => vec![(Space::Type, call.ty), (Space::Table, call.table)],
        (Op::Paired(Paired::TableCopy, tables), _) => tables.map(|it| (Space::Table, it)).into(),
        (Op::Paired(Paired::TableInit, it), _) => vec![(Space::Elem, it[1]), (Space::Table, it[0])],
        _ => Vec::new(),
    }
}

impl Writer {
    /// Widens the indices of `op`, which has just been written at `start`.
    #[cold]
    pub fn relocate_instr(&mut self, op: &Op<Binary>, start: usize) {
        let mut offset = start + 1 + usize::from(self.bytes.get(start) == Some(&TWO_BYTE_OPCODE));
        for (space, index) in leading_indices(op) {
            offset = self.relocate(offset, space, index);
        }
    }

    /// Widens the last number, or one in the last instruction, and gives where it ends.
    pub fn relocate(&mut self, offset: usize, space: Space, index: u32) -> usize {
        let end =
            offset + self.bytes[offset..].iter().take_while(|&&byte| byte >= 0x80).count() + 1;
        if relocation_type(space).is_none() {
            return end;
        }
        self.relocations.push(Relocation { offset, space, index });
        let mut padded = Vec::new();
        waxen_encoding::write_unsigned(index, 5, &mut padded);
        self.bytes.splice(offset..end, padded.iter().copied());
        offset + padded.len()
    }

    /// The `linking` section and those of the relocations, which follow all others.
    pub fn object_sections(&mut self, fields: &[Field<Binary>], names: &Names, symbols: &Symbols) {
        let table = SymbolTable::of(fields);
        let sections = relocated_sections(&self.bytes, std::mem::take(&mut self.relocations));
        self.custom_section("linking", |out| {
            out.put(LINKING_VERSION);
            if !table.entries.is_empty() {
                out.subsection(SYMBOL_TABLE, |out| {
                    out.vector(&table.entries, |out, entry| out.symbol(entry, names, symbols));
                });
            }
        });
        for RelocatedSection { id, position, relocations } in sections {
            self.custom_section(&format!("reloc.{}", SECTION_NAMES[usize::from(id)]), |out| {
                out.put(position);
                out.vector(relocations, |out, Relocation { offset, space, index }| {
                    out.bytes.extend(relocation_type(space));
                    out.put(offset);
                    out.put(index.wrapping_add(table.first[space]));
                });
            });
        }
    }

    fn symbol(&mut self, entry: &SymbolEntry, names: &Names, symbols: &Symbols) {
        let name = names.definitions[entry.space].get(entry.index).map(|name| &symbols[name]);
        let (is_defined, is_exported) = (!entry.is_imported, entry.is_exported);
        let mut flags = SymbolFlags::empty();
        flags.set(SymbolFlags::UNDEFINED, !is_defined);
        flags.set(SymbolFlags::EXPORTED, is_exported);
        flags.set(SymbolFlags::NO_STRIP, is_defined && is_exported);
        flags.set(SymbolFlags::BINDING_LOCAL, is_defined && name.is_none());
        flags.set(SymbolFlags::VISIBILITY_HIDDEN, is_defined && (is_exported || name.is_none()));
        self.byte(entry.kind);
        self.put(flags.bits());
        self.put(entry.index);
        if is_defined {
            self.put(name.unwrap_or_default());
        }
    }
}

#[derive(Default)]
struct SymbolTable {
    entries: Vec<SymbolEntry>,
    /// The position of the first entry of each space.
    first: PerSpace<u32>,
}

struct SymbolEntry {
    kind: u8,
    space: Space,
    index: u32,
    is_imported: bool,
    is_exported: bool,
}

impl SymbolTable {
    fn of(fields: &[Field<Binary>]) -> Self {
        let export = |field: &Field<Binary>| match &field.kind {
            FieldKind::Export(export) => Some((export.kind, export.target)),
            _ => None,
        };
        let exports: FxHashSet<_> = fields.iter().filter_map(export).collect();
        let mut table = Self::default();
        for (extern_kind, kind) in SYMBOL_KINDS {
            let (space, count) = (extern_kind.space(), count(fields, extern_kind));
            table.first[space] = table.entries.len() as u32;
            table.entries.extend((0..count.all).map(|index| SymbolEntry {
                kind,
                space,
                index,
                is_imported: index < count.imported,
                is_exported: exports.contains(&(extern_kind, index)),
            }));
        }
        table
    }
}

struct RelocatedSection {
    id: u8,
    /// Among all sections.
    position: usize,
    /// With offsets from the start of its content.
    relocations: Vec<Relocation>,
}

/// Standard sections come before custom ones.
fn relocated_sections(bytes: &[u8], relocations: Vec<Relocation>) -> Vec<RelocatedSection> {
    let mut relocations = relocations.into_iter().peekable();
    let mut sections = Vec::new();
    for (position, (id, content)) in sections_of(bytes).enumerate() {
        let inside = std::iter::from_fn(|| relocations.next_if(|it| it.offset < content.end));
        let relocations: Vec<_> =
            inside.map(|it| Relocation { offset: it.offset - content.start, ..it }).collect();
        if !relocations.is_empty() {
            sections.push(RelocatedSection { id, position, relocations });
        }
    }
    sections.sort_by_key(|section| section.id == u8::from(SectionId::Custom));
    sections
}

/// The id of each section of a binary, and the range of its content.
fn sections_of(bytes: &[u8]) -> impl Iterator<Item = (u8, Range<usize>)> {
    let header = wasm_encoder::Module::HEADER.len();
    let mut reader = BinaryReader::new(&bytes[header..], header as u64);
    std::iter::from_fn(move || {
        let (id, content) = (reader.read_u8().ok()?, reader.read_reader().ok()?.range());
        Some((id, content.start as usize..content.end as usize))
    })
}
