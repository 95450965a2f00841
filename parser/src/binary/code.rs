//! Function bodies, which stay encoded until they are asked for.

use std::borrow::Cow;
use std::collections::BTreeMap;

use wasmparser::{BinaryReader, OperatorsReader};
use waxen_ast::{
    Binary, Body, BodyId, Code, Diagnostic, Hint, Instr, Local, Op, Priority, Span, Visitor,
};
use waxen_encoding::{Census, Defaults, Unit, departure};

use super::fault::{Decoded, Fault, span};
use super::instrs::next_instr;
use super::types::val_type;

/// The limit that engines agree on.
const MAX_LOCALS: usize = 50_000;

/// The bodies of a binary.
#[derive(Clone, Debug, Default)]
pub struct Encoded<'a> {
    bodies: Vec<BinaryReader<'a>>,
    /// The index of the function that has the first body.
    pub(super) first_func: u32,
    /// Present if instructions are to note their encoding.
    pub(super) defaults: Option<Defaults>,
    /// By body.
    pub(super) hints: BTreeMap<u32, BodyHints>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct BodyHints {
    pub priority: Option<(Priority, Span)>,
    /// Each after the offset of its instruction in the binary, and in that order.
    pub on_instrs: Vec<(u64, Hint<Binary>)>,
}

impl<'a> Encoded<'a> {
    pub(super) fn add(&mut self, content: BinaryReader<'a>) -> BodyId {
        self.bodies.push(content);
        BodyId(self.bodies.len() as u32 - 1)
    }

    pub(super) fn count(&self) -> usize {
        self.bodies.len()
    }

    /// The body of the function with this index, and its bytes, unless it is imported.
    pub(super) fn of_func(&self, index: u32) -> Option<(BodyId, BinaryReader<'a>)> {
        let position = index.checked_sub(self.first_func)?;
        Some((BodyId(position), self.bodies.get(position as usize)?.clone()))
    }

    /// The widths in all instructions, unless a sample shows no padding.
    pub(super) fn census(&self) -> Census {
        const SAMPLED_BODIES: usize = 64;
        const SAMPLED_INSTRS: usize = 64;
        let count = |bodies: &mut dyn Iterator<Item = &BinaryReader<'a>>, most| {
            let mut census = Census::default();
            for body in bodies {
                each_instr(body.clone(), most, |op, bytes| census.add(Unit::Instr(op), bytes));
            }
            census
        };
        let stride = self.bodies.len() / SAMPLED_BODIES + 1;
        let share = SAMPLED_INSTRS * SAMPLED_BODIES / self.bodies.len().clamp(1, SAMPLED_BODIES);
        if !count(&mut self.bodies.iter().step_by(stride), share).has_padding() {
            return Census::default();
        }
        let batches = waxen_parallel::batches(&self.bodies, BinaryReader::bytes_remaining);
        let counts = waxen_parallel::map(&batches, |batch| count(&mut batch.iter(), usize::MAX));
        counts.into_iter().fold(Census::default(), Census::and)
    }

    /// Whether the module needs a data count section.
    pub(super) fn uses_data_segments(&self) -> bool {
        // Decoding only the bodies that hold such an opcode's bytes saves a pass over most.
        let has_opcode = |body: &&BinaryReader| {
            let bytes = remaining(body);
            let after = |at: usize| bytes.get(at + 1).map(|byte| byte & 0x7f);
            memchr::memchr2_iter(0xfb, 0xfc, bytes).any(|at| matches!(after(at), Some(8 | 9 | 18)))
        };
        self.bodies.iter().filter(has_opcode).any(|body| {
            let mut uses = false;
            each_instr(body.clone(), usize::MAX, |op, _| uses |= op.uses_data_segment());
            uses
        })
    }

    /// Gives the head of a body, and a reader of its instructions unless the head is damaged.
    fn head(
        &self,
        id: BodyId,
        errors: &mut Vec<Diagnostic>,
    ) -> (Body<Binary>, Option<BinaryReader<'a>>) {
        let mut reader = self.bodies[id.0 as usize].clone();
        let end = reader.range().end;
        let priority = self.hints.get(&id.0).and_then(|hints| hints.priority);
        let body = Body { priority, end: span(end - 1, end), ..Body::default() };
        match locals(&mut reader) {
            Ok(locals) => (Body { locals, ..body }, Some(reader)),
            Err(fault) => {
                errors.push(self.locate(fault, id));
                (body, None)
            }
        }
    }

    /// Appends the instructions to `body`, and lets `take` have those so far after each step.
    #[inline]
    fn instrs(
        &self,
        id: BodyId,
        reader: BinaryReader,
        body: &mut Body<Binary>,
        errors: &mut Vec<Diagnostic>,
        mut take: impl FnMut(&mut Vec<Instr<Binary>>),
    ) {
        let hints = self.hints.get(&id.0).map_or(&[][..], |hints| &hints.on_instrs);
        let (defaults, instrs) = (self.defaults.as_ref(), &mut body.instrs);
        let mut reading = Reading { defaults, instrs, hints, open_blocks: 0 };
        if let Err(fault) = reading.all(reader, &mut take) {
            errors.push(self.locate(fault, id));
            // Whoever gets the body may rely on its blocks being closed.
            let end = Instr { op: Op::End, span: body.end };
            reading.instrs.extend(std::iter::repeat_n(end, reading.open_blocks));
        }
    }

    fn locate(&self, fault: Fault, id: BodyId) -> Diagnostic {
        fault.within(format_args!("function {} of the code section", self.first_func + id.0))
    }
}

impl Code<Binary> for Encoded<'_> {
    fn body(&self, id: BodyId, errors: &mut Vec<Diagnostic>) -> Cow<'_, Body<Binary>> {
        let (mut body, reader) = self.head(id, errors);
        if let Some(reader) = reader {
            body.instrs.reserve(reader.bytes_remaining() / 2);
            self.instrs(id, reader, &mut body, errors, |_| {});
        }
        Cow::Owned(body)
    }

    fn visit(&self, id: BodyId, errors: &mut Vec<Diagnostic>, visitor: &mut impl Visitor<Binary>) {
        let (mut body, reader) = self.head(id, errors);
        visitor.begin(&body);
        let Some(reader) = reader else { return visitor.end(body.end) };
        self.instrs(id, reader, &mut body, errors, |instrs| {
            instrs.iter().for_each(|instr| visitor.instr(&instr.op, instr.span));
            while let Some(instr) = instrs.pop() {
                instr.discard();
            }
        });
        body.instrs.iter().for_each(|instr| visitor.instr(&instr.op, instr.span));
        visitor.end(body.end);
    }

    fn weight(&self, id: BodyId) -> usize {
        self.bodies[id.0 as usize].bytes_remaining()
    }
}

pub(super) fn remaining<'a>(reader: &BinaryReader<'a>) -> &'a [u8] {
    reader.clone().read_bytes(reader.bytes_remaining()).expect("those remain")
}

/// Shows the first instructions of a body with their bytes, up to any fault.
fn each_instr(mut body: BinaryReader, most: usize, mut see: impl FnMut(&Op<Binary>, &[u8])) {
    if locals(&mut body).is_err() {
        return;
    }
    let (mut rest, mut reader, mut instrs) =
        (remaining(&body), OperatorsReader::new(body), Vec::new());
    for _ in 0..most {
        let Ok(instr) = next_instr(&mut reader, &mut instrs) else { return };
        see(&instr.op, rest.split_off(..instr.span.range().len()).unwrap_or_default());
        instrs.clear();
    }
}

struct Reading<'a> {
    defaults: Option<&'a Defaults>,
    instrs: &'a mut Vec<Instr<Binary>>,
    hints: &'a [(u64, Hint<Binary>)],
    open_blocks: usize,
}

impl Reading<'_> {
    #[inline]
    fn all(
        &mut self,
        reader: BinaryReader,
        take: &mut impl FnMut(&mut Vec<Instr<Binary>>),
    ) -> Decoded<()> {
        let (bytes, origin) = (remaining(&reader), reader.original_position() as usize);
        // Nothing in two bytes could be shorter, but a default might make it longer.
        let longest_usual = match self.defaults {
            None => usize::MAX,
            Some(Defaults::NONE) => 2,
            Some(_) => 1,
        };
        let mut reader = OperatorsReader::new(reader);
        loop {
            if !self.hints.is_empty() {
                self.place_hints(reader.original_position());
            }
            let instr = next_instr(&mut reader, self.instrs)?;
            let place = instr.span.range();
            match &instr.op {
                op if op.opens() => self.open_blocks += 1,
                op if op.closes() && self.open_blocks > 0 => self.open_blocks -= 1,
                Op::End => break,
                _ => {}
            }
            if place.len() > longest_usual {
                self.note_encoding(&bytes[place.start - origin..place.end - origin]);
            }
            take(self.instrs);
        }
        self.instrs.pop();
        Ok(reader.finish()?)
    }

    #[cold]
    fn place_hints(&mut self, offset: u64) {
        while let [(at, hint), rest @ ..] = self.hints
            && *at == offset
        {
            let op = Op::Hint(Box::new(hint.clone()));
            self.instrs.push(Instr { op, span: span(offset, offset) });
            self.hints = rest;
        }
    }

    #[inline]
    fn note_encoding(&mut self, bytes: &[u8]) {
        let (Some(instr), Some(defaults)) = (self.instrs.last(), self.defaults) else {
            return;
        };
        if let Some(encoding) = departure(Unit::Instr(&instr.op), bytes, defaults) {
            let note = Instr { op: Op::Encoding(encoding), span: instr.span };
            self.instrs.insert(self.instrs.len() - 1, note);
        }
    }
}

pub(super) fn locals(reader: &mut BinaryReader) -> Decoded<Vec<Local<Binary>>> {
    let mut locals = Vec::new();
    for _ in 0..reader.read_var_u32()? {
        let start = reader.original_position();
        let count = reader.read_var_u32()? as usize;
        if count > MAX_LOCALS - locals.len() {
            return Err(Fault::new(format!("too many locals: the limit is {MAX_LOCALS}")).at(start));
        }
        let ty = val_type(reader.read()?).map_err(|fault| fault.at(start))?;
        let local = Local { binder: (), ty, span: span(start, reader.original_position()) };
        locals.extend(std::iter::repeat_n(local, count));
    }
    Ok(locals)
}
