//! The types of memories and tables.

use rustc_hash::FxHashMap;
use waxen_ast::{Limits, MemoryType, Span, Symbol, TableType, Text};
use waxen_wax_syntax::tree::{self, Chunk, Data, Item, ItemKind, Memory, Table};

use crate::body::Literal;
use crate::fault::{Checked, Fault, Faults};

/// For each memory, where the data that has a literal offset ends.
pub type Extents = FxHashMap<Symbol, u64>;

pub fn data_extents(tree: &tree::Module, items: &[&Item]) -> Extents {
    let mut extents = Extents::default();
    for item in items {
        let (memory, segments) = match &item.kind {
            ItemKind::Memory(memory) => (memory.name, &memory.data[..]),
            ItemKind::Data(data @ Data { memory: Some(memory), .. }) => {
                (*memory, std::slice::from_ref(data))
            }
            _ => continue,
        };
        let extent = extents.entry(memory.symbol).or_default();
        *extent = segments.iter().filter_map(|data| end(tree, data)).fold(*extent, u64::max);
    }
    extents
}

fn end(tree: &tree::Module, data: &Data) -> Option<u64> {
    let size = |chunk: &Chunk| match chunk {
        Chunk::Bytes(bytes) => bytes.len(),
        Chunk::Numbers(run) => run.numbers.len() * run.ty.width(),
        Chunk::Vectors(vectors) => 16 * vectors.len(),
    };
    let offset = Literal::find(tree, data.offset?)?.natural()?;
    Some(offset.saturating_add(data.chunks.iter().map(size).sum::<usize>() as u64))
}

/// Without limits, a memory has room for `extent` bytes.
pub fn memory(memory: &Memory, extent: u64, span: Span, faults: &mut Faults) -> MemoryType {
    const DEFAULT_PAGE_SIZE: u64 = 1 << MemoryType::DEFAULT_PAGE_SIZE_LOG2;
    let page_size = memory.page_size.filter(|&size| size == 1).unwrap_or(DEFAULT_PAGE_SIZE);
    if memory.page_size.is_some_and(|size| size != page_size) {
        faults.add(Fault::new(span, format!("the size of a page is 1 or {DEFAULT_PAGE_SIZE}")));
    }
    let limits = limits(memory.limits, memory.is_64, extent.div_ceil(page_size));
    let most = largest_address(memory.is_64) / page_size + u64::from(page_size > 1);
    faults.report(check(limits, most, "pages", span));
    if memory.shared && limits.max.is_none() {
        faults.add(
            Fault::new(span, "a shared memory needs a maximum size")
                .with_hint("write `[min, max]`"),
        );
    }
    MemoryType {
        limits,
        shared: memory.shared,
        page_size_log2: memory.page_size.map(|_| page_size.ilog2()),
    }
}

pub fn table(table: &Table, span: Span, faults: &mut Faults) -> TableType<Text> {
    let limits = limits(table.limits, table.is_64, 0);
    faults.report(check(limits, largest_address(table.is_64), "elements", span));
    TableType { limits, element: table.element }
}

fn limits(written: Option<tree::Limits>, is_64: bool, least: u64) -> Limits {
    Limits { is_64, min: written.map_or(least, |it| it.min), max: written.and_then(|it| it.max) }
}

fn largest_address(is_64: bool) -> u64 {
    if is_64 { u64::MAX } else { u32::MAX.into() }
}

fn check(limits: Limits, most: u64, unit: &str, span: Span) -> Checked {
    let max = limits.max.unwrap_or(limits.min);
    if max < limits.min {
        return Err(Fault::new(span, "the maximum size is less than the minimum"));
    }
    if max > most {
        let address = limits.address_type().keyword();
        return Err(Fault::new(span, format!("`{address}` addresses reach at most {most} {unit}")));
    }
    Ok(())
}
