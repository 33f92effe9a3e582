//! Files of format version 1, which every release must open. They are never to be written anew.

use std::fs;
use std::path::{Path, PathBuf};

use pavane_dlx::Simd;
use pavane_drive::{Driver, Question, ShardFolder};

use crate::support::{NEVER, pentominoes, three};

pub fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored/v1").join(name)
}

/// A problem with every kind of item and of entry, of which an option is assumed and another barred.
pub fn assorted() -> Question {
    use pavane_dlx::{Entry, Kind, Matrix, OptionId};
    let mut matrix = Matrix::new();
    let scales = matrix.add_item(Kind::Primary { lower: 1, upper: 4 }).unwrap();
    let paint = matrix.add_item(Kind::Secondary).unwrap();
    for index in 0..13 {
        let item = Entry::plain(matrix.add_item(Kind::ONCE).unwrap());
        matrix.add_option([item]).unwrap();
        matrix.add_option([item, Entry::coloured(paint, index % 2)]).unwrap();
        matrix.add_option([item, Entry::weighted(scales, 1 + index % 2)]).unwrap();
    }
    Question::new(matrix).assume([OptionId::new(0)]).bar([OptionId::new(4)])
}

fn resumed(name: &str, question: &Question, simd: Simd) -> pavane_drive::Report {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    fs::copy(fixture(name), &path).unwrap();
    let report = Driver::new().simd(simd).count_with_checkpoint(question, path, NEVER).unwrap();
    assert!(report.notes.is_empty(), "a fixture has work left");
    report
}

#[test]
fn checkpoints_resume_on_every_backend() {
    let solutions = crate::problems::naive_solutions(assorted().matrix());
    let is_wanted = |options: &&Vec<pavane_dlx::OptionId>| {
        options[0].index() == 0 && options.iter().all(|it| it.index() != 4)
    };
    let total = solutions.iter().filter(is_wanted).count() as u128;
    for simd in Simd::available() {
        assert_eq!(resumed("assorted.checkpoint", &assorted(), simd).counts.total, total);
        assert_eq!(three(&resumed("search.checkpoint", &pentominoes(3, 20), simd).counts), [8, 4, 2]);
        assert_eq!(three(&resumed("sweep.checkpoint", &pentominoes(3, 30), simd).counts), [184, 92, 46]);
    }
}

/// Shard 0 is finished, shard 1 is begun, and shard 2 is not.
#[test]
fn a_folder_of_shards_is_completed() {
    let path = tempfile::tempdir().unwrap();
    for file in fs::read_dir(fixture("shards")).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), path.path().join(file.file_name())).unwrap();
    }
    let folder = ShardFolder::open(&path).unwrap();
    assert!(folder.plan().is_for(&(&crate::problems::queens(10)).into()));
    assert_eq!(folder.missing().unwrap(), [1, 2]);
    (0..3).for_each(|shard| _ = Driver::new().work_in(&folder, shard, NEVER).unwrap());
    assert_eq!(folder.merge().unwrap().counts.total, 724);
}
