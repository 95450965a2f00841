//! Code with one instruction on each line.

use waxen_ast::{DialectOp, Instr, Op, Text};

use super::writer::Writer;

impl Writer<'_> {
    pub fn flat(&mut self, instrs: &[Instr<Text>]) {
        instrs.iter().for_each(|instr| self.flat_instr(instr));
    }

    #[inline(always)]
    pub fn flat_instr(&mut self, Instr { op, span }: &Instr<Text>) {
        self.comments_before(span.start);
        match op {
            Op::Plain(_) | Op::Indexed(..) | Op::Access { .. } | Op::I32Const(_) => {
                self.instr_line();
                self.op(op);
            }
            Op::Encoding(_) => return self.op(op),
            _ => self.structured_instr(op),
        }
        self.instr_encoding();
    }

    /// An instruction that may change the indentation.
    fn structured_instr(&mut self, op: &Op<Text>) {
        if let Op::Dialect(dialect) = op
            && let DialectOp::Conditional(conditional) = &**dialect
        {
            return self.conditional(conditional);
        }
        let ends_arm = op.closes() || matches!(op, Op::Else | Op::Catch(_) | Op::CatchAll);
        if ends_arm {
            self.indent -= 1;
            self.depth -= 1;
        }
        self.instr_line();
        self.op(op);
        if op.opens() || (ends_arm && !op.closes()) {
            self.indent += 1;
            self.depth += 1;
        }
        self.follows_prefix = op.is_prefix();
    }

    /// Starts an instruction on a new line, or on that of its prefix.
    #[inline(always)]
    pub fn instr_line(&mut self) {
        if self.follows_prefix {
            self.follows_prefix = false;
            self.put(" ");
        } else {
            self.line();
        }
    }
}
