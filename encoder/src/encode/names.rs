//! The name section.

use waxen_ast::{Encoding, Member, NameMap, Names, OddNames, Subsection, Symbols};
use waxen_encoding::{Unit, fingerprint};

use super::writer::Writer;

impl Writer {
    /// Writes nothing if there are no names, unless as wabt, which always writes the map of locals.
    pub fn name_section(
        &mut self,
        names: &Names,
        symbols: &Symbols,
        odd: Option<&OddNames>,
        encoding: &Encoding,
    ) {
        if let Some(odd) = odd.filter(|odd| odd.fingerprint == fingerprint(names, symbols)) {
            return self.custom_section_as("name", Unit::Custom, encoding, |out| {
                out.bytes.extend(&*odd.bytes)
            });
        }
        if *names == Names::default() && !self.style.wabt {
            return;
        }
        self.custom_section_as("name", Unit::Names, encoding, |out| {
            for (id, subsection) in (0..).zip(Subsection::ALL) {
                out.name_subsection(id, subsection, names, symbols);
            }
        });
    }

    fn name_subsection(&mut self, id: u8, content: Subsection, names: &Names, symbols: &Symbols) {
        match content {
            Subsection::Module => {
                if let Some(name) = names.module {
                    self.subsection(id, |out| out.put(&symbols[name]));
                }
            }
            Subsection::Definitions(space) if !names.definitions[space].is_empty() => {
                self.subsection(id, |out| out.name_map(&names.definitions[space], symbols));
            }
            Subsection::Members(member)
                if !names.members(member).is_empty()
                    || (member == Member::Local && self.style.wabt) =>
            {
                self.subsection(id, |out| {
                    out.vector(names.members(member), |out, (owner, map)| {
                        out.put(owner);
                        out.name_map(map, symbols);
                    });
                });
            }
            Subsection::Definitions(_) | Subsection::Members(_) => {}
        }
    }

    fn name_map(&mut self, map: &NameMap, symbols: &Symbols) {
        self.vector(map.iter(), |out, (index, name)| {
            out.put(index);
            out.put(&symbols[name]);
        });
    }
}
