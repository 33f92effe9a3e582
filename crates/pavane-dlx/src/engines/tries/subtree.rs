//! The tries as a tree that can be started anywhere, split and probed. A choice of colours is named by barring
//! the options that have others.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::layout::{Level, Row};
use super::{Node, Phase, Step, Tries};
use crate::engines::walk::{Depth, Probe, Tally, Tree};
use crate::model::{Error, OptionId, Subtree};
use crate::run::{Control, Engine, Event, Guess, Halt, TUNING};
use crate::util::ones;

impl Tries {
    /// Adds the trie of some sorted rows, a column at a time, and returns its root.
    fn add_trie(&mut self, rows: &[&Row], columns: usize) -> Node {
        let root = self.nodes.len();
        let mut groups = vec![rows];
        for column in 0..columns {
            let next_start = self.nodes.len() + groups.len();
            let mut next = Vec::new();
            for group in groups {
                let first = (next_start + next.len()) as u32;
                next.extend(group.chunk_by(|a, b| a.branches[column] == b.branches[column]));
                let branches = group.iter().fold(0, |bits, row| bits | 1 << row.branches[column]);
                self.nodes.push(Node { branches, first });
            }
            groups = next;
        }
        self.nodes.extend(groups.iter().map(|group| Node { branches: 0, first: group[0].option.0 }));
        self.tally.work += TUNING.trie_work * (rows.len() * columns) as u64;
        self.nodes[root]
    }

    /// The subtree below the first `depth` steps, with only some branches of the next level.
    fn subtree(&self, depth: usize, kept: Option<u64>) -> Subtree {
        let mut subtree = self.base.clone();
        let steps = self.path[..depth].iter().map(|step| step.current);
        for (&Level { table, column, .. }, kept) in self.layout.levels.iter().zip(steps.chain(kept)) {
            let others =
                self.layout.tables[table].rows.iter().filter(|row| kept >> row.branches[column] & 1 == 0);
            subtree.barred.extend(others.map(|row| row.option));
        }
        subtree.barred.sort_unstable();
        subtree.barred.dedup();
        // A taken option is the only one left of its table, so it is on every branch that is kept.
        debug_assert!(subtree.taken.iter().all(|option| subtree.barred.binary_search(option).is_err()));
        subtree
    }

    /// Follows one random path, as in Knuth's estimator.
    fn follow_path(&mut self, rng: &mut impl Rng) -> Guess {
        let layout = self.layout.clone();
        let mut guess = Guess::default();
        let mut weight = 1.0;
        while self.path.len() < layout.levels.len() && weight > 0.0 {
            let depth = self.path.len();
            let before = self.tally;
            let branches = self.open(&layout, depth);
            guess.add(weight, Guess::between(before, self.tally));
            let Some(branch) = ones(branches).nth(rng.random_range(0..branches.count_ones().max(1)) as usize)
            else {
                weight = 0.0;
                break;
            };
            self.path.push(Step { current: 0, untried: 0, tried: 1, work_before: 0 });
            weight *=
                if self.enter(&layout, depth, 1 << branch) { branches.count_ones().into() } else { 0.0 };
        }
        guess.solutions = if self.needy == 0 { weight } else { 0.0 };
        self.unwind();
        guess
    }
}

impl Tree for Tries {
    fn start(&mut self, subtree: &Subtree) -> Result<(), Error> {
        self.unwind();
        self.phase = Phase::Closed;
        let layout = self.layout.clone();
        subtree.check_within(layout.table_of.len())?;
        let mut is_live = vec![true; layout.table_of.len()];
        subtree.barred.iter().for_each(|option| is_live[option.index()] = false);
        for &option in &subtree.taken {
            let table = layout.table_of[option.index()].ok_or(Error::NeverChosen(option))?;
            let rows = &layout.tables[table as usize].rows;
            rows.iter().for_each(|row| is_live[row.option.index()] &= row.option == option);
        }
        self.nodes.clear();
        for table in &layout.tables {
            let rows: Vec<_> = table.rows.iter().filter(|row| is_live[row.option.index()]).collect();
            if rows.is_empty() {
                return Ok(());
            }
            self.at[table.first_place] = self.add_trie(&rows, table.columns);
        }
        self.base = subtree.clone();
        self.phase = Phase::Open;
        Ok(())
    }

    fn count(&mut self, work: u64, nodes: u64) -> Event {
        self.search(false, work, nodes)
    }

    fn find(&mut self, work: u64, nodes: u64) -> Event {
        self.search(true, work, nodes)
    }

    fn solution(&mut self) -> &[OptionId] {
        let ends =
            self.layout.tables.iter().map(|table| OptionId(self.at[table.first_place + table.columns].first));
        self.solution.clear();
        self.solution.extend(ends);
        self.solution.sort_unstable();
        &self.solution
    }

    fn tally(&self) -> Tally {
        self.tally
    }

    fn engine_used(&self) -> Engine {
        Engine::Tries
    }

    fn split(&mut self) -> Option<Subtree> {
        let depth = self.path.iter().position(|step| step.untried != 0)?;
        let untried = &mut self.path[depth].untried;
        let given = *untried & u64::MAX << ones(*untried).nth(untried.count_ones() as usize / 2)?;
        *untried ^= given;
        Some(self.subtree(depth, Some(given)))
    }

    fn remaining(&self, most: usize) -> Vec<Subtree> {
        let open = self.path.iter().enumerate().filter(|(_, step)| step.untried != 0);
        let open = open.map(|(depth, step)| (depth, Some(step.untried)));
        let current = (self.phase == Phase::Open).then_some((self.path.len(), None));
        open.chain(current).take(most).map(|(depth, kept)| self.subtree(depth, kept)).collect()
    }

    fn work_left(&self) -> f64 {
        self.path.iter().rev().fold(0.0, |left_below, step| {
            let tried = (self.tally.work - step.work_before) as f64 + left_below;
            let untried = f64::from(step.untried.count_ones());
            if untried == 0.0 { left_below } else { left_below + tried * untried / f64::from(step.tried) }
        })
    }

    /// Starting costs far more than a path, so a probe is the mean of many.
    fn probe(
        &mut self,
        subtree: &Subtree,
        seed: u64,
        _: Depth,
        control: &mut Control,
    ) -> Result<Probe, Halt> {
        control.check()?;
        self.start(subtree)?;
        let mut rng = Pcg64Mcg::seed_from_u64(seed);
        let last_work = self.tally.work + TUNING.probe_leaf_work;
        let mut sum = Guess::default();
        let mut paths = 0.0_f64;
        while self.phase == Phase::Open && self.tally.work < last_work {
            sum.add(1.0, self.follow_path(&mut rng));
            paths += 1.0;
            self.tally.work += TUNING.trie_work;
        }
        self.phase = Phase::Closed;
        Ok(Probe { guess: sum.map(|sum| sum / paths.max(1.0)), is_cut_short: false })
    }
}
