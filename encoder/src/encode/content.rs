//! The custom sections that the text spells out.

use waxen_ast::{Content, Dylink, Encoding, Producer, ProducerRole};
use waxen_encoding::Unit;

use super::writer::Writer;

/// The bytes of a custom section that follow its name.
pub fn custom_payload(content: &Content) -> Vec<u8> {
    let mut out = Writer::new(Default::default(), Default::default());
    out.payload(content);
    out.bytes
}

impl Writer {
    pub fn custom(&mut self, content: &Content, encoding: &Encoding) {
        self.custom_section_as(content.name(), Unit::Custom, encoding, |out| out.payload(content));
    }

    fn payload(&mut self, content: &Content) {
        match content {
            Content::Raw { bytes, .. } => self.bytes.extend_from_slice(bytes),
            Content::Producers(producers) => self.producers(producers),
            Content::Dylink(entries) => self.dylink(entries),
        }
    }

    fn producers(&mut self, producers: &[Producer]) {
        let with_role = |role| producers.iter().filter(|it| it.role == role).collect::<Vec<_>>();
        let fields: Vec<_> =
            ProducerRole::ALL.iter().copied().map(with_role).filter(|it| !it.is_empty()).collect();
        self.vector(fields, |out, producers| {
            out.put(producers[0].role.keyword());
            out.vector(producers, |out, producer| {
                out.put(&*producer.name);
                out.put(&*producer.version);
            });
        });
    }

    fn dylink(&mut self, entries: &[Dylink]) {
        let is_symbol =
            |it: &Dylink| matches!(it, Dylink::ExportInfo { .. } | Dylink::ImportInfo { .. });
        for run in entries.chunk_by(|a, b| is_symbol(a) && a.subsection() == b.subsection()) {
            self.subsection(run[0].subsection(), |out| {
                if is_symbol(&run[0]) {
                    out.put(run.len());
                }
                run.iter().for_each(|entry| out.dylink_entry(entry));
            });
        }
    }

    fn dylink_entry(&mut self, entry: &Dylink) {
        match entry {
            Dylink::MemInfo { memory, table } => {
                memory.iter().chain(table).for_each(|number| self.put(number));
            }
            Dylink::Needed(paths) | Dylink::RuntimePath(paths) => {
                self.vector(paths, |out, path| out.put(&**path));
            }
            Dylink::ExportInfo { name, flags } => {
                self.put(&**name);
                self.put(flags);
            }
            Dylink::ImportInfo { module, name, flags } => {
                self.put(&**module);
                self.put(&**name);
                self.put(flags);
            }
        }
    }
}
