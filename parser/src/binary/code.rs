//! Function bodies, which stay encoded until they are asked for.

use std::borrow::Cow;
use std::collections::BTreeMap;

use wasmparser::BinaryReader;
use waxen_ast::{Binary, Body, BodyId, Code, Diagnostic, Hint, Local, Op, Priority, Span, Visitor};
use waxen_encoding::{Census, Defaults, Unit, departure};

use super::fault::{Decoded, Fault, span};
use super::instrs::InstrReader;
use super::short::ShortOps;
use super::types::val_type;

/// The limit that engines agree on.
const MAX_LOCALS: usize = 50_000;

/// The bodies of a binary.
#[derive(Clone, Debug, Default)]
pub struct Encoded<'a> {
    bodies: Vec<BinaryReader<'a>>,
    /// The index of the function that has the first body.
    pub(super) first_func: u32,
    /// Without one, no instruction may refer to a data segment.
    pub(super) has_data_count: bool,
    /// Present if instructions are to note their encoding.
    pub(super) defaults: Option<Defaults>,
    /// Present if some of the usual ones would depart from the defaults.
    short_ops: Option<ShortOps>,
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

    /// From now on, an instruction that departs from `defaults` comes with its encoding.
    pub(super) fn note_departures(&mut self, defaults: Defaults) {
        self.defaults = Some(defaults);
        self.short_ops = (defaults != *Defaults::NONE).then(|| ShortOps::following(&defaults));
    }

    pub(super) fn count(&self) -> usize {
        self.bodies.len()
    }

    /// The body of the function with this index, and its bytes, unless it is imported.
    pub(super) fn of_func(&self, index: u32) -> Option<(BodyId, BinaryReader<'a>)> {
        let position = index.checked_sub(self.first_func)?;
        Some((BodyId(position), self.bodies.get(position as usize)?.clone()))
    }

    /// The widths in the instructions of some of the bodies, unless a smaller sample shows no padding.
    /// Any defaults give the right bytes, and a sample finds nearly the best.
    pub(super) fn census(&self) -> Census {
        const SAMPLED_BODIES: usize = 64;
        const SAMPLED_INSTRS: usize = 64;
        const COUNTED_BYTES: usize = 32 << 10;
        const LONGEST_STRIDE: usize = 16;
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
        let size: usize = self.bodies.iter().map(BinaryReader::bytes_remaining).sum();
        let stride = (size / COUNTED_BYTES).clamp(1, LONGEST_STRIDE);
        let bodies = Vec::from_iter(self.bodies.iter().step_by(stride).cloned());
        let batches = waxen_parallel::batches(&bodies, BinaryReader::bytes_remaining);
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
        let uses = |body: &BinaryReader| {
            let mut uses = false;
            each_instr(body.clone(), usize::MAX, |op, _| uses |= op.uses_data_segment());
            uses
        };
        let batches = waxen_parallel::batches(&self.bodies, BinaryReader::bytes_remaining);
        waxen_parallel::map(&batches, |batch| batch.iter().filter(has_opcode).any(uses))
            .contains(&true)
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

    fn instrs(
        &self,
        id: BodyId,
        reader: &mut InstrReader,
        visitor: &mut impl Visitor<Binary>,
    ) -> Decoded<()> {
        let mut hints = self.hints.get(&id.0).map_or(&[][..], |hints| &hints.on_instrs);
        let short_ops = self.short_ops.as_ref().unwrap_or_else(|| ShortOps::usual());
        let mut outcome = Ok(());
        loop {
            let start = reader.bytes.original_position();
            let mut code = remaining(&reader.bytes);
            let unhinted =
                hints.first().map_or(code.len(), |(at, _)| at.saturating_sub(start) as usize);
            let length = short_ops.read(
                &code[..unhinted.min(code.len())],
                start as usize,
                &mut reader.blocks,
                visitor,
            );
            code = &code[reader.bytes.read_bytes(length)?.len()..];
            while let [(at, hint), rest @ ..] = hints
                && *at == reader.bytes.original_position()
            {
                show(visitor, &Op::Hint(Box::new(hint.clone())), span(*at, *at));
                hints = rest;
            }
            let Some(instr) = reader.next()? else { break };
            let bytes = &code[..instr.span.range().len()];
            if let Some(defaults) = self.defaults.as_ref().filter(|_| bytes.len() > 1)
                && let Some(encoding) = departure(Unit::Instr(&instr.op), bytes, defaults)
            {
                show(visitor, &Op::Encoding(encoding), instr.span);
            }
            show(visitor, &instr.op, instr.span);
            if !self.has_data_count && instr.op.uses_data_segment() && outcome.is_ok() {
                outcome =
                    Err(Fault::new("data count section required").at(instr.span.start.into()));
            }
        }
        if reader.bytes.eof() {
            return outcome;
        }
        Err(Fault::new("bytes remain after the function's last `end`")
            .at(reader.bytes.original_position()))
    }

    fn locate(&self, fault: Fault, id: BodyId) -> Diagnostic {
        fault.within(format_args!("function {} of the code section", self.first_func + id.0))
    }
}

impl Code<Binary> for Encoded<'_> {
    fn body(&self, id: BodyId, errors: &mut Vec<Diagnostic>) -> Cow<'_, Body<Binary>> {
        let mut body = Body { instrs: Vec::with_capacity(self.weight(id) / 2), ..Body::default() };
        self.visit(id, errors, &mut body);
        Cow::Owned(body)
    }

    fn visit(&self, id: BodyId, errors: &mut Vec<Diagnostic>, visitor: &mut impl Visitor<Binary>) {
        let (head, reader) = self.head(id, errors);
        visitor.begin(&head);
        if let Some(mut reader) = reader.map(InstrReader::new)
            && let Err(fault) = self.instrs(id, &mut reader, visitor)
        {
            errors.push(self.locate(fault, id));
            // Whoever gets the body may rely on its blocks being closed.
            (0..reader.blocks.count()).for_each(|_| show(visitor, &Op::End, head.end));
        }
        visitor.end(head.end);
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
    let (mut rest, mut reader) = (remaining(&body), InstrReader::new(body));
    for instr in std::iter::from_fn(|| reader.next().ok()?).take(most) {
        see(&instr.op, rest.split_off(..instr.span.range().len()).unwrap_or_default());
    }
}

/// Keeps a visitor that is inlined for the short instructions from being inlined for the rest.
#[inline(never)]
fn show(visitor: &mut impl Visitor<Binary>, op: &Op<Binary>, span: Span) {
    visitor.instr(op, span);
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
