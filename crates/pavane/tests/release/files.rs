//! The inputs and the stored files, copied to where a command may write.

use std::fs::{self, File};
use std::path::Path;

use flate2::read::GzDecoder;
use tempfile::TempDir;

/// A fresh folder with all of `inputs/` and `stored/` in it, inflated.
pub fn unpacked() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let here = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release");
    unpack(&here.join("inputs"), folder.path());
    unpack(&here.join("stored"), folder.path());
    folder
}

fn unpack(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap() {
        let source = entry.unwrap().path();
        let copy = to.join(source.file_name().unwrap());
        if source.is_dir() {
            unpack(&source, &copy);
        } else if source.extension().is_some_and(|extension| extension == "gz") {
            let mut inflated = GzDecoder::new(File::open(&source).unwrap());
            std::io::copy(&mut inflated, &mut File::create(copy.with_extension("")).unwrap()).unwrap();
        } else {
            fs::copy(&source, &copy).unwrap();
        }
    }
}
