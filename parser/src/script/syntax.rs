//! The commands of a script.

#![expect(missing_docs, reason = "most names are the script language's own")]

use waxen_ast::{AbstractHeapType, Scalar, Shape, Span};

use crate::text::Embedded;

/// The name of a module or an instance, without its `$`. Without one, the latest is meant.
pub type Id = Option<String>;

pub enum Command {
    Module(ModuleForm),
    Register {
        name: String,
        instance: Id,
    },
    Action(Action),
    AssertReturn(Action, Vec<Expected>),
    /// The action ends abruptly, for a cause that starts with the message.
    AssertAbrupt(Action, Abrupt, String),
    /// The module gets as far as the stage, and fails there.
    AssertRefused(ModuleForm, Stage, String),
    Thread(Thread),
    Wait(Id),
}

/// Commands that run beside the rest of the script.
pub struct Thread {
    pub id: Id,
    /// The instances whose shared memories it sees.
    pub shared: Vec<Id>,
    pub commands: Vec<(Command, Span)>,
}

impl Command {
    /// The module that is written out in this command.
    pub fn definition(&self) -> Option<&Definition> {
        let (Self::Module(form) | Self::AssertRefused(form, ..)) = self else { return None };
        match form {
            ModuleForm::Instantiated(definition) | ModuleForm::Definition(definition) => {
                Some(definition)
            }
            ModuleForm::Instance { .. } => None,
        }
    }
}

pub enum ModuleForm {
    /// A definition and its instance, under one id.
    Instantiated(Definition),
    Definition(Definition),
    Instance {
        id: Id,
        module: Id,
    },
}

pub struct Definition {
    pub id: Id,
    pub form: Form,
}

/// How a module is written.
pub enum Form {
    /// As a part of the script.
    Text(Span),
    /// In strings.
    Embedded(Embedded),
}

/// The steps on a module's way to being an instance.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Read,
    Validate,
    Link,
    Start,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Abrupt {
    Trap,
    Exhaustion,
    Exception,
    Suspension,
}

pub struct Action {
    pub instance: Id,
    pub export: String,
    /// For `invoke`; `get` has none.
    pub arguments: Option<Vec<Pattern>>,
}

/// The patterns that one result may match: several for `either`.
pub struct Expected {
    pub alternatives: Vec<Pattern>,
    pub span: Span,
}

/// A set of values. An argument is a pattern that holds just one.
pub enum Pattern {
    Number(Scalar, Number),
    Vector(Shape, Vec<Number>),
    Null(Option<AbstractHeapType>),
    /// Any reference to this type, but not null.
    Reference(AbstractHeapType),
    /// The host's reference of this number, as an `extern` or an `any`.
    Host(AbstractHeapType, u32),
}

impl Pattern {
    pub(super) fn is_one_value(&self) -> bool {
        let is_exact = |number: &Number| matches!(number, Number::Bits(_));
        match self {
            Self::Number(_, number) => is_exact(number),
            Self::Vector(_, lanes) => lanes.iter().all(is_exact),
            Self::Null(_) | Self::Host(..) => true,
            Self::Reference(_) => false,
        }
    }
}

#[derive(Clone, Copy)]
pub enum Number {
    Bits(u64),
    CanonicalNan,
    ArithmeticNan,
}
