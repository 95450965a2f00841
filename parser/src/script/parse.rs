//! Reads the commands of a script one at a time. Modules stay as text until they are needed.

use waxen_ast::{AbstractHeapType, Diagnostic, NumType, Scalar, Shape, Span};
use waxen_lexer::{Keyword, Lexeme, Reader, preamble_length};

use super::syntax::*;
use crate::text::embedded;

type Parsed<T> = Result<T, Diagnostic>;
type CommandParser = fn(&mut Parser) -> Parsed<Command>;

/// What follows the keyword of each command that is neither a module nor an action.
const COMMANDS: [(&str, CommandParser); 12] = [
    ("register", |it| Ok(Command::Register { name: it.0.name()?, instance: it.id()? })),
    ("assert_return", |it| Ok(Command::AssertReturn(it.action()?, it.results()?))),
    ("assert_trap", |it| match it.0.peek_form() {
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

pub struct Parser<'a>(Reader<'a>);

impl Iterator for Parser<'_> {
    type Item = Parsed<(Command, Span)>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.peek()?;
        let before = self.0.clone();
        let command = self.command().map(|it| (it, before.span().to(self.0.last_span())));
        Some(command.map_err(|error| self.recover(before).err().unwrap_or(error)))
    }
}

impl<'a> Parser<'a> {
    pub fn new(script: &'a [u8]) -> Self {
        Self(Reader::new(script))
    }

    /// Whether nothing is read yet, and the script is just the fields of one module.
    fn is_bare_module(&self) -> bool {
        self.0.last_span().range().is_empty()
            && self.0.peek_form().and_then(Keyword::from_keyword).is_some_and(Keyword::opens_field)
    }

    /// Moves past the command that starts at `before`, or to the end if nothing tells where it ends.
    fn recover(&mut self, before: Reader<'a>) -> Parsed<()> {
        self.0 = before;
        let skipped = self.0.take(Lexeme::Open).map(|opening| self.0.skip_rest(opening));
        if !matches!(skipped, Some(Ok(_))) {
            self.0 = Reader::new(b"");
        }
        skipped.transpose().map(drop)
    }

    fn command(&mut self) -> Parsed<Command> {
        match self.0.peek_form() {
            _ if self.is_bare_module() => return Ok(self.bare_module()),
            Some(b"module") => return self.module().map(Command::Module),
            Some(b"invoke" | b"get") => return self.action().map(Command::Action),
            _ => self.0.expect(Lexeme::Open, "a command")?,
        };
        let word = self.0.peek_word().unwrap_or_default();
        let Some((_, rest)) = COMMANDS.iter().find(|(name, _)| name.as_bytes() == word) else {
            let names = COMMANDS.iter().map(|(name, _)| *name).chain(["module", "invoke", "get"]);
            let word = String::from_utf8_lossy(word);
            return Err(self.0.expected("a command").with_suggestion("", &word, names));
        };
        self.0.advance();
        let command = rest(self)?;
        self.closed(command)
    }

    fn module(&mut self) -> Parsed<ModuleForm> {
        let mut whole = self.0.clone();
        if !self.0.take_form("module") {
            return Err(self.0.expected("a module"));
        }
        if self.0.take_word("instance") {
            // A single id names the module.
            let instance = match (self.id()?, self.id()?) {
                (module, None) => ModuleForm::Instance { id: None, module },
                (id, module) => ModuleForm::Instance { id, module },
            };
            return self.closed(instance);
        }
        let is_only_defined = self.0.take_word("definition");
        let id = self.id()?;
        let form = match embedded(&mut whole)? {
            Some(embedded) => {
                self.0 = whole;
                Form::Embedded(embedded)
            }
            None => Form::Text(self.0.skip_rest(whole.span())?),
        };
        let kind = if is_only_defined { ModuleForm::Definition } else { ModuleForm::Instantiated };
        Ok(kind(Definition { id, form }))
    }

    fn bare_module(&mut self) -> Command {
        let script = self.0.source().0;
        let fields = Span::new(preamble_length(script), script.len());
        while self.0.peek().is_some() {
            self.0.advance();
        }
        Command::Module(ModuleForm::Instantiated(Definition { id: None, form: Form::Text(fields) }))
    }

    fn refusal(&mut self, stage: Stage) -> Parsed<Command> {
        Ok(Command::AssertRefused(self.module()?, stage, self.0.name()?))
    }

    fn abruption(&mut self, kind: Abrupt) -> Parsed<Command> {
        Ok(Command::AssertAbrupt(self.action()?, kind, self.0.name()?))
    }

    fn action(&mut self) -> Parsed<Action> {
        let invokes = self.0.take_form("invoke");
        if !invokes && !self.0.take_form("get") {
            return Err(self.0.expected("`(invoke` or `(get`"));
        }
        let (instance, export) = (self.id()?, self.0.name()?);
        let arguments = invokes.then(|| self.list(Self::argument)).transpose()?;
        self.closed(Action { instance, export, arguments })
    }

    fn argument(&mut self) -> Parsed<Pattern> {
        let opening = self.0.span();
        let pattern = self.pattern()?;
        if !pattern.is_one_value() {
            let span = opening.to(self.0.last_span());
            return Err(Diagnostic::error(span, "an argument must be one value, not a pattern"));
        }
        Ok(pattern)
    }

    fn results(&mut self) -> Parsed<Vec<Expected>> {
        self.list(Self::result)
    }

    /// An `either` within another adds to the same alternatives.
    fn result(&mut self) -> Parsed<Expected> {
        let (opening, mut alternatives, mut depth) = (self.0.span(), Vec::new(), 0_usize);
        loop {
            while self.0.take_form("either") {
                depth += 1;
            }
            alternatives.push(self.pattern()?);
            while depth > 0 && self.0.take(Lexeme::Close).is_some() {
                depth -= 1;
            }
            if depth == 0 {
                return Ok(Expected { alternatives, span: opening.to(self.0.last_span()) });
            }
        }
    }

    fn pattern(&mut self) -> Parsed<Pattern> {
        self.0.expect(Lexeme::Open, "a value")?;
        let word = self.0.peek_word().unwrap_or_default();
        let pattern = match word.strip_prefix(b"ref.") {
            Some(kind) => self.reference(kind)?,
            None => self.constant()?,
        };
        self.closed(pattern)
    }

    fn constant(&mut self) -> Parsed<Pattern> {
        let ty = self
            .0
            .keyword("a value", |word| NumType::from_keyword(word.strip_suffix(b".const")?))?;
        if ty != NumType::V128 {
            return Ok(Pattern::Number(ty.into(), self.number(ty.into())?));
        }
        let shape = self.0.keyword("a shape such as `i32x4`", Shape::from_keyword)?;
        let lanes = (0..16 / shape.lane().width()).map(|_| self.number(shape.lane()));
        Ok(Pattern::Vector(shape, lanes.collect::<Parsed<_>>()?))
    }

    fn number(&mut self, ty: Scalar) -> Parsed<Number> {
        let is_float = matches!(ty, Scalar::F32 | Scalar::F64);
        if is_float && self.0.take_word("nan:canonical") {
            Ok(Number::CanonicalNan)
        } else if is_float && self.0.take_word("nan:arithmetic") {
            Ok(Number::ArithmeticNan)
        } else {
            self.0.scalar(ty).map(Number::Bits)
        }
    }

    fn reference(&mut self, kind: &[u8]) -> Parsed<Pattern> {
        use AbstractHeapType as Heap;
        let heap = Heap::from_keyword(kind);
        self.0.keyword("a value", |_| {
            (heap.is_some() || matches!(kind, b"null" | b"host")).then_some(())
        })?;
        let has_more = self.0.peek_word().is_some();
        Ok(match (kind, heap) {
            (b"extern", _) if has_more => Pattern::Host(Heap::Extern, self.0.u32()?),
            (b"host", _) => Pattern::Host(Heap::Any, self.0.u32()?),
            (_, Some(heap)) => Pattern::Reference(heap),
            _ if has_more => {
                Pattern::Null(Some(self.0.keyword("an abstract heap type", Heap::from_keyword)?))
            }
            _ => Pattern::Null(None),
        })
    }

    fn id(&mut self) -> Parsed<Id> {
        self.0.take_id().map(|span| Ok(self.0.source().id(span)?.into_owned())).transpose()
    }

    fn list<T>(&mut self, item: fn(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        std::iter::from_fn(|| (self.0.peek() == Some(Lexeme::Open)).then(|| item(self))).collect()
    }

    fn closed<T>(&mut self, contents: T) -> Parsed<T> {
        self.0.close().map(|_| contents)
    }
}
