//! A fast toolchain for WebAssembly text.
//!
//! [`assemble`], [`print()`] and [`format()`] each do their job in one call:
//!
//! ```
//! let binary = waxen::assemble(r#"(func (export "answer") (result i32) i32.const 42)"#)?;
//! assert!(waxen::print(&binary)?.contains("i32.const 42"));
//! # Ok::<(), waxen::Report>(())
//! ```
//!
//! A [`Source`] does the same with [`Options`], and more. Every error is a [`Report`], which tells
//! the line and column of each fault.
//!
//! # Features
//!
//! | Feature | What it adds |
//! | --- | --- |
//! | `run` | The interpreter, WASI and the runner of scripts |
//! | `cli` (the default) | `run`, and the binaries |
//!
//! A build script needs neither, so it depends on this crate with `default-features = false`.
//! [`assemble_file`] shows one.

mod assemble;
mod check;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod foreign;
mod format;
mod lift;
mod options;
mod print;
mod report;
#[cfg(feature = "run")]
pub mod run;
#[cfg(feature = "run")]
pub mod script;
mod source;

use std::path::Path;

pub use assemble::Mapped;
pub use options::Options;
pub use print::Printing;
pub use report::{Entry, Excerpt, Place, Position, Report};
pub use source::{Source, Syntax};
pub use waxen_ast::{Setting, Severity};
pub use waxen_check::Settings;
pub use waxen_formatter::Style;
pub use waxen_lint::{Level, Levels, Lint, Override};
pub use waxen_validate::Features;

/// What a report calls input that has no name.
const UNNAMED: &str = "<input>";

/// Assembles and validates WAT. A binary is validated and given back.
///
/// ```
/// assert_eq!(waxen::assemble("(module)")?, b"\0asm\x01\0\0\0");
///
/// let report = waxen::assemble("(func get_local 0)").unwrap_err();
/// assert!(report.to_string().starts_with("<input>:1:7: error: unknown instruction"));
/// # Ok::<(), waxen::Report>(())
/// ```
pub fn assemble(text: impl AsRef<[u8]>) -> Result<Vec<u8>, Report> {
    Ok(Source::new(UNNAMED, text.as_ref())?.assemble(&Options::default())?.into_owned())
}

/// As [`assemble`], for a file, which is Wax if its name ends in `.wax`.
///
/// This `build.rs` lets its crate write `include_bytes!(concat!(env!("OUT_DIR"), "/gcd.wasm"))`:
///
/// ```
/// use std::{env, error::Error, fs, path::Path};
///
/// fn main() -> Result<(), Box<dyn Error>> {
/// #   unsafe { env::set_var("OUT_DIR", env::temp_dir()) };
///     println!("cargo::rerun-if-changed=examples/gcd.wat");
///     let binary = waxen::assemble_file("examples/gcd.wat")?;
///     fs::write(Path::new(&env::var("OUT_DIR")?).join("gcd.wasm"), binary)?;
///     Ok(())
/// }
/// ```
pub fn assemble_file(path: impl AsRef<Path>) -> Result<Vec<u8>, Report> {
    let path = path.as_ref();
    let unreadable = |error| Report::about(path.display(), format!("cannot read: {error}"));
    let bytes = std::fs::read(path).map_err(unreadable)?;
    Ok(Source::new(path, &bytes)?.assemble(&Options::default())?.into_owned())
}

/// Prints a module, valid or not, as flat WAT. That of a valid one assembles to the same bytes.
///
/// ```
/// assert_eq!(waxen::print(b"\0asm\x01\0\0\0")?, "(module)\n");
/// # Ok::<(), waxen::Report>(())
/// ```
pub fn print(binary: impl AsRef<[u8]>) -> Result<String, Report> {
    Source::new(UNNAMED, binary.as_ref())?.to_text(&Options::default(), Printing::default())
}

/// Lays out WAT or a script, changing only blanks and line breaks.
///
/// ```
/// assert_eq!(waxen::format("(module ;; empty\n( func ))")?, "(module ;; empty\n  (func))\n");
/// # Ok::<(), waxen::Report>(())
/// ```
pub fn format(text: impl AsRef<[u8]>) -> Result<String, Report> {
    Source::new(UNNAMED, text.as_ref())?.format(Style::default())
}

/// The manual's blocks of Rust, as doc tests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[cfg_attr(feature = "run", doc = include_str!("../docs/embedding.md"))]
struct Manual;
