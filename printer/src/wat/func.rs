//! Functions and constant expressions.

use typed_arena::Arena;
use waxen_ast::{Body, Code, Diagnostic, Expr, Func, Op, Text, Visitor};

use super::trees::Trees;
use super::writer::Writer;

impl<'a> Writer<'a> {
    /// Goes on after the function's name and exports.
    pub fn func(
        &mut self,
        func: &'a Func<Text>,
        code: &impl Code<Text>,
        errors: &mut Vec<Diagnostic>,
    ) {
        self.type_use(&func.ty);
        let known_errors = errors.len();
        let lines_before = self.line_count;
        match self.shared.catalog {
            None => code.visit(func.body, errors, self),
            Some(catalog) => {
                let block_types = Arena::with_capacity(1);
                let mut trees = Trees::new(self, catalog, Some(&func.ty), &block_types);
                code.visit(func.body, errors, &mut trees);
            }
        }
        if errors.len() > known_errors {
            self.comment("This function is damaged, and may not be whole.");
        }
        self.comments_before(u32::MAX);
        self.follows_prefix = false;
        self.close_list(self.line_count > lines_before);
    }

    pub fn declarations(&mut self, Body { priority, locals, .. }: &Body<Text>) {
        if let Some((priority, _)) = *priority {
            self.line();
            self.priority(priority);
        }
        if let Some(first) = locals.first() {
            self.comments_before(first.span.start);
            self.bare_line();
            self.locals("local", locals, Self::wrap);
        }
    }

    /// A single instruction stays on the line.
    pub fn expr(&mut self, expr: &Expr<Text>) {
        match (&expr[..], self.shared.catalog) {
            ([only], _) => {
                let is_annotation = matches!(only.op, Op::Dialect(_));
                self.put(if is_annotation { " " } else { " (" });
                self.op(&only.op);
                self.put(if is_annotation { "" } else { ")" });
            }
            (_, None) => self.flat(expr),
            (_, Some(catalog)) => {
                let block_types = Arena::with_capacity(1);
                let mut trees = Trees::new(self, catalog, None, &block_types);
                expr.iter().for_each(|instr| trees.instr(&instr.op, instr.span));
                trees.write();
            }
        }
    }
}
