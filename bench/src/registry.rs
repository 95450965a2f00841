//! Packages from crates.io, npm and conda-forge, through their ordinary clients.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use crate::cache::Cache;
use crate::run;

/// The program `binary`, built by `cargo install WHAT`.
pub fn cargo_program(cache: &Cache, binary: &str, what: &[&str]) -> Result<PathBuf> {
    let path = cache.path(&format!("peers/bin/{binary}"));
    if !path.exists() {
        let mut cargo = Command::new("cargo");
        run(cargo
            .arg("install")
            .args(what)
            .arg("--root")
            .arg(cache.path("peers"))
            .current_dir(crate::workspace()))?;
    }
    Ok(path)
}

/// The program `binary` of the conda-forge package `NAME=VERSION`.
pub fn conda_program(cache: &Cache, binary: &str, package: &str) -> Result<PathBuf> {
    let prefix = cache.path(package.split_once('=').map_or(package, |(name, _)| name));
    let path = prefix.join("bin").join(binary);
    if !path.exists() {
        run(Command::new("micromamba")
            .args(["create", "-qy", "-c", "conda-forge", package, "-p"])
            .arg(prefix))?;
    }
    Ok(path)
}

/// The files of the crate `NAME@VERSION`.
pub fn crate_files(cache: &Cache, package: &str) -> Result<PathBuf> {
    let (name, version) = package.split_once('@').context("a crate needs a version")?;
    cache.entry(&format!("crates/{package}"), |out| {
        let scratch = tempfile::tempdir()?;
        let manifest = format!(
            "package = {{ name = 'fetch', edition = '2024' }}\n\
             lib.path = 'lib.rs'\n\
             dependencies.{name} = {{ version = '={version}', default-features = false }}"
        );
        fs::write(scratch.path().join("Cargo.toml"), manifest)?;
        let vendor = out.with_file_name("vendor");
        run(Command::new("cargo").args(["vendor", "--quiet"]).arg(&vendor).current_dir(&scratch))?;
        Ok(fs::rename(vendor.join(name), out)?)
    })
}

/// The files of the npm package `NAME@VERSION`.
pub fn npm_files(cache: &Cache, package: &str) -> Result<PathBuf> {
    let archive = package.trim_start_matches('@').replace(['@', '/'], "-");
    cache.entry(&format!("npm/{archive}"), |out| {
        fs::create_dir(out)?;
        run(Command::new("npm").args(["pack", "--silent", package]).current_dir(out))?;
        run(Command::new("tar")
            .args(["xzf", &format!("{archive}.tgz"), "--strip-components=1"])
            .current_dir(out))
    })
}
