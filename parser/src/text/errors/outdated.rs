//! Spellings from older tutorials and tools, with the present ones.

use waxen_lexer::Token;

const RENAMED: &[(&str, &str)] = &[
    ("get_local", "local.get"),
    ("set_local", "local.set"),
    ("tee_local", "local.tee"),
    ("get_global", "global.get"),
    ("set_global", "global.set"),
    ("current_memory", "memory.size"),
    ("grow_memory", "memory.grow"),
    ("mem.size", "memory.size"),
    ("mem.grow", "memory.grow"),
    ("call_import", "call"),
    ("if_else", "if"),
    ("anyfunc", "funcref"),
    ("except_ref", "exnref"),
    ("dataref", "structref"),
    ("i31.new", "ref.i31"),
    ("extern.internalize", "any.convert_extern"),
    ("extern.externalize", "extern.convert_any"),
    ("struct.new_canon", "struct.new"),
    ("array.new_canon", "array.new"),
    ("array.init_static", "array.new_fixed"),
    ("ref.cast_desc", "ref.cast_desc_eq"),
    ("br_on_cast_desc", "br_on_cast_desc_eq"),
    ("br_on_cast_desc_fail", "br_on_cast_desc_eq_fail"),
    ("atomic.notify", "memory.atomic.notify"),
    ("atomic.wake", "memory.atomic.notify"),
    ("i32.atomic.wait", "memory.atomic.wait32"),
    ("i64.atomic.wait", "memory.atomic.wait64"),
    ("v8x16.shuffle", "i8x16.shuffle"),
    ("v8x16.swizzle", "i8x16.swizzle"),
    ("v8x16.load_splat", "v128.load8_splat"),
    ("v16x8.load_splat", "v128.load16_splat"),
    ("v32x4.load_splat", "v128.load32_splat"),
    ("v64x2.load_splat", "v128.load64_splat"),
    ("i8x16.any_true", "v128.any_true"),
    ("i16x8.any_true", "v128.any_true"),
    ("i32x4.any_true", "v128.any_true"),
];

/// Parts of a keyword that changed in a whole family.
const RESPELT: &[(&str, &str)] = &[
    ("_saturate", "_sat"),
    ("widen_", "extend_"),
    ("_fma", "_madd"),
    ("_fnma", "_nmadd"),
    (":sat", "_sat"),
    ("i16x8.load8x8", "v128.load8x8"),
    ("i32x4.load16x4", "v128.load16x4"),
    ("i64x2.load32x2", "v128.load32x2"),
];

/// What to write in place of `word`, if it is an old spelling.
pub fn advice(word: &str) -> Option<String> {
    let renamed = RENAMED.iter().find(|(old, _)| *old == word).map(|&(_, new)| new.to_owned());
    let present = renamed.or_else(|| respelt(word))?;
    Some(format!("`{word}` is an old spelling: write `{present}`"))
}

/// The sign has moved to the end: `i32.trunc_s/f32`, `i32.atomic.rmw8_u.add`.
fn respelt(word: &str) -> Option<String> {
    let mut present =
        RESPELT.iter().fold(word.to_owned(), |word, (old, new)| word.replace(old, new));
    present = present.replace('/', "_");
    for sign in ["_s", "_u"] {
        let is_inner = |&at: &usize| present[at + sign.len()..].starts_with(['_', '.']);
        if let Some(at) = present.match_indices(sign).map(|(at, _)| at).find(is_inner) {
            present.replace_range(at..at + sign.len(), "");
            present += sign;
        }
    }
    (present != word && Token::words().any(|(known, _)| known == present)).then_some(present)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_present_spelling_exists() {
        for (old, new) in RENAMED {
            assert_eq!(Token::of_word(old.as_bytes()), Token::Unknown, "{old}");
            assert_ne!(Token::of_word(new.as_bytes()), Token::Unknown, "{new}");
        }
    }

    #[test]
    fn families_are_respelt_by_rule() {
        for (old, new) in [
            ("i32.wrap/i64", "i32.wrap_i64"),
            ("f64.convert_u/i32", "f64.convert_i32_u"),
            ("i32.trunc_s:sat/f32", "i32.trunc_sat_f32_s"),
            ("i64.atomic.rmw8_u.add", "i64.atomic.rmw8.add_u"),
            ("i8x16.add_saturate_s", "i8x16.add_sat_s"),
            ("i16x8.widen_low_i8x16_u", "i16x8.extend_low_i8x16_u"),
        ] {
            assert_eq!(respelt(old).as_deref(), Some(new));
        }
        assert_eq!(respelt("i32.frob/i64"), None);
    }
}
