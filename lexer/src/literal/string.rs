//! Escapes in strings.

use waxen_ast::{Diagnostic, Span};

use super::number::{digit_value, unsigned_in};

/// Adds the bytes that `content`, which has no quotes around it, stands for. Spans are in `content`.
pub fn unescape(content: &[u8], bytes: &mut Vec<u8>) -> Result<(), Diagnostic> {
    if let Err(error) = str::from_utf8(content) {
        return Err(unescaped_byte(content, error.valid_up_to(), "is not valid UTF-8"));
    }
    bytes.reserve(content.len());
    let mut at = 0;
    while let Some(&byte) = content.get(at) {
        at += match content[at..] {
            [b'\\', high, low, ..] if digit_value(high) | digit_value(low) < 16 => {
                bytes.push(digit_value(high) << 4 | digit_value(low));
                3
            }
            [b'\\', ..] => escape(&content[at..], bytes).ok_or_else(|| bad_escape(content, at))?,
            [..b' ' | 0x7f, ..] => {
                return Err(unescaped_byte(content, at, "is a control character"));
            }
            _ => {
                bytes.push(byte);
                1
            }
        };
    }
    Ok(())
}

/// Decodes the escape that `text` starts with, and gives its length.
fn escape(text: &[u8], bytes: &mut Vec<u8>) -> Option<usize> {
    let (character, length) = match text[1..] {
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
    };
    bytes.extend(character.encode_utf8(&mut [0; 4]).as_bytes());
    Some(length)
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
