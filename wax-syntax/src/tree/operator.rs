//! Operators, their spellings and how tightly they bind.

/// An operator before its operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UnaryOp {
    /// `-x`. A negative literal is this, on a number.
    Neg,
    /// `+x`
    Plus,
    /// `!x`
    Not,
}

impl UnaryOp {
    pub fn spelling(self) -> &'static str {
        match self {
            Self::Neg => "-",
            Self::Plus => "+",
            Self::Not => "!",
        }
    }
}

/// How tightly a form binds, from the loosest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Precedence {
    /// `:=`, hints, and the branches that yield a value.
    Prefix,
    Select,
    Comparison,
    Or,
    Xor,
    And,
    Shift,
    Sum,
    Product,
    Cast,
    Unary,
    Postfix,
}

impl Precedence {
    /// Whether readers tend to forget that `inner` binds more tightly than this.
    pub fn is_confused_with(self, inner: Self) -> bool {
        use Precedence::*;
        matches!((self, inner), (Shift, Sum | Product) | (Comparison, Or | Xor | And))
    }

    /// The next level.
    pub(crate) fn tighter(self) -> Self {
        use Precedence::*;
        [Select, Comparison, Or, Xor, And, Shift, Sum, Product, Cast, Unary, Postfix, Postfix]
            [self as usize]
    }
}

macro_rules! binary_operators {
    ($($name:ident $spelling:literal $precedence:ident,)*) => {
        /// An operator between its operands. Division and order without `S` or `U` are for floats.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum BinaryOp {
            $(#[doc = concat!("`", $spelling, "`")] $name,)*
        }

        impl BinaryOp {
            pub fn spelling(self) -> &'static str {
                match self { $(Self::$name => $spelling,)* }
            }

            pub fn precedence(self) -> Precedence {
                match self { $(Self::$name => Precedence::$precedence,)* }
            }
        }
    };
}

binary_operators! {
    Mul "*" Product, Div "/" Product, DivS "/s" Product, DivU "/u" Product,
    RemS "%s" Product, RemU "%u" Product,
    Add "+" Sum, Sub "-" Sum,
    Shl "<<" Shift, ShrS ">>s" Shift, ShrU ">>u" Shift,
    And "&" And, Xor "^" Xor, Or "|" Or,
    Eq "==" Comparison, Ne "!=" Comparison,
    Lt "<" Comparison, LtS "<s" Comparison, LtU "<u" Comparison,
    Le "<=" Comparison, LeS "<=s" Comparison, LeU "<=u" Comparison,
    Gt ">" Comparison, GtS ">s" Comparison, GtU ">u" Comparison,
    Ge ">=" Comparison, GeS ">=s" Comparison, GeU ">=u" Comparison,
}
