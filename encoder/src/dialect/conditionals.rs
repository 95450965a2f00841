//! Settles `(@if ...)` among fields and among instructions.

use std::collections::BTreeSet;

use waxen_ast::{
    Condition, Conditional, Diagnosed, Diagnostic, DialectField, DialectOp, Field, FieldKind,
    Instr, Module, Op, Setting, Span, Text, Variable, unless_faulty,
};
use waxen_conditions::{Configuration, Settings, Verdict, comparisons};

use super::{instr_lists, rewrite_instrs};

/// Where the branches that were dropped stood in the source.
#[derive(Debug)]
pub struct RuledOut(Vec<Span>);

impl RuledOut {
    /// Whether `span` starts in one of them.
    pub fn covers(&self, span: Span) -> bool {
        let before = &self.0[..self.0.partition_point(|it| it.start <= span.start)];
        before.last().is_some_and(|branch| span.start < branch.end)
    }
}

/// Replaces each conditional that `settings` decide by its branch, and simplifies the others.
///
/// # Errors
/// A condition is ill-typed.
pub fn specialise(module: &mut Module<Text>, settings: &Settings) -> Diagnosed<RuledOut> {
    let mut errors = Vec::new();
    let ruled_out = settle(module, |condition| {
        settings.simplify(condition).unwrap_or_else(|error| {
            errors.push(error);
            Verdict::Open(condition.clone())
        })
    });
    unless_faulty(ruled_out, errors)
}

/// Replaces every conditional by its branch in `configuration`.
pub fn configure(module: &mut Module<Text>, configuration: &mut Configuration) {
    settle(module, |condition| Verdict::Known(configuration.holds(condition)));
}

/// Whether `module` has an `(@if ...)` anywhere.
pub fn has_conditionals(module: &Module<Text>) -> bool {
    module.fields.iter().any(|field| field.bracket().is_some())
        || any_instr(module, |instr| instr.bracket().is_some())
}

/// Whether `module` has an `(@if ...)` anywhere, or an `(@encoding ...)` among its instructions.
pub fn has_annotated_code(module: &Module<Text>) -> bool {
    module.fields.iter().any(|field| field.bracket().is_some())
        || any_instr(module, |instr| {
            instr.bracket().is_some() || matches!(instr.op, Op::Encoding(_))
        })
}

fn any_instr(module: &Module<Text>, test: impl Fn(&Instr<Text>) -> bool + Sync) -> bool {
    // A look at an instruction is far less work than a unit of weight.
    let lists = Vec::from_iter(instr_lists(module));
    let batches = waxen_parallel::batches(&lists, |list| list.len() / 4);
    waxen_parallel::map(&batches, |batch| batch.iter().copied().flatten().any(&test))
        .contains(&true)
}

/// An error at the first use of each variable that a conditional still depends on.
pub fn unset_variables(module: &Module<Text>) -> Vec<Diagnostic> {
    let mut uses: Vec<_> = conditions(module).flat_map(comparisons).collect();
    uses.sort_by_key(|(variable, _)| variable.span);
    let mut named = BTreeSet::new();
    uses.retain(|(variable, _)| named.insert(&variable.name));
    let report = |(variable, constant): (&Variable, &Setting)| {
        let name = &variable.name;
        let example = match constant {
            Setting::Bool(_) => format!("true` or `-D {name}=false"),
            Setting::Version([major, minor, patch]) => format!("{major}.{minor}.{patch}"),
            Setting::String(text) => text.clone(),
        };
        Diagnostic::error(variable.span, format!("this condition needs `{name}`, which is not set"))
            .with_hint(format!("set it, as in `-D {name}={example}`"))
    };
    uses.into_iter().map(report).collect()
}

fn conditions(module: &Module<Text>) -> impl Iterator<Item = &Condition> {
    let among_fields = module.fields.iter().filter_map(Item::bracket);
    let among_instrs = instr_lists(module).flatten().filter_map(Item::bracket);
    among_fields.chain(among_instrs).filter_map(|bracket| match bracket {
        Conditional::If(condition) => Some(condition),
        Conditional::Else | Conditional::End => None,
    })
}

fn settle(module: &mut Module<Text>, mut decide: impl FnMut(&Condition) -> Verdict) -> RuledOut {
    let mut removed = Vec::new();
    settle_list(&mut module.fields, &mut decide, &mut removed);
    for field in &mut module.fields {
        rewrite_instrs(&mut field.kind, &mut module.code, |instrs| {
            settle_list(instrs, &mut decide, &mut removed);
        });
    }
    removed.sort();
    let ruled_out = RuledOut(removed);
    module.comments.retain(|comment| !ruled_out.covers(comment.span));
    ruled_out
}

/// The state of a conditional at a point inside it.
#[derive(Clone, Copy)]
enum Branch {
    Undecided,
    Taken,
    /// Since this bracket.
    Skipped(Span),
    /// The whole conditional lies in a skipped branch.
    Unreached,
}

/// Adds the span of each branch that it drops to `removed`.
fn settle_list<T: Item>(
    items: &mut Vec<T>,
    decide: &mut impl FnMut(&Condition) -> Verdict,
    removed: &mut Vec<Span>,
) {
    let mut open = Vec::new();
    items.retain_mut(|item| {
        let is_reached = matches!(open.last(), None | Some(Branch::Undecided | Branch::Taken));
        let Some(bracket) = item.bracket() else { return is_reached };
        let here = item.span();
        let left = if let Conditional::If(_) = bracket { None } else { open.pop() };
        if let Some(Branch::Skipped(since)) = left {
            removed.push(Span { start: since.start, end: here.start });
        }
        let entered = match (bracket, left) {
            (Conditional::End, _) => None,
            (Conditional::Else, Some(Branch::Taken)) => Some(Branch::Skipped(here)),
            (Conditional::Else, Some(Branch::Skipped(_))) => Some(Branch::Taken),
            (Conditional::Else, unchanged) => unchanged,
            (Conditional::If(_), _) if !is_reached => Some(Branch::Unreached),
            (Conditional::If(condition), _) => Some(match decide(condition) {
                Verdict::Known(true) => Branch::Taken,
                Verdict::Known(false) => Branch::Skipped(here),
                Verdict::Open(rest) => {
                    item.set_bracket(Conditional::If(rest));
                    Branch::Undecided
                }
            }),
        };
        open.extend(entered);
        matches!(entered.or(left), Some(Branch::Undecided))
    });
}

/// A field or an instruction.
trait Item {
    fn bracket(&self) -> Option<&Conditional>;
    fn set_bracket(&mut self, bracket: Conditional);
    fn span(&self) -> Span;
}

impl Item for Field<Text> {
    fn bracket(&self) -> Option<&Conditional> {
        Field::bracket(self)
    }

    fn set_bracket(&mut self, bracket: Conditional) {
        self.kind = FieldKind::Dialect(DialectField::Conditional(bracket));
    }

    fn span(&self) -> Span {
        self.span
    }
}

impl Item for Instr<Text> {
    fn bracket(&self) -> Option<&Conditional> {
        self.op.bracket()
    }

    fn set_bracket(&mut self, bracket: Conditional) {
        self.op = Op::Dialect(Box::new(DialectOp::Conditional(bracket)));
    }

    fn span(&self) -> Span {
        self.span
    }
}
