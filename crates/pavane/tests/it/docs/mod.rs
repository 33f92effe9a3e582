//! Holds the manual to the product.
//!
//! A page's `console` blocks run in `sh`, in order, in a fresh folder that has `data/`. Each command follows `$ `, and
//! what it prints to stdout and stderr follows it.
//!
//! - `$ cat FILE` makes the file from the lines below it, if there is none yet.
//! - `$ echo $?` gives the status of the command before.
//! - A line of `...` stands for any lines, and `…` for any part of a line.
//! - `sbatch` is a stand-in that runs the jobs here, one after another.

mod links;
mod page;
mod transcripts;

use page::Page;

/// The blocks that other tests run: a page, the blocks' language, and the test, which must name the page.
const RUN_ELSEWHERE: [(&str, &str, &str); 12] = [
    ("README.md", "sh", ".ci/install"),
    ("docs/guides/ci.md", "sh", ".ci/install"),
    ("docs/guides/ci.md", "yaml", "crates/pavane/tests/it/docs/transcripts.rs"),
    ("docs/guides/clusters.md", "console", "crates/pavane-py/tests/test_dask_guide.py"),
    ("docs/guides/clusters.md", "python", "crates/pavane-py/tests/test_dask_guide.py"),
    ("docs/guides/clusters.md", "sh", "crates/pavane-py/tests/test_dask_guide.py"),
    ("docs/play.md", "json", "crates/pavane/tests/play/manual.rs"),
    ("docs/play.md", "sh", "crates/pavane/tests/play/manual.rs"),
    ("docs/python.md", "python", "crates/pavane-py/tests/test_manual.py"),
    ("crates/pavane-py/README.md", "python", "crates/pavane-py/tests/test_manual.py"),
    ("docs/contributing.md", "sh", "xtask/src/main.rs"),
    ("docs/performance.md", "sh", "xtask/src/main.rs"),
];

fn is_run_elsewhere(page: &Page, language: &str) -> bool {
    RUN_ELSEWHERE.iter().any(|&(path, its_language, _)| path == page.path && its_language == language)
}

/// Whether rustdoc runs the page, as the head of a crate.
fn is_crate_doc(page: &Page) -> bool {
    let Some(folder) = page.path.strip_suffix("/README.md") else { return false };
    Page::read(&format!("{folder}/src/lib.rs")).text.contains(r#"#![doc = include_str!("../README.md")]"#)
}

#[test]
fn some_test_runs_every_block() {
    for page in Page::all() {
        for (language, _) in page.fences() {
            let is_run = match language {
                "console" | "text" => true,
                "rust" => page.path == "README.md" || is_crate_doc(&page),
                _ => is_run_elsewhere(&page, language),
            };
            assert!(is_run, "no test runs the block marked `{language}` in {}", page.path);
        }
    }
    for (page, _, test) in RUN_ELSEWHERE {
        assert!(Page::read(test).text.contains(page), "{test} does not read {page}");
    }
}

/// No crate may embed a page from outside its folder, so the same program opens the README of `pavane-dlx`.
#[test]
fn the_program_in_the_readme_is_a_doctest() {
    let readme = Page::read("README.md");
    let tested = Page::read("crates/pavane-dlx/README.md");
    assert_eq!(Vec::from_iter(readme.blocks("rust")), Vec::from_iter(tested.blocks("rust").take(1)));
}
