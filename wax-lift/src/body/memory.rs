//! Instructions on memories, tables and segments.

use waxen_ast::typing::Type;
use waxen_ast::{Access, Index, LaneAccess, NumType, Space};
use waxen_wax::table::{access_spelling, lane_access_method};
use waxen_wax_syntax::tree::{ExprId, ExprKind};

use super::Builder;
use crate::literal::decimal;

impl Builder<'_, '_> {
    pub(super) fn access(
        &mut self,
        op: Access,
        align: u8,
        memory: Index,
        offset: u64,
    ) -> Option<ExprId> {
        // Below 64 bits, the value alone tells an access for `i64` from that for `i32`.
        let is_narrow = op.natural_align() < 3 && op != Access::MemoryAtomicWait32;
        if is_narrow && self.operands.get(1).is_some_and(|it| it.ty == Type::from(NumType::I64)) {
            self.pinned(1);
        }
        let spelling = access_spelling(op);
        let align = (align != op.natural_align()).then_some(align);
        let access = self.memory_method(memory, &spelling.method, offset, align, None)?;
        Some(spelling.cast.map_or(access, |cast| self.convert(access, cast)))
    }

    pub(super) fn lane_access(
        &mut self,
        op: LaneAccess,
        align: u8,
        memory: Index,
        offset: u64,
        lane: u8,
    ) -> Option<ExprId> {
        let align = (align != op.natural_align()).then_some(align);
        self.memory_method(memory, lane_access_method(op), offset, align, Some(lane))
    }

    fn memory_method(
        &mut self,
        memory: Index,
        method: &str,
        offset: u64,
        align: Option<u8>,
        lane: Option<u8>,
    ) -> Option<ExprId> {
        let receiver = self.draft.variable(Space::Memory, memory)?;
        let align = align.and_then(|log2| 1_u64.checked_shl(log2.into()));
        let offset = (offset != 0).then_some(offset);
        let (mut immediates, mut count) = ([receiver; 3], 0);
        for (label, value) in [("lane", lane.map(u64::from)), ("offset", offset), ("align", align)]
        {
            if let Some(value) = value {
                immediates[count] = self.labelled(label, decimal(value));
                count += 1;
            }
        }
        let arguments =
            self.list(&[], 0..self.operands.len(), Self::unchanged, &immediates[..count]);
        Some(self.method(receiver, method, arguments))
    }

    /// A method of a memory, a table or a segment, whose first argument may be another.
    pub(super) fn on_storage(
        &mut self,
        space: Space,
        index: Index,
        method: &str,
        source: Option<(Space, Index)>,
    ) -> Option<ExprId> {
        let receiver = self.draft.variable(space, index)?;
        self.with_source(receiver, method, source, 0)
    }

    /// `receiver.method(source, operands)`, with the operands from `first` on.
    pub(super) fn with_source(
        &mut self,
        receiver: ExprId,
        method: &str,
        source: Option<(Space, Index)>,
        first: usize,
    ) -> Option<ExprId> {
        let source = match source {
            Some((space, index)) => Some(self.draft.variable(space, index)?),
            None => None,
        };
        let arguments = self.list(source.as_slice(), first..self.operands.len(), Self::typed, &[]);
        Some(self.method(receiver, method, arguments))
    }

    /// `table.get`, or with a second operand `table.set`.
    pub(super) fn table_entry(&mut self, table: Index) -> Option<ExprId> {
        let (array, index) = (self.draft.variable(Space::Table, table)?, self.typed(0));
        if self.operands.len() == 2 {
            let value = self.typed(1);
            return Some(self.node(ExprKind::SetIndex { array, index, value }));
        }
        self.mind_rivals(Space::Table, table);
        self.last_table_entry = Some(self.node(ExprKind::Index(array, index)));
        self.last_table_entry
    }
}
