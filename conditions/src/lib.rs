//! What the conditions of `(@if ...)` and `#[if(...)]` mean: their value under the [`Settings`] of
//! `-D`, and the configurations that remain possible.
//!
//! This crate knows nothing of what a condition guards.

mod settings;

pub use settings::{Settings, Verdict};
