//! `thread` and `wait`. A thread has a store of its own, and shares nothing but shared memories.

use std::rc::Rc;
use std::thread::{Builder, Scope, ScopedJoinHandle};

use waxen_ast::Diagnostic;
use waxen_interp::{Memory, SharedMemory};
use waxen_parser::script::{Id, Thread};

use super::Tally;
use super::runner::Runner;

/// A thread that has not been waited for.
pub type Started<'scope> = (Id, ScopedJoinHandle<'scope, Tally>);

impl<'a> Runner<'a> {
    pub fn start<'scope>(
        &self,
        thread: Thread,
        scope: &'scope Scope<'scope, 'a>,
    ) -> Result<Started<'scope>, Diagnostic> {
        let Thread { id, shared, commands } = thread;
        let shared = shared.into_iter().map(|id| Ok((self.shared_memories(&id)?, id)));
        let (shared, setting) = (shared.collect::<Result<Vec<_>, Diagnostic>>()?, self.setting);
        let spawned = Builder::new().spawn_scoped(scope, move || {
            waxen_parallel::work_alone();
            let mut runner = Runner::new(setting);
            shared.into_iter().for_each(|(memories, id)| runner.adopt(&id, memories));
            runner.run(commands.into_iter().map(Ok))
        });
        Ok((id, spawned.map_err(|error| self.error(format!("cannot start a thread: {error}")))?))
    }

    pub fn wait(&mut self, id: &Id, started: &mut Vec<Started>) -> Result<(), Diagnostic> {
        let index = started.iter().rposition(|(name, _)| id.is_none() || name == id);
        self.join(started.remove(index.ok_or_else(|| self.error("no such thread is running"))?));
        Ok(())
    }

    pub fn join(&mut self, (_, thread): Started) {
        self.store.data_mut().add(thread.join().expect("the runner does not panic"));
    }

    fn shared_memories(&self, instance: &Id) -> Result<Vec<(String, SharedMemory)>, Diagnostic> {
        let exports = self.instances.get(instance, self.span)?;
        let memories = exports.iter().filter_map(|(name, item)| {
            Some((name.clone(), item.into_memory()?.shared(&self.store)?))
        });
        Ok(memories.collect())
    }

    fn adopt(&mut self, instance: &Id, memories: Vec<(String, SharedMemory)>) {
        let exports = memories
            .into_iter()
            .map(|(name, memory)| (name, Memory::from_shared(&mut self.store, &memory).into()));
        self.instances.set(instance, Some(Rc::new(exports.collect())));
    }
}
