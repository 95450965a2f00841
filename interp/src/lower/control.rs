//! Blocks: where they begin and end, and the code within them that cannot be reached.

use std::ops::Deref;

use wasmparser::{BlockType, Operator};

use super::locals::Assigned;
use super::{Lowering, VALIDATED, kinds};
use crate::ValType;
use crate::ops::{Label, Op, Slot};

pub struct Block {
    pub role: Role,
    pub label: Label,
    pub is_target: bool,
    /// The height of the stack below the block's parameters, and the slot there.
    pub height: usize,
    pub slot: Slot,
    params: Types,
    results: Types,
    /// The region of the code in the block.
    pub region: Option<u32>,
    pub assigned_at_start: Assigned,
    assigned_at_label: Assigned,
}

pub enum Role {
    Plain,
    Loop,
    /// Before the `else`, which this label is for.
    If(Label),
    /// A legacy `try`, with the handlers so far. In a `catch`, the exception is the lowest entry.
    Try {
        region: u32,
        handlers: Vec<crate::ops::Handler>,
    },
}

#[derive(Clone, Copy)]
pub enum Types {
    One(ValType),
    List(&'static [ValType]),
}

impl Deref for Types {
    type Target = [ValType];

    fn deref(&self) -> &[ValType] {
        match self {
            Self::One(ty) => std::slice::from_ref(ty),
            Self::List(types) => types,
        }
    }
}

impl Block {
    /// What a branch to the block carries.
    pub fn carried(&self) -> Types {
        if matches!(self.role, Role::Loop) { self.params } else { self.results }
    }
}

impl Lowering<'_> {
    pub(super) fn control(&mut self, operator: &Operator) -> bool {
        match *operator {
            Operator::Block { blockty } => self.begin(Role::Plain, blockty),
            Operator::Loop { blockty } => self.begin_loop(blockty),
            Operator::If { blockty } => {
                let (condition, otherwise) = (self.pop_condition(), self.new_label());
                self.begin(Role::If(otherwise), blockty);
                self.jump_if(condition.negated(), otherwise);
            }
            Operator::Else => self.otherwise(),
            Operator::End => self.end(),
            Operator::Unreachable => self.diverge(Op::Unreachable),
            _ => return false,
        }
        true
    }

    /// Whether `operator` cannot be reached, and does not end the code that cannot.
    pub(super) fn skips(&mut self, operator: &Operator) -> bool {
        use Operator::*;
        let Some(depth) = &mut self.skipping else { return false };
        match operator {
            Block { .. } | Loop { .. } | If { .. } | Try { .. } | TryTable { .. } => *depth += 1,
            End | Delegate { .. } | Else | Catch { .. } | CatchAll if *depth == 0 => return false,
            End | Delegate { .. } => *depth -= 1,
            _ => {}
        }
        true
    }

    /// Emits an op that the next instruction cannot follow.
    pub(super) fn diverge(&mut self, op: Op) {
        self.emit(op);
        self.skipping = Some(0);
    }

    pub(super) fn new_label(&mut self) -> Label {
        self.body.labels += 1;
        self.body.labels - 1
    }

    pub(super) fn place(&mut self, label: Label) {
        self.emit(Op::Label(label));
        (self.skipping, self.meter) = (None, None);
    }

    pub(super) fn block(&mut self, depth: u32) -> &mut Block {
        self.blocks.iter_mut().nth_back(depth as usize).expect(VALIDATED)
    }

    pub(super) fn region(&self) -> Option<u32> {
        self.blocks.last()?.region
    }

    /// The label of a block, for control that goes there from the present place.
    pub(super) fn target(&mut self, depth: u32) -> Label {
        let assigned = self.locals.assigned;
        let block = self.block(depth);
        block.is_target = true;
        block.assigned_at_label &= assigned;
        block.label
    }

    pub(super) fn begin_function(&mut self) {
        self.push_block(Role::Plain, Types::List(&[]), Types::List(self.ty.results()));
    }

    pub(super) fn begin(&mut self, role: Role, ty: BlockType) {
        let (params, results) = match ty {
            BlockType::Empty => (&[][..], Types::List(&[])),
            BlockType::Type(ty) => (&[][..], Types::One(self.val_type(ty))),
            BlockType::FuncType(index) => {
                let ty = self.module.ty(index).func();
                (ty.params(), Types::List(ty.results()))
            }
        };
        // What settled within the block would have settled on some of its paths only.
        self.settle_top(self.stack.len());
        self.push_block(role, Types::List(params), results);
    }

    fn push_block(&mut self, role: Role, params: Types, results: Types) {
        let block = Block {
            role,
            label: self.new_label(),
            is_target: false,
            height: self.stack.len() - params.len(),
            slot: self.base(params.len()),
            params,
            results,
            region: self.region(),
            assigned_at_start: self.locals.assigned,
            assigned_at_label: Assigned::MAX,
        };
        self.blocks.push(block);
    }

    fn begin_loop(&mut self, ty: BlockType) {
        self.begin(Role::Loop, ty);
        let label = self.block(0).label;
        self.place(label);
        self.check_interrupt();
        self.locals.loops += 1;
    }

    /// Ends one arm of the innermost block, and begins another at `label` with an empty stack.
    pub(super) fn next_arm(&mut self, label: Label) {
        if self.skipping.is_none() {
            self.jump(0);
        }
        self.begin_arm(label);
    }

    fn begin_arm(&mut self, label: Label) {
        let &mut Block { height, assigned_at_start, .. } = self.block(0);
        self.truncate(height);
        self.locals.assigned = assigned_at_start;
        self.place(label);
    }

    fn otherwise(&mut self) {
        let block = self.block(0);
        let (role, params) = (std::mem::replace(&mut block.role, Role::Plain), block.params);
        let Role::If(otherwise) = role else { unreachable!("{VALIDATED}") };
        self.next_arm(otherwise);
        self.push_all(kinds(&params));
    }

    pub(super) fn end(&mut self) {
        if self.blocks.len() == 1 {
            return self.end_function();
        }
        let block = self.block(0);
        let joins = match block.role {
            Role::Loop => false,
            Role::Plain => block.is_target,
            Role::If(_) | Role::Try { .. } => true,
        };
        if joins {
            self.join();
        }
        match self.blocks.pop().expect(VALIDATED).role {
            Role::Loop => self.locals.loops -= 1,
            Role::Try { region, handlers } => self.set_handlers(region, handlers),
            Role::Plain | Role::If(_) => {}
        }
    }

    /// Brings together all the paths to the end of the innermost block.
    fn join(&mut self) {
        if self.skipping.is_none() {
            self.carry(0);
            self.target(0);
        }
        if let Role::If(otherwise) = self.block(0).role {
            self.begin_arm(otherwise);
            self.target(0);
        }
        let &mut Block { label, is_target, height, results, assigned_at_label, .. } = self.block(0);
        if is_target {
            self.truncate(height);
            self.place(label);
            self.locals.assigned = assigned_at_label;
            self.push_all(kinds(&results));
        }
    }

    /// Branches return at once, so only handlers come to the function's own label.
    fn end_function(&mut self) {
        if self.skipping.is_none() {
            self.jump(0);
        }
        if self.block(0).is_target {
            self.join();
            self.jump(0);
        }
    }
}
