//! The files that the command writes. None that it reads is lost, nor any that the user did not name.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use pavane_drive::internal::{check_replaceable, replace};
use same_file::Handle;

/// Replaces a file that the user has named, in one step.
pub fn write(path: &Path, content: &[u8]) -> Result<()> {
    replace(path, content).with_context(|| format!("cannot write {}", path.display()))
}

/// Fails before a long run where [`write()`] would fail after it.
pub fn check_writable(path: &Path) -> Result<()> {
    check_replaceable(path).with_context(|| format!("cannot write {}", path.display()))
}

/// Writes files whose names the command has made up. It writes none unless each is new, or `is_earlier` finds that its
/// content is what an earlier run wrote.
pub fn write_unnamed(files: &[(PathBuf, Vec<u8>)], is_earlier: impl Fn(&[u8]) -> bool) -> Result<()> {
    for (path, _) in files {
        let is_free = match path.metadata() {
            Ok(metadata) => metadata.is_file() && std::fs::read(path).is_ok_and(|old| is_earlier(&old)),
            Err(error) => error.kind() == ErrorKind::NotFound,
        };
        ensure!(is_free, "{} would be overwritten; move it away, or write to another name", path.display());
    }
    files.iter().try_for_each(|(path, content)| write(path, content))
}

/// Refuses to write `path` if it is the file `read`, under any name.
pub fn refuse_to_overwrite(read: &Path, path: &Path, flag: &str) -> Result<()> {
    // To open a pipe would wait for its other end, and only a plain file has anything to lose.
    let handle = |path: &Path| path.is_file().then(|| Handle::from_path(path).ok()).flatten();
    let source = if is_stdin(read) { Handle::stdin().ok() } else { handle(read) };
    ensure!(
        source.is_none() || source != handle(path),
        "{flag} would overwrite the input {}",
        path.display()
    );
    Ok(())
}

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}
