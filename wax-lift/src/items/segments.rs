//! Element and data segments, and custom sections.

use waxen_ast::{
    Custom, Data, Destination, Elem, ElemItems, ElemMode, Index, Limits, NumericRun, Scalar, Shape,
    Space, Span, Target, Text, ValType,
};
use waxen_wax_syntax::tree::{self, Chunk, ExprId, ItemKind, Name, Run};

use super::exports::owner;
use super::features::element_type;
use crate::draft::Draft;

impl Draft<'_> {
    /// A declarative segment gives no item, since Wax declares functions by itself.
    pub(super) fn elem(&mut self, elem: &Elem<Text>, ordinal: u32, position: usize) -> Option<()> {
        let active = match &elem.mode {
            ElemMode::Declared => return Some(()),
            ElemMode::Passive => None,
            ElemMode::Active(it) => Some(self.destination(it, Space::Table, position)?),
        };
        let ty = element_type(&elem.items);
        let elements: Option<Vec<_>> = match &elem.items {
            ElemItems::Funcs(funcs) => {
                funcs.iter().map(|&it| self.variable(Space::Func, it)).collect()
            }
            ElemItems::Exprs(_, exprs) => {
                exprs.iter().map(|it| self.constant(it, ValType::Ref(ty))).collect()
            }
        };
        let elements = self.tree.add_list(elements?);
        let (name, element) = (Some(self.name_at(Space::Elem, ordinal)), self.ref_type(ty)?);
        let span = self.context.fields[position].span;
        self.push(ItemKind::Elem(tree::Elem { name, element, active, elements }), span);
        Some(())
    }

    pub(super) fn data(
        &mut self,
        data: &Data<Text>,
        ordinal: u32,
        position: usize,
    ) -> Option<ItemKind> {
        let (memory, offset) = match &data.destination {
            Some(it) => Some(self.destination(it, Space::Memory, position)?).unzip(),
            None => (None, None),
        };
        let mut chunks = Vec::new();
        let mut done = 0;
        for run in &data.runs {
            if done < run.range.start {
                chunks.push(Chunk::Bytes(data.bytes[done..run.range.start].into()));
            }
            chunks.push(self.run(run, &data.bytes[run.range.clone()]));
            done = run.range.end;
        }
        if done < data.bytes.len() || chunks.is_empty() {
            chunks.push(Chunk::Bytes(data.bytes[done..].into()));
        }
        let (name, span) =
            (Some(self.name_at(Space::Data, ordinal)), self.context.fields[position].span);
        Some(ItemKind::Data(tree::Data { name, memory, offset, chunks, span }))
    }

    fn run(&mut self, &NumericRun { scalar, span, .. }: &NumericRun, bytes: &[u8]) -> Chunk {
        if scalar != Scalar::V128 {
            return Chunk::Numbers(Run { ty: scalar, numbers: self.numbers(scalar, bytes), span });
        }
        let vector = |it| Run { ty: Shape::I32x4, numbers: self.numbers(Scalar::I32, it), span };
        Chunk::Vectors(bytes.chunks(scalar.width()).map(vector).collect())
    }

    fn destination(
        &mut self,
        destination: &Destination<Text>,
        space: Space,
        position: usize,
    ) -> Option<(Name, ExprId)> {
        let ordinal = match destination.target.unwrap_or(Target::Index(Index::FIRST)) {
            Target::Index(index) => self.ordinal(space, index)?,
            Target::Owner => owner(self.catalog, space, position)?,
        };
        let limits = limits_of(self.catalog.definitions(space)[ordinal as usize].0.entity)?;
        let offset = self.constant(&destination.offset, ValType::Num(limits.address_type()))?;
        Some((self.name_at(space, ordinal), offset))
    }

    pub(super) fn custom(&mut self, custom: &Custom, span: Span) {
        let name = custom.content.name().to_owned();
        if refers_into_code(&name) {
            self.findings.stale_sections.push((name, span));
        } else {
            let bytes = waxen_encoder::custom_payload(&custom.content);
            self.push(ItemKind::Custom(tree::Custom { name, place: custom.place, bytes }), span);
        }
    }
}

fn limits_of(entity: waxen_ast::Entity) -> Option<Limits> {
    use waxen_ast::{Entity, ExternType, Memory, Table};
    match entity {
        Entity::Memory(Memory { ty, .. }) | Entity::Import(ExternType::Memory(ty)) => {
            Some(ty.limits)
        }
        Entity::Table(Table { ty, .. }) | Entity::Import(ExternType::Table(ty)) => Some(ty.limits),
        _ => None,
    }
}

/// Whether the custom section of this name holds offsets into code, or numbers of locals, or points
/// at a file that does.
pub fn refers_into_code(name: &str) -> bool {
    [".debug_", "reloc.", "metadata.code."].iter().any(|prefix| name.starts_with(prefix))
        || ["linking", "name", "sourceMappingURL", "external_debug_info"].contains(&name)
}
