//! What a trip through Wax does to a binary, which it may renumber and respell.

use std::fmt;
use std::mem::{Discriminant, discriminant};

use wasmparser::{BinaryReader, FunctionBody, Operator};
use waxen_validate::have_same_interface;
use waxen_wax_lift::refers_into_code;

use super::outline::{self, Outline, Section};

/// Those of all configurations, each said once.
#[derive(Default)]
pub struct Changes(Vec<(Kind, String)>);

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// What must not happen.
    Lost,
    LeftOut,
    /// Other instructions do the same.
    Reshaped,
    /// Only indices, immediates, order or encoding differ.
    Respelt,
}

impl Changes {
    /// Both binaries are valid.
    pub fn add(&mut self, old: &[u8], new: &[u8]) {
        if !have_same_interface(old, new) {
            self.note(Kind::Lost, "imports, exports or their types".into());
        }
        let outlines = [old, new].map(Outline::of);
        let is_reshaped = |&body: &usize| {
            let [old, new] =
                outlines.each_ref().map(|it| it.bodies.get(body).map(|it| opcodes(it)));
            old != new
        };
        let reshaped: Vec<_> = outline::unequal_bodies(&outlines).filter(is_reshaped).collect();
        if !reshaped.is_empty() {
            self.note(Kind::Reshaped, super::functions(&reshaped, &outlines[0]));
        }
        for section in outline::unequal_sections(&outlines) {
            self.note(kind_of(section, &outlines), section.to_string());
        }
    }

    fn note(&mut self, kind: Kind, what: String) {
        let change = (kind, what);
        if !self.0.contains(&change) {
            self.0.push(change);
        }
    }

    pub fn is_lossy(&self) -> bool {
        self.0.iter().any(|it| it.0 == Kind::Lost)
    }
}

fn kind_of<'a>(section: Section<'a>, outlines: &[Outline<'a>; 2]) -> Kind {
    let Section::Custom(name, _) = section else { return Kind::Respelt };
    match outlines.each_ref().map(|it| it.custom_content(section)) {
        [_, None] if refers_into_code(name) => Kind::LeftOut,
        // Wax writes these itself.
        _ if refers_into_code(name) || name == "target_features" => Kind::Respelt,
        [old, new] if old == new => Kind::Respelt,
        _ => Kind::Lost,
    }
}

/// The kind of each instruction in a body, which starts with its size.
fn opcodes(body: &[u8]) -> Option<Vec<Discriminant<Operator<'_>>>> {
    let body = FunctionBody::new(BinaryReader::new(body, 0).read_reader().ok()?);
    let operators = body.get_operators_reader().ok()?.into_iter();
    operators.map(|operator| Some(discriminant(&operator.ok()?))).collect()
}

impl fmt::Display for Changes {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let verdict = match self.0[..] {
            [] => "the same bytes come back",
            _ if self.is_lossy() => "another module comes back",
            _ => "the same imports and exports come back",
        };
        writeln!(f, "{verdict}")?;
        let headings = [
            (Kind::Lost, "lost or changed"),
            (Kind::LeftOut, "left out"),
            (Kind::Reshaped, "other instructions"),
            (Kind::Respelt, "renumbered or respelt"),
        ];
        for (kind, heading) in headings {
            let listed: Vec<_> = self.0.iter().filter(|it| it.0 == kind).map(|it| &*it.1).collect();
            if !listed.is_empty() {
                writeln!(f, "  {heading}: {}", listed.join(", "))?;
            }
        }
        Ok(())
    }
}
