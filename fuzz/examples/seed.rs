//! Fills the folder that it is given with first inputs for each target, and a dictionary of WAT.

#[path = "../../tests/robust/originals.rs"]
mod originals;

use std::path::{Path, PathBuf};
use std::{env, fs, io};

use waxen_lexer::Token;
use waxen_testing::{Rng, noise};

use crate::originals::{LONGEST, Originals};

fn main() -> io::Result<()> {
    let folder = PathBuf::from(env::args_os().nth(1).expect("a folder to fill"));
    let entropy = (0..200).map(|seed| noise(LONGEST, &mut Rng::with_seed(seed)));
    save(&folder.join("execution"), "entropy", &entropy.collect::<Vec<_>>())?;
    for (origin, originals) in [("own", Originals::own()), ("spec", Originals::of_corpus())] {
        let Originals { binaries, wat, wax, scripts } = &originals;
        for (kind, inputs, targets) in [
            ("binary", binaries, ["binary", "execution"]),
            ("wat", wat, ["wat", "formatting"]),
            ("wax", wax, ["wax", "formatting"]),
            ("script", scripts, ["script", "formatting"]),
        ] {
            for target in targets {
                save(&folder.join(target), &format!("{origin}-{kind}"), inputs)?;
            }
        }
    }
    let words = Token::words().map(|(word, _)| format!("{word:?}\n"));
    fs::write(folder.join("wat.dict"), words.collect::<String>())
}

fn save(folder: &Path, name: &str, inputs: &[Vec<u8>]) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let mut short = inputs.iter().filter(|input| input.len() <= LONGEST).enumerate();
    short.try_for_each(|(number, input)| fs::write(folder.join(format!("{name}-{number}")), input))
}
