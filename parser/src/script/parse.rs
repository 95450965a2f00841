//! Reads the commands of a script one at a time. Modules stay as text until they are needed.

use waxen_ast::{AbstractHeapType, Diagnostic, NumType, Scalar, Shape, Span};
use waxen_lexer::{Keyword, Lexeme, Reader, preamble_length};

use super::advice;
use super::syntax::*;
use crate::text::embedded;
use crate::text::errors::{closes_nothing, unclosed};

type Parsed<T> = Result<T, Diagnostic>;
type CommandParser = fn(&mut Parser) -> Parsed<Command>;

/// How deep threads may nest.
const DEEPEST_THREAD: usize = 32;

/// What follows the keyword of each command that is neither a module nor an action.
const COMMANDS: [(&str, CommandParser); 14] = [
    ("thread", |it| it.thread().map(Command::Thread)),
    ("wait", |it| it.id().map(Command::Wait)),
    ("register", |it| Ok(Command::Register { name: it.reader.name()?, instance: it.id()? })),
    ("assert_return", |it| Ok(Command::AssertReturn(it.action()?, it.results()?))),
    ("assert_trap", |it| match it.reader.peek_form() {
        Some(b"module") => it.refusal(Stage::Start),
        _ => it.abruption(Abrupt::Trap),
    }),
    ("assert_exhaustion", |it| it.abruption(Abrupt::Exhaustion)),
    ("assert_suspension", |it| it.abruption(Abrupt::Suspension)),
    ("assert_exception", |it| {
        Ok(Command::AssertAbrupt(it.action()?, Abrupt::Exception, String::new()))
    }),
    ("assert_malformed", |it| it.refusal(Stage::Read)),
    ("assert_malformed_custom", |it| it.refusal(Stage::Read)),
    ("assert_invalid", |it| it.refusal(Stage::Validate)),
    ("assert_invalid_custom", |it| it.refusal(Stage::Validate)),
    ("assert_unlinkable", |it| it.refusal(Stage::Link)),
    ("assert_uninstantiable", |it| it.refusal(Stage::Start)),
];

pub struct Parser<'a> {
    reader: Reader<'a>,
    open_threads: usize,
}

impl Iterator for Parser<'_> {
    type Item = Parsed<(Command, Span)>;

    fn next(&mut self) -> Option<Self::Item> {
        self.reader.peek()?;
        let before = self.reader.clone();
        Some(self.spanned_command().map_err(|error| self.recover(before, error)))
    }
}

impl<'a> Parser<'a> {
    pub fn new(script: &'a [u8]) -> Self {
        Self { reader: Reader::new(script), open_threads: 0 }
    }

    /// Whether nothing is read yet, and the script is just the fields of one module.
    fn is_bare_module(&self) -> bool {
        self.reader.last_span().range().is_empty()
            && self
                .reader
                .peek_form()
                .and_then(Keyword::from_keyword)
                .is_some_and(Keyword::opens_field)
    }

    /// Moves past the command that starts at `before`, or to the end if nothing tells where it ends.
    /// Gives the best account of the `error` in it.
    fn recover(&mut self, before: Reader<'a>, mut error: Diagnostic) -> Diagnostic {
        let (script, start) = (before.source().0, before.span());
        let (keyword, is_stray) = (before.peek_form(), before.peek() == Some(Lexeme::Close));
        self.reader = before;
        let skipped = self.reader.take(Lexeme::Open).map(|opening| self.reader.skip_rest(opening));
        if let Some(Ok(_)) = skipped {
            error.hint = error.hint.or_else(|| advice::for_command(keyword?));
            return error;
        }
        let is_at_end = self.reader.peek().is_none();
        self.reader = Reader::new(b"");
        let rest = Span::new(start.start as usize, script.len());
        match skipped {
            Some(Err(fault)) => unclosed(script, rest).filter(|_| is_at_end).unwrap_or(fault),
            _ if is_stray => {
                closes_nothing(script, Span::new(preamble_length(script), script.len()), start)
            }
            _ => error,
        }
    }

    fn spanned_command(&mut self) -> Parsed<(Command, Span)> {
        let opening = self.reader.span();
        Ok((self.command()?, opening.to(self.reader.last_span())))
    }

    fn command(&mut self) -> Parsed<Command> {
        match self.reader.peek_form() {
            _ if self.is_bare_module() => return Ok(self.bare_module()),
            Some(b"module") => return self.module().map(Command::Module),
            Some(b"invoke" | b"get") => return self.action().map(Command::Action),
            _ => self.reader.expect(Lexeme::Open, "a command")?,
        };
        let word = self.reader.peek_word().unwrap_or_default();
        let Some((_, rest)) = COMMANDS.iter().find(|(name, _)| name.as_bytes() == word) else {
            let names = COMMANDS.iter().map(|(name, _)| *name).chain(["module", "invoke", "get"]);
            let word = String::from_utf8_lossy(word);
            return Err(self.reader.expected("a command").with_suggestion("", &word, names));
        };
        self.reader.advance();
        let command = rest(self)?;
        self.closed(command)
    }

    fn module(&mut self) -> Parsed<ModuleForm> {
        let mut whole = self.reader.clone();
        if !self.reader.take_form("module") {
            return Err(self.reader.expected("a module"));
        }
        if self.reader.take_word("instance") {
            // A single id names the module.
            let instance = match (self.id()?, self.id()?) {
                (module, None) => ModuleForm::Instance { id: None, module },
                (id, module) => ModuleForm::Instance { id, module },
            };
            return self.closed(instance);
        }
        let is_only_defined = self.reader.take_word("definition");
        let id = self.id()?;
        let form = match embedded(&mut whole)? {
            Some(embedded) => {
                self.reader = whole;
                Form::Embedded(embedded)
            }
            None => Form::Text(self.reader.skip_rest(whole.span())?),
        };
        let kind = if is_only_defined { ModuleForm::Definition } else { ModuleForm::Instantiated };
        Ok(kind(Definition { id, form }))
    }

    fn thread(&mut self) -> Parsed<Thread> {
        if self.open_threads == DEEPEST_THREAD {
            let message = format!("threads nest deeper than the limit of {DEEPEST_THREAD}");
            return Err(Diagnostic::error(self.reader.last_span(), message));
        }
        let (id, mut shared) = (self.id()?, Vec::new());
        while self.reader.take_form("shared") {
            while self.reader.take_form("module") {
                let instance = self.id()?;
                shared.push(self.closed(instance)?);
            }
            self.reader.close()?;
        }
        self.open_threads += 1;
        let commands = self.list(Self::spanned_command);
        self.open_threads -= 1;
        Ok(Thread { id, shared, commands: commands? })
    }

    fn bare_module(&mut self) -> Command {
        let script = self.reader.source().0;
        let fields = Span::new(preamble_length(script), script.len());
        while self.reader.peek().is_some() {
            self.reader.advance();
        }
        Command::Module(ModuleForm::Instantiated(Definition { id: None, form: Form::Text(fields) }))
    }

    fn refusal(&mut self, stage: Stage) -> Parsed<Command> {
        Ok(Command::AssertRefused(self.module()?, stage, self.reader.name()?))
    }

    fn abruption(&mut self, kind: Abrupt) -> Parsed<Command> {
        Ok(Command::AssertAbrupt(self.action()?, kind, self.reader.name()?))
    }

    fn action(&mut self) -> Parsed<Action> {
        let invokes = self.reader.take_form("invoke");
        if !invokes && !self.reader.take_form("get") {
            return Err(self.reader.expected("`(invoke` or `(get`"));
        }
        let (instance, export) = (self.id()?, self.reader.name()?);
        let arguments = invokes.then(|| self.list(Self::argument)).transpose()?;
        self.closed(Action { instance, export, arguments })
    }

    fn argument(&mut self) -> Parsed<Pattern> {
        let opening = self.reader.span();
        let pattern = self.pattern()?;
        if !pattern.is_one_value() {
            let span = opening.to(self.reader.last_span());
            return Err(Diagnostic::error(span, "an argument must be one value, not a pattern"));
        }
        Ok(pattern)
    }

    fn results(&mut self) -> Parsed<Vec<Expected>> {
        self.list(Self::result)
    }

    /// An `either` within another adds to the same alternatives.
    fn result(&mut self) -> Parsed<Expected> {
        let (opening, mut alternatives, mut depth) = (self.reader.span(), Vec::new(), 0_usize);
        loop {
            while self.reader.take_form("either") {
                depth += 1;
            }
            alternatives.push(self.pattern()?);
            while depth > 0 && self.reader.take(Lexeme::Close).is_some() {
                depth -= 1;
            }
            if depth == 0 {
                return Ok(Expected { alternatives, span: opening.to(self.reader.last_span()) });
            }
        }
    }

    fn pattern(&mut self) -> Parsed<Pattern> {
        self.reader.expect(Lexeme::Open, "a value")?;
        let word = self.reader.peek_word().unwrap_or_default();
        let pattern = match word.strip_prefix(b"ref.") {
            Some(kind) => self.reference(kind)?,
            None => self.constant()?,
        };
        self.closed(pattern)
    }

    fn constant(&mut self) -> Parsed<Pattern> {
        let ty = self
            .reader
            .keyword("a value", |word| NumType::from_keyword(word.strip_suffix(b".const")?))?;
        if ty != NumType::V128 {
            return Ok(Pattern::Number(ty.into(), self.number(ty.into())?));
        }
        let shape = self.reader.keyword("a shape such as `i32x4`", Shape::from_keyword)?;
        let lanes = (0..16 / shape.lane().width()).map(|_| self.number(shape.lane()));
        Ok(Pattern::Vector(shape, lanes.collect::<Parsed<_>>()?))
    }

    fn number(&mut self, ty: Scalar) -> Parsed<Number> {
        let is_float = matches!(ty, Scalar::F32 | Scalar::F64);
        if is_float && self.reader.take_word("nan:canonical") {
            Ok(Number::CanonicalNan)
        } else if is_float && self.reader.take_word("nan:arithmetic") {
            Ok(Number::ArithmeticNan)
        } else {
            self.reader.scalar(ty).map(Number::Bits)
        }
    }

    fn reference(&mut self, kind: &[u8]) -> Parsed<Pattern> {
        use AbstractHeapType as Heap;
        let heap = Heap::from_keyword(kind);
        self.reader.keyword("a value", |_| {
            (heap.is_some() || matches!(kind, b"null" | b"host")).then_some(())
        })?;
        let has_more = self.reader.peek_word().is_some();
        Ok(match (kind, heap) {
            (b"extern", _) if has_more => Pattern::Host(Heap::Extern, self.reader.u32()?),
            (b"host", _) => Pattern::Host(Heap::Any, self.reader.u32()?),
            (_, Some(heap)) => Pattern::Reference(heap),
            _ if has_more => Pattern::Null(Some(
                self.reader.keyword("an abstract heap type", Heap::from_keyword)?,
            )),
            _ => Pattern::Null(None),
        })
    }

    fn id(&mut self) -> Parsed<Id> {
        self.reader
            .take_id()
            .map(|span| Ok(self.reader.source().id(span)?.into_owned()))
            .transpose()
    }

    fn list<T>(&mut self, item: fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        std::iter::from_fn(|| (self.reader.peek() == Some(Lexeme::Open)).then(|| item(self)))
            .collect()
    }

    fn closed<T>(&mut self, contents: T) -> Parsed<T> {
        self.reader.close().map(|_| contents)
    }
}
