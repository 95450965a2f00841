//! `@encoding` annotations.

use waxen_ast::{Encoding, FieldEncoding, LocalGroup, Subject};

use super::writer::Writer;

impl Writer<'_> {
    pub fn field_encoding(&mut self, FieldEncoding { subject, encoding }: &FieldEncoding) {
        self.open_line("@encoding");
        match subject {
            Subject::NextField => {}
            Subject::Module => self.word("module"),
            Subject::Section(section) => {
                self.word("section");
                self.word(section.keyword());
            }
            Subject::Names(place, odd) => {
                self.word("names");
                self.place(*place);
                if let Some(odd) = odd {
                    self.list("while", |it| {
                        it.number(odd.fingerprint);
                        it.bytes(&odd.bytes);
                    });
                }
            }
        }
        self.choices(encoding);
        self.close();
    }

    /// In the tree it precedes its instruction. Here it follows, so that keywords stay in line.
    #[inline(always)]
    pub fn instr_encoding(&mut self) {
        if let Some(encoding) = self.encoding.take() {
            self.list("@encoding", |it| it.choices(&encoding));
        }
    }

    #[cold]
    fn choices(&mut self, encoding: &Encoding) {
        let widths =
            encoding.widths.iter().map(|(&(part, at), &width)| (part, at.is_some(), width, at));
        let mut widths: Vec<_> = widths.collect();
        widths.sort_unstable();
        for alike in widths.chunk_by(|a, b| (a.0, a.1, a.2) == (b.0, b.1, b.2)) {
            let (part, has_positions, width, _) = alike[0];
            self.list(part.keyword(), |it| {
                if width == 0 {
                    it.word("shortest")
                } else {
                    it.number(width)
                }
                if has_positions {
                    it.word("at");
                    alike.iter().filter_map(|it| it.3).for_each(|position| it.number(position));
                }
            });
        }
        if let Some(groups) = &encoding.local_groups {
            self.list("locals", |it| {
                groups.iter().for_each(|group| match group {
                    LocalGroup::Next(count) => it.number(*count),
                    LocalGroup::Empty(ty) => it.bytes(ty),
                });
            });
        }
        if encoding.shares_type {
            self.word("(shared-type)");
        }
    }
}
