//! One encoding for all the binaries that say the same.

use waxen_ast::{
    AbstractHeapType, Binary, ElemItems, ElemMode, Field, FieldKind, HeapType, Names, Trimmed,
    unless_faulty,
};
use waxen_parser::binary::decode;

use super::Aspect;
use crate::{Report, Source};

/// Encodes the module again without what is `ignored`, taking the plainest of equal spellings.
pub fn encode(binary: &Source, ignored: &[Aspect]) -> Result<Vec<u8>, Report> {
    let mut errors = Vec::new();
    let module = decode(binary.bytes(), &mut errors);
    let mut module = unless_faulty(module, errors).map_err(|errors| binary.report(errors))?;
    let fields = std::mem::take(&mut module.fields);
    let keeps_hints = !ignored.contains(&Aspect::Custom);
    let mut module =
        module.map_code(|code| Trimmed::new(code, keeps_hints).with_short_block_types(&fields));
    module.fields = fields.into_iter().flat_map(|field| plain_fields(field, ignored)).collect();
    if ignored.contains(&Aspect::Names) {
        module.names = Names::default();
    }
    waxen_encoder::encode(&module).map_err(|errors| binary.report(errors))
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
        FieldKind::Import(import) => {
            let single = |import| Field { kind: FieldKind::Import(import), span: field.span };
            return import.clone().into_singles().map(single).collect();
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
        _ => {}
    }
    vec![field]
}
