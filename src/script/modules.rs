//! Makes a script's modules, and checks the stage at which one is refused.

use waxen_ast::{Diagnosed, Diagnostic, Text};
use waxen_interp::{Error, Instance, Linker, Module};
use waxen_parser::script::{Abrupt, Form, ModuleForm, Stage};
use waxen_parser::text::{self, Embedded};

use super::actions::ends_as;
use super::runner::Runner;

/// Why a definition gives no module.
pub struct Refusal {
    /// Which assertions it meets. For a binary, malformed and invalid count as one.
    stages: &'static [Stage],
    /// With spans in the script.
    pub errors: Vec<Diagnostic>,
}

impl Runner<'_> {
    pub fn assert_refused(
        &mut self,
        form: &ModuleForm,
        stage: Stage,
        cause: &str,
    ) -> Diagnosed<()> {
        let expected = match stage {
            Stage::Read => "a malformed module",
            Stage::Validate => "an invalid module",
            Stage::Link => "a module that cannot be linked",
            Stage::Start => "a trap on instantiation",
        };
        let mismatch = |found: &str| format!("expected {expected} ({cause:?}), but {found}");
        let module = match self.module(form) {
            Err(Refusal { stages, .. }) if stages.contains(&stage) => return Ok(()),
            Err(Refusal { stages: [], errors }) => return Err(errors),
            Err(Refusal { stages, errors }) => {
                let found =
                    if stages == [Stage::Read] { "it is malformed" } else { "it is invalid" };
                let error = self.error(mismatch(found));
                return Err(error.with_related(errors[0].span, &errors[0].message).into());
            }
            Ok(_) if stage <= Stage::Validate => {
                return Err(self.error(mismatch("it is valid")).into());
            }
            Ok(module) => module,
        };
        let found = match (stage, self.instantiate(&module)) {
            (Stage::Link, Err(Error::Link(errors))) if errors[0].to_string().starts_with(cause) => {
                return Ok(());
            }
            (Stage::Start, Err(error)) if ends_as(&error, Abrupt::Trap, cause) => return Ok(()),
            (_, Err(error)) => format!("got: {error}"),
            (_, Ok(_)) => "it was instantiated".to_owned(),
        };
        Err(self.error(mismatch(&found)).into())
    }

    pub fn module(&self, form: &ModuleForm) -> Result<Module, Refusal> {
        let ours = |error: Diagnostic| Refusal { stages: &[], errors: error.into() };
        let module = match form {
            ModuleForm::Instance { module, .. } => {
                return self.modules.get(module, self.span).map_err(ours);
            }
            ModuleForm::Instantiated(definition) | ModuleForm::Definition(definition) => {
                self.define(&definition.form)?
            }
        };
        let Some(rewrite) = self.setting.rewrite else { return Ok(module) };
        let failure = |error: String| ours(self.error(format!("rewriting failed: {error}")));
        let bytes = rewrite(module.bytes()).map_err(|report| failure(report.to_string()))?;
        Module::new(&self.setting.engine, bytes).map_err(|error| failure(error.to_string()))
    }

    pub fn instantiate(&mut self, module: &Module) -> Result<Instance, Error> {
        let mut linker = Linker::new();
        for import in module.imports() {
            if let Some(item) =
                self.registered.get(import.module).and_then(|it| it.get(import.name))
            {
                linker.define(import.module, import.name, *item);
            }
        }
        linker.instantiate(&mut self.store, module)
    }

    fn define(&self, form: &Form) -> Result<Module, Refusal> {
        let bytes = match form {
            Form::Text(span) => self.assemble(text::parse_part(self.setting.script, *span))?,
            Form::Embedded(Embedded::Binary(bytes)) => bytes.clone(),
            Form::Embedded(Embedded::Quote(quoted)) => {
                self.assemble(text::parse(quoted)).map_err(|Refusal { stages, errors }| {
                    let here = |error: Diagnostic| {
                        self.error(format!("in the quoted text: {}", error.message))
                    };
                    Refusal { stages, errors: errors.into_iter().map(here).collect() }
                })?
            }
        };
        Module::new(&self.setting.engine, bytes).map_err(|error| Refusal {
            stages: if matches!(error, Error::Invalid(_)) {
                &[Stage::Read, Stage::Validate]
            } else {
                &[]
            },
            errors: self.error(error.to_string()).into(),
        })
    }

    fn assemble(&self, parsed: Diagnosed<waxen_ast::Module<Text>>) -> Result<Vec<u8>, Refusal> {
        let module = parsed.map_err(|errors| Refusal { stages: &[Stage::Read], errors })?;
        waxen_check::assemble(&module, &self.setting.assembling).map_err(|refusal| Refusal {
            stages: match refusal.stage {
                waxen_check::Stage::Malformed => &[Stage::Read],
                waxen_check::Stage::Invalid => &[Stage::Validate],
            },
            errors: refusal.errors,
        })
    }
}
