//! The options that every command takes.

use std::num::NonZeroUsize;

use clap::{Args, ColorChoice, ValueEnum};

use super::Context;
use super::render::{ErrorFormat, Reporter};
use crate::{Features, Options, Override, Syntax};

#[derive(Args)]
#[command(next_help_heading = "Options of every command", next_display_order = 100)]
pub struct Shared {
    /// Set a variable of conditions: to true, to a version such as 5.3.0, or to a string
    #[arg(short = 'D', long = "define", global = true, value_name = "NAME[=VALUE]")]
    defines: Vec<String>,
    /// Switch a WebAssembly proposal on or off
    #[arg(short = 'X', long = "feature", global = true, value_name = "FEATURE[=off]", value_parser = switch)]
    switches: Vec<(String, bool)>,
    /// Set a lint, a group of lints or `all` to `hidden`, `warning` or `error`
    #[arg(short = 'W', long = "warn", global = true, value_name = "LINT=LEVEL")]
    levels: Vec<Override>,
    /// Accept standard text only
    #[arg(long, global = true)]
    strict: bool,
    /// Read text as this syntax, whatever the file's name
    #[arg(long, global = true, value_name = "SYNTAX")]
    from: Option<TextSyntax>,
    /// How to show errors and warnings
    #[arg(long, global = true, value_name = "FORMAT", default_value = "human")]
    error_format: ErrorFormat,
    /// When to use colour
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    color: ColorChoice,
    /// Work on this many threads [default: one for each core]
    #[arg(short = 'j', long, global = true)]
    threads: Option<NonZeroUsize>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum TextSyntax {
    Wat,
    Wax,
}

impl From<TextSyntax> for Syntax {
    fn from(syntax: TextSyntax) -> Self {
        match syntax {
            TextSyntax::Wat => Self::Wat,
            TextSyntax::Wax => Self::Wax,
        }
    }
}

impl Shared {
    /// Sets up the process, and gives what commands need to know.
    pub fn apply(self) -> Context {
        super::heaps::share_under_a_cap();
        waxen_parallel::use_own_pool(self.threads);
        match self.color {
            ColorChoice::Auto => anstream::ColorChoice::Auto.write_global(),
            ColorChoice::Always => anstream::ColorChoice::Always.write_global(),
            ColorChoice::Never => anstream::ColorChoice::Never.write_global(),
        }
        let mut options = Options::default();
        options.strict = self.strict;
        self.defines.iter().for_each(|definition| options.settings.define(definition));
        self.levels.iter().for_each(|&change| options.lints.set(change));
        for (name, enabled) in &self.switches {
            options.switch(name, *enabled).expect("the option's parser checked the name");
        }
        Context {
            options,
            reporter: Reporter(self.error_format),
            from: self.from.map(Syntax::from),
        }
    }
}

fn switch(argument: &str) -> Result<(String, bool), String> {
    let (name, value) = argument.split_once('=').unwrap_or((argument, "on"));
    let enabled = match value {
        "on" | "true" | "yes" => true,
        "off" | "false" | "no" => false,
        _ => return Err("a feature is `on` or `off`".to_owned()),
    };
    Features::all().set(name, enabled).map_err(|error| error.to_string())?;
    Ok((name.to_owned(), enabled))
}
