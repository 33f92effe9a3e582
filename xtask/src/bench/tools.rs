//! The programs and input files of the benchmark, each made when it is first needed.

use std::collections::HashMap;
use std::fs::File;
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use crate::workspace::{self, cargo, cargo_apart, root, scratch};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Tool {
    Classic,
    Sketch,
    Library,
    Crates,
}

#[derive(Default)]
pub struct Tools {
    programs: HashMap<Tool, PathBuf>,
    files: HashMap<String, PathBuf>,
}

impl Tools {
    pub fn program(&mut self, tool: Tool) -> Result<PathBuf> {
        if let Some(path) = self.programs.get(&tool) {
            return Ok(path.clone());
        }
        let path = match tool {
            Tool::Classic => compile("cc -O3 -march=native", "classic.c")?,
            Tool::Sketch => compile("rustc --edition 2024 -O -C target-cpu=native", "sweep.rs")?,
            Tool::Library => workspace::build(cargo("build --release --package xtask-library"))?,
            Tool::Crates => workspace::build(cargo_apart("xtask/peers", "build --release")?)?,
        };
        self.programs.insert(tool, path.clone());
        Ok(path)
    }

    /// The file that `cargo xtask problem` writes for these arguments. Another process makes it, because on
    /// Linux a child's peak memory is never reported as less than its parent's.
    pub fn problem(&mut self, arguments: &str) -> Result<PathBuf> {
        let mut command = Command::new(std::env::current_exe()?);
        self.file(&arguments.replace(' ', "-"), command.arg("problem").args(arguments.split(' ')))
    }

    /// A file that holds the output of a command.
    pub fn file(&mut self, name: &str, command: &mut Command) -> Result<PathBuf> {
        if let Some(path) = self.files.get(name) {
            return Ok(path.clone());
        }
        let extension = if name.starts_with("sudokus") { "txt" } else { "dlx" };
        let path = scratch("bench")?.join(name).with_extension(extension);
        workspace::run(command.stdout(File::create(&path)?))?;
        self.files.insert(name.to_owned(), path.clone());
        Ok(path)
    }
}

fn compile(compiler: &str, source: &str) -> Result<PathBuf> {
    let (program, flags) = compiler.split_once(' ').expect("a compiler and its flags");
    let output = scratch("bench")?.join(source).with_extension(std::env::consts::EXE_EXTENSION);
    let source = root().join("xtask/yardsticks").join(source);
    workspace::run(Command::new(program).args(flags.split(' ')).arg(source).arg("-o").arg(&output))?;
    Ok(output)
}
