//! Finds which instructions are operands of which, in one pass and without recursion.
//!
//! Folding keeps the order of the flat list: a tree is a run of it that ends with the root, or with
//! the root's `end`. So it is enough to note, at each position, the trees that start there.

use typed_arena::Arena;
use waxen_ast::typing::{Catalog, Stepper};
use waxen_ast::{BlockKind, BlockType, Body, Index, Instr, Op, Span, Text, TypeUse, Visitor};

use super::writer::Writer;
use crate::wabt;

/// Instructions are written once this many wait and none of them can still become an operand.
const WORTH_WRITING: usize = 128;

/// In our layout no tree has more instructions, which bounds the memory of a huge function.
const LARGEST_TREE: usize = 1 << 16;

/// Ends a chain of trees.
pub const NO_TREE: u32 = u32::MAX;

pub struct Node {
    pub instr: Instr<Text>,
    pub role: Role,
    /// The root of the outermost tree that starts here.
    pub outermost: u32,
    /// The root of this one's first operand.
    pub first_operand: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// It is written with the root that follows it.
    Prefix,
    /// It is written as in flat code, and is no part of a tree.
    Flat,
    /// A root without operands.
    Leaf,
    /// A root whose operands are all leaves.
    Twig,
    Branch,
    Block,
    /// An `if` or a `try`, whose content is in arms.
    FirstArm,
    NextArm,
    EndBlock,
    EndArms,
}

/// A tree whose results nothing has taken yet.
#[derive(Clone, Copy)]
struct Operand {
    start: u32,
    /// How many results the waiting trees have, up to and with this one.
    total: usize,
}

struct OpenBlock {
    role: Role,
    /// Where its tree starts and how many results it has, if it may become an operand.
    operand: Option<(u32, usize)>,
    /// How many operands were waiting outside the block around it.
    outer_floor: usize,
}

pub struct Trees<'a, 'w> {
    writer: &'a mut Writer<'w>,
    catalog: &'a Catalog<'a>,
    stepper: Stepper<'a, usize>,
    block_types: &'a Arena<BlockType<Text>>,
    is_wabt: bool,
    nodes: Vec<Node>,
    operands: Vec<Operand>,
    /// How many of the operands wait outside the innermost block.
    floor: usize,
    blocks: Vec<OpenBlock>,
    /// How many open blocks may become operands.
    open_operands: usize,
}

impl Visitor<Text> for Trees<'_, '_> {
    fn begin(&mut self, body: &Body<Text>) {
        self.writer.declarations(body);
    }

    #[inline(always)]
    fn instr(&mut self, op: &Op<Text>, span: Span) {
        let (role, outermost, first_operand) = (Role::Prefix, NO_TREE, NO_TREE);
        self.nodes.push(Node {
            instr: Instr { op: op.clone(), span },
            role,
            outermost,
            first_operand,
        });
        if op.is_prefix() {
            return;
        }
        self.place(op);
        if self.nodes.len() >= LARGEST_TREE && !self.is_wabt {
            self.settle();
        }
        if self.nodes.len() >= WORTH_WRITING && self.operands.is_empty() && self.open_operands == 0
        {
            self.write();
        }
    }

    fn end(&mut self, _: Span) {
        self.write();
    }
}

impl<'a, 'w> Trees<'a, 'w> {
    /// For a function of type `ty`, or else for a constant expression.
    pub fn new(
        writer: &'a mut Writer<'w>,
        catalog: &'a Catalog<'a>,
        ty: Option<&'a TypeUse>,
        block_types: &'a Arena<BlockType<Text>>,
    ) -> Self {
        Self {
            is_wabt: writer.is_wabt(),
            writer,
            catalog,
            stepper: ty
                .map_or_else(|| Stepper::constant(catalog), |ty| Stepper::new(catalog, ty, &[])),
            block_types,
            nodes: Vec::with_capacity(2 * WORTH_WRITING),
            operands: Vec::new(),
            floor: 0,
            blocks: Vec::new(),
            open_operands: 0,
        }
    }

    /// Writes all that has come so far.
    pub fn write(&mut self) {
        self.writer.folded(&self.nodes);
        self.nodes.drain(..).for_each(|node| node.instr.discard());
    }

    /// Gives up on making an operand of anything so far.
    fn settle(&mut self) {
        self.operands.clear();
        (self.floor, self.open_operands) = (0, 0);
        for block in &mut self.blocks {
            (block.operand, block.outer_floor) = (None, 0);
        }
    }

    #[inline]
    fn place(&mut self, op: &Op<Text>) {
        let block_types = self.block_types;
        let effect = self.stepper.step_keeping(op, |ty| block_types.alloc(ty.clone()));
        match (op, effect) {
            (Op::Block { kind, .. }, _) => self.open(*kind),
            (Op::TryTable(_), _) => self.open(BlockKind::Block),
            (Op::Else | Op::Catch(_) | Op::CatchAll, _) => self.next_arm(),
            (Op::End | Op::Delegate(_), _) => self.close(),
            (_, None) => self.mark(Role::Flat),
            (_, Some(effect)) => {
                let (operands, results) = match (effect.operands, effect.results) {
                    arity if self.is_wabt => wabt::arity(op, arity, self.catalog),
                    arity => arity,
                };
                let (start, is_whole) = self.root(operands);
                if is_whole && results > 0 {
                    self.offer(start, results);
                } else {
                    self.operands.truncate(self.floor);
                }
            }
        }
    }

    /// Makes the last node the root of a tree, over the waiting trees that give exactly `wanted`
    /// values. Tells where the tree starts, and whether it may become an operand in turn.
    #[inline(always)]
    fn root(&mut self, wanted: usize) -> (u32, bool) {
        let position = self.nodes.len() - 1;
        let (mut start, mut role, mut is_whole) = (position, Role::Leaf, true);
        if wanted > 0 {
            let total = self.total_below(self.operands.len());
            if wanted > total - self.total_below(self.floor) {
                is_whole = self.is_wabt;
            } else {
                let mut first = self.operands.len() - 1;
                while total - self.total_below(first) < wanted {
                    first -= 1;
                }
                is_whole = total - self.total_below(first) == wanted;
                if is_whole {
                    start = self.operands[first].start as usize;
                    let has_only_leaves = position - start == self.operands.len() - first
                        && self.nodes[..start].last().is_none_or(|node| node.role != Role::Prefix);
                    role = if has_only_leaves { Role::Twig } else { Role::Branch };
                    self.operands.truncate(first);
                }
            }
        }
        let first_operand = std::mem::replace(&mut self.nodes[start].outermost, position as u32);
        let node = &mut self.nodes[position];
        (node.role, node.first_operand) = (role, first_operand);
        (start as u32, is_whole)
    }

    #[inline]
    fn total_below(&self, count: usize) -> usize {
        count.checked_sub(1).map_or(0, |last| self.operands[last].total)
    }

    #[inline]
    fn offer(&mut self, start: u32, results: usize) {
        let total = self.total_below(self.operands.len()) + results;
        self.operands.push(Operand { start, total });
    }

    /// Gives the last node a role that is no root's, and which no operand can pass.
    fn mark(&mut self, role: Role) {
        self.operands.truncate(self.floor);
        let mut nodes = self.nodes.iter_mut().rev();
        nodes.next().expect("a node was just added").role = role;
        nodes.take_while(|node| node.role == Role::Prefix).for_each(|node| node.role = Role::Flat);
    }

    fn open(&mut self, kind: BlockKind) {
        let frame = self.stepper.frame(Index::FIRST);
        // Other tools than wabt read the legacy `try` only when it is flat.
        let role = match kind {
            BlockKind::Block | BlockKind::Loop => Role::Block,
            BlockKind::Try if !self.is_wabt => Role::Flat,
            BlockKind::If | BlockKind::Try => Role::FirstArm,
        };
        let mut operand = None;
        if let Some(frame) = frame.filter(|_| role != Role::Flat) {
            let params = if self.is_wabt { 0 } else { frame.params.len() };
            let (start, is_whole) = self.root(if kind == BlockKind::If { params + 1 } else { 0 });
            let is_whole = is_whole && (kind == BlockKind::If || params == 0);
            operand = Some((start, frame.results.len())).filter(|it| is_whole && it.1 > 0);
            self.nodes.last_mut().expect("a node was just added").role = role;
        } else {
            self.mark(Role::Flat);
        }
        if operand.is_none() {
            self.operands.truncate(self.floor);
        }
        self.open_operands += usize::from(operand.is_some());
        let outer_floor = std::mem::replace(&mut self.floor, self.operands.len());
        let role = if frame.is_some() { role } else { Role::Flat };
        self.blocks.push(OpenBlock { role, operand, outer_floor });
    }

    fn next_arm(&mut self) {
        let has_arms = self.blocks.last().is_some_and(|block| block.role == Role::FirstArm);
        self.mark(if has_arms { Role::NextArm } else { Role::Flat });
    }

    fn close(&mut self) {
        let block = self.blocks.pop().expect("blocks are balanced");
        self.mark(match block.role {
            Role::Block => Role::EndBlock,
            Role::FirstArm => Role::EndArms,
            _ => Role::Flat,
        });
        self.floor = block.outer_floor;
        if let Some((start, results)) = block.operand {
            self.open_operands -= 1;
            self.offer(start, results);
        }
    }
}
