//! The pages of the manual, and their fenced blocks.

use std::fs;

use crate::run::repository;

pub struct Page {
    /// From the top of the repository.
    pub path: String,
    pub text: String,
}

impl Page {
    pub fn read(path: &str) -> Self {
        let text =
            fs::read_to_string(repository().join(path)).unwrap_or_else(|error| panic!("{path}: {error}"));
        Self { path: path.to_owned(), text }
    }

    /// The README, the changelog, the folder `docs`, and the READMEs of the packages.
    pub fn all() -> impl Iterator<Item = Self> {
        let readmes = entries("crates").map(|folder| format!("{folder}/README.md"));
        let paths = ["README.md", "CHANGELOG.md"].map(String::from).into_iter().chain(readmes);
        let paths = paths.chain(entries("docs")).chain(entries("docs/guides"));
        paths.filter(|path| path.ends_with(".md")).map(|path| Self::read(&path))
    }

    /// Each fenced block's language and text.
    pub fn fences(&self) -> impl Iterator<Item = (&str, &str)> {
        self.text.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap())
    }

    pub fn blocks(&self, language: &str) -> impl Iterator<Item = &str> {
        self.fences().filter(move |&(marked, _)| marked == language).map(|(_, block)| block)
    }

    /// The lines outside the fenced blocks.
    pub fn prose(&self) -> impl Iterator<Item = &str> {
        self.text.split("```").step_by(2).flat_map(str::lines)
    }
}

fn entries(folder: &'static str) -> impl Iterator<Item = String> {
    let entries = fs::read_dir(repository().join(folder)).unwrap();
    entries.map(move |entry| format!("{folder}/{}", entry.unwrap().file_name().display()))
}
