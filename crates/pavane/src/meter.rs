//! Progress on stderr: a bar on a terminal, or plain lines for a log.

use std::io::{IsTerminal, Write, stderr};
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};
use pavane_drive::Progress;

/// A run that is over sooner shows nothing.
const QUIET: Duration = Duration::from_millis(400);
/// Lines come at growing intervals, up to this.
const LONGEST_SILENCE: Duration = Duration::from_secs(60);
const STEPS: f64 = 10_000.0;

pub struct Meter {
    started: Instant,
    next: Instant,
    on_terminal: bool,
    bar: Option<ProgressBar>,
}

impl Meter {
    /// `None` if there is nobody to show progress to.
    pub fn new(lines_wanted: bool) -> Option<Self> {
        let (started, on_terminal) = (Instant::now(), stderr().is_terminal());
        (on_terminal || lines_wanted).then_some(Self {
            started,
            next: started + QUIET,
            on_terminal,
            bar: None,
        })
    }

    pub fn show(&mut self, progress: &Progress) {
        let now = Instant::now();
        if now < self.next {
            return;
        }
        if self.on_terminal {
            let bar = self.bar.get_or_insert_with(|| {
                let style = ProgressStyle::with_template("{bar:24.cyan/blue} {wide_msg}")
                    .expect("the template is valid");
                ProgressBar::new(STEPS as u64).with_style(style)
            });
            bar.set_position((progress.share * STEPS) as u64);
            bar.set_message(describe(progress));
        } else {
            let elapsed = now - self.started;
            let _ = writeln!(stderr(), "progress: {:.1} s, {}", elapsed.as_secs_f64(), describe(progress));
            self.next = now + (elapsed / 4).clamp(QUIET, LONGEST_SILENCE);
        }
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.bar.iter().for_each(ProgressBar::finish_and_clear);
    }
}

fn describe(progress: &Progress) -> String {
    let percent = (progress.share * 1000.0).floor() / 10.0;
    if progress.planning {
        return if progress.share > 0.0 {
            format!("{percent:.1}% of a sweep built")
        } else {
            "planning".to_owned()
        };
    }
    let found = progress.solutions.as_ref().map(|count| format!(", {count} solutions so far"));
    let left = progress.time_left.map(|left| match left.as_secs() {
        seconds @ ..120 => format!(", about {} s left", seconds + 1),
        _ => format!(", about {} left", HumanDuration(left)),
    });
    format!("{percent:.1}%{}{}", found.unwrap_or_default(), left.unwrap_or_default())
}
