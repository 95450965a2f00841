//! Bodies without what only spells the same code differently.

use std::borrow::Cow;

use crate::{Binary, BlockType, Body, BodyId, Code, Diagnostic, Field, Op, Span, SubType, Visitor};

/// Leaves out each `@encoding`, and each `else` whose arm is empty.
pub struct Trimmed<C> {
    code: C,
    keeps_hints: bool,
    /// By type index, the block type that says the same without an index.
    short_types: Vec<Option<BlockType<Binary>>>,
}

impl<C> Trimmed<C> {
    pub fn new(code: C, keeps_hints: bool) -> Self {
        Self { code, keeps_hints, short_types: Vec::new() }
    }

    /// Also leaves out a block's index among the types of `fields`, where that can be spared.
    pub fn with_short_block_types(self, fields: &[Field<Binary>]) -> Self {
        let types = fields.iter().flat_map(|field| field.kind.types());
        Self { short_types: types.map(short_block_type).collect(), ..self }
    }
}

fn short_block_type(ty: &SubType<Binary>) -> Option<BlockType<Binary>> {
    let func = ty.as_func()?;
    match (&func.params[..], &func.results[..]) {
        ([], []) => Some(BlockType::Empty),
        ([], [result]) => Some(BlockType::Result(*result)),
        _ => None,
    }
}

impl<C: Code<Binary>> Code<Binary> for Trimmed<C> {
    fn body(&self, id: BodyId, errors: &mut Vec<Diagnostic>) -> Cow<'_, Body<Binary>> {
        let mut body = Body::default();
        self.visit(id, errors, &mut body);
        Cow::Owned(body)
    }

    fn visit(&self, id: BodyId, errors: &mut Vec<Diagnostic>, next: &mut impl Visitor<Binary>) {
        let Self { ref code, keeps_hints, ref short_types } = *self;
        code.visit(id, errors, &mut Trimmer { next, keeps_hints, short_types, held_else: None });
    }

    fn weight(&self, id: BodyId) -> usize {
        self.code.weight(id)
    }
}

struct Trimmer<'a, V> {
    next: &'a mut V,
    keeps_hints: bool,
    short_types: &'a [Option<BlockType<Binary>>],
    /// It waits to learn whether its arm has an instruction.
    held_else: Option<Span>,
}

impl<V: Visitor<Binary>> Trimmer<'_, V> {
    #[inline(always)]
    fn shortened(&self, op: &Op<Binary>) -> Option<Op<Binary>> {
        let BlockType::Use(index) = op.block_head()?.ty else { return None };
        let short = self.short_types.get(index as usize)?.clone()?;
        let mut op = op.clone();
        match &mut op {
            Op::Block { head: Some(head), .. } => head.ty = short,
            Op::TryTable(try_table) => try_table.head.ty = short,
            _ => unreachable!("it has a head"),
        }
        Some(op)
    }

    /// Keeps the next visitor from being inlined for rare cases.
    #[inline(never)]
    fn pass(&mut self, op: Op<Binary>, span: Span) {
        self.next.instr(&op, span);
    }
}

impl<V: Visitor<Binary>> Visitor<Binary> for Trimmer<'_, V> {
    fn begin(&mut self, body: &Body<Binary>) {
        if body.priority.is_some() && !self.keeps_hints {
            return self.next.begin(&Body { priority: None, ..body.clone() });
        }
        self.next.begin(body);
    }

    #[inline(always)]
    fn instr(&mut self, op: &Op<Binary>, span: Span) {
        match op {
            Op::Encoding(_) => return,
            Op::Hint(_) if !self.keeps_hints => return,
            Op::End => self.held_else = None,
            _ => {}
        }
        if let Some(span) = self.held_else.take() {
            self.pass(Op::Else, span);
        }
        match op {
            Op::Else => self.held_else = Some(span),
            _ if let Some(short) = self.shortened(op) => self.pass(short, span),
            _ => self.next.instr(op, span),
        }
    }

    fn end(&mut self, span: Span) {
        self.next.end(span);
    }
}
