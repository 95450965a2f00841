//! A validated module, which any number of stores and threads may instantiate.

mod read;

use std::collections::HashMap;
use std::fmt;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use wasmparser::{BinaryReader, ExternalKind, Name, NameSectionReader};

use crate::ops::Constant;
use crate::thread::{self, Assembly};
use crate::{
    DefinedType, Engine, Error, ExternType, FuncType, GlobalType, MemoryType, Result, TableType,
};

/// A validated module. Clones are cheap, and equal to each other only.
#[derive(Clone)]
pub struct Module(pub(crate) Arc<Contents>);

/// What a module asks for.
#[derive(Clone, Copy, Debug)]
pub struct ImportType<'a> {
    /// The first level of the name.
    pub module: &'a str,
    /// The second level of the name.
    pub name: &'a str,
    /// What it must be.
    pub ty: ExternType,
}

/// What a module offers.
#[derive(Clone, Copy, Debug)]
pub struct ExportType<'a> {
    /// The name that it is offered under.
    pub name: &'a str,
    /// What it is.
    pub ty: ExternType,
}

/// The sections of a module. Each index space includes its imports, and ranges are into `bytes`.
#[derive(Default)]
pub(crate) struct Contents {
    pub engine: Engine,
    pub bytes: Vec<u8>,
    pub types: Vec<DefinedType>,
    pub imports: Vec<Import>,
    pub functions: Vec<FuncType>,
    pub tables: Vec<TableType>,
    pub memories: Vec<MemoryType>,
    pub globals: Vec<GlobalType>,
    pub tags: Vec<FuncType>,
    pub table_values: Vec<Expression>,
    pub global_values: Vec<Expression>,
    pub exports: Vec<Export>,
    /// Indices into `exports`, in the order of their names.
    exports_by_name: Vec<u32>,
    pub start: Option<u32>,
    pub elements: Vec<Segment<Vec<Expression>>>,
    pub data: Vec<Segment<Range<usize>>>,
    code: Vec<(Range<usize>, OnceLock<Arc<Assembly>>)>,
    name_section: Range<usize>,
    names: OnceLock<Names>,
}

pub(crate) struct Import {
    pub module: Box<str>,
    pub name: Box<str>,
    pub ty: ExternType,
    /// Whether a function of a subtype will not do.
    pub exact: bool,
}

pub(crate) struct Export {
    pub name: Box<str>,
    pub kind: ExternalKind,
    pub index: u32,
}

/// A constant expression. Only those of several instructions are run as code.
pub(crate) enum Expression {
    Constant(Constant),
    Code(Range<usize>),
}

pub(crate) struct Segment<T> {
    pub contents: T,
    pub mode: Mode,
}

pub(crate) enum Mode {
    Passive,
    Declared,
    Active { target: u32, offset: Expression },
}

#[derive(Default)]
struct Names {
    module: Option<String>,
    functions: HashMap<u32, String>,
}

impl Module {
    /// Validates a binary. Its functions are compiled when they are first called.
    pub fn new(engine: &Engine, bytes: impl Into<Vec<u8>>) -> Result<Self> {
        crate::exec::check_processor()?;
        let bytes = bytes.into();
        waxen_validate::validate(&bytes, engine.config().features).map_err(Error::Invalid)?;
        Ok(Self(Arc::new(Contents::read(engine, bytes)?)))
    }

    /// The binary that the module was made from.
    pub fn bytes(&self) -> &[u8] {
        &self.0.bytes
    }

    /// The imports, in order.
    pub fn imports(&self) -> impl ExactSizeIterator<Item = ImportType<'_>> {
        let imports = self.0.imports.iter();
        imports.map(|Import { module, name, ty, .. }| ImportType { module, name, ty: *ty })
    }

    /// The exports, in order.
    pub fn exports(&self) -> impl ExactSizeIterator<Item = ExportType<'_>> {
        self.0.exports.iter().map(|Export { name, kind, index }| {
            let (contents, index) = (&self.0, *index as usize);
            let ty = match kind {
                ExternalKind::Func | ExternalKind::FuncExact => {
                    ExternType::Func(contents.functions[index])
                }
                ExternalKind::Table => ExternType::Table(contents.tables[index]),
                ExternalKind::Memory => ExternType::Memory(contents.memories[index]),
                ExternalKind::Global => ExternType::Global(contents.globals[index]),
                ExternalKind::Tag => ExternType::Tag(contents.tags[index]),
            };
            ExportType { name, ty }
        })
    }

    /// Whether instantiating it runs a start function.
    pub fn has_start(&self) -> bool {
        self.0.start.is_some()
    }

    /// The module's name in its name section.
    pub fn name(&self) -> Option<&str> {
        self.0.names().module.as_deref()
    }

    /// A function's name in the name section.
    pub fn func_name(&self, index: u32) -> Option<&str> {
        self.0.names().functions.get(&index).map(String::as_str)
    }
}

impl Contents {
    pub fn export(&self, name: &str) -> Option<&Export> {
        let export = |&index: &u32| &self.exports[index as usize];
        let found = self.exports_by_name.binary_search_by_key(&name, |index| &export(index).name);
        Some(export(&self.exports_by_name[found.ok()?]))
    }

    pub fn imported_functions(&self) -> u32 {
        (self.functions.len() - self.code.len()) as u32
    }

    /// The code of a function that this module defines.
    pub fn assembly(&self, function: u32) -> Arc<Assembly> {
        let (range, assembly) = &self.code[(function - self.imported_functions()) as usize];
        let ty = self.functions[function as usize];
        let compile = || thread::function(crate::lower::function(self, ty, range.clone())).into();
        assembly.get_or_init(compile).clone()
    }

    pub fn reader(&self, range: Range<usize>) -> BinaryReader<'_> {
        let features = self.engine.config().features.into();
        BinaryReader::new_features(&self.bytes[range.clone()], range.start as u64, features)
    }

    /// A damaged name section is no error: it gives the names before the damage.
    fn names(&self) -> &Names {
        self.names.get_or_init(|| {
            let mut names = Names::default();
            let section = NameSectionReader::new(self.reader(self.name_section.clone()));
            for subsection in section.map_while(Result::ok) {
                match subsection {
                    Name::Module { name, .. } => names.module = Some(name.into()),
                    Name::Function(map) => {
                        let map = map.into_iter().map_while(Result::ok);
                        names.functions.extend(map.map(|each| (each.index, each.name.into())));
                    }
                    _ => {}
                }
            }
            names
        })
    }
}

impl PartialEq for Module {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for Module {}

impl fmt::Debug for Module {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Module").field("name", &self.name()).finish_non_exhaustive()
    }
}
