//! Enums whose variants each have one spelling.

/// Defines an enum from rows of `Variant "keyword",`, with look-ups in both directions.
#[macro_export]
macro_rules! keyword_enum {
    ($(#[$doc:meta])* $name:ident { $($variant:ident $keyword:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum $name {
            $($variant,)*
        }

        impl $name {
            /// Every variant, in order.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            /// Its spelling.
            #[inline]
            pub const fn keyword(self) -> &'static str {
                const KEYWORDS: &[&str] = &[$($keyword,)*];
                KEYWORDS[self as usize]
            }

            /// The variant that is spelt `word`.
            pub fn from_keyword(word: &[u8]) -> Option<Self> {
                Self::ALL.iter().copied().find(|it| it.keyword().as_bytes() == word)
            }
        }
    };
}
