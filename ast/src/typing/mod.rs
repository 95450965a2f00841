//! The operand and result types of instructions, for folding, messages, lints and lifting.
//!
//! A [`Catalog`] knows a module's definitions, a [`Stepper`] gives each instruction of a body its
//! [`Effect`], and a [`Tracker`] also follows the values on the stack. None of them validates: they
//! say what they can of any module, and `None` where not even an arity is known.

mod catalog;
mod effect;
pub mod fixed;
mod indexed;
mod lookup;
mod stepper;
mod tracker;

pub use catalog::{Catalog, MOST_SHIFTS, Viewpoint};
pub use effect::{Effect, Type, TypeList, Types};
pub use stepper::{Frame, Stepper};
pub use tracker::{Step, Tracker};
