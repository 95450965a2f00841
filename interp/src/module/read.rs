//! Reads the sections of a valid binary.

use std::ops::Range;
use std::sync::OnceLock;

use wasmparser::{
    ConstExpr, DataKind, ElementItems, ElementKind, Operator, Parser, Payload, Result, TableInit,
    TypeRef,
};

use super::{Contents, Export, Expression, Import, Mode, Segment};
use crate::ops::Constant;
use crate::{DefinedType, Engine, ExternType, GlobalType, MemoryType, TableType, types};

impl Contents {
    pub(super) fn read(engine: &Engine, bytes: Vec<u8>) -> Result<Self> {
        let mut contents = Self { engine: engine.clone(), ..Self::default() };
        let mut parser = Parser::new(0);
        parser.set_features(engine.config().features.into());
        for payload in parser.parse_all(&bytes) {
            contents.read_section(payload?)?;
        }
        let mut exports_by_name: Vec<u32> = (0..contents.exports.len() as u32).collect();
        exports_by_name.sort_unstable_by_key(|&index| &contents.exports[index as usize].name);
        Ok(Self { bytes, exports_by_name, ..contents })
    }

    pub fn ty(&self, index: u32) -> DefinedType {
        self.types[index as usize]
    }

    fn read_section(&mut self, payload: Payload) -> Result<()> {
        match payload {
            Payload::TypeSection(groups) => each(groups, |group| {
                types::define_group(&mut self.types, group);
                Ok(())
            })?,
            Payload::ImportSection(imports) => each(imports.into_imports(), |import| {
                let wasmparser::Import { module, name, ty } = import;
                let (exact, ty) = (matches!(ty, TypeRef::FuncExact(_)), self.declare(ty));
                self.imports.push(Import { module: module.into(), name: name.into(), ty, exact });
                Ok(())
            })?,
            Payload::FunctionSection(functions) => self.declare_all(functions, TypeRef::Func)?,
            Payload::MemorySection(memories) => self.declare_all(memories, TypeRef::Memory)?,
            Payload::TagSection(tags) => self.declare_all(tags, TypeRef::Tag)?,
            Payload::TableSection(tables) => each(tables, |table| self.read_table(table))?,
            Payload::GlobalSection(globals) => each(globals, |global| {
                self.declare(TypeRef::Global(global.ty));
                self.global_values.push(expression(&global.init_expr)?);
                Ok(())
            })?,
            Payload::ExportSection(exports) => each(exports, |export| {
                let wasmparser::Export { name, kind, index } = export;
                self.exports.push(Export { name: name.into(), kind, index });
                Ok(())
            })?,
            Payload::StartSection { func, .. } => self.start = Some(func),
            Payload::ElementSection(segments) => {
                self.elements =
                    segments.into_iter().map(|s| elements(s?)).collect::<Result<_>>()?;
            }
            Payload::DataSection(segments) => {
                self.data = segments.into_iter().map(|s| data(s?)).collect::<Result<_>>()?;
            }
            Payload::CodeSectionEntry(body) => {
                self.code.push((narrow(body.range()), OnceLock::new()));
            }
            Payload::CustomSection(section) if section.name() == "name" => {
                self.name_section = narrow(section.data_offset()..section.range().end);
            }
            _ => {}
        }
        Ok(())
    }

    fn read_table(&mut self, table: wasmparser::Table) -> Result<()> {
        self.declare(TypeRef::Table(table.ty));
        self.table_values.push(match table.init {
            TableInit::RefNull => Expression::Constant(Constant::Word(0)),
            TableInit::Expr(value) => expression(&value)?,
        });
        Ok(())
    }

    fn declare_all<T>(
        &mut self,
        section: impl IntoIterator<Item = Result<T>>,
        ty: fn(T) -> TypeRef,
    ) -> Result<()> {
        each(section, |item| {
            self.declare(ty(item));
            Ok(())
        })
    }

    /// Adds an entry to the index space that `ty` belongs to.
    fn declare(&mut self, ty: TypeRef) -> ExternType {
        let resolve = &|index| self.types[index as usize];
        match ty {
            TypeRef::Func(ty) | TypeRef::FuncExact(ty) => {
                ExternType::Func(*self.functions.push_mut(resolve(ty).func()))
            }
            TypeRef::Table(ty) => {
                ExternType::Table(*self.tables.push_mut(TableType::read(ty, resolve)))
            }
            TypeRef::Memory(ty) => {
                ExternType::Memory(*self.memories.push_mut(MemoryType::read(ty)))
            }
            TypeRef::Global(ty) => {
                ExternType::Global(*self.globals.push_mut(GlobalType::read(ty, resolve)))
            }
            TypeRef::Tag(ty) => {
                ExternType::Tag(*self.tags.push_mut(resolve(ty.func_type_idx).func()))
            }
        }
    }
}

fn each<T>(
    section: impl IntoIterator<Item = Result<T>>,
    mut read: impl FnMut(T) -> Result<()>,
) -> Result<()> {
    section.into_iter().try_for_each(|item| read(item?))
}

fn elements(segment: wasmparser::Element) -> Result<Segment<Vec<Expression>>> {
    let function = |index| Expression::Constant(Constant::Function(index));
    let contents: Result<_> = match segment.items {
        ElementItems::Functions(items) => items.into_iter().map(|i| i.map(function)).collect(),
        ElementItems::Expressions(_, items) => items.into_iter().map(|i| expression(&i?)).collect(),
    };
    let mode = match segment.kind {
        ElementKind::Passive => Mode::Passive,
        ElementKind::Declared => Mode::Declared,
        ElementKind::Active { table_index, offset_expr } => {
            Mode::Active { target: table_index.unwrap_or(0), offset: expression(&offset_expr)? }
        }
    };
    Ok(Segment { contents: contents?, mode })
}

fn data(segment: wasmparser::Data) -> Result<Segment<Range<usize>>> {
    let mode = match segment.kind {
        DataKind::Passive => Mode::Passive,
        DataKind::Active { memory_index, offset_expr } => {
            Mode::Active { target: memory_index, offset: expression(&offset_expr)? }
        }
    };
    let end = segment.range.end as usize;
    Ok(Segment { contents: end - segment.data.len()..end, mode })
}

fn expression(expression: &ConstExpr) -> Result<Expression> {
    let mut operators = expression.get_operators_reader();
    let first = operators.read()?;
    Ok(match (Constant::pushed_by(&first), first, operators.is_end_then_eof()) {
        (Some((_, constant)), _, true) => Expression::Constant(constant),
        (_, Operator::GlobalGet { global_index }, true) => {
            Expression::Constant(Constant::GlobalValue(global_index))
        }
        _ => Expression::Code(narrow(expression.get_binary_reader().range())),
    })
}

fn narrow(range: Range<u64>) -> Range<usize> {
    range.start as usize..range.end as usize
}
