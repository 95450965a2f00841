//! Text of any size from a short template.
//!
//! What stands between `«` and `»` is repeated, and a word between `‹` and `›` is filled in anew each time.

use std::io::Write;

use anyhow::{Context, Result, bail};
use fastrand::Rng;

const WORDS: [&str; 8] =
    ["buffer", "key", "parent", "glyph", "request", "offset", "layer", "token_stream"];

/// Writes `template` with each of its repetitions made `count` times. The same arguments give the same text.
pub fn expand(template: &str, count: usize, out: &mut impl Write) -> Result<()> {
    let mut random = Rng::with_seed(0);
    for (part, repeated) in template.split(['«', '»']).zip([false, true].into_iter().cycle()) {
        for round in if repeated { 0..count } else { count..count + 1 } {
            fill(part, round, &mut random, out)?;
        }
    }
    Ok(out.flush()?)
}

fn fill(mut text: &str, round: usize, random: &mut Rng, out: &mut impl Write) -> Result<()> {
    while let Some((before, rest)) = text.split_once('‹') {
        let (hole, after) = rest.split_once('›').context("a hole is not closed")?;
        out.write_all(before.as_bytes())?;
        match hole {
            "i" => write!(out, "{round}"),
            "next" => write!(out, "{}", round + 1),
            "earlier" => write!(out, "{}", random.usize(..=round)),
            "int" => write!(out, "{}", random.i32(..) >> random.u8(..32)),
            "float" => write!(out, "{}", (random.f64() - 0.5) * 10f64.powi(random.i32(-3..4))),
            "word" => write!(out, "{}", WORDS[random.usize(..WORDS.len())]),
            "bytes" => (0..32).try_for_each(|_| match random.u8(..) {
                byte if byte.is_ascii_alphanumeric() => out.write_all(&[byte]),
                byte => write!(out, "\\{byte:02x}"),
            }),
            _ => bail!("nothing fills ‹{hole}›"),
        }?;
        text = after;
    }
    Ok(out.write_all(text.as_bytes())?)
}
