//! Escapes in strings.

use std::hint::select_unpredictable;

use waxen_ast::{Diagnostic, Span};

use super::number::{digit_value, unsigned_in};

/// Adds the bytes that `content`, which has no quotes around it, stands for. Spans are in `content`.
pub fn unescape(content: &[u8], bytes: &mut Vec<u8>) -> Result<(), Diagnostic> {
    if let Err(error) = str::from_utf8(content) {
        return Err(unescaped_byte(content, error.valid_up_to(), "is not valid UTF-8"));
    }
    // No escape is shorter than what it stands for.
    let (mut at, mut end) = (0, bytes.len());
    bytes.resize(end + content.len(), 0);
    let room = bytes.as_mut_slice();
    while let Some(&byte) = content.get(at) {
        // In binary data, no processor predicts whether an escape comes next.
        let [high, low] = content[at + 1..].first_chunk().unwrap_or(b"  ").map(digit_value);
        let is_escape = byte == b'\\';
        let is_hex = is_escape & (high | low < 16);
        room[end] = select_unpredictable(is_escape, high << 4 | low, byte);
        if is_hex | (!is_escape & !byte.is_ascii_control()) {
            (at, end) = (at + 1 + 2 * usize::from(is_escape), end + 1);
        } else if is_escape {
            let (character, length) =
                escape(&content[at..]).ok_or_else(|| bad_escape(content, at))?;
            (at, end) = (at + length, end + character.encode_utf8(&mut room[end..]).len());
        } else {
            return Err(unescaped_byte(content, at, "is a control character"));
        }
    }
    bytes.truncate(end);
    Ok(())
}

/// The character of the escape that `text` starts with, and its length.
fn escape(text: &[u8]) -> Option<(char, usize)> {
    Some(match text[1..] {
        [b't', ..] => ('\t', 2),
        [b'n', ..] => ('\n', 2),
        [b'r', ..] => ('\r', 2),
        [quoted @ (b'"' | b'\'' | b'\\'), ..] => (quoted.into(), 2),
        [b'u', b'{', ..] => {
            let end = text.iter().position(|&byte| byte == b'}')?;
            let code = unsigned_in(&text[3..end], 16).ok()?;
            (char::from_u32(code.try_into().ok()?)?, end + 1)
        }
        _ => return None,
    })
}

fn bad_escape(content: &[u8], at: usize) -> Diagnostic {
    let length = if content.get(at + 1).is_some_and(u8::is_ascii) { 2 } else { 1 };
    Diagnostic::error(Span::new(at, at + length), "malformed escape").with_hint(
        r#"the escapes are \t \n \r \" \' \\, two hex digits as in \0a, and a character as in \u{e9}"#,
    )
}

fn unescaped_byte(content: &[u8], at: usize, fault: &str) -> Diagnostic {
    let byte = content[at];
    let remedy = if byte.is_ascii() { "" } else { "save the file as UTF-8, or " };
    Diagnostic::error(Span::new(at, at + 1), format!("byte {byte:#04x} in this string {fault}"))
        .with_hint(format!("{remedy}write this byte as `\\{byte:02x}`"))
}

#[cfg(test)]
mod tests {
    fn unescape(content: &[u8]) -> Result<Vec<u8>, u32> {
        let mut bytes = Vec::new();
        super::unescape(content, &mut bytes).map(|()| bytes).map_err(|error| error.span.start)
    }

    #[test]
    fn escapes_give_their_bytes() {
        assert_eq!(unescape(br"a\00\fF\n\\\u{e_9}").unwrap(), b"a\0\xff\n\\\xc3\xa9");
    }

    #[test]
    fn faults_are_located() {
        for content in [&br"ab\q"[..], br"ab\0", br"ab\u{d800}", br"ab\u{}", b"ab\t", b"ab\xe9"] {
            assert_eq!(unescape(content), Err(2));
        }
    }
}
