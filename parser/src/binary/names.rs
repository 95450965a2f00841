//! The name section. Every name that can be read is kept, however odd the rest of the section is.

use std::sync::Arc;

use waxen_ast::{
    Binary, Code, CompositeType, ExternType, FieldKind, Member, Module, NameMap, Names, Op,
    PerSpace, Space, Subsection, Symbol, Symbols,
};

use super::custom::CustomSection;
use super::exact::ExactReader;
use super::{Encoded, code};

/// The name section that the names come from.
#[derive(Clone, Copy)]
pub struct NameSection {
    /// Among the custom sections.
    pub position: usize,
    /// Whether the names say all that it does.
    pub is_standard: bool,
    pub is_alone: bool,
}

/// Reads the first name section.
pub fn absorb(
    module: &mut Module<Binary, Encoded>,
    customs: &[CustomSection],
) -> Option<NameSection> {
    let mut sections = customs.iter().enumerate().filter(|(_, custom)| custom.name == "name");
    let (position, section) = sections.next()?;
    let extents = Extents::of(module);
    let mut reading = Reading { extents, names: Names::default(), symbols: Symbols::default() };
    let exact = ExactReader::whole_but_widths(&section.content, |reader| reading.section(reader));
    (module.names, module.symbols) = (reading.names, Arc::new(reading.symbols));
    Some(NameSection {
        position,
        is_standard: exact.is_some(),
        is_alone: sections.next().is_none(),
    })
}

struct Reading<'a> {
    extents: Extents<'a>,
    names: Names,
    symbols: Symbols,
}

impl Reading<'_> {
    fn section(&mut self, reader: &mut ExactReader) -> Option<()> {
        let mut last = None;
        let mut seen = [false; Subsection::ALL.len()];
        reader.expect(!reader.is_at_end());
        while !reader.is_at_end() {
            let id = usize::from(reader.byte()?);
            reader.expect(last.replace(id) < Some(id));
            let read = reader.sized(|reader| {
                let is_repeated = std::mem::replace(seen.get_mut(id)?, true);
                if is_repeated { None } else { self.subsection(Subsection::ALL[id], reader) }
            });
            reader.expect(read.is_some());
        }
        Some(())
    }

    fn subsection(&mut self, subsection: Subsection, reader: &mut ExactReader) -> Option<()> {
        match subsection {
            Subsection::Module => self.names.module = Some(self.name(reader)??),
            Subsection::Definitions(space) => {
                self.names.definitions[space] = self.map(self.extents.counts[space], reader);
            }
            Subsection::Members(member) => {
                let mut last = None;
                reader.filled_list(|reader| {
                    let owner = reader.number_after(&mut last)?;
                    let count = self.extents.members(member, owner);
                    let map = self.map(count, reader);
                    // Going on could count one function's members many times.
                    self.names.members_mut(member).insert(owner, map).is_none().then_some(())
                })?;
            }
        }
        Some(())
    }

    /// Leaves out the names of indices from `count` on, which nothing in the text could carry.
    fn map(&mut self, count: usize, reader: &mut ExactReader) -> NameMap {
        let mut last = None;
        let mut entries = Vec::new();
        let read = reader.filled_list(|reader| {
            let index = reader.number_after(&mut last)?;
            let name = self.name(reader)?.filter(|_| (index as usize) < count);
            reader.expect(name.is_some());
            entries.extend(name.map(|name| (index, name)));
            Some(())
        });
        reader.expect(read.is_some());
        entries.into_iter().collect()
    }

    /// The inner option is empty for a name that is not UTF-8.
    fn name(&mut self, reader: &mut ExactReader) -> Option<Option<Symbol>> {
        Some(str::from_utf8(reader.bytes()?).ok().map(|name| self.symbols.intern(name)))
    }
}

/// How many of everything there are to name.
struct Extents<'a> {
    counts: PerSpace<usize>,
    types: Vec<&'a CompositeType<Binary>>,
    /// The type of each function and tag.
    signatures: PerSpace<Vec<u32>>,
    code: &'a Encoded<'a>,
}

impl<'a> Extents<'a> {
    fn of(module: &'a Module<Binary, Encoded>) -> Self {
        let (counts, types, signatures) = Default::default();
        let mut extents = Self { counts, types, signatures, code: &module.code };
        module.fields.iter().for_each(|field| extents.add_field(&field.kind));
        extents
    }

    fn add_field(&mut self, field: &'a FieldKind<Binary>) {
        field.spaces().for_each(|space| self.counts[space] += 1);
        match field {
            FieldKind::Types(group) => {
                self.types.extend(group.types.iter().map(|it| &it.composite))
            }
            FieldKind::Import(import) => {
                for item in &import.items {
                    if let ExternType::Func { ty, .. } | ExternType::Tag(ty) = item.ty {
                        self.signatures[item.ty.kind().space()].push(ty);
                    }
                }
            }
            FieldKind::Func(func) => self.signatures[Space::Func].push(func.ty),
            FieldKind::Tag(tag) => self.signatures[Space::Tag].push(tag.ty),
            _ => {}
        }
    }

    fn members(&self, member: Member, owner: u32) -> usize {
        let params_of = |space| self.params(*self.signatures[space].get(owner as usize)?);
        let count = match member {
            Member::Local => params_of(Space::Func).map(|params| params + self.locals(owner)),
            Member::Label => Some(self.labels(owner)),
            Member::Field => match self.types.get(owner as usize) {
                Some(CompositeType::Struct(fields)) => Some(fields.len()),
                _ => None,
            },
            Member::TypeParam => self.params(owner),
            Member::TagParam => params_of(Space::Tag),
        };
        count.unwrap_or(0)
    }

    fn params(&self, ty: u32) -> Option<usize> {
        match self.types.get(ty as usize)? {
            CompositeType::Func(func) => Some(func.params.len()),
            _ => None,
        }
    }

    fn locals(&self, func: u32) -> usize {
        let locals = self.code.of_func(func).and_then(|(_, mut body)| code::locals(&mut body).ok());
        locals.map_or(0, |locals| locals.len())
    }

    fn labels(&self, func: u32) -> usize {
        let mut count = 0;
        if let Some((body, _)) = self.code.of_func(func) {
            self.code.visit(body, &mut Vec::new(), &mut |op: &Op<Binary>, _| {
                count += usize::from(op.opens());
            });
        }
        count
    }
}
