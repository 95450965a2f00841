//! The content of strings.

pub const HEX_DIGITS: &[u8; 16] = b"0123456789abcdef";

/// Each byte's spelling, and in the last place its length.
static SPELLINGS: [[u8; 4]; 256] = {
    let mut table = [[0; 4]; _];
    let mut byte = 0;
    while byte < table.len() {
        table[byte] = match byte as u8 {
            plain @ b' '..=b'~' if plain != b'"' && plain != b'\\' => [plain, 0, 0, 1],
            _ => [b'\\', HEX_DIGITS[byte >> 4], HEX_DIGITS[byte & 15], 3],
        };
        byte += 1;
    }
    table
};

/// Writes printable ASCII as it is, and other bytes in hexadecimal.
pub fn escape_bytes(bytes: &[u8], out: &mut Vec<u8>) {
    let mut end = out.len();
    out.resize(end + 3 * bytes.len() + 1, 0);
    let room = out.as_mut_slice();
    for &byte in bytes {
        let spelling = &SPELLINGS[usize::from(byte)];
        room[end..end + 4].copy_from_slice(spelling);
        end += usize::from(spelling[3]);
    }
    out.truncate(end);
}

/// Keeps the letters of every script, and escapes what cannot be seen or would disturb a terminal.
pub fn quote(text: &str, out: &mut Vec<u8>) {
    out.push(b'"');
    let mut rest = text;
    while let Some(at) = rest.bytes().position(|byte| !byte.is_ascii()) {
        let wide = rest[at..].chars().next().expect("a character starts there");
        escape_bytes(&rest.as_bytes()[..at], out);
        out.extend_from_slice(wide.escape_debug().to_string().as_bytes());
        rest = &rest[at + wide.len_utf8()..];
    }
    escape_bytes(rest.as_bytes(), out);
    out.push(b'"');
}
