//! Gathers steps and their words, and lays them out behind their handlers.

use std::ops::Range;

use bytemuck::must_cast;

use crate::exec::{Handler, Place, Places, READS_PLACES, Template};
use crate::ops::Label;
use crate::runtime::SiteId;

/// The distance of a slot, or the bits of a constant.
pub type Argument = [u64; 2];

/// Threaded code.
pub struct Assembly {
    pub words: Box<[u32]>,
    /// The address of each label.
    pub labels: Box<[usize]>,
    /// For each step, the index of the word after it and the offset of its instruction.
    pub ends: Box<[(u32, u32)]>,
    /// The words that are to hold the entry of a function of the store.
    pub calls: Vec<(u32, u32)>,
}

pub struct Assembler {
    steps: Vec<Entry>,
    words: Vec<u32>,
    /// The step that follows each label.
    labels: Vec<u32>,
    blanks: Vec<Blank>,
    /// Whether control may come to the next step other than from the one before.
    is_entry: bool,
    /// The offset of the instruction that the next steps are for.
    pub offset: u32,
}

pub(super) struct Entry {
    pub template: &'static Template,
    pub at: Places,
    #[cfg_attr(not(tail_calls), expect(dead_code, reason = "nothing is fused"))]
    pub is_entry: bool,
    words: Range<u32>,
    offset: u32,
}

impl Entry {
    /// The handler for this step alone.
    pub fn handler(&self) -> Handler {
        (self.template.handler)(self.at)
    }
}

pub(super) fn address_words(address: usize) -> [u32; 2] {
    must_cast(address)
}

/// Two words that are filled in once addresses are known.
struct Blank {
    step: u32,
    word: u32,
    filler: Filler,
}

enum Filler {
    Label(Label),
    Function(u32),
}

impl Assembler {
    pub fn new(labels: u32) -> Self {
        let (steps, words, blanks) = Default::default();
        Self { steps, words, labels: vec![0; labels as usize], blanks, is_entry: true, offset: 0 }
    }

    /// Begins a step, and writes its sources.
    pub fn step(
        &mut self,
        template: &'static Template,
        mut at: Places,
        mut sources: [Argument; 3],
    ) {
        if template.commutes && at.a > at.b {
            (at.a, at.b) = (at.b, at.a);
            sources.swap(0, 1);
        }
        debug_assert!(template.ports.iter().zip(at.numbers()).all(|(port, at)| port.allows(at)));
        let (start, is_entry) = (self.words.len() as u32, std::mem::take(&mut self.is_entry));
        self.steps.push(Entry { template, at, is_entry, words: start..start, offset: self.offset });
        if READS_PLACES {
            self.word(u32::from_le_bytes(at.numbers()));
        }
        for ((place, port), source) in [at.a, at.b, at.c].iter().zip(template.ports).zip(sources) {
            let length = match place {
                Place::Slot => 1,
                Place::Immediate => port.words.into(),
                _ => 0,
            };
            must_cast::<_, [u32; 4]>(source)[..length].iter().for_each(|&word| self.word(word));
        }
        if template.is_padded {
            self.word(0);
        }
    }

    /// Begins a step that has no sources and no result.
    pub fn bare(&mut self, template: &'static Template) -> &mut Self {
        self.step(template, Places::NONE, Default::default());
        self
    }

    pub fn word(&mut self, word: u32) {
        self.words.push(word);
        self.steps.last_mut().into_iter().for_each(|step| step.words.end += 1);
    }

    pub fn long(&mut self, long: u64) {
        must_cast::<_, [u32; 2]>(long).into_iter().for_each(|word| self.word(word));
    }

    /// Ends a step that control may come back after.
    pub fn site(&mut self, SiteId { function, site }: SiteId) {
        self.word(function);
        self.word(site);
        self.is_entry = true;
    }

    pub fn label(&mut self, label: Label) {
        self.labels[label as usize] = self.steps.len() as u32;
        self.is_entry = true;
    }

    pub fn target(&mut self, label: Label) {
        self.blank(Filler::Label(label));
    }

    pub fn callee(&mut self, function: u32) {
        self.blank(Filler::Function(function));
    }

    fn blank(&mut self, filler: Filler) {
        let (step, word) = (self.steps.len() as u32 - 1, self.words.len() as u32);
        self.blanks.push(Blank { step, word, filler });
        self.long(0);
    }

    pub fn finish(self) -> Assembly {
        let mut words = Vec::with_capacity(self.words.len() + 2 * self.steps.len());
        let mut ends = Vec::with_capacity(self.steps.len());
        let mut rest = &self.steps[..];
        while !rest.is_empty() {
            let count = super::handlers::write(rest, &mut words);
            for step in rest.split_off(..count).into_iter().flatten() {
                words.extend(&self.words[step.words.start as usize..step.words.end as usize]);
                ends.push((words.len() as u32, step.offset));
            }
        }
        self.link(words.into(), ends.into())
    }

    fn link(self, mut words: Box<[u32]>, ends: Box<[(u32, u32)]>) -> Assembly {
        let base = words.as_ptr().expose_provenance();
        let start = |step: u32| step.checked_sub(1).map_or(0, |before| ends[before as usize].0);
        let labels: Box<_> =
            self.labels.iter().map(|&step| base + 4 * start(step) as usize).collect();
        let mut calls = Vec::new();
        for Blank { step, word, filler } in self.blanks {
            let at = ends[step as usize].0 - (self.steps[step as usize].words.end - word);
            match filler {
                Filler::Label(label) => write_address(&mut words, at, labels[label as usize]),
                Filler::Function(function) => calls.push((at, function)),
            }
        }
        Assembly { words, labels, ends, calls }
    }
}

/// Fills the blank at the word `at`.
pub fn write_address(words: &mut [u32], at: u32, address: usize) {
    words[at as usize..][..2].copy_from_slice(&address_words(address));
}
