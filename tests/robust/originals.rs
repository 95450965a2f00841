//! The good inputs from which the seeded tests and the fuzz targets start.

use std::path::Path;

use waxen::{Options, Source};
use waxen_testing::{checkout, corpus, files, generated_module, spec_modules};

/// Longer inputs take more time, and show no more.
pub const LONGEST: usize = 4000;

/// Some inputs in each form.
#[derive(Default)]
pub struct Originals {
    pub binaries: Vec<Vec<u8>>,
    pub wat: Vec<Vec<u8>>,
    pub wax: Vec<Vec<u8>>,
    pub scripts: Vec<Vec<u8>>,
}

impl Originals {
    /// From our test cases, examples and manual, and from wasm-smith.
    pub fn own() -> Self {
        let mut originals = Self::default();
        for folder in ["tests", "examples", "docs", "bench/workloads", "wax/tests", "wax-syntax"] {
            originals.add_folder(&checkout().join(folder));
        }
        for seed in 0..20 {
            let binary = generated_module(seed, |config| config.max_instructions = 20);
            originals.wat.push(waxen::print(&binary).unwrap().into_bytes());
        }
        originals.with_translations()
    }

    /// From the specification's scripts.
    pub fn of_corpus() -> Self {
        let mut originals = Self::default();
        originals.add_folder(&corpus().join("spec"));
        for case in spec_modules().into_iter().filter(|it| it.source.len() <= LONGEST) {
            let list = if case.is_binary { &mut originals.binaries } else { &mut originals.wat };
            list.extend(Some(case.source).filter(|it| !it.is_empty()));
        }
        originals.with_translations()
    }

    fn add_folder(&mut self, folder: &Path) {
        for path in files(folder, &["wat", "wax", "wast", "md"]) {
            let text = String::from_utf8_lossy(&std::fs::read(&path).unwrap()).into_owned();
            match path.extension().unwrap().to_str().unwrap() {
                "md" => (text.split("```").filter_map(|block| block.split_once('\n')))
                    .for_each(|(language, block)| self.add(language, block)),
                // One file of Wax may hold many cases.
                "wax" => (text.replace("// ---", "\0//").split('\0'))
                    .for_each(|case| self.add("wax", case)),
                language => self.add(language, &text),
            }
        }
    }

    fn add(&mut self, language: &str, text: &str) {
        let (list, text) = match language {
            "wat" => (&mut self.wat, text),
            "wax" => (&mut self.wax, text),
            "wast" => (&mut self.scripts, first_commands(text)),
            _ => return,
        };
        list.push(text.into());
    }

    /// Adds the binary of each valid text, and the Wax of each valid WAT.
    fn with_translations(mut self) -> Self {
        let options = Options::default();
        for source in self.wax.iter().flat_map(|text| Source::new("original.wax", text)) {
            self.binaries.extend(source.assemble(&options).map(Vec::from));
        }
        for source in self.wat.iter().flat_map(|text| Source::new("original.wat", text)) {
            self.binaries.extend(source.assemble(&options).map(Vec::from));
            self.wax.extend(source.to_wax(&options, false).map(|(wax, _)| wax.into()));
        }
        self
    }
}

/// A start of `script` that ends with a command.
fn first_commands(script: &str) -> &str {
    let mut ends = script.match_indices("\n(").map(|(end, _)| end);
    &script[..ends.find(|&end| end > LONGEST / 2).unwrap_or(script.len())]
}
