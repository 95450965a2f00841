//! One function for each of wasmparser's operators, from its immediates to our instruction.

// The functions carry the operators' names.
#![allow(non_snake_case)]

use wasmparser as wp;
use waxen_ast::{self as ast, Binary, BlockHead, BlockKind, BrOnCastKind, Cast, Op, ResumeKind};

use super::fault::{Decoded, Fault};
use super::types::{block_type, heap_type, ref_type, val_type};

macro_rules! ops {
    ($($name:ident($($arg:ident: $ty:ty),*) => $op:expr;)*) => {$(
        #[inline(always)]
        pub fn $name($($arg: $ty),*) -> Decoded<Op<Binary>> {
            Ok($op)
        }
    )*};
}

macro_rules! plain {
    ($($name:ident $keyword:literal $method:ident $effect:tt;)*) => {
        ops! { $($name() => Op::Plain(ast::Plain::$name);)* }
    };
}
ast::for_each_plain_instr!(plain);

macro_rules! indexed {
    ($($name:ident $keyword:literal $method:ident $space:ident;)*) => {
        ops! { $($name(index: u32) => Op::Indexed(ast::Indexed::$name, index);)* }
    };
}
ast::for_each_indexed_instr!(indexed);

macro_rules! paired {
    ($($name:ident $keyword:literal $method:ident $first:ident $second:ident;)*) => {
        ops! { $($name(first: u32, second: u32) => paired(ast::Paired::$name, first, second);)* }
    };
}
ast::for_each_paired_instr!(paired);

macro_rules! lane {
    ($($name:ident $keyword:literal $method:ident $effect:tt;)*) => {
        ops! { $($name(lane: u8) => Op::Lane(ast::Lane::$name, lane);)* }
    };
}
ast::for_each_lane_instr!(lane);

macro_rules! access {
    ($($name:ident $keyword:literal $method:ident $width:literal $effect:tt;)*) => {
        ops! { $($name(at: wp::MemArg) => Op::Access {
            op: ast::Access::$name, align: at.align, memory: memory(at), offset: at.offset,
        };)* }
    };
}
ast::for_each_access_instr!(access);

macro_rules! lane_access {
    ($($name:ident $keyword:literal $method:ident $width:literal $effect:tt;)*) => {
        ops! { $($name(at: wp::MemArg, lane: u8) => Op::LaneAccess {
            op: ast::LaneAccess::$name, align: at.align, memory: memory(at), offset: at.offset, lane,
        };)* }
    };
}
ast::for_each_lane_access_instr!(lane_access);

ops! {
    I32Const(value: i32) => Op::I32Const(value);
    I64Const(value: i64) => Op::I64Const(value);
    F32Const(value: wp::Ieee32) => Op::F32Const(value.bits());
    F64Const(value: wp::Ieee64) => Op::F64Const(value.bits());
    V128Const(value: wp::V128) => Op::V128Const(*value.bytes());
    I8x16Shuffle(lanes: [u8; 16]) => Op::Shuffle(lanes);

    Block(ty: wp::BlockType) => block(BlockKind::Block, ty)?;
    Loop(ty: wp::BlockType) => block(BlockKind::Loop, ty)?;
    If(ty: wp::BlockType) => block(BlockKind::If, ty)?;
    Try(ty: wp::BlockType) => block(BlockKind::Try, ty)?;
    TryTable(table: wp::TryTable) => try_table(&table)?;
    Else() => Op::Else;
    Catch(tag: u32) => Op::Catch(tag);
    CatchAll() => Op::CatchAll;
    Delegate(label: u32) => Op::Delegate(label);
    End() => Op::End;
    BrTable(table: wp::BrTable) => {
        Op::BrTable(table.targets().chain([Ok(table.default())]).collect::<wp::Result<_>>()?)
    };
    CallIndirect(ty: u32, table: u32) => call_indirect(false, ty, table);
    ReturnCallIndirect(ty: u32, table: u32) => call_indirect(true, ty, table);

    TypedSelect(ty: wp::ValType) => Op::TypedSelect([val_type(ty)?].into());
    TypedSelectMulti(types: Vec<wp::ValType>) => {
        Op::TypedSelect(types.into_iter().map(val_type).collect::<Decoded<_>>()?)
    };
    RefNull(heap: wp::HeapType) => Op::RefNull(heap_type(heap)?);
    ArrayNewFixed(ty: u32, length: u32) => Op::ArrayNewFixed { ty, length };
    AtomicFence(ordering: wp::Ordering) => match ordering {
        wp::Ordering::SeqCst => Op::AtomicFence,
        wp::Ordering::AcqRel => return Err(Fault::unsupported("acquire_release_atomics")),
    };

    RefTestNonNull(heap: wp::HeapType) => cast(Cast::Test, false, heap)?;
    RefTestNullable(heap: wp::HeapType) => cast(Cast::Test, true, heap)?;
    RefCastNonNull(heap: wp::HeapType) => cast(Cast::Cast, false, heap)?;
    RefCastNullable(heap: wp::HeapType) => cast(Cast::Cast, true, heap)?;
    RefCastDescEqNonNull(heap: wp::HeapType) => cast(Cast::DescEq, false, heap)?;
    RefCastDescEqNullable(heap: wp::HeapType) => cast(Cast::DescEq, true, heap)?;

    Resume(ty: u32, table: wp::ResumeTable) => resume(ResumeKind::Plain, ty, &table);
    ResumeThrow(ty: u32, tag: u32, table: wp::ResumeTable) => resume(ResumeKind::Throw(tag), ty, &table);
    ResumeThrowRef(ty: u32, table: wp::ResumeTable) => resume(ResumeKind::ThrowRef, ty, &table);
}

macro_rules! br_on_cast {
    ($($name:ident $kind:ident;)*) => {
        ops! { $($name(label: u32, from: wp::RefType, to: wp::RefType) => {
            let (kind, from, to) = (BrOnCastKind::$kind, ref_type(from)?, ref_type(to)?);
            Op::BrOnCast(Box::new(ast::BrOnCast { kind, label, from, to }))
        };)* }
    };
}
br_on_cast! {
    BrOnCast Success;
    BrOnCastFail Fail;
    BrOnCastDescEq DescEq;
    BrOnCastDescEqFail DescEqFail;
}

fn paired(op: ast::Paired, first: u32, second: u32) -> Op<Binary> {
    let is_reversed = matches!(op, ast::Paired::MemoryInit | ast::Paired::TableInit);
    Op::Paired(op, Box::new(if is_reversed { [second, first] } else { [first, second] }))
}

#[inline]
fn memory(at: wp::MemArg) -> u32 {
    match at.target {
        wp::MemArgTarget::Memory(memory) => memory,
        wp::MemArgTarget::Array(_) => unreachable!("the reader has that proposal off"),
    }
}

#[inline]
fn block(kind: BlockKind, ty: wp::BlockType) -> Decoded<Op<Binary>> {
    Ok(Op::Block { kind, head: BlockHead { label: (), ty: block_type(ty)? }.boxed() })
}

fn try_table(table: &wp::TryTable) -> Decoded<Op<Binary>> {
    let clause = |clause: &wp::Catch| {
        let (tag, with_ref, label) = match *clause {
            wp::Catch::One { tag, label } => (Some(tag), false, label),
            wp::Catch::OneRef { tag, label } => (Some(tag), true, label),
            wp::Catch::All { label } => (None, false, label),
            wp::Catch::AllRef { label } => (None, true, label),
        };
        ast::CatchClause { tag, with_ref, label }
    };
    let head = BlockHead { label: (), ty: block_type(table.ty)? };
    let catches = table.catches.iter().map(clause).collect();
    Ok(Op::TryTable(Box::new(ast::TryTable { head, catches })))
}

fn call_indirect(is_tail: bool, ty: u32, table: u32) -> Op<Binary> {
    Op::CallIndirect(Box::new(ast::CallIndirect { is_tail, table, ty }))
}

fn cast(cast: Cast, nullable: bool, heap: wp::HeapType) -> Decoded<Op<Binary>> {
    Ok(Op::Cast(cast, ast::RefType { nullable, heap: heap_type(heap)? }))
}

fn resume(kind: ResumeKind<Binary>, ty: u32, table: &wp::ResumeTable) -> Op<Binary> {
    let handler = |handler: &wp::Handle| match *handler {
        wp::Handle::OnLabel { tag, label } => ast::Handler { tag, label: Some(label) },
        wp::Handle::OnSwitch { tag } => ast::Handler { tag, label: None },
    };
    let handlers = table.handlers.iter().map(handler).collect();
    Op::Resume(Box::new(ast::Resume { kind, ty, handlers }))
}
