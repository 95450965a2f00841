//! Recognises what people pass by mistake in place of a module.

use std::path::Path;

const UNPACK: &str = "unpack it first";
const COMPILE: &str = "compile for a wasm32 target";

/// What `bytes` are, if their start shows it, and what to do about it.
pub fn format(bytes: &[u8]) -> Option<(&'static str, &'static str)> {
    let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).trim_ascii_start();
    let starts = |starts: &[&str]| starts.iter().any(|it| text.starts_with(it.as_bytes()));
    Some(match bytes {
        [0, b'a', b's', b'm', _, _, 1, 0, ..] => {
            ("a component", "`wasm-tools component unbundle` extracts its modules")
        }
        [0, b'a', b's', b'm', ..] => return None,
        [0x1f, 0x8b, ..] => ("a file compressed by gzip", UNPACK),
        [0x28, 0xb5, 0x2f, 0xfd, ..] => ("a file compressed by zstd", UNPACK),
        [0xfd, b'7', b'z', b'X', b'Z', ..] => ("a file compressed by xz", UNPACK),
        [b'B', b'Z', b'h', b'1'..=b'9', ..] => ("a file compressed by bzip2", UNPACK),
        [0x04, 0x22, 0x4d, 0x18, ..] => ("a file compressed by lz4", UNPACK),
        [b'P', b'K', 3, 4, ..] => ("a zip archive", UNPACK),
        [0x7f, b'E', b'L', b'F', ..] => ("a native ELF file", COMPILE),
        [0xcf, 0xfa, 0xed, 0xfe, ..] => ("a native Mach-O file", COMPILE),
        [b'M', b'Z', ..] => ("a native Windows program", COMPILE),
        [b'B', b'C', 0xc0, 0xde, ..] => ("LLVM bitcode", COMPILE),
        [1..0x80, 0, 1..0x80, 0, ..] | [0, 1..0x80, 0, 1..0x80, ..] => {
            ("UTF-16 text without a byte-order mark", "save it as UTF-8")
        }
        // The first looks like the mark of UTF-16, and has been decoded as that.
        [0xef, 0xbb, 0xbf, 0, 1..0x80, 0, ..] | [0, 0, 0xfe, 0xff, ..] if !starts(&["\0asm"]) => {
            ("UTF-32 text", "save it as UTF-8")
        }
        _ if starts(&["\0asm"]) => (
            "a binary that was spoilt by being saved as text",
            "PowerShell's `>` does that: make it again, and name the output with `-o`",
        ),
        _ if starts(&["AGFzbQ", "data:application/"]) => ("base64 text", "`base64 -d` decodes it"),
        _ if starts(&["0061736d", "0061736D", "00 61 73 6", "0061 736d", "00000000: 0061"]) => {
            ("a hex dump", "`xxd -r` or `xxd -r -p` turns it into a binary")
        }
        _ if starts(&["!<arch>\n"]) => ("an archive of object files", UNPACK),
        _ if starts(&["version https://git-lfs"]) => {
            ("a Git LFS pointer", "`git lfs pull` fetches the file")
        }
        _ if starts(&["<"]) => {
            ("an HTML or XML page", "a server may have sent it in place of the file")
        }
        _ => return None,
    })
}

/// The same for `bytes` that are no binary and cannot start WAT, where `name` promises a binary.
pub fn by_name(name: &Path, bytes: &[u8]) -> Option<(&'static str, &'static str)> {
    if matches!(bytes.trim_ascii_start(), [b'(' | b';' | b'#', ..] | [0xef, 0xbb, 0xbf, ..]) {
        return None;
    }
    Some(match name.extension()?.to_ascii_lowercase().to_str()? {
        "br" => ("a file compressed by brotli", UNPACK),
        "wasm" if bytes.is_empty() => ("an empty file", "the step that made it may have failed"),
        "wasm" => ("data of another kind", r"a binary starts with the magic header \0asm"),
        _ => return None,
    })
}
