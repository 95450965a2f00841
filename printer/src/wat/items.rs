//! Cuts a module into items, each of which can be written without knowing the others.

use waxen_ast::{
    Binder, Code, Comment, Conditional, Data, Destination, Diagnostic, Elem, ElemMode, Export,
    Field, FieldKind, Module, Numbering, Target, Text,
};

use super::writer::Writer;

pub struct Item<'a> {
    part: Part<'a>,
    indent: usize,
    /// The indices of what it defines.
    numbers: &'a [u32],
    comments: &'a [Comment],
}

enum Part<'a> {
    Head(&'a Binder),
    /// A field, and those that are written inside it.
    Field(&'a Field<Text>, &'a [Field<Text>]),
    Tail {
        is_empty: bool,
    },
}

impl Item<'_> {
    pub fn weight(&self, code: &impl Code<Text>) -> usize {
        match self.part {
            Part::Field(field, inline) => {
                inline.iter().chain([field]).map(|it| it.weight(code)).sum()
            }
            _ => 0,
        }
    }
}

/// The index of each definition in text order, as far as no condition can change them.
pub fn numbers(fields: &[Field<Text>]) -> Vec<u32> {
    if fields.iter().any(|field| field.bracket().is_some()) {
        return Vec::new();
    }
    let mut numbering = Numbering::new(fields);
    fields.iter().flat_map(Field::definitions).map(|it| numbering.next(&it)).collect()
}

pub fn of<'a, C>(module: &'a Module<Text, C>, mut numbers: &'a [u32]) -> Vec<Item<'a>> {
    let mut comments = &module.comments[..];
    let mut indent = 1;
    let mut items = Vec::with_capacity(module.fields.len() + 2);
    items.push(Item { part: Part::Head(&module.binder), indent: 0, numbers: &[], comments: &[] });
    for group in module.fields.chunk_by(|_, next| is_inline(next)) {
        let field = &group[0];
        let count = group.iter().flat_map(Field::definitions).count();
        let is_func = matches!(field.kind, FieldKind::Func(_));
        let reach = if is_func { field.span.end } else { field.span.start };
        let due = comments.partition_point(|comment| comment.span.start < reach);
        items.push(Item {
            part: Part::Field(field, &group[1..]),
            indent,
            numbers: numbers.split_off(..count).unwrap_or_default(),
            comments: comments.split_off(..due).unwrap_or_default(),
        });
        match field.bracket() {
            Some(Conditional::If(_)) => indent += 2,
            Some(Conditional::End) => indent -= 2,
            _ => {}
        }
    }
    let is_empty = module.fields.is_empty();
    items.push(Item { part: Part::Tail { is_empty }, indent, numbers: &[], comments });
    items
}

fn is_inline(field: &Field<Text>) -> bool {
    match &field.kind {
        FieldKind::Export(Export { target, .. }) => *target == Target::Owner,
        FieldKind::Elem(Elem { mode: ElemMode::Active(Destination { target, .. }), .. })
        | FieldKind::Data(Data { destination: Some(Destination { target, .. }), .. }) => {
            *target == Some(Target::Owner)
        }
        _ => false,
    }
}

impl<'a> Writer<'a> {
    pub fn item(&mut self, item: &Item<'a>, code: &impl Code<Text>, errors: &mut Vec<Diagnostic>) {
        (self.indent, self.numbers, self.comments) = (item.indent, item.numbers, item.comments);
        match item.part {
            Part::Head(binder) => {
                self.put("(module");
                self.binder(*binder);
            }
            Part::Field(field, inline) => {
                self.comments_before(field.span.start);
                self.field(field, inline, code, errors);
            }
            Part::Tail { is_empty } => {
                self.comments_before(u32::MAX);
                self.close_list(!is_empty);
                self.put("\n");
            }
        }
    }
}
