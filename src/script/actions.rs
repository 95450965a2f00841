//! Calls and reads exports, and checks what comes of that.

use waxen_ast::{Diagnostic, Scalar};
use waxen_interp::{Error, Extern, Ref, Rooted, Trap, Val, ValType};
use waxen_parser::script::{Abrupt, Action, Expected, Number, Pattern};

use super::pattern;
use super::runner::Runner;
use crate::run::literal;

/// An action's results with their types, or how it ended instead.
type Ending = Result<Vec<(Val, ValType)>, Error>;

/// Looking for a near name takes linear time, so only this many failures get one.
const MOST_SUGGESTIONS: usize = 50;

impl Runner<'_> {
    pub fn assert_completes(&mut self, action: &Action) -> Result<(), Diagnostic> {
        self.perform(action)?.map(drop).map_err(|error| self.unexpected(&error))
    }

    pub fn assert_return(
        &mut self,
        action: &Action,
        expected: &[Expected],
    ) -> Result<(), Diagnostic> {
        let ending = self.perform(action)?;
        let is_met = |(expected, (value, ty)): (&Expected, &(Val, ValType))| {
            expected.alternatives.iter().any(|it| pattern::matches(&self.store, it, value, *ty))
        };
        if let Ok(results) = &ending
            && results.len() == expected.len()
            && expected.iter().zip(results).all(is_met)
        {
            return Ok(());
        }
        let spelt = expected
            .iter()
            .map(|it| String::from_utf8_lossy(&self.setting.script[it.span.range()]));
        let wanted = Vec::from_iter(spelt).join(" ");
        let wanted = Vec::from_iter(wanted.split_whitespace()).join(" ");
        let wanted = if expected.is_empty() { "no result" } else { &wanted };
        Err(self.error(format!("expected {wanted}, but got {}", self.describe(&ending, expected))))
    }

    pub fn assert_abrupt(
        &mut self,
        action: &Action,
        kind: Abrupt,
        cause: &str,
    ) -> Result<(), Diagnostic> {
        let ending = self.perform(action)?;
        if ending.as_ref().is_err_and(|error| ends_as(error, kind, cause)) {
            return Ok(());
        }
        let wanted = match kind {
            Abrupt::Trap => format!("the trap {cause:?}"),
            Abrupt::Exhaustion => format!("exhaustion ({cause:?})"),
            Abrupt::Suspension => format!("a suspension ({cause:?})"),
            Abrupt::Exception => "an exception".to_owned(),
        };
        Err(self.error(format!("expected {wanted}, but got {}", self.describe(&ending, &[]))))
    }

    /// The failure of a command that was not meant to end in `error`.
    pub fn unexpected(&self, error: &Error) -> Diagnostic {
        self.error(error.trap().map_or_else(|| error.to_string(), |_| format!("trap: {error}")))
    }

    /// The outer error is a fault of the script, which no assertion expects.
    fn perform(&mut self, action: &Action) -> Result<Ending, Diagnostic> {
        let Action { instance, export, arguments } = action;
        let instance = self.instances.get(instance, self.span)?;
        match (instance.get(export).copied(), arguments) {
            (Some(Extern::Func(func)), Some(arguments)) => {
                let ty = func.ty(&self.store);
                if !arguments.iter().zip(ty.params()).all(|(it, ty)| pattern::suits(it, *ty)) {
                    return Err(self.error(format!("the arguments do not suit {ty}")));
                }
                let arguments =
                    arguments.iter().map(|it| self.value(it)).collect::<Result<Vec<_>, _>>();
                let results =
                    arguments.and_then(|arguments| func.call(&mut self.store, &arguments));
                if let Err(Error::Mismatch(cause)) = results {
                    return Err(self.error(format!("the arguments do not suit {ty}: {cause}")));
                }
                Ok(results
                    .map(|results| results.into_iter().zip(ty.results().iter().copied()).collect()))
            }
            (Some(Extern::Global(global)), None) => {
                Ok(Ok(vec![(global.get(&mut self.store), global.ty(&self.store).content)]))
            }
            (_, arguments) => {
                let kind = if arguments.is_some() { "function" } else { "global" };
                let error = self.error(format!("no {kind} is exported as {export:?}"));
                let is_early = self.store.data().failed < MOST_SUGGESTIONS;
                let known = is_early.then(|| instance.keys()).into_iter().flatten();
                Err(error.with_suggestion("", export, known.map(String::as_str)))
            }
        }
    }

    fn value(&mut self, argument: &Pattern) -> Result<Val, Error> {
        let bits = |number: &Number| match number {
            Number::Bits(bits) => *bits,
            _ => unreachable!("the parser admits no pattern as an argument"),
        };
        Ok(match argument {
            Pattern::Number(Scalar::I32, number) => Val::I32(bits(number) as i32),
            Pattern::Number(Scalar::F32, number) => Val::F32(bits(number) as u32),
            Pattern::Number(Scalar::F64, number) => Val::F64(bits(number)),
            Pattern::Number(_, number) => Val::I64(bits(number) as i64),
            Pattern::Vector(shape, lanes) => {
                Val::V128(literal::join(*shape, lanes.iter().map(bits)))
            }
            Pattern::Host(_, number) => {
                Val::Ref(Ref::Object(Rooted::try_new(&mut self.store, *number)?))
            }
            Pattern::Null(_) | Pattern::Reference(_) => Val::Ref(Ref::Null),
        })
    }

    /// A vector is shown in the shape that was expected of it.
    fn describe(&self, ending: &Ending, expected: &[Expected]) -> String {
        let results = match ending {
            Ok(results) if results.is_empty() => return "no result".to_owned(),
            Ok(results) => results,
            Err(Error::Trap(trap @ (Trap::StackExhausted | Trap::OutOfMemory), ..)) => {
                return format!("exhaustion (\"{trap}\")");
            }
            Err(trap @ Error::Trap(..)) => return format!("the trap \"{trap}\""),
            Err(Error::Exception(..)) => return "an exception".to_owned(),
            Err(error) => return format!("an error: {error}"),
        };
        let spelt = results.iter().enumerate().map(|(index, (value, ty))| {
            match (value, expected.get(index).map(|it| &it.alternatives[0])) {
                (Val::V128(bits), Some(Pattern::Vector(shape, _))) => {
                    format!("(v128.const {})", literal::vector(*shape, *bits))
                }
                (Val::Ref(_), _) => format!("({} : {ty})", literal::show(&self.store, value)),
                _ => format!("({ty}.const {})", literal::show(&self.store, value)),
            }
        });
        Vec::from_iter(spelt).join(" ")
    }
}

/// Whether `error` is of that `kind`, for a cause that starts with `cause`.
pub fn ends_as(error: &Error, kind: Abrupt, cause: &str) -> bool {
    let found = match error {
        Error::Trap(Trap::StackExhausted | Trap::OutOfMemory, ..) => Abrupt::Exhaustion,
        Error::Trap(Trap::UnhandledSuspension, ..) => Abrupt::Suspension,
        Error::Trap(..) => Abrupt::Trap,
        Error::Exception(..) => Abrupt::Exception,
        _ => return false,
    };
    found == kind && error.to_string().starts_with(cause)
}
