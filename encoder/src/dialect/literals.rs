//! Replaces `@string` and `@char` by the instructions that build them.

use std::sync::Arc;

use waxen_ast::typing::Catalog;
use waxen_ast::{
    Binder, CompositeType, Diagnosed, Diagnostic, DialectField, DialectOp, Expr, Field, FieldKind,
    FieldType, Global, GlobalType, HeapType, Id, Index, Instr, Module, Op, RefType, Space, Span,
    StorageType, StringLiteral, SubType, Text, TypeGroup, ValType, start_of_prefixes,
    unless_faulty,
};

use super::rewrite_instrs;

const BYTE_ARRAY: CompositeType<Text> =
    CompositeType::Array(FieldType { mutable: true, storage: StorageType::I8 });

/// The id of the type that is added for strings, in a module that has no [`BYTE_ARRAY`].
const ADDED_TYPE: &str = "<string>";

pub fn expand(module: &mut Module<Text>) -> Diagnosed<()> {
    let is_type = |field: &&Field<Text>| matches!(field.kind, FieldKind::Types(_));
    let types: Vec<_> = module.fields.iter().filter(is_type).cloned().collect();
    let catalog = Catalog::new(&types);
    let (default_type, missing) = match find_byte_array(&types) {
        Ok(index) => (index, None),
        Err(count) => {
            let symbol = Arc::make_mut(&mut module.symbols).intern(ADDED_TYPE);
            let id = Id { symbol, span: Span::default() };
            let id = Some(id).filter(|&id| catalog.get(Space::Type, Index::Id(id)).is_none());
            (id.map_or(Index::Number(count), Index::Id), Some(Binder { id, name: None }))
        }
    };
    let mut literals = Literals { catalog, default_type, first_untyped: None, errors: Vec::new() };
    for field in &mut module.fields {
        literals.field(field);
        rewrite_instrs(&mut field.kind, &mut module.code, |instrs| literals.instrs(instrs));
    }
    if let (Some(binder), Some(span)) = (missing, literals.first_untyped) {
        let types = vec![SubType { binder, ..SubType::plain(BYTE_ARRAY, span) }];
        module
            .fields
            .push(Field { kind: FieldKind::Types(TypeGroup { is_rec: false, types }), span });
    }
    unless_faulty((), literals.errors)
}

/// The first plain [`BYTE_ARRAY`], or else the number of types.
fn find_byte_array(fields: &[Field<Text>]) -> Result<Index, u32> {
    let mut count = 0;
    for field in fields {
        let FieldKind::Types(group) = &field.kind else { continue };
        if let [ty] = &group.types[..]
            && ty.is_plain()
            && ty.composite == BYTE_ARRAY
        {
            return Ok(ty.binder.id.map_or(Index::Number(count), Index::Id));
        }
        count += group.types.len() as u32;
    }
    Err(count)
}

struct Literals<'a> {
    catalog: Catalog<'a>,
    default_type: Index,
    first_untyped: Option<Span>,
    errors: Vec<Diagnostic>,
}

impl Literals<'_> {
    fn field(&mut self, field: &mut Field<Text>) {
        let FieldKind::Dialect(DialectField::String(binder, string)) = &field.kind else { return };
        let mut init = Vec::new();
        let heap = HeapType::Concrete(self.string(string, field.span, &mut init));
        let ty = GlobalType { mutable: false, ty: ValType::Ref(RefType { nullable: false, heap }) };
        field.kind = FieldKind::Global(Global { binder: *binder, ty, init });
    }

    fn instrs(&mut self, instrs: &mut Expr<Text>) {
        if !instrs.iter().any(|instr| matches!(instr.op, Op::Dialect(_))) {
            return;
        }
        for Instr { op, span } in std::mem::take(instrs) {
            match op {
                Op::Dialect(op) => match *op {
                    DialectOp::Char(it) => instrs.push(Instr { op: Op::I32Const(it as i32), span }),
                    DialectOp::String(string) => drop(self.string(&string, span, instrs)),
                    DialectOp::Conditional(_) => unreachable!("conditionals are settled first"),
                },
                op => instrs.push(Instr { op, span }),
            }
        }
    }

    /// Adds the instructions to `out`, and gives the type of their array.
    fn string(&mut self, string: &StringLiteral, span: Span, out: &mut Expr<Text>) -> Index {
        let ty = string.ty.unwrap_or_else(|| {
            self.first_untyped.get_or_insert(span);
            self.default_type
        });
        let units = self.code_units(ty, &string.bytes).unwrap_or_else(|message| {
            self.errors.push(Diagnostic::error(span, message));
            Vec::new()
        });
        let prefixes = out.split_off(start_of_prefixes(out));
        out.extend(units.iter().map(|&unit| Instr { op: Op::I32Const(unit.into()), span }));
        out.extend(prefixes);
        out.push(Instr { op: Op::ArrayNewFixed { ty, length: units.len() as u32 }, span });
        ty
    }

    fn code_units(&self, ty: Index, bytes: &[u8]) -> Result<Vec<u16>, &'static str> {
        let is_defined = self.catalog.sub_type(ty).is_some();
        match self.catalog.array_element(ty).map(|element| element.storage) {
            Some(StorageType::I16) => match str::from_utf8(bytes) {
                Ok(text) => Ok(text.encode_utf16().collect()),
                Err(_) => Err("a string for an array of `i16` must be valid Unicode"),
            },
            Some(StorageType::Val(_)) | None if is_defined => {
                Err("the type of a `@string` must be an array of `i8` or `i16`")
            }
            _ => Ok(bytes.iter().copied().map(u16::from).collect()),
        }
    }
}
