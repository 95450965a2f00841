//! Gives every step a handler of its own, in the builds that have no tail calls.

use super::assembler::{Entry, address_words};

/// Writes the handler for the first of `steps`, and tells how many of them it runs.
pub(super) fn write(steps: &[Entry], words: &mut Vec<u32>) -> usize {
    words.extend(address_words(steps[0].handler() as usize));
    1
}
