//! The work of the `library` rows, which each side does with its own library.

use std::error::Error;
use std::hint::black_box;

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

const GUEST: &str = include_str!("guest.wat");

/// The guest, ready to be instantiated with the host's functions.
pub trait Library: Sized {
    type Instance;

    fn assemble(text: &str) -> Result<Vec<u8>>;
    fn compile(binary: &[u8]) -> Result<Self>;
    /// Gives the guest a store of its own.
    fn instantiate(&self) -> Result<Self::Instance>;
    fn unary(instance: &mut Self::Instance, name: &str) -> Result<impl FnMut(i32) -> Result<i32>>;
    fn add(instance: &mut Self::Instance) -> Result<impl FnMut(i32, i32) -> Result<i32>>;
}

/// What the guest imports as `mix`.
pub fn mix(sum: i32, n: i32) -> i32 {
    sum.rotate_left(5) ^ n
}

/// Does the work that the process's argument names, and prints a checksum.
pub fn main<L: Library>() -> Result<()> {
    let binary = L::assemble(GUEST)?;
    let guest = L::compile(&binary)?;
    let mut instance = guest.instantiate()?;
    let touch = |guest: &L, n| L::unary(&mut guest.instantiate()?, "touch")?(n);
    let sum = match std::env::args().nth(1).as_deref() {
        Some("assemble") => repeat(10_000, |_| Ok(L::assemble(black_box(GUEST))?[0].into())),
        Some("compile") => repeat(10_000, |n| touch(&L::compile(&binary)?, n)),
        Some("instantiate") => repeat(30_000, |n| touch(&guest, n)),
        Some("call-in") => {
            let mut add = L::add(&mut instance)?;
            repeat(3_000_000, |n| add(n, 1))
        }
        Some("call-out") => L::unary(&mut instance, "mix")?(5_000_000),
        Some("call-back") => repeat(1_000_000, L::unary(&mut instance, "call_back")?),
        _ => Err("no such work".into()),
    };
    println!("{}", sum?);
    Ok(())
}

fn repeat(times: i32, mut work: impl FnMut(i32) -> Result<i32>) -> Result<i32> {
    (0..times).try_fold(0, |sum, n| Ok(mix(sum, work(n)?)))
}
