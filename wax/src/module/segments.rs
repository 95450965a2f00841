//! Memories and tables, and the segments that fill them.

use waxen_ast::{
    Data, Destination, Elem, ElemItems, ElemMode, Expr, FieldKind, Id, Index, Memory, NumType,
    NumericRun, RefType, Scalar, Span, Table, Target, Text,
};
use waxen_wax_syntax::tree::{self, Chunk, ExprId, ExprKind, Item};

use super::{Writer, limits};
use crate::body;
use crate::fault::{Checked, Fault};
use crate::names::binder;
use crate::scope::Entity;
use crate::types::Type;

impl Writer<'_> {
    pub(super) fn memory(&mut self, item: &Item, memory: &tree::Memory) {
        let extent = self.extents.get(&memory.name.symbol).map_or(1, |&extent| extent.max(1));
        let ty = limits::memory(memory, extent, item.span, &mut self.faults);
        self.push(FieldKind::Memory(Memory { binder: memory.name.into(), ty }), item.span);
        self.attributes(item, true);
        for data in &memory.data {
            let field = self.data(data, Some(memory.name));
            self.push(field, data.span);
        }
    }

    pub(super) fn table(&mut self, table: &tree::Table, span: Span) -> FieldKind<Text> {
        if !table.element.nullable && table.value.is_none() {
            let fault =
                Fault::new(span, "a table whose elements cannot be null needs a value for them");
            self.faults.add(fault.with_hint("add `= value`, or write `&?`"));
        }
        let init = self.initialisers.remove(&span).map(|(code, _)| code);
        FieldKind::Table(Table {
            binder: table.name.into(),
            ty: limits::table(table, span, &mut self.faults),
            init,
        })
    }

    fn constant(&mut self, id: ExprId, ty: Type) -> Expr<Text> {
        body::constant(self.scope, id, Some(ty), None, &mut self.faults).0
    }

    fn destination(
        &mut self,
        name: Id,
        address: Checked<NumType>,
        offset: ExprId,
    ) -> Option<Destination<Text>> {
        let address = self.faults.note(address)?;
        let target = Some(Target::Index(Index::Id(name)));
        Some(Destination { target, offset: self.constant(offset, Type::Num(address)) })
    }

    pub(super) fn elem(&mut self, elem: &tree::Elem, span: Span) -> FieldKind<Text> {
        let scope = self.scope;
        let destination = elem.active.and_then(|(name, offset)| {
            let address = scope.value_called("table", name).and_then(|entity| match entity {
                Entity::Table(table) => {
                    scope.check_elements(elem.element, table.element, span).map(|()| table.address)
                }
                _ => Err(scope.misused(name, entity, "a table")),
            });
            self.destination(name, address, offset)
        });
        let items = self.elements(elem);
        // WebAssembly 1.0 cannot name a table.
        let destination = destination
            .map(|it| Destination { target: it.target.filter(|_| !self.has_one_table), ..it });
        FieldKind::Elem(Elem {
            binder: binder(elem.name),
            mode: destination.map_or(ElemMode::Passive, ElemMode::Active),
            items,
        })
    }

    /// A list of functions takes the form that needs no reference types.
    fn elements(&mut self, elem: &tree::Elem) -> ElemItems<Text> {
        let scope = self.scope;
        let function = |&id: &ExprId| {
            let tree::Expr { kind: ExprKind::Var(symbol), span } = scope.tree[id] else {
                return None;
            };
            let name = Id { symbol, span };
            matches!(scope.find_value(name)?, Entity::Func { .. }).then_some(Index::Id(name))
        };
        let values = scope.tree[elem.elements].iter();
        if elem.element == (RefType { nullable: false, ..RefType::FUNCREF })
            && let Some(functions) = values.clone().map(function).collect()
        {
            return ElemItems::Funcs(functions);
        }
        let values = values.map(|&id| self.constant(id, Type::Ref(elem.element)));
        ElemItems::Exprs(elem.element, values.collect())
    }

    pub(super) fn data(&mut self, data: &tree::Data, memory: Option<Id>) -> FieldKind<Text> {
        let destination = memory.zip(data.offset).and_then(|(name, offset)| {
            let address = self.scope.value_called("memory", name).and_then(|entity| match entity {
                Entity::Memory { address } => Ok(address),
                _ => Err(self.scope.misused(name, entity, "a memory")),
            });
            self.destination(name, address, offset)
        });
        let (mut bytes, mut runs) = (Vec::new(), Vec::new());
        for chunk in &data.chunks {
            let start = bytes.len();
            let run = self.faults.note(append_chunk(self.scope.tree, chunk, &mut bytes)).flatten();
            runs.extend(run.map(|(scalar, span)| NumericRun {
                scalar,
                range: start..bytes.len(),
                span,
            }));
        }
        FieldKind::Data(Data { binder: binder(data.name), destination, bytes: bytes.into(), runs })
    }
}

/// Gives the type and place of the chunk's numbers, if it has any.
fn append_chunk(
    tree: &tree::Module,
    chunk: &Chunk,
    bytes: &mut Vec<u8>,
) -> Checked<Option<(Scalar, Span)>> {
    match chunk {
        Chunk::Bytes(written) => {
            bytes.extend(written);
            Ok(None)
        }
        Chunk::Numbers(run) => {
            body::append_run(tree, run.ty, &tree[run.numbers], bytes)?;
            Ok(Some((run.ty, run.span)))
        }
        Chunk::Vectors(vectors) => {
            for vector in vectors {
                bytes.extend(body::vector_bytes(
                    tree,
                    vector.ty,
                    &tree[vector.numbers],
                    vector.span,
                )?);
            }
            Ok(vectors.first().map(|first| (Scalar::V128, first.span)))
        }
    }
}
