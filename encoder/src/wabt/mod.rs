//! The choices that wabt's `wat2wasm` makes where one module has several encodings.

mod binary;
mod text;

pub(crate) use self::binary::shorten;
pub use self::text::{Flags, adapt};
