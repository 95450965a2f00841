//! Gives the longest listed sequence of steps one handler: a superinstruction.

#![allow(unused_imports, reason = "the list may name any step")]

use super::assembler::{Entry, address_words};
use crate::exec::calls::*;
use crate::exec::memory::*;
use crate::exec::steps::*;
use crate::exec::{Handler, Place, Step, Then, can_fuse, fused};
use crate::ops::reference::*;
use crate::ops::scalar::*;
use crate::ops::vector::*;

/// Writes the handler for the first of `steps`, and tells how many of them it runs.
pub(super) fn write(steps: &[Entry], words: &mut Vec<u32>) -> usize {
    let longest = if can_fuse() { longest_match(steps) } else { None };
    let (handler, count) = longest.unwrap_or_else(|| (steps[0].handler(), 1));
    words.extend(address_words(handler as usize));
    count
}

fn longest_match(steps: &[Entry]) -> Option<(Handler, usize)> {
    let (mut node, mut longest) = (ROOT, None);
    for (step, count) in
        steps.iter().zip(1..).take_while(|&(step, count)| count == 1 || !step.is_entry)
    {
        node = find(&TRIE, node, key(step.template.id, u32::from_le_bytes(step.at.numbers())));
        match TRIE[node as usize] {
            Node { key: 0, .. } => break,
            Node { handler: Some(index), .. } => {
                longest = Some((HANDLERS[usize::from(index)], count))
            }
            _ => {}
        }
    }
    longest
}

/// A prefix of some superinstruction. The trie is a hash table of these, made at compile time, and
/// holds no addresses, so that loading the program need not touch it.
#[derive(Clone, Copy)]
struct Node {
    /// Its last step, or 0 for an empty place.
    key: u64,
    parent: u16,
    handler: Option<u16>,
}

const NODES: usize = 1 << 14;
const ROOT: u16 = u16::MAX;

const fn key(id: u64, places: u32) -> u64 {
    (id ^ places as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// The place of a node, or the empty one where it would be.
const fn find(trie: &[Node; NODES], parent: u16, key: u64) -> u16 {
    let mut index = ((key >> 40) as usize + 0x9e5 * parent as usize) % NODES;
    while trie[index].key != 0 && (trie[index].key != key || trie[index].parent != parent) {
        index = (index + 1) % NODES;
    }
    index as u16
}

static TRIE: [Node; NODES] = {
    let mut trie = [Node { key: 0, parent: ROOT, handler: None }; NODES];
    let mut index = 0;
    while index < SEQUENCES.len() {
        let (mut parent, mut steps) = (ROOT, SEQUENCES[index]);
        while let [key, rest @ ..] = steps {
            let node = find(&trie, parent, *key);
            (trie[node as usize].key, trie[node as usize].parent) = (*key, parent);
            (parent, steps) = (node, rest);
        }
        trie[parent as usize].handler = Some(index as u16);
        index += 1;
    }
    trie
};

/// Reads a letter for each place, as [`Place::LETTERS`] has them, into the bytes of a number.
const fn spelt(letters: &str) -> u32 {
    let (mut numbers, mut index) = ([0; 4], 0);
    while index < numbers.len() {
        while Place::LETTERS[numbers[index] as usize] != letters.as_bytes()[index] {
            numbers[index] += 1;
        }
        index += 1;
    }
    u32::from_le_bytes(numbers)
}

macro_rules! sequence {
    () => { () };
    ($step:ty = $at:literal, $($rest:tt)*) => { Then<$step, { spelt($at) }, sequence!($($rest)*)> };
}

macro_rules! superinstructions {
    ($($($step:ty = $at:literal),*;)*) => {
        const SEQUENCES: &[&[u64]] = &[$(&[$(key(<$step>::ID, spelt($at))),*]),*];
        static HANDLERS: &[Handler] = &[$(fused::<sequence!($($step = $at,)*)>),*];
    };
}

include!("superinstructions.rs");
