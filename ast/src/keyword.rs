//! Enums whose variants each have one spelling.

/// Defines an enum from rows of `Variant "keyword",`, with look-ups in both directions.
macro_rules! keyword_enum {
    ($(#[$doc:meta])* $name:ident { $($variant:ident $keyword:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $name {
            $($variant,)*
        }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            #[inline]
            pub const fn keyword(self) -> &'static str {
                const KEYWORDS: &[&str] = &[$($keyword,)*];
                KEYWORDS[self as usize]
            }

            pub fn from_keyword(word: &[u8]) -> Option<Self> {
                Self::ALL.iter().copied().find(|it| it.keyword().as_bytes() == word)
            }
        }
    };
}

pub(crate) use keyword_enum;
