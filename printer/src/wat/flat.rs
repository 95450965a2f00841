//! Code with one instruction on each line.

use waxen_ast::{Body, Instr, Op, Span, Text, Visitor};

use super::writer::Writer;

impl Visitor<Text> for Writer<'_> {
    fn begin(&mut self, body: &Body<Text>) {
        self.declarations(body);
    }

    #[inline(always)]
    fn instr(&mut self, op: &Op<Text>, span: Span) {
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
}

impl Writer<'_> {
    #[inline(never)]
    pub fn flat(&mut self, instrs: &[Instr<Text>]) {
        instrs.iter().for_each(|instr| self.instr(&instr.op, instr.span));
    }

    /// An instruction that may change the indentation.
    fn structured_instr(&mut self, op: &Op<Text>) {
        if let Some(bracket) = op.bracket() {
            return self.conditional(bracket);
        }
        let ends_arm = op.ends_arm();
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
