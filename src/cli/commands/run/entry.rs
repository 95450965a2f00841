//! The export to call, and its arguments.

use std::ffi::OsString;

use super::program::Part;
use crate::Report;
use crate::run::{ExternType, FuncType, Val, literal};

/// Where a WASI command begins.
const START: &str = "_start";

pub struct Entry<'a> {
    pub name: &'a str,
    pub arguments: Vec<Val>,
}

/// Why there is nothing to call.
pub struct Refusal {
    pub report: Report,
    /// What there is to choose from, if the name was at fault.
    pub exports: Vec<String>,
}

impl<'a> Entry<'a> {
    /// What to call after instantiating, if anything. Only with `invoke` are `words` its arguments.
    pub fn find(
        main: &Part,
        invoke: Option<&'a str>,
        words: &[OsString],
    ) -> Result<Option<Self>, Refusal> {
        let name = invoke.unwrap_or(START);
        match main.module.exports().find(|export| export.name == name).map(|export| export.ty) {
            Some(ExternType::Func(ty)) => {
                let words = if invoke.is_some() { words } else { &[] };
                let arguments = arguments(name, ty, words).map_err(|message| Refusal {
                    report: Report::about(&main.name, message),
                    exports: Vec::new(),
                })?;
                Ok(Some(Self { name, arguments }))
            }
            _ if invoke.is_none() && main.module.has_start() => Ok(None),
            _ if invoke.is_none() && words.iter().any(|word| word == "--invoke") => {
                let Refusal { report, exports } = missing(main, name);
                let hint = "options go before the file; what follows it goes to the program";
                Err(Refusal { report: report.with_hint(hint), exports })
            }
            _ => Err(missing(main, name)),
        }
    }
}

fn arguments(name: &str, ty: FuncType, words: &[OsString]) -> Result<Vec<Val>, String> {
    let wanted = ty.params().len();
    if words.len() != wanted {
        let (plural, given) = (if wanted == 1 { "" } else { "s" }, words.len());
        return Err(format!("{name:?} is a {ty}: it takes {wanted} argument{plural}, not {given}"));
    }
    let argument = |(index, (word, &ty)): (usize, (&OsString, _))| {
        literal::parse(&word.to_string_lossy(), ty)
            .map_err(|error| format!("argument {} of {name:?}, of type {ty}: {error}", index + 1))
    };
    words.iter().zip(ty.params()).enumerate().map(argument).collect()
}

fn missing(main: &Part, name: &str) -> Refusal {
    let exports = || main.module.exports();
    let functions = exports().filter(|it| matches!(it.ty, ExternType::Func(_))).map(|it| it.name);
    let hint = match waxen_ast::nearest(name, functions) {
        Some(nearest) => format!("did you mean `--invoke {nearest}`?"),
        None if exports().len() == 0 => "the module exports nothing".to_owned(),
        None => "choose a function with `--invoke EXPORT`".to_owned(),
    };
    let report = Report::about(&main.name, format!("no function is exported as {name:?}"));
    let exports = exports().map(|it| format!("{:?} {}", it.name, it.ty)).collect();
    Refusal { report: report.with_hint(&hint), exports }
}
