//! The state of a script, and what each command does to it.

use std::collections::HashMap;
use std::rc::Rc;
use std::thread::Scope;

use waxen_ast::{Diagnosed, Diagnostic, Span};
use waxen_interp::{Extern, Module, Store};
use waxen_parser::script::{Command, Id, ModuleForm};

use super::threads::Started;
use super::{Setting, Tally, spectest};

/// What a script can reach of an instance.
pub type Exports = Rc<HashMap<String, Extern>>;

/// One thread of a script.
pub struct Runner<'a> {
    pub setting: &'a Setting<'a>,
    /// The command in progress.
    pub span: Span,
    /// Its data takes in what `spectest` prints.
    pub store: Store<Tally>,
    pub modules: Named<Module>,
    pub instances: Named<Exports>,
    /// What can be imported, by the name of its module.
    pub registered: HashMap<String, Exports>,
}

impl<'a> Runner<'a> {
    pub fn new(setting: &'a Setting) -> Self {
        let mut store = Store::new(&setting.engine, Tally::default());
        // If the host cannot spare its memories, each import from it fails and says so.
        let spectest = spectest::exports(&mut store).unwrap_or_default();
        Self {
            setting,
            span: Span::default(),
            store,
            modules: Named::new("module"),
            instances: Named::new("instance"),
            registered: HashMap::from([("spectest".to_owned(), spectest.into())]),
        }
    }

    /// Runs all `commands`, and waits for the threads that they start.
    pub fn run(
        mut self,
        commands: impl Iterator<Item = Result<(Command, Span), Diagnostic>>,
    ) -> Tally {
        std::thread::scope(|scope| {
            let mut started = Vec::new();
            for command in commands {
                let outcome = command.map_err(Vec::from).and_then(|(command, span)| {
                    self.span = span;
                    self.step(command, scope, &mut started)
                });
                self.store.data_mut().count(outcome);
            }
            started.into_iter().for_each(|thread| self.join(thread));
        });
        self.store.into_data()
    }

    fn step<'scope>(
        &mut self,
        command: Command,
        scope: &'scope Scope<'scope, 'a>,
        started: &mut Vec<Started<'scope>>,
    ) -> Diagnosed<()> {
        match command {
            Command::Module(form) => self.bind(&form)?,
            Command::Register { name, instance } => {
                self.registered.insert(name, self.instances.get(&instance, self.span)?);
            }
            Command::Action(action) => self.assert_completes(&action)?,
            Command::AssertReturn(action, expected) => self.assert_return(&action, &expected)?,
            Command::AssertAbrupt(action, kind, cause) => {
                self.assert_abrupt(&action, kind, &cause)?
            }
            Command::AssertRefused(form, stage, cause) => {
                self.assert_refused(&form, stage, &cause)?
            }
            Command::Thread(thread) => started.push(self.start(thread, scope)?),
            Command::Wait(id) => self.wait(&id, started)?,
        }
        Ok(())
    }

    /// The names are forgotten first, so that later commands never reach an older module by them.
    fn bind(&mut self, form: &ModuleForm) -> Diagnosed<()> {
        if let ModuleForm::Instantiated(definition) | ModuleForm::Definition(definition) = form {
            self.modules.set(&definition.id, None);
        }
        let instance_id = match form {
            ModuleForm::Instantiated(definition) => Some(&definition.id),
            ModuleForm::Instance { id, .. } => Some(id),
            ModuleForm::Definition(_) => None,
        };
        instance_id.inspect(|id| self.instances.set(id, None));

        let module = self.module(form).map_err(|refusal| refusal.errors)?;
        if let ModuleForm::Instantiated(definition) | ModuleForm::Definition(definition) = form {
            self.modules.set(&definition.id, Some(module.clone()));
        }
        if let Some(id) = instance_id {
            let instance = self.instantiate(&module).map_err(|error| self.unexpected(&error))?;
            let exports = instance.exports(&self.store).map(|(name, item)| (name.to_owned(), item));
            self.instances.set(id, Some(Rc::new(exports.collect())));
        }
        Ok(())
    }

    /// The failure of the command in progress.
    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(self.span, message)
    }
}

/// Modules or instances by id, with the latest under no id.
pub struct Named<T> {
    what: &'static str,
    items: HashMap<Id, Option<T>>,
}

impl<T: Clone> Named<T> {
    fn new(what: &'static str) -> Self {
        Self { what, items: HashMap::new() }
    }

    /// `None` records that the item could not be made.
    pub fn set(&mut self, id: &Id, item: Option<T>) {
        self.items.insert(id.clone(), item.clone());
        self.items.insert(None, item);
    }

    pub fn get(&self, id: &Id, span: Span) -> Result<T, Diagnostic> {
        let error = |message| Diagnostic::error(span, message);
        let what = self.what;
        match (self.items.get(id), id) {
            (Some(Some(item)), _) => Ok(item.clone()),
            (Some(None), _) => Err(error(format!("this command's {what} could not be made"))),
            (None, None) => Err(error(format!("no {what} comes before this command"))),
            (None, Some(id)) => Err(error(format!("no {what} is called `${id}`"))),
        }
    }
}
