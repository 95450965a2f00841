//! Functions and constant expressions.

use typed_arena::Arena;
use waxen_ast::{Body, Code, Diagnostic, Expr, Func, Op, Text};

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
        let block_types = Arena::with_capacity(1);
        let mut trees = self
            .shared
            .catalog
            .map(|catalog| Trees::new(catalog, Some(&func.ty), &block_types, self.shared.layout));
        let mut has_lines = false;
        code.pieces(func.body, errors, &mut |piece| {
            has_lines |= self.declarations(piece) || !piece.instrs.is_empty();
            match &mut trees {
                Some(trees) => trees.add(&piece.instrs, self),
                None => self.flat(&piece.instrs),
            }
        });
        if let Some(trees) = &mut trees {
            trees.write(self);
        }
        if errors.len() > known_errors {
            self.comment("The rest of this function could not be read.");
        }
        self.comments_before(u32::MAX);
        self.follows_prefix = false;
        self.close_list(has_lines);
    }

    /// Tells whether there were any.
    fn declarations(&mut self, body: &Body<Text>) -> bool {
        if let Some((priority, _)) = body.priority {
            self.line();
            self.priority(priority);
        }
        if let Some(first) = body.locals.first() {
            self.comments_before(first.span.start);
            self.bare_line();
            self.locals("local", &body.locals, Self::wrap);
        }
        body.priority.is_some() || !body.locals.is_empty()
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
                let mut trees = Trees::new(catalog, None, &block_types, self.shared.layout);
                trees.add(expr, self);
                trees.write(self);
            }
        }
    }
}
