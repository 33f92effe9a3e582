//! The one way in which Pavane writes a file: whole or not at all, whenever the process dies or the disk fills.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

#[cfg(unix)]
use rustix::io::Errno;
use tempfile::NamedTempFile;

/// As many as Linux follows.
const MOST_LINKS: usize = 40;
const DRAFT_PREFIX: &str = ".pavane-";
pub(crate) const DRAFT_SUFFIX: &str = ".tmp";

/// Gives a file new content, or leaves it as it was. Links to it stay, and so do its permissions. A device or a pipe has
/// nothing to lose, and is simply written to.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if is_stream(path) {
        return fs::write(path, bytes);
    }
    replace_by_way_of(DRAFT_PREFIX.as_ref(), &target_of(path)?, bytes)
}

/// Fails where [`replace`] would for want of a folder or of a right, and changes nothing.
pub fn check_replaceable(path: &Path) -> io::Result<()> {
    if is_stream(path) {
        return Ok(());
    }
    draft_of(DRAFT_PREFIX.as_ref(), &target_of(path)?).map(drop)
}

/// Replaces a file that is no link. The draft's name starts with `prefix`.
pub(crate) fn replace_by_way_of(prefix: &OsStr, target: &Path, bytes: &[u8]) -> io::Result<()> {
    fill(draft_of(prefix, target)?, bytes)?.persist(target)?;
    sync_folder(target)
}

/// Writes a file unless there is one already, and says whether it did.
pub(crate) fn write_new(path: &Path, bytes: &[u8]) -> io::Result<bool> {
    let draft = fill(empty_beside(DRAFT_PREFIX.as_ref(), path)?, bytes)?;
    match draft.persist_noclobber(path) {
        Ok(_) => sync_folder(path).map(|()| true),
        Err(failure) if failure.error.kind() == ErrorKind::AlreadyExists => Ok(false),
        Err(failure) => Err(failure.error),
    }
}

fn is_stream(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
}

/// An empty file to take the target's place.
fn draft_of(prefix: &OsStr, target: &Path) -> io::Result<NamedTempFile> {
    // A rename would replace even a file that is protected from writing.
    let permissions = match File::options().write(true).open(target) {
        Ok(old) => Some(old.metadata()?.permissions()),
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let draft = empty_beside(prefix, target)?;
    if let Some(permissions) = permissions {
        unless_unsupported(draft.as_file().set_permissions(permissions))?;
    }
    Ok(draft)
}

/// A new file in the same folder, under a name that no other has.
fn empty_beside(prefix: &OsStr, path: &Path) -> io::Result<NamedTempFile> {
    // The default would make a file that a cluster's other accounts cannot read.
    let create = |path: &Path| File::create_new(path);
    tempfile::Builder::new().prefix(prefix).suffix(DRAFT_SUFFIX).make_in(folder_of(path), create)
}

fn fill(mut draft: NamedTempFile, bytes: &[u8]) -> io::Result<NamedTempFile> {
    draft.as_file_mut().write_all(bytes)?;
    sync(draft.as_file())?;
    Ok(draft)
}

/// The file that a path leads to, which need not exist yet.
pub(crate) fn target_of(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        match fs::read_link(&path) {
            Ok(target) => path = folder_of(&path).join(target),
            Err(_) => return Ok(fs::canonicalize(&path).unwrap_or(path)),
        }
    }
    Err(io::Error::other("its symbolic links go round in a circle"))
}

/// Whether the file system lacks an operation, as NFS may lack locks, and SMB a full sync.
pub(crate) fn is_unsupported(error: &io::Error) -> bool {
    #[cfg(unix)]
    if Errno::from_io_error(error).is_some_and(|code| [Errno::NOLCK, Errno::NOTSUP].contains(&code)) {
        return true;
    }
    error.kind() == ErrorKind::Unsupported
}

fn unless_unsupported(outcome: io::Result<()>) -> io::Result<()> {
    outcome.or_else(|error| if is_unsupported(&error) { Ok(()) } else { Err(error) })
}

/// Syncs as far as the file system can.
fn sync(file: &File) -> io::Result<()> {
    let synced = file.sync_all();
    // On macOS that asks the drive to flush too. Without that, a plain sync still reports a write that failed.
    #[cfg(unix)]
    let synced = synced
        .or_else(|error| if is_unsupported(&error) { Ok(rustix::fs::fsync(file)?) } else { Err(error) });
    unless_unsupported(synced)
}

/// Makes a rename outlast a power cut, on the systems that can sync a folder.
fn sync_folder(file: &Path) -> io::Result<()> {
    let Ok(folder) = File::open(folder_of(file)) else { return Ok(()) };
    match sync(&folder) {
        Err(error) if error.kind() == ErrorKind::InvalidInput => Ok(()),
        synced => synced,
    }
}

pub(crate) fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn what_a_file_system_lacks_is_told_from_what_fails() {
        let codes = [Errno::NOLCK, Errno::NOTSUP, Errno::OPNOTSUPP, Errno::NOSYS, Errno::IO, Errno::NOSPC];
        assert_eq!(codes.map(|code| is_unsupported(&code.into())), [true, true, true, true, false, false]);
    }
}
