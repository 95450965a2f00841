//! The entries of the standard sections.

use wasm_encoder::ExportKind;
use waxen_ast::{
    Binary, Data, Destination, Elem, ElemItems, ElemMode, Expr, ExternKind, Field, FieldKind,
    Import, ImportItem, ImportLayout, RefType, Section, Span,
};

use super::types::{entity_type, global_type, memory_type, ref_type, table_type, tag_type};
use super::writer::Writer;

const REC_GROUP: u8 = 0x4e;
const TABLE_WITH_INIT: [u8; 2] = [0x40, 0x00];
/// An empty name, and a byte that is no kind of import.
const IMPORT_GROUP: [u8; 2] = [0x00, 0x7f];
const IMPORT_GROUP_OF_ONE_TYPE: [u8; 2] = [0x00, 0x7e];

/// The bits of a segment's flags.
const ACTIVE: u32 = 0b000;
const PASSIVE: u32 = 0b001;
const HAS_TARGET: u32 = 0b010;
const DECLARED: u32 = 0b011;
const HAS_EXPRS: u32 = 0b100;
const FUNC_ELEMENTS: u8 = 0x00;

/// The section that holds the field. A function's body goes elsewhere.
pub fn section_of(field: &FieldKind<Binary>) -> Option<Section> {
    Some(match field {
        FieldKind::Types(_) => Section::Type,
        FieldKind::Import(_) => Section::Import,
        FieldKind::Func(_) => Section::Func,
        FieldKind::Table(_) => Section::Table,
        FieldKind::Memory(_) => Section::Memory,
        FieldKind::Tag(_) => Section::Tag,
        FieldKind::Global(_) => Section::Global,
        FieldKind::Export(_) => Section::Export,
        FieldKind::Start(_) => Section::Start,
        FieldKind::Elem(_) => Section::Elem,
        FieldKind::Data(_) => Section::Data,
        _ => return None,
    })
}

/// An import group in the form with one type, if its items all have the same.
pub fn with_shared_type(field: &Field<Binary>) -> Option<Field<Binary>> {
    let FieldKind::Import(import) = &field.kind else { return None };
    let ty = &import.items.first()?.ty;
    let layout = ImportLayout::SharedType;
    (import.layout == ImportLayout::Group && import.items.iter().all(|item| item.ty == *ty))
        .then(|| Field { kind: FieldKind::Import(Import { layout, ..import.clone() }), ..*field })
}

impl Writer {
    pub fn field(&mut self, field: &Field<Binary>) {
        let span = field.span;
        self.mark(span);
        match &field.kind {
            FieldKind::Types(group) if group.is_rec => {
                self.byte(REC_GROUP);
                self.vector(&group.types, Self::sub_type);
            }
            FieldKind::Types(group) => group.types.iter().for_each(|ty| self.sub_type(ty)),
            FieldKind::Import(import) => self.import(import),
            FieldKind::Func(func) => self.put(func.ty),
            FieldKind::Table(table) => {
                self.bytes.extend(table.init.iter().flat_map(|_| TABLE_WITH_INIT));
                self.put(table_type(table.ty));
                table.init.iter().for_each(|init| self.expr(init, span));
            }
            FieldKind::Memory(memory) => self.put(memory_type(memory.ty)),
            FieldKind::Tag(tag) => self.put(tag_type(tag.ty)),
            FieldKind::Global(global) => {
                self.put(global_type(global.ty));
                self.expr(&global.init, span);
            }
            FieldKind::Export(export) => {
                self.put(&*export.name);
                self.put(export_kind(export.kind));
                self.put(export.target);
            }
            FieldKind::Start(func) => self.put(func),
            FieldKind::Elem(elem) => self.elem(elem, span),
            FieldKind::Data(data) => self.data(data, span),
            FieldKind::Custom(_) | FieldKind::Encoding(_) => {}
            FieldKind::Dialect(never) => match *never {},
        }
    }

    fn import(&mut self, import: &Import<Binary>) {
        self.put(&*import.module);
        let typed_item = |out: &mut Self, item: &ImportItem<Binary>| {
            out.mark(item.span);
            out.put(&*item.name);
            out.put(entity_type(&item.ty));
        };
        match import.layout {
            ImportLayout::Single | ImportLayout::Inline => typed_item(self, &import.items[0]),
            ImportLayout::Group => {
                self.bytes.extend(IMPORT_GROUP);
                self.vector(&import.items, typed_item);
            }
            ImportLayout::SharedType => {
                self.bytes.extend(IMPORT_GROUP_OF_ONE_TYPE);
                let ty =
                    import.items.first().map(|item| &item.ty).or(import.unused_type.as_deref());
                self.put(entity_type(ty.expect("a group holds its type somewhere")));
                self.vector(&import.items, |out, item| out.put(&*item.name));
            }
        }
    }

    fn elem(&mut self, elem: &Elem<Binary>, span: Span) {
        let (form, has_default_type) = match &elem.items {
            ElemItems::Funcs(_) => (0, true),
            ElemItems::Exprs(ty, _) => (HAS_EXPRS, *ty == RefType::FUNCREF),
        };
        let mut states_type = true;
        match &elem.mode {
            ElemMode::Passive => self.put(form | PASSIVE),
            ElemMode::Declared => self.put(form | DECLARED),
            ElemMode::Active(Destination { target, offset }) => {
                let table = target.or((!has_default_type).then_some(0));
                states_type = table.is_some();
                self.active(form, table, offset, span);
            }
        }
        match &elem.items {
            ElemItems::Funcs(funcs) => {
                self.bytes.extend(states_type.then_some(FUNC_ELEMENTS));
                self.put(&funcs[..]);
            }
            ElemItems::Exprs(ty, exprs) => {
                if states_type {
                    self.put(ref_type(*ty));
                }
                self.vector(exprs, |out, expr| out.expr(expr, span));
            }
        }
    }

    fn data(&mut self, data: &Data<Binary>, span: Span) {
        match &data.destination {
            Some(Destination { target, offset }) => self.active(0, *target, offset, span),
            None => self.put(PASSIVE),
        }
        self.put(&*data.bytes);
    }

    fn active(&mut self, flags: u32, target: Option<u32>, offset: &Expr<Binary>, span: Span) {
        self.put(flags | if target.is_some() { HAS_TARGET } else { ACTIVE });
        target.into_iter().for_each(|target| self.put(target));
        self.expr(offset, span);
    }

    fn expr(&mut self, expr: &Expr<Binary>, field: Span) {
        expr.iter().for_each(|instr| self.instr(&instr.op, instr.span));
        self.end(expr.last().map_or(field, |instr| instr.span));
    }
}

fn export_kind(kind: ExternKind) -> ExportKind {
    match kind {
        ExternKind::Func => ExportKind::Func,
        ExternKind::Table => ExportKind::Table,
        ExternKind::Memory => ExportKind::Memory,
        ExternKind::Global => ExportKind::Global,
        ExternKind::Tag => ExportKind::Tag,
    }
}
