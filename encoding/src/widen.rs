//! Gives the shortest bytes their widths again.

use smallvec::SmallVec;
use waxen_ast::{Encoding, Part};

use crate::walk::{Pass, Walk};
use crate::{Defaults, Unit};

/// Rewrites the unit that `bytes` hold from `start` on.
pub fn widen(
    unit: Unit,
    bytes: &mut Vec<u8>,
    start: usize,
    defaults: &Defaults,
    encoding: &Encoding,
) {
    if encoding.widths.is_empty() && (bytes.len() == start + 1 || defaults == Defaults::NONE) {
        return;
    }
    let shortest: SmallVec<[u8; 32]> = bytes[start..].into();
    bytes.truncate(start);
    Walk::new(&shortest, Widening { out: bytes, defaults, encoding, seen: [0; _] }).unit(unit);
}

struct Widening<'a> {
    out: &'a mut Vec<u8>,
    defaults: &'a Defaults,
    encoding: &'a Encoding,
    seen: [u32; Part::ALL.len()],
}

impl Pass for Widening<'_> {
    fn width(&mut self, part: Part, found: u8, _: u8) -> u8 {
        let position = self.seen[part as usize];
        self.seen[part as usize] += 1;
        let own = self.encoding.widths.get(&(part, Some(position))).copied();
        own.unwrap_or_else(|| self.defaults.width(part, self.encoding)).max(found)
    }

    fn output(&mut self) -> Option<&mut Vec<u8>> {
        Some(self.out)
    }
}
