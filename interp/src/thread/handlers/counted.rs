//! Puts a counter before every step, for the profiles that superinstructions are chosen from.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering};

use super::assembler::{Entry, address_words};
use crate::exec::{Place, Places, Template, steps};

struct Counted {
    template: &'static Template,
    at: Places,
    is_entry: bool,
    count: &'static AtomicU64,
}

static STEPS: Mutex<Vec<Counted>> = Mutex::new(Vec::new());

/// Writes the handler for the first of `steps`, and tells how many of them it runs.
pub(super) fn write(steps: &[Entry], words: &mut Vec<u32>) -> usize {
    let Entry { template, at, is_entry, .. } = steps[0];
    let count: &AtomicU64 = Box::leak(Box::default());
    STEPS.lock().expect("nothing panics with the lock").push(Counted {
        template,
        at,
        is_entry,
        count,
    });
    let counter = (super::template!(steps::Count).handler)(Places::NONE) as usize;
    let addresses =
        [counter, std::ptr::from_ref(count).expose_provenance(), steps[0].handler() as usize];
    words.extend(addresses.map(address_words).as_flattened());
    1
}

/// The code that has been threaded since the last call, as runs of steps that could be fused.
/// Each step is spelt as in the list of superinstructions, and comes with how often it has run.
pub fn take_profile() -> Vec<Vec<(String, u64)>> {
    let steps = std::mem::take(&mut *STEPS.lock().expect("nothing panics with the lock"));
    let describe = |step: &Counted| (step.spelling(), step.count.load(Ordering::Relaxed));
    steps.chunk_by(|_, next| !next.is_entry).map(|run| run.iter().map(describe).collect()).collect()
}

impl Counted {
    fn spelling(&self) -> String {
        let names = (self.template.name)().split_inclusive(['<', ' ']);
        let name: String = names.filter_map(|path| path.rsplit("::").next()).collect();
        let letters = self.at.numbers().map(|place| char::from(Place::LETTERS[usize::from(place)]));
        format!("{name} = \"{}\"", String::from_iter(letters))
    }
}
