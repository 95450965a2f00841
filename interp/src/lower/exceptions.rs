//! Exceptions. A `try` emits nothing: it is a region that the sites within it name.

use std::ops::Range;

use wasmparser::{BlockType, Catch, Operator, TryTable};

use super::control::Role;
use super::{Lowering, VALIDATED, kinds};
use crate::ops::{Handler, Kind, Op, Operand, Region, Service, Slot, Takes};

impl Lowering<'_> {
    pub(super) fn exception(&mut self, operator: &Operator) -> bool {
        match *operator {
            Operator::Throw { tag_index } => {
                let operands = self.module.tags[tag_index as usize].params().len();
                self.throw(Service::Throw(tag_index), operands);
            }
            Operator::ThrowRef => self.throw(Service::ThrowRef, 1),
            Operator::TryTable { ref try_table } => self.try_table(try_table),
            Operator::Try { blockty } => {
                let region = self.body.regions.len() as u32;
                self.begin_region(Role::Try { region, handlers: Vec::new() }, blockty, 0..0);
            }
            Operator::Catch { tag_index } => self.catch(Some(tag_index)),
            Operator::CatchAll => self.catch(None),
            Operator::Delegate { relative_depth } => {
                let region = self.region().expect(VALIDATED);
                self.body.regions[region as usize].outer = self.block(relative_depth + 1).region;
                self.end();
            }
            Operator::Rethrow { relative_depth } => {
                let exception = Operand::slot(self.block(relative_depth).slot);
                self.push_copy(Kind::Ref, exception);
                self.throw(Service::ThrowRef, 1);
            }
            _ => return false,
        }
        true
    }

    fn throw(&mut self, service: Service, operands: usize) {
        let site = self.site(operands, Some(service));
        self.diverge(Op::Serve { site });
    }

    fn begin_region(&mut self, role: Role, ty: BlockType, handlers: Range<u32>) {
        self.body.regions.push(Region { outer: self.region(), handlers });
        self.begin(role, ty);
        self.block(0).region = Some(self.body.regions.len() as u32 - 1);
    }

    pub(super) fn add_handlers(&mut self, handlers: Vec<Handler>) -> Range<u32> {
        let start = self.body.handlers.len() as u32;
        self.body.handlers.extend(handlers);
        start..self.body.handlers.len() as u32
    }

    pub(super) fn set_handlers(&mut self, region: u32, handlers: Vec<Handler>) {
        self.body.regions[region as usize].handlers = self.add_handlers(handlers);
    }

    /// A handler that branches to the block at `depth`. `takes` is given the slot after the payload.
    pub(super) fn handler(
        &mut self,
        tag: Option<u32>,
        depth: u32,
        takes: impl FnOnce(Slot) -> Takes,
    ) -> Handler {
        let (target, payload) = (self.target(depth), self.block(depth).slot);
        let end = payload + tag.map_or(0, |tag| self.module.tags[tag as usize].param_slots());
        self.reserve(end + 1);
        Handler { tag, target, payload, takes: takes(end) }
    }

    fn try_table(&mut self, table: &TryTable) {
        let handlers = table.catches.iter().map(|catch| match *catch {
            Catch::One { tag, label } => self.handler(Some(tag), label, |_| Takes::Nothing),
            Catch::OneRef { tag, label } => self.handler(Some(tag), label, Takes::Exception),
            Catch::All { label } => self.handler(None, label, |_| Takes::Nothing),
            Catch::AllRef { label } => self.handler(None, label, Takes::Exception),
        });
        let handlers = handlers.collect();
        let handlers = self.add_handlers(handlers);
        self.begin_region(Role::Plain, table.ty, handlers);
    }

    /// The exception stays below the payload, for `rethrow`.
    fn catch(&mut self, tag: Option<u32>) {
        let target = self.new_label();
        self.next_arm(target);
        let takes = Takes::Exception(self.push(Kind::Ref));
        let handler = Handler { tag, target, payload: self.top(), takes };
        self.push_all(kinds(tag.map_or(&[], |tag| self.module.tags[tag as usize].params())));
        let outer = self.block(1).region;
        let block = self.block(0);
        block.region = outer;
        let Role::Try { handlers, .. } = &mut block.role else { unreachable!("{VALIDATED}") };
        handlers.push(handler);
    }
}
