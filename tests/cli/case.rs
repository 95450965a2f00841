//! A case names its commands in comments, `;; $ COMMAND` or `// $ COMMAND`. They run in a folder
//! that holds only the case, and the file beside it that ends in `.out` has their transcript.

use std::path::Path;

use crate::shell::Shell;
use crate::{Verdict, expect_file};

pub fn test(path: &Path) -> Verdict {
    let bytes = std::fs::read(path)?;
    let text = String::from_utf8_lossy(&bytes);
    let commands =
        text.lines().filter_map(|it| it.strip_prefix(";; $ ").or(it.strip_prefix("// $ ")));
    let transcript = Shell::with_copy_of(path)?.transcript(commands)?;
    if transcript.is_empty() {
        return Err("the case names no command".into());
    }
    expect_file(&path.with_extension("out"), &transcript)
}
