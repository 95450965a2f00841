//! What the passes need to know of a function and cannot read off its tree.

use rustc_hash::{FxHashMap, FxHashSet};
use waxen_ast::Symbol;
use waxen_wax_syntax::tree::{BlockType, ExprId, Name, ValType};

pub struct Outline {
    root: ExprId,
    /// In the order in which they open. The function is the first.
    pub controls: Vec<Control>,
    /// The same but for the function, in the order of their expressions.
    closed: Vec<(ExprId, usize)>,
    pub(super) variables: Vec<Variable>,
    pub(super) variable_named: FxHashMap<Symbol, usize>,
    pub(super) assignments: Vec<ExprId>,
    /// The `!x` whose operand is an `i32`.
    pub(super) logical_nots: FxHashSet<ExprId>,
    /// The statements that give several values and could be a `let`'s, and how many.
    pub(super) tuples: FxHashMap<ExprId, usize>,
}

/// A block of any kind.
pub struct Control {
    /// `None` if no pass may rewrite it: it has a hint, or has been rewritten away.
    pub(super) expr: Option<ExprId>,
    /// As declared, even where a context has made that needless.
    pub ty: BlockType,
    pub label_uses: u32,
    /// The block that starts with this one.
    pub(super) leads: Option<usize>,
    /// Whether no statement in it takes a value, and none but the last leaves one.
    pub is_tidy: bool,
    /// For a `try_table`, whether each label takes exactly the types that its clause gives.
    pub catches_as_declared: bool,
    /// The statement that drops its result.
    pub(super) dropped_by: Option<ExprId>,
}

/// A local that needs a declaration.
pub struct Variable {
    pub name: Name,
    pub ty: ValType,
    pub mentions: Option<Mentions>,
}

/// Expressions are numbered in the order of their instructions.
#[derive(Clone, Copy)]
pub struct Mentions {
    pub first: ExprId,
    pub last: ExprId,
    /// Whether the first assigns a value from which Wax infers the local's type.
    pub first_gives_type: bool,
}

impl Outline {
    pub fn new(root: ExprId) -> Self {
        let (controls, variables, variable_named, assignments, logical_nots, tuples) =
            Default::default();
        Self {
            root,
            controls,
            closed: Vec::new(),
            variables,
            variable_named,
            assignments,
            logical_nots,
            tuples,
        }
    }

    /// The `do` that stands for the whole function.
    pub fn root(&self) -> ExprId {
        self.root
    }

    pub fn open(&mut self, leads: Option<usize>) -> usize {
        let ty = BlockType::Inferred;
        self.controls.push(Control {
            expr: None,
            ty,
            label_uses: 0,
            leads,
            is_tidy: true,
            catches_as_declared: false,
            dropped_by: None,
        });
        self.controls.len() - 1
    }

    pub fn close(&mut self, control: usize, expr: ExprId) {
        self.controls[control].expr = Some(expr);
        if expr != self.root {
            self.closed.push((expr, control));
        }
    }

    pub fn declare(&mut self, variable: Variable) {
        self.variable_named.insert(variable.name.symbol, self.variables.len());
        self.variables.push(variable);
    }

    pub fn note_drop(&mut self, value: ExprId, statement: ExprId) {
        if let Some(control) = self.control_of(value) {
            self.controls[control].dropped_by = Some(statement);
        }
    }

    pub fn note_assignment(&mut self, assignment: ExprId) {
        self.assignments.push(assignment);
    }

    pub fn note_logical_not(&mut self, negation: ExprId) {
        self.logical_nots.insert(negation);
    }

    pub fn note_tuple(&mut self, statement: ExprId, count: usize) {
        self.tuples.insert(statement, count);
    }

    /// The position of the block `expr`, if a pass may rewrite it.
    pub(super) fn control_of(&self, expr: ExprId) -> Option<usize> {
        let closed = self.closed.binary_search_by_key(&expr.index(), |it| it.0.index()).ok()?;
        Some(self.closed[closed].1).filter(|&control| self.controls[control].expr.is_some())
    }

    /// The block that starts with the one at `control`, if a pass may rewrite it, and its position.
    pub(super) fn led_by(&self, control: usize) -> Option<(usize, ExprId)> {
        let outer = self.controls[control].leads?;
        Some((outer, self.controls[outer].expr?))
    }
}

impl Control {
    pub(super) fn is_void(&self) -> bool {
        self.ty == BlockType::Inferred
    }
}
