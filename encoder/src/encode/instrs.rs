//! Instructions, through wasm-encoder. The regular ones expand from the instruction table.

use wasm_encoder::{self as wasm, InstructionSink as Sink};
use waxen_ast::{
    Access, Binary, BlockKind, BrOnCast, BrOnCastKind, Cast, CatchClause, Handler, Indexed, Lane,
    LaneAccess, Op, Paired, Plain, RefType, Resume, ResumeKind, Span,
};

use super::short::SHORT_OPCODES;
use super::types::{block_type, heap_type, ref_type, val_type};
use super::writer::Writer;

impl Writer {
    #[inline(always)]
    pub fn instr(&mut self, op: &Op<Binary>, span: Span) {
        self.mark(span);
        let start = self.bytes.len();
        write(op, &mut self.bytes);
        if self.style.relocatable {
            self.relocate_instr(op, start);
        }
    }

    /// The `end` of a body or a constant expression.
    pub fn end(&mut self, span: Span) {
        self.mark(span);
        Sink::new(&mut self.bytes).end();
    }
}

#[inline(always)]
pub fn write(op: &Op<Binary>, out: &mut Vec<u8>) {
    if SHORT_OPCODES.write(op, out).is_none() {
        encode(&mut Sink::new(out), op);
    }
}

pub fn encode(sink: &mut Sink, op: &Op<Binary>) {
    match *op {
        Op::Plain(op) => plain(sink, op),
        Op::Indexed(op, index) => indexed(sink, op, index),
        Op::Paired(op, ref indices) => paired(sink, op, indices[0], indices[1]),
        Op::Access { op, align, memory, offset } => access(sink, op, memarg(align, memory, offset)),
        Op::LaneAccess { op, align, memory, offset, lane } => {
            lane_access(sink, op, memarg(align, memory, offset), lane)
        }
        Op::Lane(op, index) => lane(sink, op, index),
        Op::I32Const(value) => sink.i32_const(value),
        Op::I64Const(value) => sink.i64_const(value),
        Op::F32Const(bits) => sink.f32_const(wasm::Ieee32::new(bits)),
        Op::F64Const(bits) => sink.f64_const(wasm::Ieee64::new(bits)),
        Op::V128Const(bytes) => sink.v128_const(i128::from_le_bytes(bytes)),
        Op::Shuffle(lanes) => sink.i8x16_shuffle(lanes),
        Op::Block { kind, ref head } => {
            let ty = head.as_ref().map_or(wasm::BlockType::Empty, |head| block_type(&head.ty));
            match kind {
                BlockKind::Block => sink.block(ty),
                BlockKind::Loop => sink.loop_(ty),
                BlockKind::If => sink.if_(ty),
                BlockKind::Try => sink.try_(ty),
            }
        }
        Op::TryTable(ref it) => {
            sink.try_table(block_type(&it.head.ty), it.catches.iter().map(catch_clause))
        }
        Op::Else => sink.else_(),
        Op::Catch(tag) => sink.catch(tag),
        Op::CatchAll => sink.catch_all(),
        Op::Delegate(label) => sink.delegate(label),
        Op::End => sink.end(),
        Op::BrTable(ref labels) => {
            let (default, labels) = labels.split_last().expect("a table has a default label");
            sink.br_table(labels.iter().copied(), *default)
        }
        Op::CallIndirect(ref it) if it.is_tail => sink.return_call_indirect(it.table, it.ty),
        Op::CallIndirect(ref it) => sink.call_indirect(it.table, it.ty),
        Op::TypedSelect(ref types) => {
            sink.typed_select_multi(&types.iter().copied().map(val_type).collect::<Vec<_>>())
        }
        Op::RefNull(heap) => sink.ref_null(heap_type(heap)),
        Op::Cast(kind, to) => cast(sink, kind, to),
        Op::BrOnCast(ref it) => br_on_cast(sink, it),
        Op::ArrayNewFixed { ty, length } => sink.array_new_fixed(ty, length),
        Op::Resume(ref it) => resume(sink, it),
        Op::AtomicFence => sink.atomic_fence(wasm::Ordering::SeqCst),
        Op::Hint(_) | Op::Encoding(_) => sink,
        Op::Dialect(never) => match never {},
    };
}

/// Defines the function that encodes one shape of instruction, from its variants and methods.
macro_rules! define_shape {
    ($function:ident($shape:ident $(, $name:ident: $ty:ty)*) $arguments:tt
     $($variant:ident $method:ident)*) => {
        #[inline]
        fn $function<'s, 'b>(sink: &'s mut Sink<'b>, op: $shape $(, $name: $ty)*) -> &'s mut Sink<'b> {
            match op { $($shape::$variant => sink.$method $arguments,)* }
        }
    };
}

macro_rules! define_plain {
    ($($variant:ident $keyword:literal $method:ident $effect:tt;)*) => {
        define_shape!(plain(Plain) () $($variant $method)*);
    };
}
waxen_ast::for_each_plain_instr!(define_plain);

macro_rules! define_indexed {
    ($($variant:ident $keyword:literal $method:ident $space:ident;)*) => {
        define_shape!(indexed(Indexed, index: u32) (index) $($variant $method)*);
    };
}
waxen_ast::for_each_indexed_instr!(define_indexed);

macro_rules! define_paired {
    ($($variant:ident $keyword:literal $method:ident $first:ident $second:ident;)*) => {
        define_shape!(paired(Paired, first: u32, second: u32) (first, second) $($variant $method)*);
    };
}
waxen_ast::for_each_paired_instr!(define_paired);

macro_rules! define_lane {
    ($($variant:ident $keyword:literal $method:ident $effect:tt;)*) => {
        define_shape!(lane(Lane, lane: u8) (lane) $($variant $method)*);
    };
}
waxen_ast::for_each_lane_instr!(define_lane);

macro_rules! define_access {
    ($($variant:ident $keyword:literal $method:ident $width:literal $effect:tt;)*) => {
        define_shape!(access(Access, at: wasm::MemArg) (at) $($variant $method)*);
    };
}
waxen_ast::for_each_access_instr!(define_access);

macro_rules! define_lane_access {
    ($($variant:ident $keyword:literal $method:ident $width:literal $effect:tt;)*) => {
        define_shape!(
            lane_access(LaneAccess, at: wasm::MemArg, lane: u8) (at, lane) $($variant $method)*
        );
    };
}
waxen_ast::for_each_lane_access_instr!(define_lane_access);

#[inline]
fn memarg(align: u8, memory: u32, offset: u64) -> wasm::MemArg {
    let target = wasm::MemArgTarget::Memory(memory);
    wasm::MemArg { offset, align: align.into(), target, ordering: None }
}

fn catch_clause(&CatchClause { tag, with_ref, label }: &CatchClause<Binary>) -> wasm::Catch {
    match (tag, with_ref) {
        (Some(tag), false) => wasm::Catch::One { tag, label },
        (Some(tag), true) => wasm::Catch::OneRef { tag, label },
        (None, false) => wasm::Catch::All { label },
        (None, true) => wasm::Catch::AllRef { label },
    }
}

fn cast<'s, 'b>(sink: &'s mut Sink<'b>, kind: Cast, to: RefType<Binary>) -> &'s mut Sink<'b> {
    let heap = heap_type(to.heap);
    match (kind, to.nullable) {
        (Cast::Test, false) => sink.ref_test_non_null(heap),
        (Cast::Test, true) => sink.ref_test_nullable(heap),
        (Cast::Cast, false) => sink.ref_cast_non_null(heap),
        (Cast::Cast, true) => sink.ref_cast_nullable(heap),
        (Cast::DescEq, false) => sink.ref_cast_desc_eq_non_null(heap),
        (Cast::DescEq, true) => sink.ref_cast_desc_eq_nullable(heap),
    }
}

fn br_on_cast<'s, 'b>(sink: &'s mut Sink<'b>, branch: &BrOnCast<Binary>) -> &'s mut Sink<'b> {
    let (label, from, to) = (branch.label, ref_type(branch.from), ref_type(branch.to));
    match branch.kind {
        BrOnCastKind::Success => sink.br_on_cast(label, from, to),
        BrOnCastKind::Fail => sink.br_on_cast_fail(label, from, to),
        BrOnCastKind::DescEq => sink.br_on_cast_desc_eq(label, from, to),
        BrOnCastKind::DescEqFail => sink.br_on_cast_desc_eq_fail(label, from, to),
    }
}

fn resume<'s, 'b>(sink: &'s mut Sink<'b>, resume: &Resume<Binary>) -> &'s mut Sink<'b> {
    let handlers = resume.handlers.iter().map(|&Handler { tag, label }| match label {
        Some(label) => wasm::Handle::OnLabel { tag, label },
        None => wasm::Handle::OnSwitch { tag },
    });
    match resume.kind {
        ResumeKind::Plain => sink.resume(resume.ty, handlers),
        ResumeKind::Throw(tag) => sink.resume_throw(resume.ty, tag, handlers),
        ResumeKind::ThrowRef => sink.resume_throw_ref(resume.ty, handlers),
    }
}
