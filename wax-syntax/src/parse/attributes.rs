//! The grammar's actions for what stands in `#[...]`: attributes, hints and conditions.

use std::mem::discriminant;

use waxen_ast::{Comparison, Condition, Diagnostic, MAX_CONDITION_DEPTH, Setting, Span, Variable};

use super::builder::Builder;
use crate::tree::*;

/// What follows the name of an attribute or a hint.
pub(super) enum Argument {
    String(Span),
    Number(Span),
    Pairs(Vec<(Name, Span)>),
}

/// A condition, and how deep it is.
pub(super) struct Nested {
    pub condition: Box<Condition>,
    depth: usize,
}

/// Each name, and an example of its use.
type Forms = [(&'static str, &'static str)];

const ATTRIBUTES: &Forms = &[
    ("export", "export = \"name\""),
    ("import", "import = \"name\""),
    ("start", "start"),
    ("priority", "priority = 1"),
    ("optimization", "optimization = 1"),
    ("run_once", "run_once"),
];

const HINTS: &Forms = &[
    ("likely", "likely"),
    ("unlikely", "unlikely"),
    ("freq", "freq = 8"),
    ("never_opt", "never_opt"),
    ("always_opt", "always_opt"),
    ("targets", "targets(f: 0.75, g: 0.25)"),
];

impl Builder<'_> {
    pub fn inner_attribute(&mut self, name: Name, value: String) -> ItemKind {
        match self.one_of(name, "attribute", &["module", "feature"], |it| it) {
            "module" => ItemKind::ModuleName(value),
            _ => ItemKind::Feature(value),
        }
    }

    pub fn attribute(
        &mut self,
        name: Name,
        argument: Option<Argument>,
        guard: Option<Nested>,
        span: Span,
    ) -> Option<Box<Attribute>> {
        use {Argument::*, AttributeKind::*};
        let guard = guard.map(|guard| *guard.condition);
        let kind = match (self.word(name), argument) {
            ("export", None) => Export { name: None, guard },
            ("export", Some(String(name))) => Export { name: Some(self.text(name)), guard },
            ("start", None) => Start { guard },
            ("import" | "priority" | "optimization" | "run_once", _) if guard.is_some() => {
                self.refuse(span, "only `export` and `start` can have a condition");
                return None;
            }
            ("import", Some(String(name))) => Import(self.text(name)),
            ("priority", Some(Number(number))) => Priority(self.unsigned(number)),
            ("optimization", Some(Number(number))) => Optimization(self.unsigned(number)),
            ("run_once", None) => RunOnce,
            _ => {
                self.refuse_form(name, "attribute", ATTRIBUTES, span);
                return None;
            }
        };
        Some(Box::new(Attribute { kind, span }))
    }

    pub fn hint(&mut self, name: Name, argument: Option<Argument>, span: Span) -> Box<Hint> {
        Box::new(match (self.word(name), argument) {
            ("likely", None) => Hint::Likely,
            ("unlikely", None) => Hint::Unlikely,
            ("never_opt", None) => Hint::NeverOpt,
            ("always_opt", None) => Hint::AlwaysOpt,
            ("freq", Some(Argument::Number(number))) => Hint::Freq(self.ratio(number)),
            ("targets", Some(Argument::Pairs(pairs))) => {
                Hint::Targets(pairs.into_iter().map(|(f, share)| (f, self.ratio(share))).collect())
            }
            _ => {
                self.refuse_form(name, "hint", HINTS, span);
                Hint::Likely
            }
        })
    }

    fn refuse_form(&mut self, name: Name, noun: &str, forms: &Forms, span: Span) {
        let (known, example) = self.one_of(name, noun, forms, |(known, _)| known);
        if known == self.word(name) {
            self.refuse(span, format!("this {noun} is written like `#[{example}]`"));
        }
    }

    /// Refuses the attributes that an item does not take, or takes only once.
    pub fn check_attributes(&mut self, id: ItemId, is_imported: bool) {
        use {AttributeKind as A, ItemKind::*};
        let Item { attributes, kind, .. } = &self.module[id];
        let is_func = matches!(kind, Func(_));
        let is_entity = matches!(kind, Func(_) | Global(_) | Memory(_) | Table(_) | Tag(..));
        let mut seen = Vec::new();
        for Attribute { kind, span } in attributes {
            let fault = match kind {
                A::Export { .. } if is_entity => continue,
                A::Export { .. } => "only a function, global, memory, table or tag can be exported",
                A::Start { .. } if is_func => continue,
                A::Start { .. } => "only a function can be the start",
                A::Import(_) if !is_imported => "`#[import]` names an item of `import \"module\"`",
                A::Priority(_) | A::Optimization(_) | A::RunOnce if is_imported || !is_func => {
                    "only a function with a body has a priority"
                }
                _ if seen.contains(&discriminant(kind)) => "this attribute is given twice",
                _ => {
                    seen.push(discriminant(kind));
                    continue;
                }
            };
            self.errors.push(Diagnostic::error(*span, fault));
        }
    }

    pub fn variable(&self, name: Name) -> Nested {
        leaf(Condition::Variable(self.condition_variable(name)))
    }

    /// With no operator, it is `=`.
    pub fn comparison(&mut self, name: Name, op: Option<(BinaryOp, Span)>, to: Setting) -> Nested {
        let comparison = match op {
            None => Comparison::Eq,
            Some((BinaryOp::Ne, _)) => Comparison::Ne,
            Some((op, at)) => {
                Comparison::from_keyword(op.spelling().as_bytes()).unwrap_or_else(|| {
                    self.refuse(at, "a condition compares with `=`, `!=`, `<`, `<=`, `>` or `>=`");
                    Comparison::Eq
                })
            }
        };
        leaf(Condition::Compare(comparison, self.condition_variable(name), to))
    }

    pub fn combination(&mut self, combinator: Name, operands: Vec<Nested>) -> Nested {
        let depth = 1 + operands.iter().map(|operand| operand.depth).max().unwrap_or(0);
        let mut operands: Vec<_> = operands.into_iter().map(|operand| *operand.condition).collect();
        if depth > MAX_CONDITION_DEPTH {
            let message = format!("this condition nests past the limit of {MAX_CONDITION_DEPTH}");
            self.refuse(combinator.span, message);
            return self.variable(combinator);
        }
        let condition = match self.one_of(combinator, "condition", &["all", "any", "not"], |it| it)
        {
            "all" => Condition::And(operands),
            "any" => Condition::Or(operands),
            _ if operands.len() == 1 => Condition::Not(Box::new(operands.remove(0))),
            _ => {
                self.refuse(combinator.span, "`not` takes one condition");
                Condition::And(operands)
            }
        };
        Nested { condition: Box::new(condition), depth }
    }

    pub fn truth(&mut self, name: Name) -> Setting {
        Setting::Bool(self.word(name).parse().unwrap_or_else(|_| {
            self.refuse(name.span, "expected a string, or a version such as `(5, 1, 0)`");
            false
        }))
    }

    fn condition_variable(&self, name: Name) -> Variable {
        Variable { name: self.word(name).into(), span: name.span }
    }
}

fn leaf(condition: Condition) -> Nested {
    Nested { condition: Box::new(condition), depth: 1 }
}
