//! What a module says of itself as a whole: its name and its features.

use waxen_ast::{Binder, Conditional, Diagnostic, Id, Span};
use waxen_wax_syntax::tree::ItemKind;

use crate::Options;
use crate::fault::{Checked, Fault, Faults};
use crate::names::Names;
use crate::selection::{Selection, Step};

const DESCRIPTORS: &str = "custom-descriptors";
const COMPACT_IMPORTS: &str = "compact-import-section";

pub struct Header {
    pub binder: Binder,
    pub has_descriptors: bool,
    pub groups_imports: bool,
}

impl Header {
    pub fn new(
        selection: &Selection,
        names: &Names,
        options: &Options,
        faults: &mut Faults,
    ) -> Self {
        let is_on = |feature| switch(options, feature) == Some(true);
        let mut header = Self {
            binder: Binder::default(),
            has_descriptors: is_on(DESCRIPTORS),
            groups_imports: is_on(COMPACT_IMPORTS),
        };
        let mut depth = 0;
        for step in &selection.steps {
            match step {
                Step::Bracket(Conditional::If(_), _) => depth += 1,
                Step::Bracket(Conditional::End, _) => depth -= 1,
                Step::Bracket(Conditional::Else, _) => {}
                Step::Item(item) => faults.report(match &item.kind {
                    ItemKind::ModuleName(_) | ItemKind::Feature(_) if depth > 0 => Err(Fault::new(
                        item.span,
                        "this is about the whole module, so it cannot be under `#[if]`",
                    )),
                    ItemKind::ModuleName(name) => {
                        header.name(Id { span: item.span, ..names.invent(name) })
                    }
                    ItemKind::Feature(name) => header.declare(name, item.span, options),
                    _ => Ok(()),
                }),
            }
        }
        header
    }

    fn name(&mut self, name: Id) -> Checked {
        match self.binder.id.replace(name) {
            Some(first) => Err(Diagnostic::error(name.span, "the module already has a name")
                .with_related(first.span, "here")
                .into()),
            None => Ok(()),
        }
    }

    fn declare(&mut self, feature: &str, span: Span, options: &Options) -> Checked {
        match feature {
            DESCRIPTORS => self.has_descriptors = true,
            COMPACT_IMPORTS => self.groups_imports = true,
            _ => {
                let hint = format!(
                    "a module can ask for `{DESCRIPTORS}` and `{COMPACT_IMPORTS}`; the rest is always on"
                );
                return Err(Fault::new(
                    span,
                    format!("there is no feature called `{feature}` to ask for"),
                )
                .with_hint(hint));
            }
        }
        if switch(options, feature) == Some(false) {
            let fault =
                Fault::new(span, format!("this module needs `{feature}`, which is switched off"));
            return Err(fault.with_hint(format!("leave out `-X {feature}=off`")));
        }
        Ok(())
    }
}

fn switch(options: &Options, feature: &str) -> Option<bool> {
    options.switches.iter().rfind(|(name, _)| name == feature).map(|&(_, is_on)| is_on)
}
