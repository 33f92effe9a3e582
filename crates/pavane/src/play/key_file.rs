//! The user's key, kept from run to run so that a browser which has it is still admitted.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use anyhow::{Context, Result};
use etcetera::BaseStrategy;
use tempfile::NamedTempFile;

use super::secret::Secret;

pub fn read_or_create() -> Result<Secret> {
    let folder = etcetera::choose_base_strategy()?.data_dir().join("pavane");
    let file = folder.join("play-key");
    if !file.exists() {
        create(&folder, &file).with_context(|| format!("cannot write {}", file.display()))?;
    }
    read(&file).with_context(|| file.display().to_string())
}

fn create(folder: &Path, file: &Path) -> Result<()> {
    fs::create_dir_all(folder)?;
    // Only its owner can read a temporary file.
    let mut draft = NamedTempFile::new_in(folder)?;
    writeln!(draft, "{}", Secret::random()?)?;
    draft.as_file().sync_all()?;
    match draft.persist_noclobber(file) {
        Err(failure) if failure.error.kind() != ErrorKind::AlreadyExists => Err(failure.error.into()),
        // If another run was quicker, its key serves both.
        _ => Ok(()),
    }
}

fn read(file: &Path) -> Result<Secret> {
    let file = File::open(file)?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        anyhow::ensure!(file.metadata()?.mode() & 0o077 == 0, "it is open to other users, so delete it");
    }
    Secret::parse(io::read_to_string(file)?.trim()).context("it is damaged, so delete it")
}
