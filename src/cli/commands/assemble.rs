//! `waxen assemble`.

use std::path::{Path, PathBuf};

use clap::Args;
use waxen_ast::{Diagnostic, Span};

use crate::cli::Context;
use crate::cli::failure::Outcome;
use crate::cli::input::{Input, is_standard_stream};
use crate::cli::output::{self, Output};
use crate::{Options, Report, Source};

#[derive(Args)]
pub struct Assemble {
    /// The text, or `-` for standard input
    #[arg(value_name = "IN")]
    input: PathBuf,
    /// The binary, or `-` for standard output [default: IN with the extension .wasm]
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Write no name section
    #[arg(long)]
    no_names: bool,
    /// Do not validate
    #[arg(long)]
    no_check: bool,
    /// Also write OUT.map, for debuggers, and link the binary to it
    #[arg(long)]
    source_map: bool,
}

impl Assemble {
    pub fn run(self, context: &Context) -> Outcome {
        waxen_parallel::leave_cleanup_to_exit();
        let mut options = context.options.clone();
        (options.names, options.check) = (!self.no_names, !self.no_check);
        let path = match self.output {
            Some(path) => path,
            None if is_standard_stream(&self.input) => self.input.clone(),
            None => self.input.with_extension("wasm"),
        };
        let input = Input::read(&self.input)?;
        let source = input.source(context.from)?;
        output::spare_input(&self.input, &path)?;
        if source.bytes().trim_ascii().is_empty() {
            // It is a module, but more likely what a failed step has left.
            let warning = Diagnostic::warning(Span::default(), "this file is empty");
            context
                .reporter
                .show(&source.report(warning.with_hint("its module has nothing in it")));
        }
        if self.source_map {
            let map_path = path.with_added_extension("map");
            output::spare_input(&self.input, &map_path)?;
            return write_with_map(&source, &options, &path, &map_path);
        }
        let binary = source.assemble(&options)?;
        output::spare_terminal(&path)?;
        output::write(&path, &binary)
    }
}

fn write_with_map(source: &Source, options: &Options, path: &Path, map_path: &Path) -> Outcome {
    if is_standard_stream(path) || path.exists() && !path.is_file() {
        let report = Report::about(path.display(), "a source map needs a file to stand beside");
        return Err(report.with_hint("name the binary with `-o`").into());
    }
    let name = map_path.file_name().unwrap_or_default().as_encoded_bytes();
    let escape = |&byte: &u8| match byte {
        b'-' | b'.' | b'_' | b'0'..=b'9' | b'A'..=b'Z' | b'a'..=b'z' => char::from(byte).into(),
        _ => format!("%{byte:02X}"),
    };
    let mapped = source.assemble_with_map(options, &name.iter().map(escape).collect::<String>())?;
    // Neither may change unless both can.
    let map = Output::holding(map_path, mapped.map.as_bytes())?;
    let binary = Output::holding(path, &mapped.binary)?;
    map.commit()?;
    binary.commit()
}
