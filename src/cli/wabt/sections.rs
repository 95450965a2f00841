//! What `wasm2wat` reads from a binary's sections as they are.

use wasmparser::{CustomSectionReader, KnownCustom, Linking, Parser, Payload, SymbolInfo};
use waxen_ast::Space;
use waxen_printer::wabt::LinkName;

fn payloads(bytes: &[u8]) -> impl Iterator<Item = Payload<'_>> {
    Parser::new(0).parse_all(bytes).map_while(Result::ok)
}

/// A line for each section, with its offset, id and size.
pub fn outline(bytes: &[u8]) -> String {
    let line = |payload: Payload| {
        let (id, range) = payload.as_section()?;
        let name = match &payload {
            Payload::CustomSection(custom) => format!(" {:?}", custom.name()),
            _ => String::new(),
        };
        Some(format!(
            "{:07x}: section {id}{name}, {} bytes\n",
            range.start,
            range.end - range.start
        ))
    };
    payloads(bytes).filter_map(line).collect()
}

pub fn customs(bytes: &[u8]) -> Vec<CustomSectionReader<'_>> {
    let custom = |payload| match payload {
        Payload::CustomSection(custom) => Some(custom),
        _ => None,
    };
    payloads(bytes).filter_map(custom).collect()
}

/// The names that an object file's symbols give. The first symbol of a function is its name.
pub fn link_names<'a>(customs: &[CustomSectionReader<'a>]) -> Vec<LinkName<'a>> {
    let linking = |custom: &CustomSectionReader<'a>| match custom.as_known() {
        KnownCustom::Linking(linking) => Some(linking.subsections().map_while(Result::ok)),
        _ => None,
    };
    let symbols = |subsection| match subsection {
        Linking::SymbolTable(symbols) => Some(symbols.into_iter().map_while(Result::ok)),
        _ => None,
    };
    let subsections = customs.iter().filter_map(linking).flatten();
    let mut named_funcs = std::collections::HashSet::new();
    let names = subsections.filter_map(symbols).flatten().filter_map(link_name);
    names.filter(|&(space, index, _)| space != Space::Func || named_funcs.insert(index)).collect()
}

fn link_name(symbol: SymbolInfo<'_>) -> Option<LinkName<'_>> {
    Some(match symbol {
        SymbolInfo::Func { index, name, .. } => (Space::Func, index, name?),
        SymbolInfo::Global { index, name, .. } => (Space::Global, index, name?),
        SymbolInfo::Event { index, name, .. } => (Space::Tag, index, name?),
        SymbolInfo::Table { index, name, .. } => (Space::Table, index, name?),
        SymbolInfo::Data { name, symbol, .. } => {
            (Space::Data, symbol.filter(|it| it.offset == 0)?.index, name)
        }
        SymbolInfo::Section { .. } => return None,
    })
}
