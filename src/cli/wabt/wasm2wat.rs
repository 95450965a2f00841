//! Prints a binary as the text that wabt writes.

use std::path::PathBuf;

use clap::{ArgAction, Parser};
use wasmparser::CustomSectionReader;
use waxen_ast::{
    Binary, Code, Content, Custom, Diagnostic, Field, FieldKind, HintKind, Module, Op, Place,
    Severity, Span, Text,
};
use waxen_parser::binary::decode;
use waxen_printer::wabt::{self, Flags};
use waxen_printer::{Layout, Options};

use super::{Switches, render, sections};
use crate::cli::failure::{Failure, Outcome};
use crate::cli::input::Input;
use crate::cli::output::{self, Output};
use crate::cli::render::to_stderr;
use crate::{Report, Source, Syntax};

/// Convert a WebAssembly binary to text, as wabt does
#[derive(Parser)]
#[command(name = "wasm2wat")]
pub struct Arguments {
    /// The binary, or `-` for standard input
    input: PathBuf,
    /// Where to write, or `-` for standard output
    #[arg(short, long, value_name = "FILE", default_value = "-", allow_hyphen_values = true)]
    output: PathBuf,
    /// Nest operands inside their instruction
    #[arg(short, long)]
    fold_exprs: bool,
    /// Invent an id for everything without one
    #[arg(long)]
    generate_names: bool,
    /// Write exports inside their definitions
    #[arg(long)]
    inline_exports: bool,
    /// Write imports as definitions
    #[arg(long)]
    inline_imports: bool,
    /// Do not read the name section
    #[arg(long)]
    no_debug_names: bool,
    /// Do not validate
    #[arg(long)]
    no_check: bool,
    /// Has no effect: a broken custom section is never an error
    #[arg(long = "ignore-custom-section-errors")]
    _ignore_custom_section_errors: bool,
    /// List the sections on standard error
    #[arg(short, long, action = ArgAction::Count)]
    verbose: u8,
    #[command(flatten)]
    switches: Switches,
}

/// Does what `arguments` ask.
pub fn run(arguments: Arguments) -> Outcome {
    output::spare_input(&arguments.input, &arguments.output)?;
    let input = Input::read(&arguments.input)?;
    let source = input.source(Some(Syntax::Binary))?;
    if arguments.verbose > 0 {
        to_stderr(&sections::outline(source.bytes()));
    }
    let mut errors = Vec::new();
    let module = decode(source.bytes(), &mut errors);
    refuse_damage(&source, errors)?;
    if !arguments.no_check {
        arguments.check(&source, &module)?;
    }

    let customs = sections::customs(source.bytes());
    let mut module = wabt::adapt(module, &sections::link_names(&customs), arguments.flags());
    if arguments.switches.enables("annotations") {
        module.fields.extend(customs.iter().map(raw_field));
    } else if let Some(report) = arguments.left_out(&source, &customs) {
        render::show(&report);
    }
    arguments.write(&source, &module)
}

impl Arguments {
    fn flags(&self) -> Flags {
        Flags {
            debug_names: !self.no_debug_names,
            generate_names: self.generate_names,
            inline_exports: self.inline_exports,
            inline_imports: self.inline_imports,
            code_metadata: self.switches.enables("code-metadata"),
            function_references: self.switches.enables("function-references"),
        }
    }

    fn check(&self, source: &Source, module: &Module<Binary, impl Code<Binary>>) -> Outcome {
        let Err(invalid) = waxen_check::check_binary(source.bytes(), self.switches.features())
        else {
            return Ok(());
        };
        let mut damage = Vec::new();
        for func in module.funcs() {
            module.code.visit(func.body, &mut damage, &mut |_: &Op<Binary>, _| {});
        }
        refuse_damage(source, damage)?;
        Err(source.report(invalid).into())
    }

    /// A warning about the custom sections of which the text shows nothing.
    fn left_out(&self, source: &Source, customs: &[CustomSectionReader]) -> Option<Report> {
        let is_hints = |name: &str| HintKind::from_keyword(name.as_bytes()).is_some();
        let is_shown =
            |name: &str| name == "name" || (self.flags().code_metadata && is_hints(name));
        let names = customs.iter().map(CustomSectionReader::name).filter(|name| !is_shown(name));
        let names: Vec<_> = names.map(|name| format!("{name:?}")).collect();
        (!names.is_empty()).then(|| {
            let names = names.join(", ");
            let message = format!("left out the custom sections {names}; `waxen print` keeps them");
            let mut report = Report::about(source.name(), message);
            report.entries[0].severity = Severity::Warning;
            report
        })
    }

    fn write(&self, source: &Source, module: &Module<Text, impl Code<Text>>) -> Outcome {
        let options = Options { fold: self.fold_exprs, layout: Layout::Wabt };
        let mut output = Output::create(&self.output)?;
        let mut errors = Vec::new();
        let printed = waxen_printer::print(module, options, &mut output, &mut errors);
        printed.map_err(|error| output.failure(error))?;
        refuse_damage(source, errors)?;
        output.commit()
    }
}

/// wabt names no file in an error of decoding.
fn refuse_damage(source: &Source, errors: Vec<Diagnostic>) -> Outcome {
    if errors.is_empty() {
        return Ok(());
    }
    Err(Failure::Report(Report { file: String::new(), ..source.report(errors) }))
}

fn raw_field(custom: &CustomSectionReader) -> Field<Text> {
    let content = Content::Raw { name: custom.name().into(), bytes: custom.data().into() };
    Field { kind: FieldKind::Custom(Custom { place: Place::Last, content }), span: Span::default() }
}
