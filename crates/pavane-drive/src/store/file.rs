//! Reading and writing stored files, of which one run at a time may hold each.

use std::ffi::OsString;
use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::Fault;
use crate::Error;
use crate::files::{self, DRAFT_SUFFIX, folder_of, is_unsupported, target_of};

/// Reads and decodes a file. `None` if there is no such file.
pub(crate) fn load<T>(
    path: &Path,
    decode: impl FnOnce(&[u8]) -> Result<T, Fault>,
) -> Result<Option<T>, Error> {
    // A device or a pipe might never end.
    let bytes = fs::metadata(path).and_then(|metadata| match metadata.is_file() {
        true => fs::read(path),
        false => Err(io::Error::other("it is not a plain file")),
    });
    match bytes {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Err(error) => Err(Fault::Read(error).at(path)),
        Ok(bytes) => decode(&bytes).map(Some).map_err(|fault| fault.at(path)),
    }
}

/// Writes a file unless there is one already, and says whether it did.
pub(crate) fn write_new(path: &Path, bytes: &[u8]) -> Result<bool, Error> {
    files::write_new(path, bytes).map_err(|error| Fault::Write(error).at(path))
}

/// The sole right to write a file.
///
/// Each save replaces the file, so the lock is on another beside it. The system lifts the lock when its
/// process ends, however that comes about.
pub(crate) struct Claim {
    /// The file, as the user named it.
    path: PathBuf,
    /// The file, with links followed.
    target: PathBuf,
    _lock: File,
}

impl Claim {
    pub(crate) fn new(path: &Path) -> Result<Self, Error> {
        let target = target_of(path).map_err(|error| Fault::Write(error).at(path))?;
        if target.file_name().is_none() || fs::metadata(&target).is_ok_and(|metadata| !metadata.is_file()) {
            return Err(Fault::Write(io::Error::other("it is not a plain file")).at(path));
        }
        let lock = take_lock(&lock_of(&target)).map_err(|fault| fault.at(path))?;
        remove_drafts(&target);
        Ok(Self { path: path.to_owned(), target, _lock: lock })
    }

    /// Replaces the file.
    pub(crate) fn write(&self, bytes: &[u8]) -> Result<(), Error> {
        files::replace_by_way_of(&side_prefix(&self.target), &self.target, bytes)
            .map_err(|error| Fault::Write(error).at(&self.path))
    }
}

impl Drop for Claim {
    /// A rival that has opened the side file by now finds it unlinked once it has the lock, and starts again.
    fn drop(&mut self) {
        if cfg!(unix) {
            let _ = fs::remove_file(lock_of(&self.target));
        }
    }
}

/// How the names of a file's lock and drafts begin. They are removed without asking, so no user's file may be named like them.
fn side_prefix(target: &Path) -> OsString {
    OsString::from_iter([".".as_ref(), target.file_name().unwrap_or_default(), ".pavane-".as_ref()])
}

fn lock_of(target: &Path) -> PathBuf {
    let mut name = side_prefix(target);
    name.push("lock");
    target.with_file_name(name)
}

fn take_lock(side: &Path) -> Result<File, Fault> {
    loop {
        // Windows cannot lock a file that is open only to append.
        let lock = File::options().create(true).read(true).write(true).truncate(false).open(side);
        let lock = lock.map_err(Fault::Write)?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => return Err(Fault::InUse),
            // Some cluster file systems have no locks. Saves there are still checked when read.
            Err(TryLockError::Error(error)) if !is_unsupported(&error) => return Err(Fault::Write(error)),
            _ if is_unlinked(&lock) => {}
            _ => return Ok(lock),
        }
    }
}

/// Clears away what a run left that was killed while it saved.
fn remove_drafts(target: &Path) {
    let prefix = side_prefix(target);
    for entry in fs::read_dir(folder_of(target)).into_iter().flatten().flatten() {
        let name = entry.file_name().into_encoded_bytes();
        if name.starts_with(prefix.as_encoded_bytes()) && name.ends_with(DRAFT_SUFFIX.as_bytes()) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

#[cfg(unix)]
fn is_unlinked(file: &File) -> bool {
    file.metadata().is_ok_and(|metadata| std::os::unix::fs::MetadataExt::nlink(&metadata) == 0)
}

#[cfg(not(unix))]
fn is_unlinked(_: &File) -> bool {
    false
}
