//! Puts wasmparser's errors into the user's terms.

mod advice;
mod binary;
mod constant;
mod fields;
mod instrs;
mod mismatch;
mod replay;
mod stack;

use std::cell::OnceCell;
use std::collections::HashMap;

use wasmparser::Error;
use waxen_ast::typing::{Catalog, Stepper};
use waxen_ast::{
    Code, Diagnostic, Field, Func, Index, Instr, Module, Op, Space, Span, Symbols, Text,
};
use waxen_validate::{FEATURES, Features};

pub use self::binary::in_binary;
use self::constant::Constant;
use self::instrs::Culprit;
use self::mismatch::{Mismatch, Wording, spelling};
use self::replay::{Replay, Stop, TYPE_ID};
use self::stack::{Next, situation};

const END: u8 = 0x0b;

/// Explains the errors in the binary of one module.
pub struct Explainer<'a, C> {
    fields: &'a [Field<Text>],
    code: &'a C,
    symbols: &'a Symbols,
    catalog: Catalog<'a>,
    funcs: Vec<&'a Func<Text>>,
    bytes: &'a [u8],
    replay: Replay<'a>,
    type_names: OnceCell<HashMap<String, String>>,
}

impl<'a, C: Code<Text>> Explainer<'a, C> {
    pub fn new(module: &'a Module<Text, C>, bytes: &'a [u8], features: Features) -> Self {
        let Module { fields, code, symbols, .. } = module;

        let (catalog, replay) = (Catalog::new(fields), Replay::new(bytes, features));
        let (funcs, type_names) = (module.funcs().collect(), OnceCell::new());
        Self { fields, code, symbols, catalog, funcs, bytes, replay, type_names }
    }

    /// `span` is where the byte at fault came from.
    pub fn explain(&self, error: &Error, span: Span) -> Diagnostic {
        let plain = self.wrong_kind(error, span).unwrap_or_else(|| self.advised(error, span));
        let explained = match self.replay.body_at(error.offset()) {
            Some(body) => self.in_body(error, body, &plain),
            None => self.in_constant(error, span).or_else(|| self.in_field(error, &plain)),
        };
        explained.unwrap_or(plain)
    }

    fn in_body(&self, error: &Error, position: usize, plain: &Diagnostic) -> Option<Diagnostic> {
        let (func, stop) = (self.funcs.get(position)?, self.replay.stop_in(position)?);
        let (body, span) = (self.code.body(func.body, &mut Vec::new()), plain.span);
        // Hints, and an `else` that was left out, are in the text alone.
        let is_faulty = |it: &Instr<Text>| it.span.start == span.start && !it.op.is_prefix();
        let skipped = body.instrs.iter().skip(stop.instrs).take_while(|it| !is_faulty(it)).count();
        let (before, rest) = body.instrs.split_at_checked(stop.instrs + skipped)?;
        let op = rest.first().map_or(&Op::End, |instr| &instr.op);
        let Some(mismatch) = Mismatch::of(error.message(), stop.taken) else {
            let Stop { locals, labels, .. } = stop;
            return self.in_instr(error, Culprit { op, locals, labels }, plain.clone());
        };
        let mismatch = if stop.lacks_else { Mismatch::NoElse } else { mismatch };
        let stepper = Stepper::new(&self.catalog, &func.ty, &body.locals);
        let next = match rest {
            [] => Next::End(&self.catalog.signature(&func.ty)?.results),
            _ => Next::Op(op),
        };
        let situation = situation(stepper, before, next)?;
        let wording = Wording { situation, symbols: self.symbols, whole: "the function" };
        Some(wording.diagnostic(mismatch, op, span))
    }

    fn in_constant(&self, error: &Error, span: Span) -> Option<Diagnostic> {
        let Constant { instrs, ty, role } = constant::at(span, self.fields, &self.catalog)?;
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
                let hint = "only constants, `global.get`, references, allocations, and `add`, `sub` \
                    and `mul` on integers are";
                return Some(Diagnostic::error(span, message).with_hint(hint));
            }
            // Which operand is wrong is not known here.
            Mismatch::of(error.message(), 1)?;
            (situation(stepper, before, Next::Op(op))?, op, Mismatch::Unspecific)
        };
        let wording = Wording { situation, symbols: self.symbols, whole: role };
        Some(wording.diagnostic(mismatch, op, span))
    }

    /// What the message alone allows to be said, without wasmparser's own numbering of types.
    fn advised(&self, error: &Error, span: Span) -> Diagnostic {
        let (message, advice) = advice::reworded(error, &self.catalog);
        let hint = Features::missing_in(error).map(feature_hint).or(advice);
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
                names.entry(id).or_insert_with(|| spelling(index, self.symbols));
            }
            names
        })
    }

    fn func_name(&self, index: usize) -> Option<&str> {
        let (func, _) = self.catalog.definitions(Space::Func).get(index)?;
        Some(&self.symbols[func.binder.debug_name()?])
    }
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
