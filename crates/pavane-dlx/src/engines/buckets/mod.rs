//! A sweep along a tree, for sparse problems such as the colourings of a graph (Dechter's bucket elimination).
//!
//! It applies where the options fall into *choices*: those of one item that is covered once. Every other item is a rule
//! on a few choices. The choices are summed out one by one. Each leaves a table, which says for every way to make its
//! neighbours' choices in how many ways it and those summed into it can be made. The plain sweep keeps all open
//! choices in one frontier, where this keeps the branches of the tree apart.

mod plan;

use num_bigint::BigUint;

use crate::model::Matrix;
use crate::run::{Control, Stopped, TUNING};
use plan::{Bucket, Plan};

/// A larger table would take a good part of a second to free.
const LARGEST_BUCKET: usize = 4_000_000;
/// A big integer of a few words.
const CELL_BYTES: usize = 64;

pub(crate) struct Elimination {
    plan: Plan,
    /// By bucket, as far as it has come. The last may be unfinished, and one that is used up is empty.
    tables: Vec<Vec<BigUint>>,
    /// By choice, the option that is being looked at.
    picked: Vec<usize>,
    pub work: f64,
    pub all_work: f64,
}

impl Elimination {
    /// `None` if it does not apply, or its tables would take more than `memory`.
    pub(crate) fn new(
        matrix: &Matrix,
        memory: usize,
        control: &mut Control,
    ) -> Result<Option<Self>, Stopped> {
        let most_cells = memory / CELL_BYTES;
        let fits = |plan: &Plan| plan.buckets.iter().map(|bucket| bucket.cells).sum::<usize>() <= most_cells;
        let plan = Plan::new(matrix, most_cells.min(LARGEST_BUCKET), control)?;
        Ok(plan.filter(fits).map(Self::of_plan))
    }

    fn of_plan(plan: Plan) -> Self {
        let all_work = plan.buckets.iter().map(|bucket| bucket.cells as f64 * cell_work(&plan, bucket)).sum();
        Self { picked: vec![0; plan.sizes.len()], plan, tables: vec![Vec::new()], work: 0.0, all_work }
    }

    /// The value of the next cell. A cell's number has a digit for each choice of the scope, the last one lowest.
    fn next_cell(&mut self) -> BigUint {
        let Plan { sizes, buckets } = &self.plan;
        let picked = &mut self.picked;
        let bucket = &buckets[self.tables.len() - 1];
        let mut number = self.tables[self.tables.len() - 1].len();
        for &choice in bucket.scope.iter().rev() {
            (picked[choice], number) = (number % sizes[choice], number / sizes[choice]);
        }
        debug_assert_eq!(number, 0, "a table has a cell for each way to make its scope's choices");
        let is_ready = |&input: &usize| self.tables[input].len() == buckets[input].cells;
        debug_assert!(
            bucket.inputs.iter().all(is_ready),
            "a table is finished before its use, and is used once"
        );
        let mut sum = BigUint::ZERO;
        for option in 0..sizes[bucket.choice] {
            picked[bucket.choice] = option;
            if bucket.rules.iter().all(|rule| rule.holds(picked)) {
                let cell = |input: usize| {
                    buckets[input].scope.iter().fold(0, |cell, &it| cell * sizes[it] + picked[it])
                };
                sum +=
                    bucket.inputs.iter().map(|&input| &self.tables[input][cell(input)]).product::<BigUint>();
            }
        }
        sum
    }
}

fn cell_work(plan: &Plan, bucket: &Bucket) -> f64 {
    plan.sizes[bucket.choice] as f64
        * (TUNING.bucket_rule_work * bucket.rules.len()
            + TUNING.bucket_input_work * (1 + bucket.inputs.len())) as f64
}

impl Elimination {
    /// Does about so much work, and returns the count if that is then known.
    pub(crate) fn run(&mut self, time: f64, control: &mut Control) -> Result<Option<BigUint>, Stopped> {
        let last_work = self.work + time;
        while let Some(bucket) = self.plan.buckets.get(self.tables.len() - 1) {
            let current = self.tables.len() - 1;
            let work = cell_work(&self.plan, bucket);
            if self.tables[current].len() == bucket.cells {
                bucket.inputs.iter().for_each(|&input| self.tables[input] = Vec::new());
                control.visited(bucket.cells as u64);
                self.tables.push(Vec::new());
            } else if self.work >= last_work {
                return Ok(None);
            } else {
                let value = self.next_cell();
                let bits = value.bits() as usize;
                self.tables[current].push(value);
                self.work += work;
                control.spend(work as usize + bits)?;
            }
        }
        // What is left are the tables with no scope, one for each part of the problem.
        Ok(Some(self.tables.iter().flatten().product()))
    }
}
