//! The blocks of a function, and the innermost that holds all mentions of each local.

use waxen_ast::Symbol;
use waxen_wax_syntax::tree::{ExprId, ExprKind, List, Module};

use super::Outline;
use super::walk::block_mut;

/// Time is counted in the statements that have begun.
pub struct Survey {
    /// In the order in which they begin.
    pub scopes: Vec<Scope>,
    /// For each variable of the outline.
    pub reaches: Vec<Option<Reach>>,
    open: Vec<usize>,
    time: u32,
}

pub struct Scope {
    pub owner: ExprId,
    /// Among the blocks of its owner.
    pub position: usize,
    pub statements: List,
    /// When each statement began.
    starts: Vec<u32>,
    /// The scope around the outermost conditional that this is in, or else itself.
    pub unconditional: usize,
    /// The same for conditionals and loops.
    pub run_once: usize,
}

#[derive(Clone, Copy)]
pub struct Reach {
    pub scope: usize,
    /// That of the first mention.
    pub time: u32,
}

enum Task {
    Visit(ExprId),
    /// Begins the block at this position, and goes on to those after it.
    Enter(ExprId, usize),
    NextStatement,
}

impl Survey {
    pub fn of(tree: &mut Module, outline: &Outline) -> Self {
        let reaches = vec![None; outline.variables.len()];
        let mut survey = Self { scopes: Vec::new(), reaches, open: Vec::new(), time: 0 };
        let mut tasks = vec![Task::Enter(outline.root(), 0)];
        while let Some(task) = tasks.pop() {
            match task {
                Task::Visit(expr) => survey.visit(tree, outline, expr, &mut tasks),
                Task::Enter(owner, position) => survey.enter(tree, owner, position, &mut tasks),
                Task::NextStatement => survey.next_statement(tree, &mut tasks),
            }
        }
        survey
    }

    fn visit(&mut self, tree: &Module, outline: &Outline, expr: ExprId, tasks: &mut Vec<Task>) {
        match tree[expr].kind {
            ExprKind::Var(symbol) => return self.mention(outline, symbol),
            ExprKind::Set(name, ..) | ExprKind::Tee(name, _) => self.mention(outline, name.symbol),
            ref kind if kind.is_block() || matches!(kind, ExprKind::Conditional(_)) => {
                tasks.push(Task::Enter(expr, 0))
            }
            _ => {}
        }
        tree.operands(expr, |operand| tasks.push(Task::Visit(operand)));
    }

    fn enter(&mut self, tree: &mut Module, owner: ExprId, position: usize, tasks: &mut Vec<Task>) {
        let Some(&mut block) = block_mut(&mut tree[owner].kind, position) else { return };
        let own = self.scopes.len();
        let (mut unconditional, mut run_once) = (own, own);
        if let Some(&outer) = self.open.last() {
            let is_conditional = matches!(tree[owner].kind, ExprKind::Conditional(_));
            let repeats = matches!(tree[owner].kind, ExprKind::Loop(_) | ExprKind::While(_));
            if is_conditional || self.scopes[outer].unconditional != outer {
                unconditional = self.scopes[outer].unconditional;
            }
            if is_conditional || repeats || self.scopes[outer].run_once != outer {
                run_once = self.scopes[outer].run_once;
            }
        }
        let starts = Vec::with_capacity(block.statements.len());
        self.scopes.push(Scope {
            owner,
            position,
            statements: block.statements,
            starts,
            unconditional,
            run_once,
        });
        self.open.push(own);
        tasks.extend([Task::Enter(owner, position + 1), Task::NextStatement]);
    }

    fn next_statement(&mut self, tree: &Module, tasks: &mut Vec<Task>) {
        let Some(&innermost) = self.open.last() else { return };
        let scope = &mut self.scopes[innermost];
        match tree[scope.statements].get(scope.starts.len()) {
            Some(&statement) => {
                self.time += 1;
                scope.starts.push(self.time);
                tasks.extend([Task::NextStatement, Task::Visit(statement)]);
            }
            None => drop(self.open.pop()),
        }
    }

    fn mention(&mut self, outline: &Outline, name: Symbol) {
        let Some(&variable) = outline.variable_named.get(&name) else { return };
        let Some(&innermost) = self.open.last() else { return };
        let reach =
            self.reaches[variable].get_or_insert(Reach { scope: innermost, time: self.time });
        // The open scopes that began no later than the one that held all mentions so far hold it.
        reach.scope = self.open[self.open.partition_point(|&it| it <= reach.scope) - 1];
    }
}

impl Scope {
    /// The position of the statement that was running at `time`.
    pub fn statement_at(&self, time: u32) -> usize {
        self.starts.partition_point(|&start| start <= time).saturating_sub(1)
    }
}
