//! How long a process may run.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

/// Linux gives CPU time in these units on every common architecture.
const TICK: Duration = Duration::from_millis(10);
/// A process that hangs uses no CPU, so it is taken to get at least one part in so many of a core.
const WORST_LOAD: u32 = 50;

#[derive(Clone, Copy)]
pub enum Limit {
    Wall(Duration),
    /// Other load on the machine does not shorten it. Without `/proc` it is the same as `Wall`.
    Cpu(Duration),
}

impl Limit {
    pub fn duration(self) -> Duration {
        let (Self::Wall(duration) | Self::Cpu(duration)) = self;
        duration
    }

    /// The message that says that a process has ended, or `None` if it reaches the limit first.
    pub fn wait<T>(self, ended: &Receiver<T>, process: u32) -> Option<T> {
        let start = Instant::now();
        let mut left = self.duration();
        while !left.is_zero() {
            match ended.recv_timeout(left) {
                Err(RecvTimeoutError::Timeout) => {}
                message => return message.ok(),
            }
            let Self::Cpu(limit) = self else { break };
            left = limit.saturating_sub(cpu_used(process)?.max(start.elapsed() / WORST_LOAD));
        }
        None
    }
}

fn cpu_used(process: u32) -> Option<Duration> {
    parse_cpu(&std::fs::read_to_string(format!("/proc/{process}/stat")).ok()?)
}

fn parse_cpu(stat: &str) -> Option<Duration> {
    // The name, in brackets, may hold spaces. `utime` and `stime` are the 12th and 13th fields after it.
    let ticks = stat.rsplit_once(')')?.1.split_whitespace().skip(11).take(2);
    Some(TICK * ticks.map(|ticks| ticks.parse::<u32>().ok()).sum::<Option<u32>>()?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cpu_time_is_that_of_the_process_in_both_modes() {
        let stat = "77 (a (b) c) R 1 77 77 0 -1 4194304 90 0 0 0 120 30 7 9 20 0 1 0";
        assert_eq!(parse_cpu(stat), Some(Duration::from_millis(1500)));
    }
}
