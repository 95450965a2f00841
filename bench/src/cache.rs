//! The folder of peers and inputs, each made the first time that it is asked for.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hasher};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, bail};

use crate::{modules, programs, run, shapes, tools, workspace};

/// The folders whose files [`Cache::input`] can make.
pub const INPUT_FOLDERS: [&str; 4] = ["modules/", "programs/", "shapes/", "workloads/"];

pub struct Cache {
    root: PathBuf,
}

impl Cache {
    pub fn new(root: PathBuf) -> Self {
        Self { root }
    }

    /// The input called `FOLDER/NAME.wasm`, or another form of it: its text as wasm-tools prints it
    /// (`.wat`, `.folded.wat`), as we print it (`.wax`), or with no need of a host (`.closed.wasm`).
    /// A shape starts as text, which is its `.wat`, and can also be had as a `.folder`.
    pub fn input(&self, name: &str) -> Result<PathBuf> {
        match name.split_once('.') {
            Some((stem, "wasm")) => self.binary(stem),
            Some((stem, "wat")) => match stem.strip_prefix("shapes/") {
                Some(shape) => shapes::text(self, shape),
                None => self.convert(&self.binary(stem)?, name, &["print"]),
            },
            Some((stem, "folder")) => shapes::folder(self, stem.trim_start_matches("shapes/")),
            Some((stem, "folded.wat")) => self.convert(&self.binary(stem)?, name, &["print", "-f"]),
            Some((stem, "wax")) => self.lift(&self.binary(stem)?, name),
            Some((stem, "closed.wasm")) => self.close(&self.input(&format!("{stem}.wat"))?, name),
            _ => bail!("{name} is neither a binary nor text"),
        }
    }

    fn binary(&self, stem: &str) -> Result<PathBuf> {
        let file = format!("{stem}.wasm");
        match stem.split_once('/') {
            Some(("modules", name)) => modules::get(self, name, &file),
            Some(("programs", name)) => programs::get(self, name, &file),
            Some(("shapes", name)) => self.convert(&shapes::text(self, name)?, &file, &["parse"]),
            _ => self.convert(&workspace().join(format!("bench/{stem}.wat")), &file, &["parse"]),
        }
    }

    fn convert(&self, source: &Path, name: &str, how: &[&str]) -> Result<PathBuf> {
        self.derived(name, source, |out| {
            run(Command::new(tools::find(self, "wasm-tools")?)
                .args(how)
                .arg(source)
                .arg("-o")
                .arg(out))
        })
    }

    fn lift(&self, binary: &Path, name: &str) -> Result<PathBuf> {
        let waxen = tools::find(self, "waxen")?;
        self.derived(name, &waxen, |out| {
            run(Command::new(&waxen).arg("print").arg(binary).arg("-o").arg(out))
        })
    }

    fn close(&self, text: &Path, name: &str) -> Result<PathBuf> {
        self.entry(name, |out| {
            let closed = out.with_extension("wat");
            modules::close(text, &closed)?;
            let mut parse = Command::new(tools::find(self, "wasm-tools")?);
            run(parse.arg("parse").arg(closed).arg("-o").arg(out))
        })
    }

    /// A folder where commands may write.
    pub fn scratch(&self) -> Result<PathBuf> {
        self.entry("scratch", |out| Ok(fs::create_dir(out)?))
    }

    /// As [`Cache::entry`], but made again when the bytes of `source` change.
    pub fn derived(
        &self,
        name: &str,
        source: &Path,
        make: impl FnOnce(&Path) -> Result<()>,
    ) -> Result<PathBuf> {
        let (stamp_file, stamp) =
            (self.path(&format!("stamps/{}", name.replace('/', "-"))), fingerprint(source)?);
        if fs::read_to_string(&stamp_file).ok().as_ref() != Some(&stamp) {
            self.replace(name, make)?;
            fs::create_dir_all(self.path("stamps"))?;
            fs::write(stamp_file, stamp)?;
            return Ok(self.path(name));
        }
        self.entry(name, make)
    }

    /// The file or folder `name`. If it is missing, `make` writes it at the path that it is given.
    pub fn entry(&self, name: &str, make: impl FnOnce(&Path) -> Result<()>) -> Result<PathBuf> {
        if !self.path(name).exists() {
            self.replace(name, make)?;
        }
        Ok(self.path(name))
    }

    /// Works in a scratch folder, so that an interrupted step leaves no half-made entry.
    fn replace(&self, name: &str, make: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
        eprintln!("making {name}");
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap_or(&self.root))?;
        let scratch = tempfile::tempdir_in(&self.root)?;
        let out = scratch.path().join(path.file_name().unwrap_or_default());
        make(&out)?;
        if path.is_dir() {
            fs::remove_dir_all(&path)?;
        }
        Ok(fs::rename(out, path)?)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root.join(name)
    }
}

/// Unlike a time stamp, this is the same in every checkout that shares the cache.
/// It reads little at a time, because our own peak memory counts towards that of every process we start.
fn fingerprint(file: &Path) -> Result<String> {
    let mut reader = BufReader::new(
        File::open(file).with_context(|| format!("cannot read {}", file.display()))?,
    );
    let mut hasher = DefaultHasher::new();
    while let chunk @ [_, ..] = reader.fill_buf()? {
        hasher.write(chunk);
        let length = chunk.len();
        reader.consume(length);
    }
    Ok(hasher.finish().to_string())
}
