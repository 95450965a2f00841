//! The methods of memories, tables and segments.

use waxen_ast::typing::fixed;
use waxen_ast::{Access, Id, Index, Indexed, NumType, Op, Paired, Span};
use waxen_wax_syntax::tree::{ExprId, ExprKind};

use super::{Checker, check_count, exactly};
use crate::fault::{Checked, Fault};
use crate::scope::{Entity, Table};
use crate::table::inverse::{AccessMethod, access_methods};
use crate::types::{Numbers, Type};

const BULK_METHODS: [&str; 5] = ["size", "grow", "fill", "copy", "init"];

/// The immediates of an access.
struct Placement {
    align: u8,
    offset: u64,
}

impl<'a> Checker<'a> {
    /// `None` unless the receiver names a memory, a table or a segment.
    pub(super) fn storage_method(
        &mut self,
        receiver: ExprId,
        method: Id,
        arguments: &'a [ExprId],
        hint: Option<Type>,
        span: Span,
    ) -> Option<Checked> {
        let name = self.as_name(receiver).filter(|&name| !self.is_local(name))?;
        let spelling = self.names.written(method.symbol);
        Some(match self.scope.find_value(name) {
            _ if spelling == "drop" && self.scope.is_segment(name) => {
                self.drop_segment(name, arguments, span)
            }
            Some(Entity::Memory { address }) => match access_methods().get(spelling) {
                Some(access) => self.access(name, address, access, arguments, hint, span),
                None => self.bulk_method(name, address, None, method, arguments, span),
            },
            Some(Entity::Table(table)) => {
                self.bulk_method(name, table.address, Some(table), method, arguments, span)
            }
            _ => return None,
        })
    }

    fn drop_segment(&mut self, name: Id, arguments: &[ExprId], span: Span) -> Checked {
        let [] = exactly(arguments, span)?;
        let op = if self.scope.data(name).is_ok() { Indexed::DataDrop } else { Indexed::ElemDrop };
        self.emit(Op::Indexed(op, Index::Id(name)), span);
        Ok(())
    }

    pub(super) fn segment_name(&self, id: ExprId) -> Checked<Id> {
        self.as_name(id)
            .ok_or_else(|| Fault::new(self.tree[id].span, "expected the name of a segment"))
    }

    /// One of [`BULK_METHODS`], on a `table` or else on a memory.
    fn bulk_method(
        &mut self,
        name: Id,
        address: NumType,
        table: Option<Table>,
        method: Id,
        arguments: &[ExprId],
        span: Span,
    ) -> Checked {
        use Indexed::*;
        let (own, at, i32) = (Index::Id(name), Type::Num(address), Type::Num(NumType::I32));
        let item = table.map_or(i32, |table| Type::Ref(table.element));
        let (op, params, result): (_, &[Type], _) = match (self.names.written(method.symbol), table)
        {
            ("size", None) => (MemorySize, &[], Some(at)),
            ("size", Some(_)) => (TableSize, &[], Some(at)),
            ("grow", None) => (MemoryGrow, &[at], Some(at)),
            ("grow", Some(_)) => (TableGrow, &[item, at], Some(at)),
            ("fill", None) => (MemoryFill, &[at, item, at], None),
            ("fill", Some(_)) => (TableFill, &[at, item, at], None),
            ("copy", _) => return self.copy(name, address, table, arguments, span),
            ("init", _) => return self.init(name, address, table, arguments, span),
            _ => {
                let accesses = access_methods().keys().copied().filter(|_| table.is_none());
                let owner = if table.is_some() { "a table" } else { "a memory" };
                return Err(self.unknown_member(
                    owner,
                    "method",
                    method,
                    accesses.chain(BULK_METHODS),
                ));
            }
        };
        self.arguments(arguments, params, span);
        self.emit(Op::Indexed(op, own), span);
        self.push_all(result.as_slice(), span);
        Ok(())
    }

    /// With four arguments, the first names the source.
    fn copy(
        &mut self,
        name: Id,
        address: NumType,
        table: Option<Table>,
        arguments: &[ExprId],
        span: Span,
    ) -> Checked {
        let (source, from, arguments) = match *arguments {
            [source, ref rest @ ..] if rest.len() == 3 => match (self.as_entity(source), table) {
                (Some((source, Entity::Memory { address })), None) => (source, address, rest),
                (Some((source, Entity::Table(from))), Some(to))
                    if self.types.is_subtype(Type::Ref(from.element), Type::Ref(to.element)) =>
                {
                    (source, from.address, rest)
                }
                _ => {
                    let wanted =
                        table.map_or("a memory", |_| "a table whose elements fit in this one");
                    return Err(Fault::new(
                        self.tree[source].span,
                        format!("expected the name of {wanted}"),
                    ));
                }
            },
            _ => (name, address, arguments),
        };
        self.arguments(arguments, &[address, from, address.min(from)], span);
        let op = if table.is_some() { Paired::TableCopy } else { Paired::MemoryCopy };
        self.emit(Op::Paired(op, [name, source].map(Index::Id).into()), span);
        Ok(())
    }

    fn init(
        &mut self,
        name: Id,
        address: NumType,
        table: Option<Table>,
        arguments: &[ExprId],
        span: Span,
    ) -> Checked {
        let [segment, rest @ ..] = exactly::<4>(arguments, span)?;
        let segment = self.segment_name(segment)?;
        let op = match table {
            Some(table) => {
                self.scope.elem_of(segment, table.element).map(|()| Paired::TableInit)?
            }
            None => self.scope.data(segment).map(|()| Paired::MemoryInit)?,
        };
        self.arguments(&rest, &[address, NumType::I32, NumType::I32], span);
        self.emit(Op::Paired(op, [name, segment].map(Index::Id).into()), span);
        Ok(())
    }

    fn access(
        &mut self,
        name: Id,
        address: NumType,
        method: &AccessMethod,
        arguments: &'a [ExprId],
        hint: Option<Type>,
        span: Span,
    ) -> Checked {
        let memory = Index::Id(name);
        match *method {
            AccessMethod::Whole(ref ops) => {
                let (operands, immediates) = self.labelled(arguments, ["offset", "align"])?;
                let advice = "after its operands, an access takes `offset: n` and `align: n`";
                check_count(operands, 1 + fixed::access(ops[0]).operands.len(), span)
                    .map_err(|it| it.with_hint(advice))?;
                let is_atomic = ops[0].keyword().contains("atomic");
                let Placement { align, offset } =
                    self.placement(immediates, address, ops[0].natural_align(), is_atomic)?;
                self.operand(operands[0], address);
                let (op, evaluated) = self.choose_access(ops, &operands[1..], hint)?;
                let rest = &operands[1 + evaluated..];
                self.apply(
                    Op::Access { op, align, memory, offset },
                    fixed::access(op),
                    evaluated,
                    rest,
                    span,
                )
            }
            AccessMethod::Lane(op) => {
                let (operands, [offset, align, lane]) =
                    self.labelled(arguments, ["offset", "align", "lane"])?;
                let [at, vector] = exactly(operands, span)?;
                let lane =
                    lane.ok_or_else(|| Fault::new(span, "this needs the argument `lane: ...`"))?;
                let lane = self.lane(lane, 16 >> op.natural_align())?;
                let Placement { align, offset } =
                    self.placement([offset, align], address, op.natural_align(), false)?;
                self.operand(at, address);
                self.apply(
                    Op::LaneAccess { op, align, memory, offset, lane },
                    fixed::lane_access(op),
                    0,
                    &[vector],
                    span,
                )
            }
        }
    }

    /// Where there is a choice, the first of `values` makes it. This also tells how many were evaluated.
    fn choose_access(
        &mut self,
        ops: &[Access],
        values: &[ExprId],
        hint: Option<Type>,
    ) -> Checked<(Access, usize)> {
        let (&[for_i32, for_i64], &[first, ..]) = (ops, values) else { return Ok((ops[0], 0)) };
        // An access that gives a value gives one of this type.
        let value = self.value(first, hint.filter(|_| !fixed::access(for_i32).results.is_empty()));
        let ty = self
            .numeric(value.ty, Numbers::INTEGERS)
            .ok_or_else(|| self.unexpected(value, "an integer"))?;
        Ok((if self.variables.decide_number(ty) == NumType::I32 { for_i32 } else { for_i64 }, 1))
    }

    fn placement(
        &self,
        [offset, align]: [Option<ExprId>; 2],
        address: NumType,
        natural: u8,
        is_atomic: bool,
    ) -> Checked<Placement> {
        let bound = if address == NumType::I64 { 1 << 64 } else { 1 << 32 };
        let offset = offset.map_or(Ok(0), |id| self.immediate(id, "the offset", bound))?;
        let Some(id) = align else { return Ok(Placement { align: natural, offset }) };
        let (bytes, width) = (self.immediate(id, "the alignment", 1 << 64)?, 1 << natural);
        let message = if is_atomic && bytes != width {
            format!("the alignment of this atomic access must be {width}")
        } else if !bytes.is_power_of_two() || bytes > width {
            format!("the alignment must be a power of two, and at most {width}")
        } else {
            return Ok(Placement { align: bytes.ilog2() as u8, offset });
        };
        Err(Fault::new(self.tree[id].span, message))
    }

    /// Splits arguments into the operands, and the value for each of `labels`, which come after them.
    pub(super) fn labelled<const N: usize>(
        &self,
        arguments: &'a [ExprId],
        labels: [&str; N],
    ) -> Checked<(&'a [ExprId], [Option<ExprId>; N])> {
        let is_labelled = |&id: &ExprId| matches!(self.tree[id].kind, ExprKind::Labelled(..));
        let (operands, rest) =
            arguments.split_at(arguments.iter().position(is_labelled).unwrap_or(arguments.len()));
        let mut values = [None; N];
        for &id in rest {
            let ExprKind::Labelled(label, value) = self.tree[id].kind else {
                return Err(Fault::new(
                    self.tree[id].span,
                    "an operand cannot follow a labelled argument",
                ));
            };
            let spelling = self.names.written(label.symbol);
            let Some(position) = labels.iter().position(|&it| it == spelling) else {
                return Err(self.unknown_member(
                    "this method",
                    "argument",
                    label,
                    labels.into_iter(),
                ));
            };
            if let Some(first) = values[position].replace(value) {
                return Err(Fault::duplicate(
                    "an argument",
                    spelling,
                    label.span,
                    self.tree[first].span,
                ));
            }
        }
        Ok((operands, values))
    }
}
