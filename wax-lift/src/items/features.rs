//! What Wax says about a module as a whole: its name, and the proposals that must be asked for.

use waxen_ast::{
    Binder, Bodies, DialectField, ElemItems, ElemMode, Entity, ExternType, Field, FieldKind,
    ImportLayout, RefType, Space, Span, Text,
};
use waxen_wax_syntax::tree::{Elem, ItemKind, List};

use crate::draft::{Draft, Findings};

const COMPACT_IMPORTS: &str = "compact-import-section";
const DESCRIPTORS: &str = "custom-descriptors";

/// The proposals that are off in Wax by default, as far as the fields show them.
pub struct Features {
    compact_imports: Need,
    descriptors: Need,
}

#[derive(Clone, Copy, PartialEq)]
enum Need {
    Unused,
    Undeclared,
    Declared,
}

impl Features {
    pub fn new(fields: &[Field<Text>]) -> Self {
        let need = |name: &str, is_use: fn(&Field<Text>) -> bool| {
            let declares = |field: &Field<Text>| matches!(&field.kind, FieldKind::Dialect(DialectField::Feature(it)) if it == name);
            match fields.iter().any(declares) {
                true => Need::Declared,
                false if fields.iter().any(is_use) => Need::Undeclared,
                false => Need::Unused,
            }
        };
        Self {
            compact_imports: need(COMPACT_IMPORTS, is_compact_import),
            descriptors: need(DESCRIPTORS, uses_descriptors),
        }
    }

    pub fn has_compact_imports(&self) -> bool {
        self.compact_imports != Need::Unused
    }
}

fn is_compact_import(field: &Field<Text>) -> bool {
    let FieldKind::Import(import) = &field.kind else { return false };
    matches!(import.layout, ImportLayout::Group | ImportLayout::SharedType)
}

fn uses_descriptors(field: &Field<Text>) -> bool {
    field.definitions().any(|definition| match definition.entity {
        Entity::Type(ty) => ty.descriptor.is_some(),
        Entity::Import(ExternType::Func { exact, .. }) => *exact,
        _ => false,
    })
}

impl Draft<'_> {
    pub fn header(&mut self, module: Binder) {
        // The comments that open the file stay first.
        let first = self.context.fields.first().map_or(0, |it| it.span.start);
        let span = module.id.map_or(Span::at(first as usize), |id| id.span);
        if let Some(name) = module.debug_name() {
            self.push(ItemKind::ModuleName(self.context.symbols[name].into()), span);
        }
        let Features { compact_imports, descriptors } = self.context.features;
        for (name, need) in [(COMPACT_IMPORTS, compact_imports), (DESCRIPTORS, descriptors)] {
            if need == Need::Undeclared {
                self.push(ItemKind::Feature(name.into()), span);
            }
        }
    }

    /// The items that turn out to be needed once all else has been written.
    pub fn trailer(&mut self, findings: &Findings) {
        for &ordinal in &findings.named_elems {
            self.declared_elem(ordinal);
        }
        if findings.names_implicit_type || self.findings.names_implicit_type {
            let implicit = self.context.origin.written_fields..self.context.fields.len();
            self.fields(implicit, &Bodies::default());
        }
        let uses_descriptors = findings.uses_descriptors || self.findings.uses_descriptors;
        if uses_descriptors && self.context.features.descriptors == Need::Unused {
            self.push(ItemKind::Feature(DESCRIPTORS.into()), Span::default());
        }
    }

    /// Wax has no declarative segments. To an instruction that names one, it is an empty segment.
    fn declared_elem(&mut self, ordinal: u32) {
        let (definition, _) = self.catalog.definitions(Space::Elem)[ordinal as usize];
        if let Entity::Elem(elem @ waxen_ast::Elem { mode: ElemMode::Declared, .. }) =
            definition.entity
        {
            let Some(element) = self.ref_type(element_type(&elem.items)) else {
                return self.refuse(definition.span);
            };
            let name = Some(self.name_at(Space::Elem, ordinal));
            let elem = Elem { name, element, active: None, elements: List::default() };
            self.push(ItemKind::Elem(elem), definition.span);
        }
    }
}

pub fn element_type(items: &ElemItems<Text>) -> RefType<Text> {
    match items {
        ElemItems::Funcs(_) => RefType { nullable: false, ..RefType::FUNCREF },
        ElemItems::Exprs(ty, _) => *ty,
    }
}
