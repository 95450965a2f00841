//! Custom sections.

use waxen_ast::{Content, Custom, Dylink, Place};

use super::writer::Writer;

impl Writer<'_> {
    pub fn custom(&mut self, custom: &Custom) {
        match &custom.content {
            Content::Raw { name, bytes } => {
                self.open_line("@custom");
                self.name(name);
                self.place(custom.place);
                self.bytes(bytes);
                self.close();
            }
            Content::Producers(producers) => {
                self.open_line("@producers");
                for producer in producers {
                    self.entry(producer.role.keyword(), [&producer.name, &producer.version], 0);
                }
                self.close_list(!producers.is_empty());
            }
            Content::Dylink(entries) => {
                self.open_line("@dylink.0");
                entries.iter().for_each(|entry| self.dylink(entry));
                self.close_list(!entries.is_empty());
            }
        }
    }

    pub fn place(&mut self, place: Place) {
        match place {
            Place::First => self.word("(before first)"),
            Place::Before(section) => self.list("before", |it| it.word(section.keyword())),
            Place::After(section) => self.list("after", |it| it.word(section.keyword())),
            Place::Last => {}
        }
    }

    fn dylink(&mut self, entry: &Dylink) {
        match entry {
            Dylink::MemInfo { memory, table } => {
                self.open_line("mem-info");
                for (keyword, pair) in [("memory", memory), ("table", table)] {
                    if *pair != [0, 0] {
                        self.list(keyword, |it| pair.iter().for_each(|&number| it.number(number)));
                    }
                }
                self.close();
            }
            Dylink::Needed(names) => self.entry("needed", names, 0),
            Dylink::ExportInfo { name, flags } => self.entry("export-info", [name], *flags),
            Dylink::ImportInfo { module, name, flags } => {
                self.entry("import-info", [module, name], *flags);
            }
            Dylink::RuntimePath(paths) => self.entry("runtime-path", paths, 0),
        }
    }

    fn entry<'n>(
        &mut self,
        keyword: &str,
        names: impl IntoIterator<Item = &'n String>,
        mut flags: u32,
    ) {
        self.open_line(keyword);
        names.into_iter().for_each(|name| self.name(name));
        for (word, flag) in Dylink::FLAGS {
            if flags & flag != 0 {
                self.word(word);
                flags &= !flag;
            }
        }
        if flags != 0 {
            self.number(flags);
        }
        self.close();
    }
}
