//! A decoded module as wabt's `wasm2wat` sees it. [`Layout::Wabt`](crate::Layout) does the rest.

mod arity;
mod fields;
mod names;

pub(crate) use arity::arity;
pub use names::LinkName;
use waxen_ast::{Binary, Code, Module, Text, Trimmed};

use crate::Layout;

/// The flags of `wasm2wat` that change the tree.
#[derive(Clone, Copy, Debug, Default)]
pub struct Flags {
    /// Use the name section.
    pub debug_names: bool,
    /// Invent an id for everything without one.
    pub generate_names: bool,
    /// Write exports inside their definitions.
    pub inline_exports: bool,
    /// Write imports as definitions.
    pub inline_imports: bool,
    /// Keep hints on their instructions.
    pub code_metadata: bool,
    /// Tell `funcref` segments from lists of functions.
    pub function_references: bool,
}

/// Like [`name`](crate::name), with wabt's ids and order of fields, and without custom sections.
pub fn adapt<C: Code<Binary>>(
    mut module: Module<Binary, C>,
    link_names: &[LinkName],
    flags: Flags,
) -> Module<Text, impl Code<Text> + use<C>> {
    fields::normalise(&mut module.fields, flags);
    names::choose(&mut module, link_names, flags);
    let module = module.map_code(|code| Trimmed::new(code, flags.code_metadata));
    let mut module = crate::naming::name_for(Layout::Wabt, module);
    fields::forget_ids(&mut module.fields);
    fields::inline(&mut module.fields, flags);
    module
}
