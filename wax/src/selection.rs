//! The parts of a module that one configuration selects.

use rustc_hash::FxHashMap;
use waxen_ast::{Condition, Conditional as Bracket, Span};
use waxen_conditions::{Configuration, Settings, Verdict};
use waxen_wax_syntax::tree::{
    AttributeKind, Block, CastTarget, Conditional, ExprId, ExprKind, Func, Group, Item, ItemId,
    ItemKind, Module, Signature,
};

/// What must be known about function bodies before they are checked in parallel.
pub struct Survey<'a> {
    /// In source order.
    conditionals: Vec<(Span, ExprId, &'a Conditional<Block>)>,
    /// Those that casts spell out.
    pub signatures: Vec<&'a Signature>,
}

impl<'a> Survey<'a> {
    pub fn new(tree: &'a Module) -> Self {
        let mut survey = Self { conditionals: Vec::new(), signatures: Vec::new() };
        for (id, expr) in tree.expr_ids().zip(tree.exprs()) {
            match &expr.kind {
                ExprKind::Conditional(it) => survey.conditionals.push((expr.span, id, it)),
                ExprKind::Cast(_, target) => {
                    if let CastTarget::Func { signature, .. } = &**target {
                        survey.signatures.push(signature);
                    }
                }
                _ => {}
            }
        }
        survey.conditionals.sort_by_key(|&(span, ..)| span);
        survey
    }
}

#[derive(Clone, Copy)]
pub struct Choice {
    pub holds: bool,
    /// Whether the settings leave the condition to the configuration, so that it stays in the output.
    pub is_open: bool,
}

pub enum Step<'a> {
    Item(&'a Item),
    /// Part of a conditional that is open. The branch that is not taken is empty.
    Bracket(Bracket, Span),
}

#[derive(Default)]
pub struct Selection<'a> {
    pub steps: Vec<Step<'a>>,
    /// Each `#[if]` among statements that is reached, with its number in the module.
    pub statements: FxHashMap<ExprId, (Choice, usize)>,
    /// By the span of the attribute.
    pub guards: FxHashMap<Span, Choice>,
    /// The open conditions that were met, where, and whether they hold.
    pub assumptions: Vec<(&'a Condition, Span, bool)>,
}

impl<'a> Selection<'a> {
    pub fn new(
        tree: &'a Module,
        survey: &Survey<'a>,
        settings: &Settings,
        configuration: &mut Configuration,
    ) -> Self {
        let mut selector = Selector {
            tree,
            survey,
            settings,
            configuration,
            selection: Self::default(),
            waiting: Vec::new(),
        };
        selector.wait_for(&tree.items);
        while let Some(step) = selector.waiting.pop() {
            selector.take(step);
        }
        selector.selection
    }

    pub fn items(&self) -> impl Iterator<Item = &'a Item> {
        self.steps
            .iter()
            .filter_map(|step| if let Step::Item(item) = step { Some(*item) } else { None })
    }
}

struct Selector<'a, 'b, 'c> {
    tree: &'a Module,
    survey: &'b Survey<'a>,
    settings: &'b Settings,
    configuration: &'b mut Configuration<'c>,
    selection: Selection<'a>,
    /// The next is the last.
    waiting: Vec<Step<'a>>,
}

impl<'a> Selector<'a, '_, '_> {
    fn wait_for(&mut self, items: &[ItemId]) {
        self.waiting.extend(items.iter().rev().map(|&id| Step::Item(&self.tree[id])));
    }

    fn choose(&mut self, condition: &'a Condition, span: Span) -> Choice {
        let holds = self.configuration.holds(condition);
        let is_open = matches!(self.settings.simplify(condition), Ok(Verdict::Open(_)));
        self.selection.assumptions.extend(is_open.then_some((condition, span, holds)));
        Choice { holds, is_open }
    }

    fn take(&mut self, step: Step<'a>) {
        if let Step::Item(item) = step {
            self.choose_guards(item);
            match &item.kind {
                ItemKind::Conditional(conditional) => {
                    return self.choose_branch(conditional, item.span);
                }
                ItemKind::Func(Func { body: Some(body), .. }) => self.choose_statements(body.span),
                ItemKind::Import(import) => {
                    import.items.iter().for_each(|&id| self.choose_guards(&self.tree[id]))
                }
                _ => {}
            }
        }
        self.selection.steps.push(step);
    }

    fn choose_branch(&mut self, conditional: &'a Conditional<Group>, span: Span) {
        let Conditional { condition, then, otherwise } = conditional;
        let Choice { holds, is_open } = self.choose(condition, span);
        let bracket = |bracket, span| is_open.then_some(Step::Bracket(bracket, span));
        let end_of = |group: &Group| Span { start: group.span.end.saturating_sub(1), ..group.span };
        self.waiting.extend(bracket(Bracket::End, end_of(otherwise.as_ref().unwrap_or(then))));
        if let Some(otherwise) = otherwise {
            self.wait_for(if holds { &[] } else { &otherwise.items });
            self.waiting.extend(bracket(Bracket::Else, end_of(then)));
        }
        self.wait_for(if holds { &then.items } else { &[] });
        self.waiting.extend(bracket(Bracket::If(condition.clone()), span));
    }

    fn choose_guards(&mut self, item: &'a Item) {
        for attribute in &item.attributes {
            if let AttributeKind::Export { guard: Some(guard), .. }
            | AttributeKind::Start { guard: Some(guard) } = &attribute.kind
            {
                let choice = self.choose(guard, attribute.span);
                self.selection.guards.insert(attribute.span, choice);
            }
        }
    }

    fn choose_statements(&mut self, body: Span) {
        let all = &self.survey.conditionals;
        let [first, end] =
            [body.start, body.end].map(|at| all.partition_point(|it| it.0.start < at));
        // The branches not taken that lie ahead, the nearest last.
        let mut skipped: Vec<Span> = Vec::new();
        for (number, &(span, id, conditional)) in all.iter().enumerate().take(end).skip(first) {
            while skipped.pop_if(|branch| branch.end <= span.start).is_some() {}
            if skipped.last().is_none_or(|branch| span.start < branch.start) {
                let choice = self.choose(&conditional.condition, span);
                let not_taken =
                    if choice.holds { conditional.otherwise } else { Some(conditional.then) };
                skipped.extend(not_taken.map(|branch| branch.span));
                self.selection.statements.insert(id, (choice, number));
            }
        }
    }
}
