//! Each crate through its lowest-level API, counting without looking at the solutions.

use std::ops::ControlFlow;

use anyhow::{Result, ensure};
use dlx::choose::{Tiebreak, knuth_tiebreak, mrv_chooser, no_tiebreak, prefer_any};
use dlx::{OptOrder, Solve, c, m, mc, x};
use exact_cover::dlx::{Callback, Matrix};
use exact_covers::{DlSolver, Solver as _};

use crate::problem::Problem;

/// The crate has a type for each of Knuth's algorithms, and the simplest that applies is the fastest.
pub fn dlx(problem: &Problem) -> Result<u64> {
    let (primary, secondary, options) = (problem.primary(), problem.secondary, &problem.options);
    let items = primary + secondary;
    let plain =
        || options.iter().map(|option| option.iter().map(|entry| entry.0).collect()).collect::<Vec<_>>();
    let bounded = || m::INodes::new(problem.bounds.iter().copied(), secondary);
    let order = OptOrder::Seq;
    Ok(match (problem.has_multiplicities(), problem.has_colours()) {
        (false, false) => dance(x::make_problem(primary, secondary, &plain(), order), no_tiebreak()),
        (false, true) => dance(c::make_problem(primary, secondary, options, order), no_tiebreak()),
        (true, false) => {
            let nodes = x::ONodes::new(items, primary, &plain(), order);
            dance(m::Problem::new(bounded(), nodes), knuth_tiebreak())
        }
        (true, true) => {
            let nodes = c::ONodes::new(items, primary, options, order);
            dance(mc::Problem::new(bounded(), nodes), knuth_tiebreak())
        }
    })
}

fn dance<P: Solve>(mut problem: P, tiebreak: impl Tiebreak<D = P>) -> u64 {
    let mut solver = dlx::Solver::new(&mut problem);
    let mut chooser = mrv_chooser(prefer_any(), tiebreak);
    let mut solutions = 0;
    while solver.next_solution(&mut chooser) {
        solutions += 1;
    }
    solutions
}

pub fn exact_cover(problem: &Problem) -> Result<u64> {
    struct Counter(u64);
    impl Callback for Counter {
        fn on_solution(&mut self, _: Vec<usize>, _: &mut Matrix) {
            self.0 += 1;
        }
    }

    ensure!(problem.secondary == 0 && !problem.has_multiplicities(), "exact-cover has plain items only");
    let mut matrix = Matrix::new(problem.bounds.len());
    let mut columns = Vec::new();
    for option in &problem.options {
        columns.clear();
        columns.extend(option.iter().map(|&(item, _)| item as usize + 1));
        matrix.add_row(&columns);
    }
    let mut counter = Counter(0);
    matrix.solve(&mut counter);
    Ok(counter.0)
}

pub fn exact_covers(problem: &Problem) -> Result<u64> {
    ensure!(!problem.has_multiplicities(), "exact-covers has no multiplicities");
    let items: Vec<u32> = (0..problem.primary() + problem.secondary).collect();
    let (primary, secondary) = items.split_at(problem.bounds.len());
    let mut solver: DlSolver<u32, i32> = DlSolver::new(primary, secondary);
    let (mut covered, mut coloured) = (Vec::new(), Vec::new());
    for option in &problem.options {
        covered.clear();
        coloured.clear();
        for &(item, colour) in option {
            if item < problem.primary() {
                covered.push(item);
            } else {
                coloured.push((item, (colour != 0).then_some(colour)));
            }
        }
        solver.add_option(&covered, &coloured);
    }
    let mut solutions = 0;
    solver.solve(|_| {
        solutions += 1;
        ControlFlow::Continue(())
    });
    Ok(solutions)
}
