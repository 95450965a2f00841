//! Gathers steps and their words, and lays them out behind their handlers.

use std::ops::Range;

use bytemuck::must_cast;

use crate::exec::{Handler, Place, Places, READS_PLACES, Template};
use crate::ops::{Body, Constant, Label};

/// The threaded code of a function, with blanks for all that differs between instances.
pub struct Assembly {
    /// What the runtime needs of it. The ops are gone.
    pub body: Body,
    pub words: Box<[u32]>,
    /// The index of the word at each label.
    pub labels: Box<[u32]>,
    /// For each step, the index of the word after it and the offset of its instruction.
    pub ends: Box<[(u32, u32)]>,
    /// The index of the first word of each.
    pub blanks: Box<[(u32, Blank)]>,
}

/// Words that an instance fills in. An address takes two.
#[derive(Clone, Copy)]
pub enum Blank {
    Label(Label),
    /// The code of a function of the module.
    Callee(u32),
    /// So many words of one of the body's constants.
    Constant {
        index: u32,
        words: u8,
    },
    /// The store's number for this function.
    Function,
    /// The store's number for the instance.
    Instance,
    Fuel,
    Interrupt,
    /// The list of free cells for objects of so many bytes.
    FreeList(u32),
}

impl Blank {
    pub fn words(self) -> usize {
        match self {
            Self::Constant { words, .. } => words.into(),
            Self::Function | Self::Instance => 1,
            Self::Label(_) | Self::Callee(_) | Self::Fuel | Self::Interrupt | Self::FreeList(_) => {
                2
            }
        }
    }
}

pub struct Assembler {
    steps: Vec<Entry>,
    words: Vec<u32>,
    /// The step that follows each label.
    labels: Vec<u32>,
    /// Each with its step and its first word.
    blanks: Vec<(u32, u32, Blank)>,
    /// Those that depend on the instance.
    constants: Vec<Constant>,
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

impl Assembler {
    pub fn new(body: &Body) -> Self {
        let steps = body.ops.len() + 2;
        Self {
            steps: Vec::with_capacity(steps),
            words: Vec::with_capacity(3 * steps),
            labels: vec![0; body.labels as usize],
            blanks: Vec::new(),
            constants: Vec::new(),
            is_entry: true,
            offset: 0,
        }
    }

    /// Begins a step, and writes its sources: constants, or the distances of slots.
    pub fn step(
        &mut self,
        template: &'static Template,
        mut at: Places,
        mut sources: [Constant; 3],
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
            match place {
                Place::Slot => self.constant(source, 1),
                Place::Immediate => self.constant(source, port.words),
                _ => {}
            }
        }
        if template.is_padded {
            self.word(0);
        }
    }

    /// Begins a step that has no sources and no result.
    pub fn bare(&mut self, template: &'static Template) -> &mut Self {
        self.step(template, Places::NONE, [Constant::Word(0); 3]);
        self
    }

    pub fn word(&mut self, word: u32) {
        self.words.push(word);
        self.steps.last_mut().into_iter().for_each(|step| step.words.end += 1);
    }

    /// Writes the first `words` of a constant.
    pub fn constant(&mut self, constant: Constant, words: u8) {
        let bits = match constant {
            Constant::Word(word) => [word, 0],
            Constant::Vector(bits) => bits,
            _ => {
                self.blank(Blank::Constant { index: self.constants.len() as u32, words });
                return self.constants.push(constant);
            }
        };
        must_cast::<_, [u32; 4]>(bits)[..words.into()].iter().for_each(|&word| self.word(word));
    }

    /// Ends a step that control may come back after.
    pub fn site(&mut self, site: u32) {
        self.blank(Blank::Function);
        self.word(site);
        self.is_entry = true;
    }

    pub fn label(&mut self, label: Label) {
        self.labels[label as usize] = self.steps.len() as u32;
        self.is_entry = true;
    }

    pub fn blank(&mut self, blank: Blank) {
        self.blanks.push((self.steps.len() as u32 - 1, self.words.len() as u32, blank));
        (0..blank.words()).for_each(|_| self.word(0));
    }

    pub fn finish(self, body: Body) -> Assembly {
        let (words, ends) = self.lay_out();
        let start = |&step: &u32| step.checked_sub(1).map_or(0, |before| ends[before as usize].0);
        let place = |&(step, word, blank): &(u32, u32, Blank)| {
            (ends[step as usize].0 - (self.steps[step as usize].words.end - word), blank)
        };
        let labels = self.labels.iter().map(start).collect();
        let blanks = self.blanks.iter().map(place).collect();
        let (ops, offsets, operands, targets) = Default::default();
        let body = Body { ops, offsets, operands, targets, constants: self.constants, ..body };
        Assembly { body, words: words.into(), labels, ends: ends.into(), blanks }
    }

    /// The words with their handlers, and the end and offset of each step.
    fn lay_out(&self) -> (Vec<u32>, Vec<(u32, u32)>) {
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
        (words, ends)
    }
}
