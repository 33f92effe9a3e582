//! A sweep along a tree, for sparse problems such as the colourings of a graph (Dechter's bucket elimination).
//!
//! It applies where the options fall into *choices*: those of one item that is covered once. Every other item is a rule
//! on a few choices. The choices are summed out one by one. Each leaves a table, which says for every way to make its
//! neighbours' choices in how many ways it and those summed into it can be made. The plain sweep keeps all open
//! choices in one frontier, where this keeps the branches of the tree apart.

mod plan;
mod semiring;

use num_bigint::BigUint;
use num_traits::Zero;

use crate::model::{Matrix, OptionId, Shares};
use crate::run::{Control, Stopped, TUNING};
use plan::{Bucket, Plan};
pub(crate) use semiring::{Counts, Polynomials, Semiring};

/// A larger table would take a good part of a second to free.
const LARGEST_BUCKET: usize = 4_000_000;
/// The bytes of a cell, which holds a big integer of a few words.
const CELL_BYTES: usize = 64;

pub(crate) struct Elimination<S: Semiring> {
    semiring: S,
    ways: Ways,
    /// By bucket, as far as it has come. The last may be unfinished, and one that is used up is empty unless it is kept.
    tables: Vec<Vec<S::Value>>,
    keeps_tables: bool,
    /// The memory that is left, if the values take more than their cells.
    room: usize,
    pub work: f64,
    pub all_work: f64,
}

/// The ways to make a bucket's choice, for one cell of its table.
struct Ways {
    plan: Plan,
    /// By choice, the option that is being looked at.
    picked: Vec<usize>,
    /// Each input of the bucket, with the cell of its table that goes with those options.
    cells: Vec<(usize, usize)>,
}

impl Ways {
    /// Shows each option that the rules allow, with the cells that it reads. A cell's number has a digit for each choice of the
    /// scope, the last one lowest.
    fn each(
        &mut self,
        bucket: usize,
        mut number: usize,
        mut visit: impl FnMut(OptionId, &[(usize, usize)]) -> Result<(), Stopped>,
    ) -> Result<(), Stopped> {
        let Self { plan: Plan { sizes, options, buckets }, picked, cells } = self;
        let bucket = &buckets[bucket];
        for &choice in bucket.scope.iter().rev() {
            picked[choice] = number % sizes[choice];
            number /= sizes[choice];
        }
        debug_assert_eq!(number, 0, "a table has a cell for each way to make its scope's choices");
        for (place, &option) in options[bucket.choice].iter().enumerate() {
            picked[bucket.choice] = place;
            if bucket.rules.iter().all(|rule| rule.holds(picked)) {
                let cell = |input: usize| {
                    buckets[input].scope.iter().fold(0, |cell, &it| cell * sizes[it] + picked[it])
                };
                cells.clear();
                cells.extend(bucket.inputs.iter().map(|&input| (input, cell(input))));
                visit(option, cells)?;
            }
        }
        Ok(())
    }
}

fn cell_work(plan: &Plan, bucket: &Bucket) -> f64 {
    plan.sizes[bucket.choice] as f64
        * (TUNING.bucket_rule_work * bucket.rules.len()
            + TUNING.bucket_input_work * (1 + bucket.inputs.len())) as f64
}

impl<S: Semiring> Elimination<S> {
    /// `None` if it does not apply, or its tables would take more than `memory`.
    pub(crate) fn new(
        matrix: &Matrix,
        semiring: S,
        memory: usize,
        control: &mut Control,
    ) -> Result<Option<Self>, Stopped> {
        let most_cells = memory / CELL_BYTES;
        let fits = |plan: &Plan| plan.buckets.iter().map(|bucket| bucket.cells).sum::<usize>() <= most_cells;
        let plan = Plan::new(matrix, most_cells.min(LARGEST_BUCKET), control)?;
        Ok(plan.filter(fits).map(|plan| Self {
            semiring,
            all_work: plan.buckets.iter().map(|bucket| bucket.cells as f64 * cell_work(&plan, bucket)).sum(),
            ways: Ways { picked: vec![0; plan.sizes.len()], plan, cells: Vec::new() },
            tables: vec![Vec::new()],
            keeps_tables: false,
            room: memory,
            work: 0.0,
        }))
    }

    /// Adds the next cell to the last table.
    fn add_cell(&mut self, control: &mut Control) -> Result<(), Stopped> {
        let Self { semiring, tables, room, .. } = self;
        let current = tables.len() - 1;
        let mut sum = S::Value::default();
        self.ways.each(current, tables[current].len(), |option, cells| {
            let factors = cells.iter().map(|&(input, cell)| &tables[input][cell]);
            S::add(&mut sum, S::product(semiring.of(option), factors, *room, control)?);
            Ok(())
        })?;
        *room = room.checked_sub(S::extra_bytes(&sum)).ok_or(Stopped::Memory)?;
        tables[current].push(sum);
        Ok(())
    }

    /// Does about so much work, and returns the value of all solutions if that is then known.
    pub(crate) fn run(&mut self, time: f64, control: &mut Control) -> Result<Option<S::Value>, Stopped> {
        let last_work = self.work + time;
        while let Some(bucket) = self.ways.plan.buckets.get(self.tables.len() - 1) {
            let work = cell_work(&self.ways.plan, bucket);
            if self.tables[self.tables.len() - 1].len() == bucket.cells {
                for &input in bucket.inputs.iter().filter(|_| !self.keeps_tables) {
                    self.room +=
                        std::mem::take(&mut self.tables[input]).iter().map(S::extra_bytes).sum::<usize>();
                }
                control.visited(bucket.cells as u64);
                self.tables.push(Vec::new());
            } else if self.work >= last_work {
                return Ok(None);
            } else {
                self.add_cell(control)?;
                self.work += work;
                control.spend(work as usize)?;
            }
        }
        // A table with no scope has the value of one part of the problem.
        let parts =
            self.ways.plan.buckets.iter().zip(&self.tables).filter(|(bucket, _)| bucket.scope.is_empty());
        S::product(S::one(), parts.map(|(_, table)| &table[0]), self.room, control).map(Some)
    }
}

impl Elimination<Counts> {
    /// An elimination that can go on to the shares. The way back takes as long again, and as much memory.
    pub(crate) fn for_shares(
        matrix: &Matrix,
        memory: usize,
        control: &mut Control,
    ) -> Result<Option<Self>, Stopped> {
        let elimination = Self::new(matrix, Counts, memory / 2, control)?;
        Ok(elimination.map(|it| Self { keeps_tables: true, all_work: 2.0 * it.all_work, ..it }))
    }

    /// The shares of so many options, once the total is known. Going back over the buckets, it finds how many solutions use each
    /// cell. Those divide among the cell's options as the cell's own value does.
    pub(crate) fn shares(
        &mut self,
        total: BigUint,
        options: usize,
        control: &mut Control,
    ) -> Result<Shares, Stopped> {
        let mut shares = Shares { total, ..Shares::none(options) };
        let tables = &self.tables;
        let at_first = |bucket: &Bucket| match bucket.scope[..] {
            [] => vec![shares.total.clone()],
            _ => vec![BigUint::ZERO; bucket.cells],
        };
        let mut users: Vec<_> = self.ways.plan.buckets.iter().map(at_first).collect();
        while let Some(own) = users.pop() {
            let bucket = users.len();
            for (cell, solutions) in own.iter().enumerate().filter(|(_, solutions)| !solutions.is_zero()) {
                let outside = solutions / &tables[bucket][cell];
                self.ways.each(bucket, cell, |option, cells| {
                    let factors = cells.iter().map(|&(input, cell)| &tables[input][cell]);
                    let through = Counts::product(outside.clone(), factors, usize::MAX, control)?;
                    cells.iter().for_each(|&(input, cell)| users[input][cell] += &through);
                    shares.by_option[option.index()] += through;
                    Ok(())
                })?;
                control.spend(cell_work(&self.ways.plan, &self.ways.plan.buckets[bucket]) as usize)?;
            }
        }
        Ok(shares)
    }
}
