//! What a program may see of the host.

use std::env;
use std::ffi::OsString;

use clap::Args;

use crate::cli::failure::{Failure, Outcome};
use crate::run::wasi::Wasi;

#[derive(Args)]
pub struct Grants {
    /// Let the program read and change this folder, under the name GUEST
    #[arg(long = "dir", value_name = "HOST[::GUEST]")]
    folders: Vec<String>,
    /// Set an environment variable, or pass on ours
    #[arg(long = "env", value_name = "NAME[=VALUE]")]
    variables: Vec<String>,
}

impl Grants {
    pub fn wasi(&self, arguments: &[OsString]) -> Outcome<Wasi> {
        let wasi = Wasi::new().args(arguments.iter().map(|it| it.as_encoded_bytes()));
        let wasi =
            wasi.inherit_stdio().map_err(|error| Failure::io("share", "-".as_ref(), error))?;
        let mut wasi = wasi.join_small_writes();
        for variable in &self.variables {
            if let Some((name, value)) = variable.split_once('=') {
                wasi = wasi.env(name, value);
            } else if let Some(value) = env::var_os(variable) {
                wasi = wasi.env(variable, value.as_encoded_bytes());
            }
        }
        self.folders.iter().try_fold(wasi, |wasi, folder| {
            let (host, guest) = folder.split_once("::").unwrap_or((folder, folder));
            wasi.dir(host, guest)
                .map_err(|error| Failure::io("open the folder", host.as_ref(), error))
        })
    }
}
