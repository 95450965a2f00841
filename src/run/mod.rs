//! Runs modules, in the shape that wasmtime's users know.
//!
//! ```
//! use waxen::run::{Caller, Engine, Linker, Module, Store};
//!
//! let engine = Engine::default();
//! let module = Module::new(&engine, r#"
//!     (import "host" "double" (func $double (param i32) (result i32)))
//!     (func (export "answer") (result i32) (call $double (i32.const 21)))"#)?;
//!
//! let mut linker = Linker::new();
//! linker.func_wrap("host", "double", |_: Caller<'_, ()>, n: i32| 2 * n);
//! let mut store = Store::new(&engine, ());
//! let instance = linker.instantiate(&mut store, &module)?;
//! let answer = instance.get_typed_func::<(), i32>(&store, "answer")?;
//! assert_eq!(answer.call(&mut store, ())?, 42);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod literal;
mod module;

pub use module::Module;
pub use waxen_interp::*;
pub use waxen_wasi as wasi;
