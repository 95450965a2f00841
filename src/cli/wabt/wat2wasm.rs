//! Assembles text to the bytes that wabt writes.

use std::path::{Path, PathBuf};

use clap::{ArgAction, Parser};
use waxen_ast::{
    Diagnosed, Diagnostic, FieldKind, HintKind, Module, Op, Span, Text, unless_faulty,
};
use waxen_encoder::wabt::{self, Flags};
use waxen_encoder::{SpanTable, Style};
use waxen_lexer::{Lexeme, Reader, Scanner};
use waxen_parser::text::{Embedded, embedded, parse};

use super::{Switches, listing, render};
use crate::cli::failure::Outcome;
use crate::cli::input::Input;
use crate::cli::output;
use crate::cli::render::to_stderr;
use crate::{Report, Source, Syntax};

/// Convert WebAssembly text to a binary, as wabt does
#[derive(Parser)]
#[command(name = "wat2wasm")]
pub struct Arguments {
    /// The text, or `-` for standard input
    input: PathBuf,
    /// Where to write, or `-` for standard output [default: the input's name with .wasm, here]
    #[arg(short, long, value_name = "FILE", allow_hyphen_values = true)]
    output: Option<PathBuf>,
    /// Write an object file for a linker such as wasm-ld
    #[arg(short, long)]
    relocatable: bool,
    /// Write a name section
    #[arg(long)]
    debug_names: bool,
    /// Write every size in five bytes
    #[arg(long)]
    no_canonicalize_leb128s: bool,
    /// Do not validate
    #[arg(long)]
    no_check: bool,
    /// Print a hex dump of the binary
    #[arg(short, long)]
    dump_module: bool,
    /// List the bytes on standard error, each beside its source
    #[arg(short, long, action = ArgAction::Count)]
    verbose: u8,
    #[arg(long = "debug-parser", hide = true)]
    _debug_parser: bool,
    #[command(flatten)]
    switches: Switches,
}

/// A binary, and where its parts are in the input.
type Assembled = (Vec<u8>, SpanTable);

/// Does what `arguments` ask.
pub fn run(arguments: Arguments) -> Outcome {
    let path = arguments.output.clone().unwrap_or_else(|| default_output(&arguments.input));
    output::spare_input(&arguments.input, &path)?;
    let input = Input::read(&arguments.input)?;
    let source = input.source(Some(Syntax::Wat))?;
    let (bytes, spans) = arguments.assemble(&source)?;
    if arguments.verbose > 0 {
        to_stderr(&listing::commented(&bytes, &spans, source.bytes()));
    }
    output::write(&path, &bytes)?;
    if arguments.dump_module { output::print(&listing::dump(&bytes)) } else { Ok(()) }
}

fn default_output(input: &Path) -> PathBuf {
    Path::new(input.file_name().unwrap_or_default()).with_extension("wasm")
}

impl Arguments {
    fn assemble(&self, source: &Source) -> Result<Assembled, Report> {
        if source.syntax() == Syntax::Binary {
            let report = Report::about(source.name(), "this is a binary, not text");
            return Err(report.with_hint("`wasm2wat` turns it into text"));
        }
        let mut reader = Reader::new(source.bytes());
        if reader.peek().is_none() {
            render::show(&source.report(Diagnostic::warning(reader.span(), "empty module")));
        }
        if self.switches.enables("code-metadata") {
            unless_faulty((), unknown_metadata(source.bytes())).map_err(|it| source.report(it))?;
        }
        let start = reader.span();
        let assembled = match embedded(&mut reader) {
            Ok(None) => source.parse_wat().and_then(|module| self.assemble_text(module)),
            Ok(Some(_)) if reader.peek().is_some() => Err(reader.expected("nothing more").into()),
            Ok(Some(module)) => self.assemble_embedded(module, start.to(reader.last_span())),
            Err(error) => Err(error.into()),
        };
        assembled.map_err(|errors| source.report(errors))
    }

    fn assemble_text(&self, mut module: Module<Text>) -> Diagnosed<Assembled> {
        let Self { switches, .. } = self;
        unless_faulty((), disabled_annotations(&module, switches))?;
        let flags = Flags {
            bulk_memory: !switches.disables("bulk-memory"),
            function_references: switches.enables("function-references"),
            code_metadata: switches.enables("code-metadata") || !switches.enables("annotations"),
            compact_imports: switches.enables("compact-imports"),
        };
        wabt::adapt(&mut module, flags);
        let (features, check) = (switches.features(), !self.no_check);
        let options = waxen_check::Options { features, check, strict: true, ..Default::default() };
        let assembled = waxen_check::assemble_as(&module, &options, self.style())?;
        waxen_parallel::discard(module, assembled.0.len());
        Ok(assembled)
    }

    /// What is inside the strings has no place of its own, so errors are all at `span`.
    fn assemble_embedded(&self, module: Embedded, span: Span) -> Diagnosed<Assembled> {
        let assembled = match module {
            Embedded::Quote(text) => parse(&text).and_then(|module| self.assemble_text(module)),
            Embedded::Binary(bytes) => self.encode_again(&bytes),
        };
        let relocate = |error| Diagnostic { span, related: Vec::new(), ..error };
        match assembled {
            Ok((bytes, _)) => Ok((bytes, SpanTable::default())),
            Err(errors) => Err(errors.into_iter().map(relocate).collect()),
        }
    }

    fn encode_again(&self, bytes: &[u8]) -> Diagnosed<Assembled> {
        if !self.no_check {
            waxen_check::check_binary(bytes, self.switches.features())?;
        }
        let mut errors = Vec::new();
        let module = waxen_parser::binary::decode(bytes, &mut errors);
        waxen_encoder::encode_as(&unless_faulty(module, errors)?, self.style())
    }

    fn style(&self) -> Style {
        Style {
            names: self.debug_names,
            spans: self.verbose > 0,
            wabt: true,
            padded_sizes: self.no_canonicalize_leb128s,
            relocatable: self.relocatable,
        }
    }
}

/// The custom sections and hints that `switches` refuse. No validator looks at them.
fn disabled_annotations(module: &Module<Text>, switches: &Switches) -> Vec<Diagnostic> {
    let Some(feature) =
        ["annotations", "code-metadata"].into_iter().find(|it| switches.disables(it))
    else {
        return Vec::new();
    };
    let is_custom = |kind: &_| feature == "annotations" && matches!(kind, &FieldKind::Custom(_));
    let customs = module.fields.iter().filter(|it| is_custom(&it.kind)).map(|it| it.span);
    let instrs = module.code.0.iter().flat_map(|body| &body.instrs);
    let hints = instrs.filter(|it| matches!(it.op, Op::Hint(_))).map(|it| it.span);
    let refuse = |span| Diagnostic::error(span, format!("`--disable-{feature}` refuses this"));
    customs.chain(hints).map(refuse).collect()
}

/// The code metadata that wabt would write and that we would pass over, as any unknown annotation.
fn unknown_metadata(text: &[u8]) -> Vec<Diagnostic> {
    const PREFIX: &[u8] = b"(@metadata.code.";
    if memchr::memmem::find(text, PREFIX).is_none() {
        return Vec::new();
    }
    let is_unknown = |&(lexeme, span): &(Lexeme, Span)| {
        let opening = &text[span.range()];
        lexeme == Lexeme::Annotation
            && opening.starts_with(PREFIX)
            && HintKind::from_keyword(&opening["(@".len()..]).is_none()
    };
    let refuse = |(_, span)| {
        Diagnostic::error(span, "this kind of code metadata cannot be written")
            .with_hint("without `--enable-code-metadata` or `--enable-all`, it is left out")
    };
    Scanner::new(text).filter(is_unknown).map(refuse).collect()
}
