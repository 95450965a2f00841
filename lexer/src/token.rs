//! The terminals of the grammar: one for each shape of immediates, not for each instruction.

use waxen_ast::{
    AbstractHeapType, Access, BlockKind, BrOnCastKind, Cast, HintKind, Indexed, Lane, LaneAccess,
    NumType, Paired, Plain, Shape, keyword_enum,
};

use crate::Fault;
use crate::vocabulary::VOCABULARY;

/// What a lexeme means. The text of a literal is read from its span.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs)]
// So that it is moved as one word.
#[repr(align(4))]
pub enum Token {
    Open,
    Close,
    /// `(` and a keyword that starts a form, so that one token tells `(param` from `(i32.add`.
    Opener(Keyword),
    Keyword(Keyword),
    Annotation(Annotation),
    /// A whole annotation.
    Hint(HintKind),
    Id,
    String,
    /// Anything that starts as a number does.
    Number,
    /// `offset=...`
    Offset,
    /// `align=...`
    Align,
    NumType(NumType),
    Heap(AbstractHeapType),
    RefShorthand(AbstractHeapType),
    Shape(Shape),
    Plain(Plain),
    Indexed(Indexed),
    Paired(Paired),
    Access(Access),
    LaneAccess(LaneAccess),
    Lane(Lane),
    Const(NumType),
    Block(BlockKind),
    Cast(Cast),
    BrOnCast(BrOnCastKind),
    /// A word that means nothing, or a reserved lexeme.
    Unknown,
    Invalid(Fault),
}

const _: () = assert!(size_of::<Token>() <= 4);

keyword_enum! {
    /// The words that are in no family. Those up to `Describes` fuse with a `(` before them,
    /// and those from `End` on are instructions.
    #[expect(missing_docs)]
    Keyword {
        Module "module", Type "type", Rec "rec", Import "import", Func "func", Table "table",
        Memory "memory", Global "global", Tag "tag", Export "export", Start "start", Elem "elem",
        Data "data", Param "param", Result "result", Local "local", Mut "mut", Ref "ref",
        Exact "exact", Sub "sub", Struct "struct", Array "array", Cont "cont", Field "field",
        Item "item", Offset "offset", PageSize "pagesize", Then "then", Else "else", Do "do",
        Catch "catch", CatchRef "catch_ref", CatchAll "catch_all", CatchAllRef "catch_all_ref",
        Delegate "delegate", On "on", Descriptor "descriptor", Describes "describes",

        Definition "definition", Null "null", Final "final", Shared "shared", Declare "declare",
        I8 "i8", I16 "i16", End "end", TryTable "try_table", BrTable "br_table", Select "select",
        CallIndirect "call_indirect", ReturnCallIndirect "return_call_indirect",
        RefNull "ref.null", ArrayNewFixed "array.new_fixed", Shuffle "i8x16.shuffle",
        Resume "resume", ResumeThrow "resume_throw", ResumeThrowRef "resume_throw_ref",
        AtomicFence "atomic.fence",
    }
}

impl Keyword {
    pub(crate) fn opens_form(self) -> bool {
        self <= Self::Describes
    }

    /// Whether it starts a module field.
    pub fn opens_field(self) -> bool {
        (Self::Type..=Self::Data).contains(&self)
    }
}

keyword_enum! {
    /// The annotations that we understand, apart from hints. Up to `String`, the token is the
    /// opening and the grammar reads on; after it, the token is the whole annotation.
    #[expect(missing_docs)]
    Annotation {
        If "if", Then "then", Else "else", Type "type", String "string",
        Char "char", Name "name", Custom "custom", Producers "producers", Dylink "dylink.0",
        Feature "feature", Encoding "encoding",
    }
}

impl Token {
    /// Every keyword with its token. Of two with one spelling, the later holds.
    pub fn words() -> impl Iterator<Item = (&'static str, Self)> {
        macro_rules! family {
            ($family:ident, $variant:ident) => {
                $family::ALL.iter().map(|&it| (it.keyword(), Self::$variant(it)))
            };
        }
        let constants = ["i32.const", "i64.const", "f32.const", "f64.const", "v128.const"];
        (constants.into_iter().zip(NumType::ALL.iter().map(|&ty| Self::Const(ty))))
            .chain(AbstractHeapType::ALL.iter().map(|&it| (it.shorthand(), Self::RefShorthand(it))))
            .chain(family!(NumType, NumType))
            .chain(family!(AbstractHeapType, Heap))
            .chain(family!(Shape, Shape))
            .chain(family!(Plain, Plain))
            .chain(family!(Indexed, Indexed))
            .chain(family!(Paired, Paired))
            .chain(family!(Access, Access))
            .chain(family!(LaneAccess, LaneAccess))
            .chain(family!(Lane, Lane))
            .chain(family!(BlockKind, Block))
            .chain(family!(Cast, Cast))
            .chain(family!(BrOnCastKind, BrOnCast))
            .chain(family!(Keyword, Keyword))
    }

    /// Whether it is the name of an instruction.
    pub fn is_instruction(self) -> bool {
        match self {
            Self::Keyword(keyword) => keyword >= Keyword::End,
            Self::Plain(_) | Self::Indexed(_) | Self::Paired(_) | Self::Access(_) => true,
            Self::LaneAccess(_) | Self::Lane(_) | Self::Const(_) | Self::Block(_) => true,
            Self::Cast(_) | Self::BrOnCast(_) => true,
            _ => false,
        }
    }

    /// The token for a [`Lexeme::Word`](crate::Lexeme::Word).
    pub fn of_word(word: &[u8]) -> Self {
        VOCABULARY.token(word, word.len())
    }
}
