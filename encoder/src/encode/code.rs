//! The code section, written in parallel, and the sections of hints that point into it.

use wasm_encoder::Encode;
use waxen_ast::{
    Binary, Body, Code, Diagnostic, Encoding, ExternKind, FieldKind, Hint, HintKind, Module, Op,
    Part, Priority, Section, Space, Span, Visitor, with_encodings,
};
use waxen_encoding::{Defaults, Unit, widen};

use super::early::Runs;
use super::writer::Writer;
use super::{Style, count};

#[derive(Default)]
pub struct CodeSection {
    count: usize,
    /// Runs of consecutive bodies, each with its size.
    runs: Vec<Writer>,
    hints: Vec<PlacedHint>,
    pub uses_data_segments: bool,
    pub errors: Vec<Diagnostic>,
}

struct PlacedHint {
    kind: HintKind,
    func: u32,
    /// From the start of the body.
    offset: usize,
    payload: Vec<u8>,
}

impl CodeSection {
    pub fn of(module: &Module<Binary, impl Code<Binary>>, settings: &Writer) -> Self {
        let funcs =
            with_encodings(&module.fields).filter_map(|(field, encoding)| match &field.kind {
                FieldKind::Func(func) => Some((func.body, field.span, encoding)),
                _ => None,
            });
        let bodies: Vec<_> =
            (count(&module.fields, ExternKind::Func).imported..).zip(funcs).collect();
        let batches = waxen_parallel::batches(&bodies, |&(_, (id, ..))| module.code.weight(id) + 8);
        let has_defaults = settings.defaults != *Defaults::NONE;
        let parts = waxen_parallel::map(&batches, |batch| {
            let (mut part, mut out, mut errors) = (Self::default(), settings.fork(), Vec::new());
            for &(func, (id, span, encoding)) in *batch {
                out.mark(span);
                out.sized(Part::Body, encoding, |out| {
                    let mut writer = BodyWriter {
                        section: &mut part,
                        func,
                        start: out.bytes.len(),
                        encoding,
                        next: None,
                        has_defaults,
                        early: None,
                        out,
                    };
                    module.code.visit(id, &mut errors, &mut writer);
                });
            }
            errors.append(&mut part.errors);
            Self { count: batch.len(), runs: vec![out], errors, ..part }
        });
        parts.into_iter().fold(Self::default(), Self::followed_by)
    }

    fn followed_by(mut self, next: Self) -> Self {
        self.count += next.count;
        self.runs.extend(next.runs);
        self.hints.extend(next.hints);
        self.uses_data_segments |= next.uses_data_segments;
        self.errors.extend(next.errors);
        self
    }

    /// Of all bodies together.
    pub fn size(&self) -> usize {
        self.runs.iter().map(|run| run.bytes.len()).sum()
    }

    pub fn write(&self, noted: Option<&Encoding>, out: &mut Writer) {
        HintKind::ALL.iter().for_each(|&kind| self.write_hints(kind, out));
        if self.count > 0 || noted.is_some() {
            let encoding = noted.unwrap_or(Encoding::NONE);
            // The size is known, which saves moving the largest section to make room for it.
            let mut count = out.fork();
            count.count(self.count, encoding);
            out.byte(Section::Code.id());
            out.size(Part::Size, encoding, count.bytes.len() + self.size());
            [&count].into_iter().chain(&self.runs).for_each(|run| out.append(run));
        }
    }

    fn write_hints(&self, kind: HintKind, out: &mut Writer) {
        let hints: Vec<_> = self.hints.iter().filter(|hint| hint.kind == kind).collect();
        let by_function: Vec<_> = hints.chunk_by(|a, b| a.func == b.func).collect();
        if by_function.is_empty() {
            return;
        }
        out.custom_section(kind.keyword(), |out| {
            out.vector(by_function, |out, hints| {
                let start = out.bytes.len();
                out.put(hints[0].func);
                if out.style.relocatable {
                    out.relocate(start, Space::Func, hints[0].func);
                }
                out.vector(hints, |out, hint| {
                    out.put(hint.offset);
                    out.put(&hint.payload[..]);
                });
            });
        });
    }
}

/// Writes the body of `func`, which begins at `start`.
struct BodyWriter<'a> {
    section: &'a mut CodeSection,
    func: u32,
    start: usize,
    /// That of the function, and that of the next instruction.
    encoding: &'a Encoding,
    next: Option<Box<Encoding>>,
    has_defaults: bool,
    early: Option<Runs>,
    out: &'a mut Writer,
}

impl BodyWriter<'_> {
    #[inline(never)]
    fn widen(&mut self, op: &Op<Binary>, start: usize) {
        let (encoding, Writer { bytes, defaults, .. }) = (self.next.take(), &mut *self.out);
        widen(
            Unit::Instr(op),
            bytes,
            start,
            defaults,
            encoding.as_deref().unwrap_or(Encoding::NONE),
        );
    }

    #[inline(always)]
    fn catch_up(&mut self) {
        if let Some(runs) = &mut self.early {
            runs.write_next(&mut self.out.bytes);
        }
    }

    fn hint(&mut self, kind: HintKind, payload: Vec<u8>) {
        let offset = self.out.bytes.len() - self.start;
        self.section.hints.push(PlacedHint { kind, func: self.func, offset, payload });
    }
}

impl Visitor<Binary> for BodyWriter<'_> {
    fn begin(&mut self, body: &Body<Binary>) {
        if let Some((priority, _)) = body.priority {
            self.hint(HintKind::Priority, priority_payload(priority));
        }
        self.out.locals(&body.locals, self.encoding);
        self.early = Runs::of(body);
        let Style { spans, relocatable, wabt, .. } = self.out.style;
        if self.early.is_some() && (self.has_defaults || spans || relocatable || wabt) {
            let message = "this function was encoded early, in another style";
            self.section.errors.push(Diagnostic::error(body.end, message));
        }
    }

    #[inline(always)]
    fn instr(&mut self, op: &Op<Binary>, span: Span) {
        self.catch_up();
        match op {
            Op::Hint(hint) => return self.hint(hint.kind(), hint_payload(hint)),
            Op::Encoding(encoding) => return self.next = Some(encoding.clone()),
            _ => self.section.uses_data_segments |= op.uses_data_segment(),
        }
        let start = self.out.bytes.len();
        self.out.instr(op, span);
        if self.has_defaults || self.next.is_some() {
            self.widen(op, start);
        }
    }

    fn end(&mut self, span: Span) {
        self.catch_up();
        self.out.end(span);
    }
}

fn hint_payload(hint: &Hint<Binary>) -> Vec<u8> {
    match hint {
        Hint::Branch { likely } => vec![u8::from(*likely)],
        Hint::Frequency(frequency) => vec![frequency.0],
        Hint::CallTargets(targets) => numbers(targets.iter().flat_map(|it| [it.func, it.percent])),
    }
}

fn priority_payload(priority: Priority) -> Vec<u8> {
    numbers([priority.compilation].into_iter().chain(priority.optimization))
}

fn numbers(numbers: impl Iterator<Item = u32>) -> Vec<u8> {
    let mut bytes = Vec::new();
    numbers.for_each(|number| number.encode(&mut bytes));
    bytes
}
