//! Tables.

use super::span;
use crate::{Error, Result, TableType, Trap};

/// The limit that the web's engines have, too.
const MOST_ELEMENTS: u64 = 10_000_000;

pub struct Table {
    pub elements: Vec<u64>,
    pub ty: TableType,
}

impl Table {
    pub fn new(ty: TableType, value: u64) -> Result<Self> {
        let mut table = Self { elements: Vec::new(), ty };
        table.grow(ty.minimum, value)?;
        Ok(table)
    }

    #[inline(always)]
    pub fn size(&self) -> u64 {
        self.elements.len() as u64
    }

    /// The address of an element.
    #[inline(always)]
    pub fn locate(&self, index: u64) -> Result<u64, Trap> {
        let address = self.elements.as_ptr().wrapping_add(index as usize).expose_provenance();
        if index < self.size() { Ok(address as u64) } else { Err(Trap::TableOutOfBounds) }
    }

    pub fn span_mut(&mut self, start: u64, count: u64) -> Result<&mut [u64], Trap> {
        let span = span(start, count, self.elements.len()).ok_or(Trap::TableOutOfBounds)?;
        Ok(&mut self.elements[span])
    }

    /// Gives the size before.
    pub fn grow(&mut self, by: u64, value: u64) -> Result<u64> {
        let (before, after) = (self.size(), self.size().saturating_add(by));
        let limit = self.ty.maximum.unwrap_or(u64::MAX).min(MOST_ELEMENTS);
        if after > limit {
            return Err(Error::Limit(format!(
                "a table of {after} elements exceeds the limit of {limit}"
            )));
        }
        let refused = |_| Error::Limit(format!("no room for a table of {after} elements"));
        if before == 0 && value == 0 {
            // Fresh zeros take no memory until they are touched.
            self.elements = bytemuck::try_zeroed_vec(after as usize).map_err(refused)?;
        } else {
            self.elements.try_reserve(by as usize).map_err(|_| refused(()))?;
            self.elements.resize(after as usize, value);
        }
        Ok(before)
    }
}
