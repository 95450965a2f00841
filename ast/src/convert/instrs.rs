//! The traversal of instructions.

use super::types::{heap_type, ref_type};
use crate::{
    BlockHead, BlockType, BrOnCast, CallIndirect, CallTarget, CatchClause, Convert, Form, Handler,
    Hint, Op, Resume, ResumeKind, Space, TryTable, TypeUser,
};

#[inline(always)]
pub fn op<A: Form, B: Form>(pass: &mut impl Convert<A, B>, op: &Op<A>) -> Op<B> {
    match *op {
        Op::Plain(op) => Op::Plain(op),
        Op::Indexed(op, index) => Op::Indexed(op, pass.index(op.space(), index)),
        Op::Paired(op, ref indices) => {
            let indices = match op.spaces() {
                [_, Space::Field] => pass.field_access(indices[0], indices[1]),
                [first, second] => [pass.index(first, indices[0]), pass.index(second, indices[1])],
            };
            Op::Paired(op, Box::new(indices))
        }
        Op::Access { op, align, memory, offset } => {
            Op::Access { op, align, memory: pass.index(Space::Memory, memory), offset }
        }
        Op::LaneAccess { op, align, memory, offset, lane } => {
            Op::LaneAccess { op, align, memory: pass.index(Space::Memory, memory), offset, lane }
        }
        Op::Lane(op, lane) => Op::Lane(op, lane),
        Op::I32Const(value) => Op::I32Const(value),
        Op::I64Const(value) => Op::I64Const(value),
        Op::F32Const(bits) => Op::F32Const(bits),
        Op::F64Const(bits) => Op::F64Const(bits),
        Op::V128Const(bytes) => Op::V128Const(bytes),
        Op::Shuffle(lanes) => Op::Shuffle(lanes),
        Op::Block { kind, ref head } => {
            let (label, ty) = match head {
                Some(head) => (head.label, block_type(pass, &head.ty)),
                None => Default::default(),
            };
            Op::Block {
                kind,
                head: BlockHead { label: pass.bind(Space::Label, label), ty }.boxed(),
            }
        }
        Op::TryTable(ref it) => Op::TryTable(Box::new(try_table(pass, it))),
        Op::Else => Op::Else,
        Op::Catch(tag) => Op::Catch(pass.index(Space::Tag, tag)),
        Op::CatchAll => Op::CatchAll,
        Op::Delegate(label) => {
            pass.close_label();
            Op::Delegate(pass.index(Space::Label, label))
        }
        Op::End => {
            pass.close_label();
            Op::End
        }
        Op::BrTable(ref labels) => {
            Op::BrTable(labels.iter().map(|&label| pass.index(Space::Label, label)).collect())
        }
        Op::CallIndirect(ref call) => Op::CallIndirect(Box::new(CallIndirect {
            is_tail: call.is_tail,
            table: pass.index(Space::Table, call.table),
            ty: pass.type_use(TypeUser::IndirectCall, &call.ty),
        })),
        Op::TypedSelect(ref types) => {
            Op::TypedSelect(types.iter().map(|&ty| pass.val_type(ty)).collect())
        }
        Op::RefNull(heap) => Op::RefNull(heap_type(pass, heap)),
        Op::Cast(cast, to) => Op::Cast(cast, ref_type(pass, to)),
        Op::BrOnCast(ref branch) => Op::BrOnCast(Box::new(BrOnCast {
            kind: branch.kind,
            label: pass.index(Space::Label, branch.label),
            from: ref_type(pass, branch.from),
            to: ref_type(pass, branch.to),
        })),
        Op::ArrayNewFixed { ty, length } => {
            Op::ArrayNewFixed { ty: pass.index(Space::Type, ty), length }
        }
        Op::Resume(ref it) => Op::Resume(Box::new(resume(pass, it))),
        Op::AtomicFence => Op::AtomicFence,
        Op::Hint(ref it) => Op::Hint(Box::new(hint(pass, it))),
        Op::Encoding(ref it) => Op::Encoding(it.clone()),
        Op::Dialect(ref op) => pass.dialect_op(op),
    }
}

fn block_type<A: Form, B: Form>(pass: &mut impl Convert<A, B>, ty: &BlockType<A>) -> BlockType<B> {
    match ty {
        BlockType::Empty => BlockType::Empty,
        BlockType::Result(result) => BlockType::Result(pass.val_type(*result)),
        BlockType::Use(ty) => BlockType::Use(pass.type_use(TypeUser::Block, ty)),
    }
}

fn try_table<A: Form, B: Form>(pass: &mut impl Convert<A, B>, it: &TryTable<A>) -> TryTable<B> {
    let ty = block_type(pass, &it.head.ty);
    let clause = |clause: &CatchClause<A>| CatchClause {
        tag: clause.tag.map(|tag| pass.index(Space::Tag, tag)),
        with_ref: clause.with_ref,
        label: pass.index(Space::Label, clause.label),
    };
    let catches = it.catches.iter().map(clause).collect();
    TryTable { head: BlockHead { label: pass.bind(Space::Label, it.head.label), ty }, catches }
}

fn resume<A: Form, B: Form>(pass: &mut impl Convert<A, B>, it: &Resume<A>) -> Resume<B> {
    let ty = pass.index(Space::Type, it.ty);
    let kind = match it.kind {
        ResumeKind::Plain => ResumeKind::Plain,
        ResumeKind::Throw(tag) => ResumeKind::Throw(pass.index(Space::Tag, tag)),
        ResumeKind::ThrowRef => ResumeKind::ThrowRef,
    };
    let handler = |handler: &Handler<A>| Handler {
        tag: pass.index(Space::Tag, handler.tag),
        label: handler.label.map(|label| pass.index(Space::Label, label)),
    };
    Resume { kind, ty, handlers: it.handlers.iter().map(handler).collect() }
}

fn hint<A: Form, B: Form>(pass: &mut impl Convert<A, B>, hint: &Hint<A>) -> Hint<B> {
    let target = |&CallTarget { func, percent }: &CallTarget<A>| CallTarget {
        func: pass.index(Space::Func, func),
        percent,
    };
    match *hint {
        Hint::Branch { likely } => Hint::Branch { likely },
        Hint::Frequency(frequency) => Hint::Frequency(frequency),
        Hint::CallTargets(ref targets) => Hint::CallTargets(targets.iter().map(target).collect()),
    }
}
