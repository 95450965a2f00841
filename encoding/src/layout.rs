//! The order of the parts in each unit, as the binary format gives it.

use waxen_ast::{
    Binary, CompositeType, Destination, Elem, ElemItems, ElemMode, Expr, ExternKind, ExternType,
    FieldKind, Import, ImportLayout, Op, Paired, Part, ResumeKind, SubType, Subsection,
};

use crate::Unit;
use crate::number::Range;
use crate::walk::{Pass, Walk};

const PREFIXES: std::ops::RangeFrom<u8> = 0xfb..;
const ACCESS_NAMES_MEMORY: u64 = 0x40;
const SEGMENT_NAMES_TARGET: u64 = 0b10;
const HAS_MAXIMUM: u8 = 0b0001;
const HAS_PAGE_SIZE: u8 = 0b1000;

impl<P: Pass> Walk<'_, P> {
    #[inline]
    pub fn unit(&mut self, unit: Unit) {
        match unit {
            Unit::Instr(op) => self.instr(op),
            Unit::Entry(field) => self.entry(field),
            Unit::Locals => self.vector(|it| {
                it.u32(Part::Local);
                it.val_type();
            }),
            Unit::Custom => self.string(Part::Name),
            Unit::Names => self.names(),
            Unit::Number(part) => self.numbers([part]),
        }
        self.fixed(usize::MAX);
    }

    #[inline]
    fn numbers<const N: usize>(&mut self, parts: [Part; N]) {
        parts.into_iter().for_each(|part| _ = self.u32(part));
    }

    #[inline]
    fn instr(&mut self, op: &Op<Binary>) {
        if PREFIXES.contains(&self.byte()) {
            self.u32(Part::Opcode);
        }
        match op {
            Op::Indexed(op, _) => self.numbers([op.space().into()]),
            Op::I32Const(_) => _ = self.number(Part::Const, Range::S32),
            Op::I64Const(_) => _ = self.number(Part::Const, Range::S64),
            Op::Access { .. } => self.mem_arg(),
            _ => self.rare_immediates(op),
        }
    }

    fn rare_immediates(&mut self, op: &Op<Binary>) {
        match op {
            Op::Paired(Paired::MemoryInit, _) => self.numbers([Part::Data, Part::Memory]),
            Op::Paired(Paired::TableInit, _) => self.numbers([Part::Elem, Part::Table]),
            Op::Paired(op, _) => self.numbers(op.spaces().map(Part::from)),
            Op::LaneAccess { .. } => {
                self.mem_arg();
                self.fixed(1);
            }
            Op::Lane(..) | Op::AtomicFence => self.fixed(1),
            Op::F32Const(_) => self.fixed(4),
            Op::F64Const(_) => self.fixed(8),
            Op::V128Const(_) | Op::Shuffle(_) => self.fixed(16),
            Op::Block { .. } => self.val_type(),
            Op::TryTable(it) => {
                self.val_type();
                self.clauses(it.catches.iter().map(|it| [it.tag, Some(it.label)]));
            }
            Op::Catch(_) => self.numbers([Part::Tag]),
            Op::Delegate(_) => self.numbers([Part::Label]),
            Op::BrTable(_) => {
                self.vector(|it| it.numbers([Part::Label]));
                self.numbers([Part::Label]);
            }
            Op::CallIndirect(_) => self.numbers([Part::Type, Part::Table]),
            Op::TypedSelect(_) => self.vector(Self::val_type),
            Op::RefNull(_) | Op::Cast(..) => self.heap_type(),
            Op::BrOnCast(_) => {
                self.fixed(1);
                self.numbers([Part::Label]);
                self.heap_type();
                self.heap_type();
            }
            Op::ArrayNewFixed { .. } => self.numbers([Part::Type, Part::Count]),
            Op::Resume(it) => {
                self.numbers([Part::Type]);
                if let ResumeKind::Throw(_) = it.kind {
                    self.numbers([Part::Tag]);
                }
                self.clauses(it.handlers.iter().map(|it| [Some(it.tag), it.label]));
            }
            Op::Indexed(..) | Op::I32Const(_) | Op::I64Const(_) | Op::Access { .. } => {}
            Op::Plain(_) | Op::Else | Op::CatchAll | Op::End | Op::Hint(_) | Op::Encoding(_) => {}
            Op::Dialect(never) => match *never {},
        }
    }

    #[inline]
    fn mem_arg(&mut self) {
        self.flags_and_memory(Part::Align, ACCESS_NAMES_MEMORY);
        self.number(Part::Offset, Range::U64);
    }

    /// Each is a byte, perhaps a tag and perhaps a label.
    fn clauses(&mut self, clauses: impl Iterator<Item = [Option<u32>; 2]>) {
        self.numbers([Part::Count]);
        for indices in clauses {
            self.fixed(1);
            for (index, part) in indices.into_iter().zip([Part::Tag, Part::Label]) {
                index.inspect(|_| self.numbers([part]));
            }
        }
    }

    fn expr(&mut self, expr: &Expr<Binary>) {
        expr.iter().filter(|instr| !instr.op.is_prefix()).for_each(|instr| self.instr(&instr.op));
        self.fixed(1);
    }

    fn entry(&mut self, field: &FieldKind<Binary>) {
        match field {
            FieldKind::Types(group) => {
                if group.is_rec {
                    self.fixed(1);
                    self.numbers([Part::Count]);
                }
                group.types.iter().for_each(|ty| self.sub_type(ty));
            }
            FieldKind::Import(import) => self.import(import),
            FieldKind::Func(_) => self.numbers([Part::Signature]),
            FieldKind::Table(table) => {
                self.fixed(if table.init.is_some() { 2 } else { 0 });
                self.extern_type(ExternKind::Table);
                table.init.iter().for_each(|init| self.expr(init));
            }
            FieldKind::Memory(_) => self.extern_type(ExternKind::Memory),
            FieldKind::Tag(_) => self.extern_type(ExternKind::Tag),
            FieldKind::Global(global) => {
                self.extern_type(ExternKind::Global);
                self.expr(&global.init);
            }
            FieldKind::Export(export) => {
                self.string(Part::Name);
                self.fixed(1);
                self.numbers([export.kind.space().into()]);
            }
            FieldKind::Start(_) => self.numbers([Part::Func]),
            FieldKind::Elem(elem) => self.elem(elem),
            FieldKind::Data(data) => {
                match &data.destination {
                    Some(Destination { offset, .. }) => {
                        self.flags_and_memory(Part::Flags, SEGMENT_NAMES_TARGET);
                        self.expr(offset);
                    }
                    None => self.numbers([Part::Flags]),
                }
                self.string(Part::Count);
            }
            FieldKind::Custom(_) | FieldKind::Encoding(_) => {}
            FieldKind::Dialect(never) => match *never {},
        }
    }

    fn sub_type(&mut self, ty: &SubType<Binary>) {
        self.supertypes();
        for _ in ty.describes.iter().chain(&ty.descriptor) {
            self.fixed(1);
            self.numbers([Part::Type]);
        }
        self.fixed(1);
        match ty.composite {
            CompositeType::Func(_) => {
                self.vector(Self::val_type);
                self.vector(Self::val_type);
            }
            CompositeType::Struct(_) => self.vector(Self::mutable_type),
            CompositeType::Array(_) => self.mutable_type(),
            CompositeType::Cont(_) => self.heap_type(),
        }
    }

    fn mutable_type(&mut self) {
        self.val_type();
        self.fixed(1);
    }

    fn import(&mut self, import: &Import<Binary>) {
        let typed = |it: &mut Self, ty: &ExternType<Binary>| {
            it.fixed(1);
            it.extern_type(ty.kind());
        };
        self.string(Part::Name);
        if matches!(import.layout, ImportLayout::Group | ImportLayout::SharedType) {
            self.string(Part::Name);
            self.fixed(1);
        }
        if import.layout == ImportLayout::SharedType {
            let ty = import.items.first().map(|item| &item.ty).or(import.unused_type.as_deref());
            ty.inspect(|ty| typed(self, ty));
            return self.vector(|it| it.string(Part::Name));
        }
        if import.layout == ImportLayout::Group {
            self.numbers([Part::Count]);
        }
        for item in &import.items {
            self.string(Part::Name);
            typed(self, &item.ty);
        }
    }

    fn extern_type(&mut self, kind: ExternKind) {
        match kind {
            ExternKind::Func => self.numbers([Part::Signature]),
            ExternKind::Table => {
                self.val_type();
                self.limits();
            }
            ExternKind::Memory => self.limits(),
            ExternKind::Global => self.mutable_type(),
            ExternKind::Tag => {
                self.fixed(1);
                self.numbers([Part::Signature]);
            }
        }
    }

    fn limits(&mut self) {
        let flags = self.byte();
        self.number(Part::Limit, Range::U64);
        if flags & HAS_MAXIMUM != 0 {
            self.number(Part::Limit, Range::U64);
        }
        if flags & HAS_PAGE_SIZE != 0 {
            self.numbers([Part::PageSize]);
        }
    }

    fn elem(&mut self, elem: &Elem<Binary>) {
        let flags = u64::from(self.u32(Part::Flags));
        let mut states_type = true;
        if let ElemMode::Active(Destination { offset, .. }) = &elem.mode {
            states_type = flags & SEGMENT_NAMES_TARGET != 0;
            if states_type {
                self.numbers([Part::Table]);
            }
            self.expr(offset);
        }
        if states_type {
            match elem.items {
                ElemItems::Funcs(_) => self.fixed(1),
                ElemItems::Exprs(..) => self.val_type(),
            }
        }
        self.numbers([Part::Count]);
        match &elem.items {
            ElemItems::Funcs(funcs) => funcs.iter().for_each(|_| self.numbers([Part::Func])),
            ElemItems::Exprs(_, exprs) => exprs.iter().for_each(|expr| self.expr(expr)),
        }
    }

    fn names(&mut self) {
        let indexed = |it: &mut Self, value: fn(&mut Self)| {
            it.vector(|it| {
                it.numbers([Part::Index]);
                value(it);
            });
        };
        let name = |it: &mut Self| it.string(Part::Name);
        name(self);
        while !self.is_at_end() {
            let subsection = Subsection::ALL[usize::from(self.byte())];
            self.sized(Part::Subsection, |it| match subsection {
                Subsection::Module => name(it),
                Subsection::Definitions(_) => indexed(it, name),
                Subsection::Members(_) => it.vector(|it| {
                    it.numbers([Part::Index]);
                    indexed(it, name);
                }),
            });
        }
    }
}
