//! Walks a body, and gives each instruction its effect.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use super::fixed::{self, Fixed};
use super::lookup::string_type;
use super::{Catalog, Effect, Type, TypeList, Types};
use crate::AbstractHeapType::{Any, Array, Eq, Exn, Extern, I31};
use crate::{
    BlockKind, BlockType, BrOnCast, BrOnCastKind, Cast, DialectOp, FuncType, HeapType, Index,
    Labels, Local, NumType, Op, Plain, RefType, Resume, ResumeKind, Symbol, Text, TypeUse, ValType,
};

/// The type of an open block, or of the function around all blocks.
#[derive(Clone, Copy, Debug, Default)]
pub struct Frame<'a> {
    pub params: &'a [Local<Text>],
    pub results: &'a [ValType<Text>],
    pub is_loop: bool,
}

impl<'a> Frame<'a> {
    pub fn param_types(self) -> impl ExactSizeIterator<Item = Type> + Clone + use<'a> {
        self.params.iter().map(|param| param.ty.into())
    }

    pub fn result_types(self) -> impl ExactSizeIterator<Item = Type> + Clone + use<'a> {
        self.results.iter().map(|&ty| ty.into())
    }

    /// What a branch to the block carries.
    pub fn label_types(self) -> impl ExactSizeIterator<Item = Type> + Clone + use<'a> {
        let count = if self.is_loop { self.params.len() } else { self.results.len() };
        (0..count)
            .map(move |at| if self.is_loop { self.params[at].ty } else { self.results[at] }.into())
    }
}

impl<'a> From<&'a FuncType<Text>> for Frame<'a> {
    fn from(ty: &'a FuncType<Text>) -> Self {
        Self { params: &ty.params, results: &ty.results, is_loop: false }
    }
}

/// A `Stepper<usize>` gives arities alone, and is the quicker for it.
pub struct Stepper<'a, L = Types> {
    pub(super) catalog: &'a Catalog<'a>,
    pub(super) effect: Effect<L>,
    pub(super) locals: Locals<'a>,
    pub(super) function: Option<Frame<'a>>,
    blocks: Labels<Option<Frame<'a>>>,
}

#[derive(Default)]
pub(super) struct Locals<'a> {
    params: &'a [Local<Text>],
    own: &'a [Local<Text>],
    positions: OnceCell<FxHashMap<Symbol, u32>>,
}

impl Locals<'_> {
    #[inline]
    fn position(&self, index: Index) -> Option<u32> {
        let by_id = || {
            let locals = self.params.iter().chain(self.own).zip(0..);
            locals.filter_map(|(local, at)| Some((local.binder.id?.symbol, at))).collect()
        };
        match index {
            Index::Number(position) => Some(position),
            Index::Id(id) => self.positions.get_or_init(by_id).get(&id.symbol).copied(),
        }
    }

    #[inline]
    pub(super) fn ty(&self, index: Index) -> Type {
        let local = self.position(index).and_then(|position| {
            let position = position as usize;
            self.params.get(position).or_else(|| self.own.get(position - self.params.len()))
        });
        local.map_or(Type::Any, |local| local.ty.into())
    }
}

impl<'a, L: TypeList> Stepper<'a, L> {
    /// For the body of a function of type `ty`.
    pub fn new(catalog: &'a Catalog<'a>, ty: &'a TypeUse, locals: &'a [Local<Text>]) -> Self {
        let function = catalog.signature(ty).map(Frame::from);
        let params = function.unwrap_or_default().params;
        let locals = Locals { params, own: locals, positions: OnceCell::new() };
        Self { locals, function, ..Self::constant(catalog) }
    }

    /// For a constant expression.
    pub fn constant(catalog: &'a Catalog<'a>) -> Self {
        let (effect, locals, blocks) = Default::default();
        Self { catalog, effect, locals, function: None, blocks }
    }

    /// What the last step gave, if it gave anything.
    #[inline]
    pub fn effect(&self) -> &Effect<L> {
        &self.effect
    }

    /// The number of a parameter or a local.
    #[inline]
    pub fn local_position(&self, index: Index) -> Option<u32> {
        self.locals.position(index)
    }

    #[inline]
    pub fn label_depth(&self, label: Index) -> Option<u32> {
        match label {
            Index::Number(depth) => Some(depth),
            Index::Id(id) => self.blocks.depth_of(id.symbol),
        }
    }

    /// The block that `label` names at this point. [`Index::FIRST`] is the innermost.
    #[inline]
    pub fn frame(&self, label: Index) -> Option<Frame<'a>> {
        let depth = self.label_depth(label)?;
        if depth as usize == self.blocks.count() {
            self.function
        } else {
            *self.blocks.get(depth)?
        }
    }

    /// The effect of the next instruction. A hint has an empty one, and the brackets of a
    /// conditional have none that is known.
    #[inline]
    pub fn step(&mut self, op: &'a Op<Text>) -> Option<&Effect<L>> {
        self.step_keeping(op, |ty| ty)
    }

    /// The same for an instruction that will not last. `keep` gives a block's type a longer life.
    #[inline]
    pub fn step_keeping<'o>(
        &mut self,
        op: &'o Op<Text>,
        keep: impl FnOnce(&'o BlockType<Text>) -> &'a BlockType<Text>,
    ) -> Option<&Effect<L>> {
        self.effect.reset();
        self.describe(op, keep).map(|()| &self.effect)
    }

    #[inline]
    fn describe<'o>(
        &mut self,
        op: &'o Op<Text>,
        keep: impl FnOnce(&'o BlockType<Text>) -> &'a BlockType<Text>,
    ) -> Option<()> {
        const V128: Type = Type::Val(ValType::Num(NumType::V128));
        match op {
            Op::Plain(op) => match fixed::plain(*op) {
                Some(fixed) => self.fixed(fixed),
                None => self.irregular(*op)?,
            },
            Op::Indexed(op, index) => self.indexed(*op, *index)?,
            Op::Paired(op, indices) => self.paired(*op, **indices)?,
            Op::Access { op, memory, .. } => self.access(*memory, fixed::access(*op)),
            Op::LaneAccess { op, memory, .. } => self.access(*memory, fixed::lane_access(*op)),
            Op::Lane(op, _) => self.fixed(fixed::lane(*op)),
            Op::I32Const(_) => self.effect.add([], [Type::I32]),
            Op::I64Const(_) => self.effect.add([], [NumType::I64.into()]),
            Op::F32Const(_) => self.effect.add([], [NumType::F32.into()]),
            Op::F64Const(_) => self.effect.add([], [NumType::F64.into()]),
            Op::V128Const(_) => self.effect.add([], [V128]),
            Op::Shuffle(_) => self.effect.add([V128, V128], [V128]),
            Op::Block { kind, .. } => self.open(*kind, op, keep)?,
            Op::TryTable(_) => self.open(BlockKind::Block, op, keep)?,
            Op::Else => self.next_arm(self.frame(Index::FIRST)?.params)?,
            Op::Catch(tag) => self.next_arm(&self.catalog.tag(*tag)?.params)?,
            Op::CatchAll => self.next_arm(&[])?,
            Op::End | Op::Delegate(_) => {
                let frame = self.blocks.close()??;
                self.pass_on(frame.result_types());
            }
            Op::BrTable(labels) => {
                self.leave(self.frame(*labels.last()?)?.label_types());
                self.effect.add([Type::I32], []);
            }
            Op::CallIndirect(call) => {
                self.call(self.catalog.signature(&call.ty)?, call.is_tail);
                self.effect.operands.push(|| table_address(self.catalog, call.table));
            }
            Op::TypedSelect(types) => {
                let types = types.iter().map(|&ty| ty.into());
                self.effect.operands.extend(types.clone());
                self.pass_on(types);
                self.effect.add([Type::I32], []);
            }
            Op::RefNull(heap) => self.effect.add([], [Type::nullable(*heap)]),
            Op::Cast(cast, target) => self.cast(*cast, *target),
            Op::BrOnCast(branch) => self.branch_on_cast(branch)?,
            Op::ArrayNewFixed { ty, length } => {
                self.effect.add([self.element(*ty)], [Type::fresh(*ty)]);
                self.effect.operands.repeat(*length as usize);
            }
            Op::Resume(resume) => self.resume(resume)?,
            Op::AtomicFence | Op::Hint(_) | Op::Encoding(_) => {}
            Op::Dialect(op) => match &**op {
                DialectOp::String(string) => self.effect.add([], [string_type(string).into()]),
                DialectOp::Char(_) => self.effect.add([], [Type::I32]),
                DialectOp::Conditional(_) => return None,
            },
        }
        Some(())
    }

    #[inline]
    fn fixed(&mut self, fixed: Fixed) {
        self.effect.operands.extend(fixed.operands.iter().map(|&ty| ty.into()));
        self.effect.results.extend(fixed.results.iter().map(|&ty| ty.into()));
    }

    #[inline]
    fn access(&mut self, memory: Index, fixed: Fixed) {
        self.effect.operands.push(|| memory_address(self.catalog, memory));
        self.fixed(fixed);
    }

    fn irregular(&mut self, op: Plain) -> Option<()> {
        let effect = &mut self.effect;
        match op {
            Plain::Unreachable => effect.goes_on = false,
            Plain::Return => self.leave(self.function?.result_types()),
            Plain::ThrowRef => self.leave([Type::top(Exn)].into_iter()),
            Plain::Drop => effect.add([Type::Any], []),
            Plain::Select => effect.add([Type::Any, Type::Any, Type::I32], [Type::Any]),
            Plain::RefEq => effect.add([Type::top(Eq); 2], [Type::I32]),
            Plain::RefIsNull => effect.add([Type::Ref], [Type::I32]),
            Plain::RefAsNonNull => effect.add([Type::Ref], [Type::Ref]),
            Plain::ArrayLen => effect.add([Type::top(Array)], [Type::I32]),
            Plain::AnyConvertExtern => effect.add([Type::top(Extern)], [Type::top(Any)]),
            Plain::ExternConvertAny => effect.add([Type::top(Any)], [Type::top(Extern)]),
            Plain::RefI31 => effect.add([Type::I32], [Type::non_null(HeapType::Abstract(I31))]),
            Plain::I31GetS | Plain::I31GetU => effect.add([Type::top(I31)], [Type::I32]),
            _ => return None,
        }
        Some(())
    }

    fn open<'o>(
        &mut self,
        kind: BlockKind,
        op: &'o Op<Text>,
        keep: impl FnOnce(&'o BlockType<Text>) -> &'a BlockType<Text>,
    ) -> Option<()> {
        let head = op.block_head();
        let frame = match head.map(|head| keep(&head.ty)) {
            None | Some(BlockType::Empty) => Some(Frame::default()),
            Some(BlockType::Result(ty)) => {
                Some(Frame { results: std::slice::from_ref(ty), ..Frame::default() })
            }
            Some(BlockType::Use(ty)) => self.catalog.signature(ty).map(Frame::from),
        };
        let frame = frame.map(|frame| Frame { is_loop: kind == BlockKind::Loop, ..frame });
        self.blocks.open(head.and_then(|head| head.label.id).map(|id| id.symbol), frame);
        self.pass_on(frame?.param_types());
        if kind == BlockKind::If {
            self.effect.add([Type::I32], []);
        }
        Some(())
    }

    fn next_arm(&mut self, start: &[Local<Text>]) -> Option<()> {
        self.effect.operands.extend((*self.blocks.get(0)?)?.result_types());
        self.effect.results.extend(start.iter().map(|param| param.ty.into()));
        Some(())
    }

    #[inline]
    pub(super) fn pass_on(&mut self, types: impl ExactSizeIterator<Item = Type> + Clone) {
        self.effect.operands.extend(types.clone());
        self.effect.results.extend(types);
    }

    /// Passes on what a branch to `label` carries below the reference that decides it.
    pub(super) fn pass_on_below_top(&mut self, label: Index) -> Option<()> {
        let types = self.frame(label)?.label_types();
        let count = types.len().saturating_sub(1);
        self.pass_on(types.take(count));
        Some(())
    }

    #[inline]
    pub(super) fn leave(&mut self, types: impl ExactSizeIterator<Item = Type>) {
        self.effect.operands.extend(types);
        self.effect.goes_on = false;
    }

    #[inline]
    pub(super) fn call(&mut self, ty: &FuncType<Text>, is_tail: bool) {
        let frame = Frame::from(ty);
        if is_tail {
            self.leave(frame.param_types());
        } else {
            self.effect.operands.extend(frame.param_types());
            self.effect.results.extend(frame.result_types());
        }
    }

    fn cast(&mut self, cast: Cast, target: RefType<Text>) {
        self.effect.operands.push(|| self.catalog.top(target.heap).map_or(Type::Ref, Type::top));
        match cast {
            Cast::Test => self.effect.add([], [Type::I32]),
            Cast::Cast => self.effect.add([], [target.into()]),
            Cast::DescEq => self.effect.add([self.descriptor(target.heap)], [target.into()]),
        }
    }

    fn branch_on_cast(&mut self, branch: &BrOnCast<Text>) -> Option<()> {
        use BrOnCastKind::{DescEq, DescEqFail, Fail, Success};
        let BrOnCast { kind, label, from, to } = *branch;
        self.pass_on_below_top(label)?;
        let left = match kind {
            Success | DescEq => RefType { nullable: from.nullable && !to.nullable, ..from },
            Fail | DescEqFail => to,
        };
        self.effect.add([from.into()], [left.into()]);
        if matches!(kind, DescEq | DescEqFail) {
            self.effect.add([self.descriptor(to.heap)], []);
        }
        Some(())
    }

    fn resume(&mut self, resume: &Resume<Text>) -> Option<()> {
        let ty = Frame::from(self.catalog.cont_type(resume.ty)?);
        match resume.kind {
            ResumeKind::Plain => self.effect.operands.extend(ty.param_types()),
            ResumeKind::Throw(tag) => {
                self.effect.operands.extend(Frame::from(self.catalog.tag(tag)?).param_types());
            }
            ResumeKind::ThrowRef => self.effect.add([Type::top(Exn)], []),
        }
        self.effect.add([Type::instance_of(resume.ty)], []);
        self.effect.results.extend(ty.result_types());
        Some(())
    }

    /// A nullable reference to the descriptor of `heap`, as exact as `heap` is.
    pub(super) fn descriptor(&self, heap: HeapType<Text>) -> Type {
        let of = |ty| self.catalog.sub_type(ty)?.descriptor;
        let heap = match heap {
            HeapType::Concrete(ty) => of(ty).map(HeapType::Concrete),
            HeapType::Exact(ty) => of(ty).map(HeapType::Exact),
            HeapType::Abstract(_) => None,
        };
        heap.map_or(Type::Ref, Type::nullable)
    }

    pub(super) fn element(&self, array: Index) -> Type {
        self.catalog.array_element(array).map_or(Type::Any, Type::from)
    }
}

#[inline]
pub(super) fn memory_address(catalog: &Catalog, memory: Index) -> Type {
    catalog.memory(memory).map_or(Type::Any, |ty| ty.limits.address_type().into())
}

pub(super) fn table_address(catalog: &Catalog, table: Index) -> Type {
    catalog.table(table).map_or(Type::Any, |ty| ty.limits.address_type().into())
}
