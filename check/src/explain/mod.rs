//! Puts wasmparser's errors into the user's terms.

mod advice;
mod constant;
mod mismatch;
mod replay;
mod stack;
mod whereabouts;

use std::cell::OnceCell;
use std::collections::HashMap;

use wasmparser::Error;
use waxen_ast::typing::{Catalog, Stepper};
use waxen_ast::{Diagnostic, FieldKind, Func, Index, Indexed, Instr, Module, Op, Span, Text};
use waxen_encoder::SpanTable;
use waxen_validate::{FEATURES, Features, describe};

use self::advice::Adviser;
use self::constant::Constant;
use self::mismatch::{Mismatch, Wording, spelling};
use self::replay::{Replay, Stop, TYPE_ID};
use self::stack::{Next, situation};
pub use self::whereabouts::Whereabouts;

const END: u8 = 0x0b;

/// Explains the errors in the binary of one text module.
pub struct Explainer<'a> {
    module: &'a Module<Text>,
    catalog: Catalog<'a>,
    funcs: Vec<&'a Func<Text>>,
    spans: &'a SpanTable,
    bytes: &'a [u8],
    replay: Replay<'a>,
    adviser: Adviser,
    type_names: OnceCell<HashMap<String, String>>,
}

impl<'a> Explainer<'a> {
    pub fn new(
        module: &'a Module<Text>,
        bytes: &'a [u8],
        spans: &'a SpanTable,
        features: Features,
    ) -> Self {
        let funcs = module.fields.iter().filter_map(|field| match &field.kind {
            FieldKind::Func(func) => Some(func),
            _ => None,
        });
        let (catalog, replay) = (Catalog::new(&module.fields), Replay::new(bytes, features));
        let (adviser, type_names) = (Adviser::new(&module.fields), OnceCell::new());
        Self { module, catalog, funcs: funcs.collect(), spans, bytes, replay, adviser, type_names }
    }

    pub fn explain(&self, error: &Error) -> Diagnostic {
        let span = self.spans.span_at(error.offset() as usize).unwrap_or_default();
        let explained = match self.replay.stop_at(error.offset()) {
            Some(stop) => self.in_body(error, &stop, span),
            None => self.in_constant(error, span),
        };
        explained.unwrap_or_else(|| self.advised(error, span))
    }

    fn in_body(&self, error: &Error, stop: &Stop, span: Span) -> Option<Diagnostic> {
        let func = self.funcs[stop.body];
        let body = &self.module.code[func.body];
        // Hints, and an `else` that was left out, are in the text alone.
        let is_faulty = |it: &Instr<Text>| it.span == span && !it.op.is_prefix();
        let skipped = body.instrs.iter().skip(stop.instrs).take_while(|it| !is_faulty(it)).count();
        let (before, rest) = body.instrs.split_at_checked(stop.instrs + skipped)?;
        let op = rest.first().map_or(&Op::End, |instr| &instr.op);
        if let Op::Indexed(Indexed::RefFunc, func) = *op
            && error.message().starts_with("undeclared")
        {
            return Some(self.undeclared(func, span));
        }
        let mismatch = Mismatch::of(error.message(), stop.taken)?;
        let mismatch = if stop.lacks_else { Mismatch::NoElse } else { mismatch };
        let stepper = Stepper::new(&self.catalog, &func.ty, &body.locals);
        let next = match rest {
            [] => Next::End(&self.catalog.signature(&func.ty)?.results),
            _ => Next::Op(op),
        };
        let situation = situation(stepper, before, next)?;
        let wording = Wording { situation, symbols: &self.module.symbols, whole: "the function" };
        Some(wording.diagnostic(mismatch, op, span))
    }

    fn in_constant(&self, error: &Error, span: Span) -> Option<Diagnostic> {
        let Constant { instrs, ty, role } = constant::at(span, &self.module.fields, &self.catalog)?;
        let stepper = Stepper::constant(&self.catalog);
        let (situation, op, mismatch) = if self.bytes.get(error.offset() as usize) == Some(&END) {
            let situation = situation(stepper, instrs, Next::End(&[ty]))?;
            (situation, &Op::End, Mismatch::of(error.message(), 1)?)
        } else {
            let (Instr { op, .. }, before) = instrs.split_last()?;
            if error.message().contains("non-constant operator")
                && error.missing_wasm_feature().is_none()
            {
                let message = format!(
                    "constant expression required: `{}` is not allowed in {role}",
                    op.keyword()?
                );
                return Some(Diagnostic::error(span, message));
            }
            // Which operand is wrong is not known here.
            Mismatch::of(error.message(), 1)?;
            (situation(stepper, before, Next::Op(op))?, op, Mismatch::Unspecific)
        };
        let wording = Wording { situation, symbols: &self.module.symbols, whole: role };
        Some(wording.diagnostic(mismatch, op, span))
    }

    /// Keeps wasmparser's message, but for its own numbering of types.
    fn advised(&self, error: &Error, span: Span) -> Diagnostic {
        let Diagnostic { message, hint, .. } = plainly(error, span);
        let hint = hint.or_else(|| self.adviser.advice(&message));
        let mut pieces = message.split(TYPE_ID);
        let mut message = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let named = |(id, rest)| Some(self.type_names().get(id)?.clone() + rest);
            message +=
                &piece.split_once(')').and_then(named).unwrap_or(format!("{TYPE_ID}{piece}"));
        }
        Diagnostic { hint, ..Diagnostic::error(span, message) }
    }

    /// The first of the module's types with each of wasmparser's numbers.
    fn type_names(&self) -> &HashMap<String, String> {
        self.type_names.get_or_init(|| {
            let mut names = HashMap::new();
            for (index, id) in (0..).zip(self.replay.type_ids()) {
                let written =
                    self.catalog.sub_type(Index::Number(index)).and_then(|it| it.binder.id);
                let index = written.map_or(Index::Number(index), Index::Id);
                names.entry(id).or_insert_with(|| spelling(index, &self.module.symbols));
            }
            names
        })
    }

    fn undeclared(&self, func: Index, span: Span) -> Diagnostic {
        let name = spelling(func, &self.module.symbols);
        let message =
            format!("undeclared function reference: nothing outside code mentions `{name}`");
        Diagnostic::error(span, message).with_hint(format!("add `(elem declare func {name})`"))
    }
}

/// What can be said of `error` without looking at the module.
pub fn plainly(error: &Error, span: Span) -> Diagnostic {
    let hint = Features::missing_in(error).map(feature_hint);
    Diagnostic { hint, ..Diagnostic::error(span, describe(error)) }
}

/// Words each of the `errors` of `bytes`. If a feature would cure the first, its hint says so.
pub fn each(
    errors: &[Error],
    bytes: &[u8],
    features: Features,
    word: impl Fn(&Error) -> Diagnostic,
) -> Vec<Diagnostic> {
    let mut worded: Vec<_> = errors.iter().map(word).collect();
    if let Some(feature) = features.cure_for(&errors[0], bytes) {
        worded[0].hint = Some(feature_hint(feature));
    }
    worded
}

/// The hint of an error whose cause is that `feature` is off.
pub fn feature_hint(feature: &str) -> String {
    format!("`-X {feature}` allows it")
}

/// The error of a module that declares the feature `name`, unless it may use it.
pub fn unavailable(name: &str, span: Span, features: Features) -> Option<Diagnostic> {
    let mut with_it = features;
    match with_it.set(name, true) {
        Err(unknown) => {
            let known = FEATURES.map(|(name, _)| name);
            Some(Diagnostic::error(span, unknown.to_string()).with_suggestion("", name, known))
        }
        Ok(()) => (with_it != features).then(|| {
            Diagnostic::error(span, format!("the module declares `{name}`, which is switched off"))
                .with_hint(feature_hint(name))
        }),
    }
}
