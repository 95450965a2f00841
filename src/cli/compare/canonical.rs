//! One encoding for all the binaries that say the same.

use std::borrow::Cow;

use waxen_ast::{
    AbstractHeapType, Binary, BlockHead, BlockType, Body, BodyId, Code, Diagnostic, ElemItems,
    ElemMode, Field, FieldKind, HeapType, Import, ImportLayout, Module, Names, Op, unless_faulty,
};
use waxen_parser::binary::{Encoded, decode};

use super::Aspect;
use crate::{Report, Source};

/// Encodes the module again without what is `ignored`, taking the plainest of equal spellings.
pub fn encode(binary: &Source, ignored: &[Aspect]) -> Result<Vec<u8>, Report> {
    let mut errors = Vec::new();
    let module = decode(binary.bytes(), &mut errors);
    let module = unless_faulty(module, errors).map_err(|errors| binary.report(errors))?;
    let Module { binder, fields, code, names, symbols, comments, .. } = module;
    let code = Canonical {
        code,
        short_types: short_types(&fields),
        keeps_hints: !ignored.contains(&Aspect::Custom),
    };
    let fields = fields.into_iter().flat_map(|field| plain_fields(field, ignored)).collect();
    let names = if ignored.contains(&Aspect::Names) { Names::default() } else { names };
    waxen_encoder::encode(&Module { binder, fields, code, names, symbols, comments })
        .map_err(|errors| binary.report(errors))
}

/// For each type, the block type that says the same without an index, if there is one.
fn short_types(fields: &[Field<Binary>]) -> Vec<Option<BlockType<Binary>>> {
    let types = fields.iter().flat_map(|field| match &field.kind {
        FieldKind::Types(group) => &group.types[..],
        _ => &[],
    });
    let signatures = types.map(|ty| ty.as_func().filter(|it| it.params.is_empty()));
    let short = |results: &[_]| match *results {
        [] => Some(BlockType::Empty),
        [result] => Some(BlockType::Result(result)),
        _ => None,
    };
    signatures.map(|signature| short(&signature?.results)).collect()
}

fn plain_fields(mut field: Field<Binary>, ignored: &[Aspect]) -> Vec<Field<Binary>> {
    match &mut field.kind {
        FieldKind::Custom(custom) => {
            let aspect =
                if custom.content.name() == "name" { Aspect::Names } else { Aspect::Custom };
            if ignored.contains(&aspect) {
                return Vec::new();
            }
        }
        FieldKind::Import(Import { module, items, .. }) => {
            let single = |item| {
                let (module, layout, items) = (module.clone(), ImportLayout::Single, vec![item]);
                let import = Import { module, layout, items, unused_type: None };
                Field { kind: FieldKind::Import(import), span: field.span }
            };
            return items.drain(..).map(single).collect();
        }
        FieldKind::Types(group) => group.is_rec = group.types.len() != 1,
        FieldKind::Elem(elem) => {
            if let ElemMode::Active(destination) = &mut elem.mode {
                destination.target.take_if(|target| *target == 0);
            }
            if let ElemItems::Exprs(ty, _) = &elem.items
                && ty.heap == HeapType::Abstract(AbstractHeapType::Func)
            {
                elem.items.shorten();
            }
        }
        FieldKind::Data(data) => {
            if let Some(destination) = &mut data.destination {
                destination.target.take_if(|target| *target == 0);
            }
        }
        _ => {}
    }
    vec![field]
}

/// Bodies without an empty `else`, and with block types in their shortest form.
struct Canonical<'a> {
    code: Encoded<'a>,
    short_types: Vec<Option<BlockType<Binary>>>,
    keeps_hints: bool,
}

impl Code<Binary> for Canonical<'_> {
    fn body(&self, id: BodyId, errors: &mut Vec<Diagnostic>) -> Cow<'_, Body<Binary>> {
        let mut body = self.code.body(id, errors).into_owned();
        body.priority.take_if(|_| !self.keeps_hints);
        for mut instr in std::mem::take(&mut body.instrs) {
            match &mut instr.op {
                Op::Hint(_) if !self.keeps_hints => continue,
                Op::End => drop(body.instrs.pop_if(|last| last.op == Op::Else)),
                Op::Block { head: Some(head), .. } => self.shorten(head),
                Op::TryTable(try_table) => self.shorten(&mut try_table.head),
                _ => {}
            }
            body.instrs.push(instr);
        }
        Cow::Owned(body)
    }

    fn weight(&self, id: BodyId) -> usize {
        self.code.weight(id)
    }
}

impl Canonical<'_> {
    fn shorten(&self, head: &mut BlockHead<Binary>) {
        if let BlockType::Use(index) = head.ty
            && let Some(Some(short)) = self.short_types.get(index as usize)
        {
            head.ty = short.clone();
        }
    }
}
