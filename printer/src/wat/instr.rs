//! One instruction: its keyword and its immediates.

use waxen_ast::{
    Access, BlockHead, BlockType, CatchClause, Index, Indexed, Op, Paired, Plain, Resume,
    ResumeKind, Space, Text,
};

use super::writer::Writer;

/// The keywords of one of the instruction tables, each padded to the same length.
macro_rules! padded_keywords {
    ($table:ident) => {{
        static KEYWORDS: [([u8; 48], u8); $table::ALL.len()] = {
            let mut rows = [([0; _], 0); _];
            let mut at = 0;
            while at < rows.len() {
                let keyword = $table::ALL[at].keyword().as_bytes();
                rows[at].0.split_at_mut(keyword.len()).0.copy_from_slice(keyword);
                rows[at].1 = keyword.len() as u8;
                at += 1;
            }
            rows
        };
        &KEYWORDS
    }};
}

impl Writer<'_> {
    /// Writes any instruction on the current line. The frequent ones are here, the rest out of line.
    #[inline(always)]
    pub fn op(&mut self, op: &Op<Text>) {
        match *op {
            Op::Plain(op) => self.padded(&padded_keywords!(Plain)[op as usize]),
            Op::Indexed(op, index) => {
                self.padded(&padded_keywords!(Indexed)[op as usize]);
                match op.space() {
                    Space::Label => self.label(index),
                    Space::Memory => self.index_unless_first(index),
                    _ => self.index(index),
                }
            }
            Op::Access { op, align, memory, offset } => {
                self.padded(&padded_keywords!(Access)[op as usize]);
                self.memory_argument(memory, offset, align, op.natural_align());
            }
            Op::I32Const(value) => {
                self.put("i32.const");
                self.signed(value.into());
            }
            Op::End => self.put("end"),
            _ => self.other_op(op),
        }
    }

    #[inline(always)]
    fn padded<const N: usize>(&mut self, (keyword, length): &([u8; N], u8)) {
        self.put_start(keyword, usize::from(*length));
    }

    #[inline(never)]
    fn other_op(&mut self, op: &Op<Text>) {
        self.put(op.keyword().unwrap_or_default());
        match op {
            Op::Plain(_) | Op::Indexed(..) | Op::Access { .. } | Op::I32Const(_) | Op::End => {
                unreachable!("those are written in line")
            }
            Op::Else | Op::CatchAll | Op::AtomicFence => {}
            Op::Paired(op, indices) => self.paired(*op, **indices),
            &Op::LaneAccess { op, align, memory, offset, lane } => {
                self.memory_argument(memory, offset, align, op.natural_align());
                self.number(lane);
            }
            Op::Lane(_, lane) => self.number(*lane),
            Op::I64Const(value) => self.signed(*value),
            Op::F32Const(bits) => self.f32(*bits),
            Op::F64Const(bits) => self.f64(*bits),
            Op::V128Const(bytes) => self.v128(bytes),
            Op::Shuffle(lanes) => lanes.iter().for_each(|&lane| self.number(lane)),
            Op::Block { head, .. } => self.block_head(head.as_deref()),
            Op::TryTable(it) => {
                self.block_head(Some(&it.head));
                self.catch_clauses(&it.catches);
            }
            Op::Catch(index) | Op::Delegate(index) => self.index(*index),
            Op::BrTable(labels) => self.label_table(labels),
            Op::CallIndirect(call) => {
                self.index_unless_first(call.table);
                self.type_use(&call.ty);
            }
            Op::TypedSelect(types) => self.results(types),
            Op::RefNull(heap) => self.heap_type(*heap),
            Op::Cast(_, ty) => self.ref_type(*ty),
            Op::BrOnCast(branch) => {
                self.label(branch.label);
                self.ref_type(branch.from);
                self.ref_type(branch.to);
            }
            Op::ArrayNewFixed { ty, length } => {
                self.index(*ty);
                self.number(*length);
            }
            Op::Resume(resume) => self.resume(resume),
            Op::Encoding(encoding) => self.encoding = Some(encoding.clone()),
            Op::Hint(hint) => self.hint(hint),
            Op::Dialect(op) => self.dialect_op(op),
        }
    }

    /// A number comes with the depth of the block that it names, the function's being 0.
    #[inline]
    fn label(&mut self, label: Index) {
        self.index(label);
        if let Index::Number(outwards) = label
            && let Some(depth) = self.depth.checked_sub(outwards)
        {
            self.put(" (;@");
            self.digits(depth.into());
            self.put(";)");
        }
    }

    fn label_table(&mut self, labels: &[Index]) {
        self.indent += 1;
        for &label in labels {
            self.wrap();
            self.label(label);
        }
        self.indent -= 1;
    }

    #[inline(always)]
    fn memory_argument(&mut self, memory: Index, offset: u64, align: u8, natural_align: u8) {
        self.index_unless_first(memory);
        if offset != 0 {
            self.put(" offset=");
            self.digits(offset);
        }
        if align != natural_align {
            self.put(" align=");
            self.digits(2_u64.saturating_pow(align.into()));
        }
    }

    fn paired(&mut self, op: Paired, [first, second]: [Index; 2]) {
        match op {
            Paired::MemoryCopy | Paired::TableCopy if [first, second] == [Index::FIRST; 2] => {
                return;
            }
            Paired::MemoryInit | Paired::TableInit => self.index_unless_first(first),
            _ => self.index(first),
        }
        self.index(second);
    }

    /// A block without an id ends its line with the depth by which branches know it.
    fn block_head(&mut self, head: Option<&BlockHead<Text>>) {
        if let Some(head) = head {
            self.binder(head.label);
            match &head.ty {
                BlockType::Empty => {}
                BlockType::Result(ty) => self.results(&[*ty]),
                BlockType::Use(ty) => self.type_use(ty),
            }
        }
        self.is_line_over = self.is_wabt();
        // An `@encoding` needs the rest of the line.
        if head.is_none_or(|head| head.label.id.is_none()) && self.encoding.is_none() {
            self.put_start(b"  ", 1 + usize::from(self.is_wabt()));
            self.put(";; label = @");
            self.digits(u64::from(self.depth) + 1);
            self.is_line_over = true;
        }
    }

    fn catch_clauses(&mut self, clauses: &[CatchClause<Text>]) {
        self.indent += 1;
        for clause in clauses {
            self.open_line(clause.keyword());
            clause.tag.iter().for_each(|&tag| self.index(tag));
            self.label(clause.label);
            self.close();
        }
        self.indent -= 1;
    }

    fn resume(&mut self, resume: &Resume<Text>) {
        self.index(resume.ty);
        if let ResumeKind::Throw(tag) = resume.kind {
            self.index(tag);
        }
        for handler in &resume.handlers {
            self.list("on", |it| {
                it.index(handler.tag);
                match handler.label {
                    Some(label) => it.label(label),
                    None => it.word("switch"),
                }
            });
        }
    }
}
