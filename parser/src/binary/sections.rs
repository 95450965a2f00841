//! Walks the sections. Each has its own size, so damage inside one does not hide the next.

use wasmparser::{BinaryReader, FromReader, WasmFeatures};
use waxen_ast::{
    Binary, Diagnostic, ExternKind, Field, FieldKind, Func, MAX_INPUT_SIZE, Module, Section, Span,
};

use super::custom::CustomSection;
use super::fault::{Decoded, Fault, span};
use super::{Encoded, MAGIC, fields};

/// These proposals give other meanings to bytes that are merely invalid without them.
const UNSUPPORTED: WasmFeatures =
    WasmFeatures::ACQUIRE_RELEASE_ATOMICS.union(WasmFeatures::MULTIBYTE_ARRAY_ACCESS);

/// What lies around the fields.
#[derive(Default)]
pub struct Frames<'a> {
    pub standard: Vec<(Section, Span)>,
    pub customs: Vec<CustomSection<'a>>,
    /// Where each entry of the function section starts.
    pub signatures: Vec<u32>,
}

/// The module without its custom sections.
pub fn read<'a>(
    bytes: &'a [u8],
    errors: &mut Vec<Diagnostic>,
) -> (Module<Binary, Encoded<'a>>, Frames<'a>) {
    let mut walk = Walk::default();
    match header(bytes) {
        Ok(reader) => walk.sections(reader, errors),
        Err(fault) => errors.push(fault.within("the header")),
    }
    (walk.module, walk.frames)
}

fn header(bytes: &[u8]) -> Decoded<BinaryReader<'_>> {
    if bytes.len() > MAX_INPUT_SIZE {
        return Err(Fault::new(format!("the binary is over the limit of {MAX_INPUT_SIZE} bytes")));
    }
    let mut reader = BinaryReader::new_features(bytes, 0, WasmFeatures::all() - UNSUPPORTED);
    if reader.read_bytes(MAGIC.len())? != MAGIC {
        return Err(Fault::new(r"magic header not detected: a binary starts with \0asm"));
    }
    match reader.read_u32()? {
        1 => Ok(reader),
        version if version >> 16 == 1 => Err(Fault::new("this is a component, not a core module")),
        version => Err(Fault::new(format!("unknown binary version {version}")).at(4)),
    }
}

#[derive(Default)]
struct Walk<'a> {
    module: Module<Binary, Encoded<'a>>,
    frames: Frames<'a>,
    last: Option<Section>,
    /// The function section.
    func_types: Vec<u32>,
    data_count: Option<u32>,
}

impl<'a> Walk<'a> {
    fn sections(&mut self, mut reader: BinaryReader<'a>, errors: &mut Vec<Diagnostic>) {
        let known_errors = errors.len();
        while !reader.eof() {
            let start = reader.original_position();
            let (id, content, missing) = match frame(&mut reader) {
                Ok(frame) => frame,
                Err(fault) => return errors.push(fault.at(start).within("a section's header")),
            };
            let whole = span(start, reader.original_position());
            self.frames.standard.extend(id.map(|section| (section, whole)));
            let (read, name) = match id {
                None => (self.custom(content, whole), "custom"),
                Some(section) => (self.standard(section, content), section.keyword()),
            };
            if missing > 0 {
                errors.push(self.cut_short(name, whole, missing));
            } else if let Err(fault) = read {
                errors.push(fault.at(start).within(format_args!("the {name} section")));
            }
        }
        if errors.len() == known_errors {
            errors.extend(self.miscount(reader.original_position()));
        }
    }

    /// The error for a file that ends within the section called `name`.
    fn cut_short(&self, name: &str, present: Span, missing: usize) -> Diagnostic {
        let code = &self.module.code;
        let body = code.count().checked_sub(1).filter(|_| name == Section::Code.keyword());
        let func = body.map(|it| format!("function {} of ", code.first_func as usize + it));
        let fault = Fault::new("unexpected end of the file").at(present.end.into());
        let error = fault.within(format_args!("{}the {name} section", func.unwrap_or_default()));
        let size = present.end as usize + missing;
        error
            .with_hint(format!("it should have at least {size} bytes, and may have been cut short"))
    }

    fn custom(&mut self, mut content: BinaryReader<'a>, span: Span) -> Decoded<()> {
        let name = content.read_unlimited_string()?;
        self.frames.customs.push(CustomSection {
            name,
            content,
            span,
            after: self.last,
            before: None,
        });
        Ok(())
    }

    fn standard(&mut self, section: Section, mut content: BinaryReader<'a>) -> Decoded<()> {
        if self.last >= Some(section) {
            return Err(Fault::new("section out of order"));
        }
        let just_read = self.frames.customs.iter_mut().rev().take_while(|it| it.before.is_none());
        just_read.for_each(|custom| custom.before = Some(section));
        self.last = Some(section);

        let reader = &mut content;
        match section {
            Section::Type => {
                waxen_validate::check_type_groups(reader.clone())?;
                self.fields(reader, fields::types)
            }
            Section::Import => self.fields(reader, fields::import),
            Section::Func => (0..reader.read_var_u32()?).try_for_each(|_| {
                self.frames.signatures.push(reader.original_position() as u32);
                self.func_types.push(reader.read_var_u32()?);
                Ok(())
            }),
            Section::Table => self.fields(reader, fields::table),
            Section::Memory => self.fields(reader, fields::memory),
            Section::Tag => self.fields(reader, fields::tag),
            Section::Global => self.fields(reader, fields::global),
            Section::Export => self.fields(reader, fields::export),
            Section::Start => self.field(reader, |func, _| Ok(FieldKind::Start(func))),
            Section::Elem => self.fields(reader, fields::elem),
            Section::DataCount => {
                self.data_count = Some(reader.read_var_u32()?);
                Ok(())
            }
            Section::Code => self.code(reader),
            Section::Data => self.fields(reader, fields::data),
        }?;
        if content.eof() {
            return Ok(());
        }
        Err(Fault::new("section size mismatch: bytes remain after the last item")
            .at(content.original_position()))
    }

    fn fields<T: FromReader<'a>>(
        &mut self,
        reader: &mut BinaryReader<'a>,
        convert: fn(T, Span) -> Decoded<FieldKind<Binary>>,
    ) -> Decoded<()> {
        (0..reader.read_var_u32()?).try_for_each(|_| self.field(reader, convert))
    }

    fn field<T: FromReader<'a>>(
        &mut self,
        reader: &mut BinaryReader<'a>,
        convert: fn(T, Span) -> Decoded<FieldKind<Binary>>,
    ) -> Decoded<()> {
        let start = reader.original_position();
        let item = reader.read()?;
        let span = span(start, reader.original_position());
        let kind = convert(item, span).map_err(|fault| fault.at(start))?;
        self.module.fields.push(Field { kind, span });
        Ok(())
    }

    fn code(&mut self, reader: &mut BinaryReader<'a>) -> Decoded<()> {
        self.module.code.first_func = self.imported_funcs();
        self.module.code.has_data_count = self.data_count.is_some();
        for position in 0..reader.read_var_u32()? as usize {
            let start = reader.original_position();
            let &ty = self.func_types.get(position).ok_or_else(|| unequal_lengths().at(start))?;
            let (content, missing) = sized(reader)?;
            let kind =
                FieldKind::Func(Func { binder: (), ty, body: self.module.code.add(content) });
            self.module.fields.push(Field { kind, span: span(start, reader.original_position()) });
            if missing > 0 {
                return Err(Fault::new("a function's body is longer than its section").at(start));
            }
        }
        Ok(())
    }

    fn imported_funcs(&self) -> u32 {
        let imports = self.module.fields.iter().flat_map(|field| field.kind.imports());
        imports.filter(|item| item.ty.kind() == ExternKind::Func).count() as u32
    }

    /// Two sections that disagree on how many items there are.
    fn miscount(&self, end: u64) -> Option<Diagnostic> {
        if self.func_types.len() != self.module.code.count() {
            return Some(unequal_lengths().at(end).within("the code section"));
        }
        let data = self.module.fields.iter().filter(|it| matches!(it.kind, FieldKind::Data(_)));
        (self.data_count? as usize != data.count()).then(|| {
            let fault = Fault::new("data count and data section have inconsistent lengths");
            fault.at(end).within("the data section")
        })
    }
}

fn unequal_lengths() -> Fault {
    Fault::new("function and code section have inconsistent lengths")
}

/// Which section comes next, unless it is a custom one, and then what [`sized`] gives.
fn frame<'a>(reader: &mut BinaryReader<'a>) -> Decoded<(Option<Section>, BinaryReader<'a>, usize)> {
    let id = reader.read_u8()?;
    let section = Section::from_id(id);
    if section.is_none() && id != 0 {
        return Err(Fault::new(format!("malformed section id {id}")));
    }
    let (content, missing) = sized(reader)?;
    Ok((section, content, missing))
}

/// Reads a size and as many of those bytes as there are, and tells how many are missing.
fn sized<'a>(reader: &mut BinaryReader<'a>) -> Decoded<(BinaryReader<'a>, usize)> {
    let size = reader.read_var_u32()? as usize;
    let present = size.min(reader.bytes_remaining());
    Ok((reader.skip(|reader| reader.read_bytes(present).map(drop))?, size - present))
}
