//! A scratch folder, and bash with our binaries on its path.

use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs, io};

use tempfile::TempDir;

pub struct Shell(TempDir);

impl Shell {
    pub fn new() -> io::Result<Self> {
        tempfile::tempdir().map(Self)
    }

    /// A shell in whose folder is a copy of the file at `path`.
    pub fn with_copy_of(path: &Path) -> io::Result<Self> {
        let shell = Self::new()?;
        shell.write(path.file_name().unwrap_or_default(), &fs::read(path)?)?;
        Ok(shell)
    }

    pub fn write(&self, name: impl AsRef<Path>, contents: &[u8]) -> io::Result<()> {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap_or(self.0.path()))?;
        fs::write(path, contents)
    }

    /// All that `command` writes and, unless it succeeds, a last line `[exit STATUS]`.
    pub fn run(&self, command: &str) -> io::Result<String> {
        let binaries = Path::new(env!("CARGO_BIN_EXE_waxen")).with_file_name("");
        let inherited = env::var_os("PATH").unwrap_or_default();
        let path = env::join_paths([binaries].into_iter().chain(env::split_paths(&inherited)));
        let output = Command::new("bash")
            .args(["-o", "pipefail", "-c", &format!("exec 2>&1; {command}")])
            .current_dir(&self.0)
            .env_clear()
            .env("PATH", path.map_err(io::Error::other)?)
            .stdin(Stdio::null())
            .output()?;
        let text = String::from_utf8_lossy(&output.stdout);
        // Blanks at the end of a line are invisible, and editors remove them from expected text.
        let mut text: String = text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect();
        if !output.status.success() {
            text += &format!("[exit {}]\n", output.status.code().unwrap_or(-1));
        }
        Ok(text)
    }

    /// Runs each of `commands`, and gives the session as a terminal would show it.
    pub fn transcript<'a>(&self, commands: impl Iterator<Item = &'a str>) -> io::Result<String> {
        commands.map(|command| Ok(format!("$ {command}\n{}", self.run(command)?))).collect()
    }
}
