//! Progress on stderr: a bar on a terminal, or plain lines for a log.

use std::io::{IsTerminal, Write, stderr};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use pavane_drive::Progress;

/// A run that is over sooner shows nothing.
const QUIET: Duration = Duration::from_millis(400);
/// Lines come at growing intervals, up to this.
const LONGEST_SILENCE: Duration = Duration::from_secs(60);
const STEPS: f64 = 10_000.0;

pub struct Meter {
    started: Instant,
    /// When progress may next be shown.
    next: Instant,
    on_terminal: bool,
    bar: Option<ProgressBar>,
}

impl Meter {
    /// `None` if there is nobody to show progress to.
    pub fn new(lines_wanted: bool) -> Option<Self> {
        let started = Instant::now();
        let on_terminal = stderr().is_terminal();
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
    if let Some(bound) = progress.bound {
        let best =
            progress.best.map_or("no solution yet".to_owned(), |best| format!("the best so far is {best}"));
        return format!("{best}, and none can beat {bound}");
    }
    if let Some(count) = progress.examined.filter(|_| progress.time_left.is_none()) {
        return format!("{count} solutions examined");
    }
    let percent = (progress.share * 1000.0).floor() / 10.0;
    if progress.planning {
        return if progress.share > 0.0 {
            format!("{percent:.1}% of the tables built")
        } else {
            "planning".to_owned()
        };
    }
    let found = progress.solutions.as_ref().map(|count| format!(", {count} solutions so far"));
    let found = found.or(progress.examined.map(|count| format!(", {count} solutions examined")));
    let left =
        progress.time_left.map(|left| format!(", about {} left", duration(left.as_secs_f64().max(0.1))));
    format!("{percent:.1}%{}{}", found.unwrap_or_default(), left.unwrap_or_default())
}

/// An estimate, to two significant digits.
pub fn figure(value: f64) -> String {
    let rounded = format!("{value:.1e}");
    match rounded.parse::<f64>() {
        Ok(plain) if plain < 1e7 => plain.to_string(),
        _ => rounded,
    }
}

/// An estimate of a time, in a unit that suits it.
pub fn duration(seconds: f64) -> String {
    const UNITS: [(f64, &str); 4] =
        [(31_557_600.0, "years"), (86_400.0, "days"), (3600.0, "h"), (60.0, "min")];
    let (size, unit) = UNITS.into_iter().find(|&(size, _)| seconds >= 2.0 * size).unwrap_or((1.0, "s"));
    format!("{} {unit}", figure(seconds / size))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn estimates_keep_two_digits() {
        let figures = [0.0, 0.0123, 31_520.0, 9_990_000.0, 1.234e40].map(figure);
        assert_eq!(figures, ["0", "0.012", "32000", "1.0e7", "1.2e40"]);
        let times = [0.25, 119.0, 150.0, 1e6, 1e30].map(duration);
        assert_eq!(times, ["0.25 s", "120 s", "2.5 min", "12 days", "3.2e22 years"]);
    }
}
