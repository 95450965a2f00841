//! Modules in odd shapes, from the templates in `bench/shapes`.

use std::fs::{self, File};
use std::io::BufWriter;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::cache::Cache;
use crate::{template, workspace};

/// Each shape, and how often its template repeats.
const SHAPES: &[(&str, usize)] = &[
    ("one-function", 25_000),
    ("data", 15_000),
    ("gc-types", 12_000),
    ("floats", 20_000),
    ("handwritten", 4_000),
    ("tiny-functions", 50_000),
    ("linkage", 30_000),
    ("conditions", 10_000),
];

const FILES_IN_A_FOLDER: usize = 1000;

/// The shapes that are standard text.
pub fn names() -> Vec<&'static str> {
    SHAPES.iter().map(|(name, _)| *name).filter(|&name| name != "conditions").collect()
}

/// The text of the shape `name`.
pub fn text(cache: &Cache, name: &str) -> Result<PathBuf> {
    let (source, count) = find(name)?;
    cache.derived(&format!("shapes/{name}.wat"), &source, |out| write(&source, count, out))
}

/// As much text as [`text`] gives, in many small files.
pub fn folder(cache: &Cache, name: &str) -> Result<PathBuf> {
    let (source, count) = find(name)?;
    cache.derived(&format!("shapes/{name}.folder"), &source, |out| {
        fs::create_dir(out)?;
        (0..FILES_IN_A_FOLDER).try_for_each(|file| {
            write(&source, count / FILES_IN_A_FOLDER, &out.join(format!("{file}.wat")))
        })
    })
}

fn find(name: &str) -> Result<(PathBuf, usize)> {
    let (_, count) =
        SHAPES.iter().find(|shape| shape.0 == name).with_context(|| format!("no shape {name}"))?;
    Ok((workspace().join(format!("bench/shapes/{name}.template")), *count))
}

fn write(source: &Path, count: usize, out: &Path) -> Result<()> {
    template::expand(&fs::read_to_string(source)?, count, &mut BufWriter::new(File::create(out)?))
}
