//! Lexemes, as far as layout tells them apart.

use waxen_ast::Span;
use waxen_lexer::{Keyword, Token};

#[derive(Clone, Copy, Debug)]
pub struct Item {
    pub span: Span,
    /// In characters.
    pub width: u32,
    pub role: Role,
    /// What the author put before it.
    pub gap: Gap,
    /// For an opening: whether the author broke a line before the matching close.
    pub is_tall: bool,
    /// For an opening: how many items later that close comes, or beyond the passage if it does not.
    pub reach: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gap {
    Inline,
    Break,
    BlankLine,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// `(`, which its head follows without a space.
    Open(Form),
    /// `(@name`, which holds its head.
    Annotation(Form),
    Close,
    /// The first word of a group.
    Head,
    /// An instruction outside parentheses.
    Instruction(Nesting),
    /// An id or a number.
    Value,
    /// Any other word, or a string.
    Atom,
    LineComment,
    BlockComment,
}

/// What a flat instruction does to the depth of blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Nesting {
    Keeps,
    Opens,
    /// Like `else`.
    Reopens,
    Closes,
}

/// What a group is, by its head.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// Each of its fields has a line.
    Module,
    /// A part of a heading, like `(param ...)`, which shares a line with the others.
    Clause,
    /// `(local ...)`, which shares a line with other locals.
    Local,
    /// A segment or table, whose many small items fill their lines.
    List,
    /// `(block ...)`.
    Block,
    /// `(if ...)`, which keeps its condition beside it.
    If,
    /// `(then ...)` or `(else ...)`.
    Arm,
    /// `(@if ...)`.
    Conditional,
    /// `(@then ...)` or `(@else ...)`.
    Branch,
    /// An instruction, a field or a command.
    Statement,
}

impl Form {
    pub fn of_head(word: &[u8]) -> Self {
        match word {
            b"module" => Self::Module,
            b"type" | b"param" | b"result" | b"import" | b"export" | b"mut" | b"ref" | b"exact"
            | b"on" | b"pagesize" | b"descriptor" | b"describes" | b"(@name" | b"(@type" => {
                Self::Clause
            }
            b"local" => Self::Local,
            b"data" | b"elem" | b"table" => Self::List,
            b"block" => Self::Block,
            b"if" => Self::If,
            b"then" | b"else" => Self::Arm,
            b"(@if" => Self::Conditional,
            b"(@then" | b"(@else" => Self::Branch,
            _ => Self::Statement,
        }
    }
}

impl Role {
    /// The role of a word that is not a head.
    pub fn of_word(word: &[u8]) -> Self {
        use Keyword as K;
        Self::Instruction(match Token::of_word(word) {
            Token::Id | Token::Number => return Self::Value,
            Token::Block(_) | Token::Keyword(K::TryTable) => Nesting::Opens,
            Token::Keyword(K::Else | K::Catch | K::CatchAll) => Nesting::Reopens,
            Token::Keyword(K::End | K::Delegate) => Nesting::Closes,
            token if token.is_instruction() => Nesting::Keeps,
            _ => return Self::Atom,
        })
    }

    pub fn form(self) -> Option<Form> {
        match self {
            Self::Open(form) | Self::Annotation(form) => Some(form),
            _ => None,
        }
    }

    pub fn is_comment(self) -> bool {
        matches!(self, Self::LineComment | Self::BlockComment)
    }

    /// Whether it begins something of its own, and is not a part of what stands before it.
    pub fn is_statement(self) -> bool {
        matches!(self, Self::Instruction(_)) || self.form().is_some_and(|it| it != Form::Clause)
    }
}

/// Whether no line break may come before the item at `index`: it is the head of a group, or the
/// only value after a keyword, as in `local.get $x`.
pub fn is_glued(items: &[Item], index: usize) -> bool {
    let role = |index: usize| items.get(index).map(|item| item.role);
    match (role(index.wrapping_sub(1)), role(index)) {
        (Some(Role::Open(_)), Some(role)) => !role.is_comment(),
        (Some(Role::Head | Role::Instruction(_)), Some(Role::Value)) => {
            role(index + 1) != Some(Role::Value)
        }
        _ => false,
    }
}

/// The items directly inside the group that opens at `start`.
pub fn children(items: &[Item], start: usize) -> impl Iterator<Item = &Item> {
    let next = |&index: &usize| {
        let item = items.get(index)?;
        index.checked_add(1 + item.role.form().map_or(0, |_| item.reach as usize))
    };
    let indices = std::iter::successors(Some(start + 1), next);
    indices.map_while(|index| items.get(index).filter(|item| item.role != Role::Close))
}

/// How many characters UTF-8 `text` has.
pub fn width(text: &[u8]) -> usize {
    text.iter().filter(|&byte| byte & 0xc0 != 0x80).count()
}
