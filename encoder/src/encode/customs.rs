//! The order of custom sections, the name section among them.

use waxen_ast::{
    Binary, Content, Encoding, FieldKind, Module, OddNames, Place, Subject, with_encodings,
};

use super::writer::Writer;

/// The custom sections that are yet to be written, the last first.
pub struct Customs<'a, C> {
    module: &'a Module<Binary, C>,
    waiting: Vec<(Place, Kind<'a>, &'a Encoding)>,
}

enum Kind<'a> {
    Given(&'a Content),
    Names(Option<&'a OddNames>),
}

impl<'a, C> Customs<'a, C> {
    pub fn of(module: &'a Module<Binary, C>) -> Self {
        let mut waiting = Vec::new();
        let (mut places_names, mut gives_names) = (false, false);
        for (field, encoding) in with_encodings(&module.fields) {
            match &field.kind {
                FieldKind::Custom(custom) => {
                    gives_names |= custom.content.name() == "name";
                    waiting.push((custom.place, Kind::Given(&custom.content), encoding));
                }
                FieldKind::Encoding(note) if !places_names => {
                    if let Subject::Names(place, odd) = &note.subject {
                        places_names = true;
                        waiting.push((*place, Kind::Names(odd.as_ref()), &note.encoding));
                    }
                }
                _ => {}
            }
        }
        if !places_names && !gives_names {
            waiting.push((Place::Last, Kind::Names(None), Encoding::NONE));
        }
        waiting.sort_by_key(|(place, ..)| place.rank());
        waiting.reverse();
        Self { module, waiting }
    }

    pub fn write_up_to(&mut self, place: Place, out: &mut Writer) {
        while let Some((_, kind, encoding)) = self.waiting.pop_if(|it| it.0.rank() <= place.rank())
        {
            match kind {
                Kind::Given(content) => out.custom(content, encoding),
                Kind::Names(odd) if out.style.names => {
                    out.name_section(&self.module.names, &self.module.symbols, odd, encoding);
                }
                Kind::Names(_) => {}
            }
        }
    }
}
