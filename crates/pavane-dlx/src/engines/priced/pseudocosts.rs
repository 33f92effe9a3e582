//! What branching on each option has done for the bound (Bénichou's pseudocosts).

/// The mean of all options counts as so many looks at each.
const PRIOR_LOOKS: f32 = 2.0;

/// The option that a node branches on, the simplex's fraction of it, and the simplex's cost there.
#[derive(Clone, Copy)]
pub(super) struct Split {
    pub option: usize,
    pub fraction: f64,
    pub cost: f64,
}

#[derive(Clone, Copy, Default)]
struct Mean {
    sum: f32,
    count: f32,
}

/// For barring an option and for taking it, the rise in cost for each unit by which that moved its fraction.
pub(super) struct Pseudocosts {
    by_option: Vec<[Mean; 2]>,
    of_all: [Mean; 2],
}

fn distance(fraction: f64, is_taken: bool) -> f64 {
    if is_taken { 1.0 - fraction } else { fraction }
}

impl Pseudocosts {
    pub fn new(options: usize) -> Self {
        Self { by_option: vec![Default::default(); options], of_all: [Mean { sum: 1e-9, count: 1.0 }; 2] }
    }

    /// Notes the cost below one branch of a split.
    pub fn record(&mut self, split: Split, is_taken: bool, cost: f64) {
        let rise = (cost - split.cost).max(0.0) / distance(split.fraction, is_taken);
        let side = usize::from(is_taken);
        for mean in [&mut self.by_option[split.option][side], &mut self.of_all[side]] {
            mean.sum += rise as f32;
            mean.count += 1.0;
        }
    }

    /// The product of the rises that it expects in the two branches. Barring does far less than taking, so it counts twice.
    pub fn score(&self, option: usize, fraction: f64) -> f64 {
        let rise = |is_taken: bool| {
            let own = self.by_option[option][usize::from(is_taken)];
            let all = self.of_all[usize::from(is_taken)];
            f64::from((own.sum + PRIOR_LOOKS * all.sum / all.count) / (own.count + PRIOR_LOOKS))
                * distance(fraction, is_taken)
        };
        rise(false).powi(2) * rise(true)
    }
}
