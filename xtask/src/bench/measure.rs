//! One run of one process: its time, its memory, and whether it was right.

use std::ffi::OsString;
use std::fmt;
use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::mpsc::channel;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use wait4::Wait4;

use super::answer::Answer;
use super::limit::Limit;

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Job {
    /// The program and its arguments.
    pub words: Vec<OsString>,
    /// Variables to add to its environment.
    pub env: Vec<(String, String)>,
    pub stdin: Option<PathBuf>,
    pub answer: Answer,
}

/// Times are in seconds.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub cpu: f64,
    pub wall: f64,
    pub megabytes: f64,
    pub nodes: Option<u64>,
    pub engine: Option<&'static str>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Failure {
    Wrong,
    TimedOut(Duration),
    Exit(String),
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Wrong => write!(f, "wrong answer"),
            Self::TimedOut(limit) => write!(f, "over {} s", limit.as_secs()),
            Self::Exit(status) => write!(f, "{status}"),
        }
    }
}

impl Sample {
    /// Noise only ever adds time.
    pub fn best(self, other: Self) -> Self {
        let megabytes = self.megabytes.max(other.megabytes);
        Self { cpu: self.cpu.min(other.cpu), wall: self.wall.min(other.wall), megabytes, ..self }
    }
}

/// A short run is the noisiest, so it is repeated until it has used enough CPU time, or had the most runs.
#[derive(Clone, Copy)]
pub struct Repeats {
    pub enough_seconds: f64,
    pub most_runs: u32,
}

impl Job {
    /// The best of some runs. One that is cut off ends them, and counts only if it is the first.
    pub fn repeat(&self, limit: Limit, repeats: Repeats) -> Result<Result<Sample, Failure>> {
        let mut best = match self.run(limit)? {
            Ok(sample) => sample,
            failed => return Ok(failed),
        };
        let mut spent = best.cpu;
        for _ in 1..repeats.most_runs {
            if spent > repeats.enough_seconds {
                break;
            }
            let sample = match self.run(limit)? {
                Ok(sample) => sample,
                Err(Failure::TimedOut(_)) => break,
                failed => return Ok(failed),
            };
            spent += sample.cpu;
            best = best.best(sample);
        }
        Ok(Ok(best))
    }

    pub fn run(&self, limit: Limit) -> Result<Result<Sample, Failure>> {
        // A file and not a pipe, so that the process never waits for a reader of its results.
        let mut stdout = tempfile::tempfile()?;
        let stdin =
            self.stdin.as_ref().map_or(Ok(Stdio::null()), |path| File::open(path).map(Stdio::from))?;
        let mut command = Command::new(&self.words[0]);
        command.args(&self.words[1..]).stdin(stdin).stdout(stdout.try_clone()?).stderr(Stdio::piped());
        command.envs(self.env.iter().cloned());

        let start = Instant::now();
        let mut child = command.spawn().with_context(|| format!("cannot run {}", self.words[0].display()))?;
        // The end of its notes shows when it exits. Polling would take time from a process on every core.
        let mut pipe = child.stderr.take().context("stderr is piped")?;
        let (sender, ended) = channel();
        std::thread::spawn(move || {
            let mut notes = Vec::new();
            sender.send(pipe.read_to_end(&mut notes).map(|_| notes))
        });
        let Some(notes) = limit.wait(&ended, child.id()) else {
            child.kill()?;
            child.wait()?;
            return Ok(Err(Failure::TimedOut(limit.duration())));
        };
        let usage = child.wait4()?;
        let notes = notes?;
        let wall = start.elapsed().as_secs_f64();

        stdout.rewind()?;
        if !self.answer.allows_status(usage.status.code()) {
            eprintln!("{command:?} failed:\n{}", String::from_utf8_lossy(&notes[..notes.len().min(2000)]));
            return Ok(Err(Failure::Exit(usage.status.to_string())));
        }
        // Notes are no part of an export, but other programs may well print their counts among theirs.
        let notes = if matches!(self.answer, Answer::Mentions(_)) { &notes[..] } else { &[] };
        let lines = BufReader::new(stdout).split(b'\n').chain(BufRead::split(notes, b'\n'));
        let lines = lines.map_while(Result::ok).map(|line| String::from_utf8_lossy(&line).into_owned());
        Ok(self.answer.check(lines).ok_or(Failure::Wrong).map(|accepted| Sample {
            cpu: accepted.seconds.unwrap_or((usage.rusage.utime + usage.rusage.stime).as_secs_f64()),
            wall,
            megabytes: usage.rusage.maxrss as f64 / 1e6,
            nodes: accepted.nodes,
            engine: accepted.engine,
        }))
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn job(script: &str) -> Job {
        let words = ["sh", "-c", script].map(OsString::from).into();
        Job {
            words,
            env: vec![("COUNT".into(), "92".into())],
            stdin: None,
            answer: Answer::Mentions(vec!["92".into()]),
        }
    }

    fn run(script: &str, limit: Duration) -> Result<Option<u64>, Failure> {
        job(script).run(Limit::Wall(limit)).unwrap().map(|sample| sample.nodes)
    }

    #[test]
    fn a_wrong_answer_in_any_repeat_spoils_the_time() {
        let runs = tempfile::NamedTempFile::new().unwrap();
        let job = job(&format!("echo >>{0}; [ $(wc -l <{0}) -gt 3 ] || echo 92", runs.path().display()));
        let repeat = |most_runs| {
            let repeats = Repeats { enough_seconds: f64::INFINITY, most_runs };
            job.repeat(Limit::Wall(Duration::from_secs(600)), repeats).unwrap().map(drop)
        };
        assert_eq!(repeat(2), Ok(()));
        assert_eq!(repeat(2), Err(Failure::Wrong));
    }

    #[test]
    fn only_a_right_answer_gets_a_time() {
        let ample = Duration::from_secs(600);
        assert_eq!(run("echo 92 solutions, 5 nodes >&2", ample), Ok(Some(5)));
        assert_eq!(run("echo $COUNT", ample), Ok(None));
        assert_eq!(run("echo 91", ample), Err(Failure::Wrong));
        assert!(matches!(run("echo 92; exit 3", ample), Err(Failure::Exit(_))));
        assert_eq!(run("exec sleep 600", Duration::ZERO), Err(Failure::TimedOut(Duration::ZERO)));
    }
}
