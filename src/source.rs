//! An input: its bytes, what they are, and what to call them in a message.

use std::borrow::Cow;
use std::fmt::Debug;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};
use waxen_ast::{Body, Diagnosed, Diagnostic, MAX_INPUT_SIZE, Module, Span, Text};
use waxen_parser::binary::MAGIC;

use crate::{Report, foreign};

/// The three ways to write a module.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Syntax {
    /// The binary format.
    Binary,
    /// The text format.
    Wat,
    /// Wax.
    Wax,
}

impl Syntax {
    /// The text syntax that a file's name suggests.
    pub fn of_path(path: &Path) -> Self {
        if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("wax")) {
            Self::Wax
        } else {
            Self::Wat
        }
    }
}

/// The contents of a file, ready to be read.
#[derive(Clone, Debug)]
pub struct Source<'a> {
    name: String,
    bytes: Cow<'a, [u8]>,
    syntax: Syntax,
    encoding: &'static Encoding,
    backing: Option<&'a dyn Backing>,
}

/// What holds the bytes of a source.
pub(crate) trait Backing: AsRef<[u8]> + Debug + Send + Sync {
    /// Frees the memory of these bytes, if they can be had again.
    fn release(&self, _: Span) {}
}

impl<'a> Source<'a> {
    /// Takes `bytes` as a binary if they start as one, as Wax if `name` ends in `.wax`, and
    /// otherwise as WAT. Text is UTF-8, or UTF-16 with a byte-order mark.
    ///
    /// # Errors
    /// If the bytes are too many, are broken UTF-16, or are plainly something else.
    pub fn new(name: impl AsRef<Path>, bytes: &'a [u8]) -> Result<Self, Report> {
        Self::with_syntax(&name, bytes, Syntax::of_path(name.as_ref()))
    }

    /// Like [`Source::new`], but text is taken as `syntax` whatever its name.
    pub fn with_syntax(
        name: impl AsRef<Path>,
        bytes: &'a [u8],
        syntax: Syntax,
    ) -> Result<Self, Report> {
        let (path, name) = (name.as_ref(), name.as_ref().display().to_string());
        let refuse = |message: String| Report::about(&name, message);
        let encoding = Encoding::for_bom(bytes).map_or(UTF_8, |(encoding, _)| encoding);
        let bytes = to_utf8(bytes, encoding)
            .ok_or_else(|| refuse(format!("this text is not valid {}", encoding.name())))?;
        if bytes.len() > MAX_INPUT_SIZE {
            return Err(refuse(format!("the input is over the limit of {MAX_INPUT_SIZE} bytes")));
        }
        let syntax = if bytes.starts_with(MAGIC) { Syntax::Binary } else { syntax };
        let by_name = || foreign::by_name(path, &bytes).filter(|_| syntax == Syntax::Wat);
        if let Some((what, hint)) = foreign::format(&bytes).or_else(by_name) {
            return Err(refuse(format!("this is {what}, not a WebAssembly module")).with_hint(hint));
        }
        Ok(Self { name, bytes, syntax, encoding, backing: None })
    }

    /// Like [`Source::with_syntax`], but text need not be in memory all at once.
    #[cfg(feature = "cli")]
    pub(crate) fn backed_by(
        name: &Path,
        backing: &'a dyn Backing,
        syntax: Syntax,
    ) -> Result<Self, Report> {
        Ok(Self { backing: Some(backing), ..Self::with_syntax(name, backing.as_ref(), syntax)? })
    }

    /// Parses the bytes as WAT.
    pub(crate) fn parse_wat(&self) -> Diagnosed<Module<Text>> {
        self.parse_wat_with(|_| {})
    }

    /// The same, and lets `rework` have a body soon after it is read.
    pub(crate) fn parse_wat_with(&self, rework: fn(&mut Body<Text>)) -> Diagnosed<Module<Text>> {
        waxen_parser::text::parse_in_pieces(&self.bytes, &|bodies, part| {
            bodies.iter_mut().for_each(rework);
            self.backing.into_iter().for_each(|backing| backing.release(part));
        })
    }

    /// What messages call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// A binary as it is, or text without UTF-16. Spans count in these.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// What the bytes are.
    pub fn syntax(&self) -> Syntax {
        self.syntax
    }

    /// The name of the encoding that the text came in, unless that is UTF-8.
    pub fn foreign_encoding(&self) -> Option<&'static str> {
        (self.encoding != UTF_8).then(|| self.encoding.name())
    }

    /// Gives each of `diagnostics` its place in this source.
    pub fn report(&self, diagnostics: impl Into<Vec<Diagnostic>>) -> Report {
        Report::new(self, diagnostics.into())
    }
}

/// UTF-8 is left to the lexers, since a comment may hold any bytes.
fn to_utf8<'a>(bytes: &'a [u8], encoding: &'static Encoding) -> Option<Cow<'a, [u8]>> {
    if encoding == UTF_8 {
        return Some(bytes.into());
    }
    let text = encoding.decode_without_bom_handling_and_without_replacement(bytes)?;
    Some(text.into_owned().into_bytes().into())
}
