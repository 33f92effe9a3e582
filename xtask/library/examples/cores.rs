//! How the driver's splitting would hold up on more cores than this machine has.
//!
//! It counts the DLX text on standard input with real walkers, which take turns on one thread. Each has a
//! clock that runs on its modelled work, and they share branches by the driver's rule. Locks, caches and
//! planning are left out.

use std::error::Error;
use std::io::{read_to_string, stdin};

use pavane_dlx::Matrix;
use pavane_dlx::internal::{CHECK_WORK, Event, Tree, Walker};

struct Core {
    walker: Walker,
    clock: u64,
    /// What its last slice ended in. `None` while it is idle.
    event: Option<Event>,
    task_work: u64,
}

/// The time until all cores are done, the work of each task, and the count.
fn simulate(matrix: &Matrix, cores: usize) -> Result<(u64, Vec<u64>, u128), pavane_dlx::Error> {
    let core = |index| Core {
        walker: Walker::new(matrix),
        clock: 0,
        event: (index == 0).then_some(Event::Paused),
        task_work: 0,
    };
    let (mut cores, mut tasks, mut now): (Vec<_>, _, _) = ((0..cores).map(core).collect(), Vec::new(), 0);
    while let Some(next) =
        (0..cores.len()).filter(|&at| cores[at].event.is_some()).min_by_key(|&at| cores[at].clock)
    {
        now = cores[next].clock;
        if cores[next].event.take_if(|event| *event == Event::Finished).is_some() {
            tasks.push(std::mem::take(&mut cores[next].task_work));
            continue;
        }
        if let Some(idle) = cores.iter().position(|core| core.event.is_none())
            && let Some(subtree) = cores[next].walker.split()
        {
            cores[idle].walker.start(&subtree)?;
            (cores[idle].clock, cores[idle].event) = (now, Some(Event::Paused));
        }
        let slice = if cores.iter().any(|core| core.event.is_none()) { CHECK_WORK / 8 } else { CHECK_WORK };
        let core = &mut cores[next];
        core.walker.expect_large();
        let before = core.walker.tally().work;
        core.event = Some(core.walker.count(slice, u64::MAX));
        let work = core.walker.tally().work - before;
        (core.clock, core.task_work) = (core.clock + work, core.task_work + work);
    }
    Ok((now, tasks, cores.iter().map(|core| core.walker.tally().solutions).sum()))
}

fn main() -> Result<(), Box<dyn Error>> {
    let problem = pavane_dlx::text::read(&read_to_string(stdin())?)?;
    let (alone, _, count) = simulate(problem.matrix(), 1)?;
    println!("{count} solutions, {:.2} s of work", alone as f64 / 1e9);
    for cores in [8, 64] {
        let (time, mut tasks, found) = simulate(problem.matrix(), cores)?;
        if found != count {
            return Err(format!("{cores} cores found {found} solutions").into());
        }
        tasks.sort_unstable();
        let [median, largest] =
            [tasks[tasks.len() / 2], tasks[tasks.len() - 1]].map(|work| work as f64 / 1e6);
        let speedup = alone as f64 / time as f64;
        println!(
            "{cores} cores: {speedup:.1} times as fast; {} tasks, median {median:.1} ms, largest {largest:.0} ms",
            tasks.len()
        );
    }
    Ok(())
}
