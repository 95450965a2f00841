//! Compares what two modules import and export.

use std::collections::BTreeMap;

use wasmparser::types::EntityType;
use wasmparser::{Import, Parser, Payload, ValidPayload, Validator, WasmFeatures};

/// Whether two valid modules have the same imports in the same order and the same exports, with
/// equal types, however those are numbered.
pub fn have_same_interface(a: &[u8], b: &[u8]) -> bool {
    // Equal types have equal ids in all the modules of one validator.
    let mut validator = Validator::new_with_features(WasmFeatures::all());
    Interface::of(a, &mut validator).is_some_and(|a| Some(a) == Interface::of(b, &mut validator))
}

#[derive(PartialEq)]
struct Interface<'a> {
    imports: Vec<(&'a str, &'a str, Option<EntityType>)>,
    exports: BTreeMap<String, EntityType>,
}

impl<'a> Interface<'a> {
    fn of(binary: &'a [u8], validator: &mut Validator) -> Option<Self> {
        let mut imports = Vec::new();
        let mut payloads = Parser::new(0).parse_all(binary);
        let types = loop {
            let payload = payloads.next()?.ok()?;
            if let ValidPayload::End(types) = validator.payload(&payload).ok()? {
                break types;
            }
            if let Payload::ImportSection(section) = payload {
                imports = section.into_imports().collect::<Result<_, _>>().ok()?;
            }
        };
        validator.reset();
        let types = types.as_ref();
        let typed = |it: &Import<'a>| (it.module, it.name, types.entity_type_from_import(it));
        let exports = types.core_exports()?.map(|(name, ty)| (name.to_owned(), ty)).collect();
        Some(Self { imports: imports.iter().map(typed).collect(), exports })
    }
}
