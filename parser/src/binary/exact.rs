//! Reads a custom section while noting whether what was read would be written as the same bytes.

use wasmparser::BinaryReader;

pub struct ExactReader<'a> {
    reader: BinaryReader<'a>,
    is_exact: bool,
    allows_padding: bool,
}

impl<'a> ExactReader<'a> {
    /// What `read` gives, if that says all there is to say about `content`.
    pub fn whole<T>(
        content: &BinaryReader<'a>,
        read: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        Self::all(content.clone(), false, read)
    }

    /// The same, apart from the widths of numbers.
    pub fn whole_but_widths<T>(
        content: &BinaryReader<'a>,
        read: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        Self::all(content.clone(), true, read)
    }

    fn all<T>(
        reader: BinaryReader<'a>,
        allows_padding: bool,
        read: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        let mut reader = Self { reader, is_exact: true, allows_padding };
        read(&mut reader).filter(|_| reader.is_exact && reader.is_at_end())
    }

    pub fn is_at_end(&self) -> bool {
        self.reader.eof()
    }

    /// Notes something that we would always write so.
    pub fn expect(&mut self, holds: bool) {
        self.is_exact &= holds;
    }

    pub fn byte(&mut self) -> Option<u8> {
        self.reader.read_u8().ok()
    }

    pub fn number(&mut self) -> Option<u32> {
        let start = self.reader.current_position();
        let number = self.reader.read_var_u32().ok()?;
        let shortest = number.max(1).ilog2() as usize / 7 + 1;
        self.expect(self.allows_padding || self.reader.current_position() - start == shortest);
        Some(number)
    }

    /// The next of some numbers that we would write in strictly ascending order.
    pub fn number_after(&mut self, last: &mut Option<u32>) -> Option<u32> {
        let number = self.number()?;
        self.expect(last.replace(number) < Some(number));
        Some(number)
    }

    pub fn bytes(&mut self) -> Option<&'a [u8]> {
        let length = self.number()?;
        self.reader.read_bytes(length as usize).ok()
    }

    pub fn string(&mut self) -> Option<String> {
        str::from_utf8(self.bytes()?).ok().map(String::from)
    }

    pub fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        (0..self.number()?).map(|_| item(self)).collect()
    }

    /// A list that we would leave out if it were empty.
    pub fn filled_list<T>(&mut self, item: impl FnMut(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        let items = self.list(item)?;
        self.expect(!items.is_empty());
        Some(items)
    }

    /// Reads a part that starts with its size.
    pub fn sized<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let size = self.number()? as usize;
        let present = size.min(self.reader.bytes_remaining());
        let part = Self::all(
            BinaryReader::new(self.reader.read_bytes(present).ok()?, 0),
            self.allows_padding,
            read,
        );
        part.filter(|_| present == size)
    }
}
