//! A naive backtracker, for problems beyond the reach of `oracle`. It shares no code with the engines.

use pavane_dlx::{Entry, Kind, Matrix};

use crate::oracle::{brute_force, random_matrix};

/// What the chosen options have done to an item.
#[derive(Clone, Copy, Default)]
struct Use {
    weight: u32,
    colour: Option<u32>,
}

struct Backtracker<'m> {
    kinds: &'m [Kind],
    options: Vec<&'m [Entry]>,
    chosen: Vec<usize>,
    solutions: Vec<Vec<usize>>,
}

/// Every solution, sorted.
pub fn backtrack(matrix: &Matrix) -> Vec<Vec<usize>> {
    let kinds = matrix.kinds();
    let options: Vec<_> = matrix.options().map(|(_, entries)| entries).collect();
    let is_primary = |entry: &Entry| kinds[entry.item().index()] != Kind::Secondary;
    let live = (0..options.len()).filter(|&option| options[option].iter().any(is_primary)).collect();
    let mut backtracker = Backtracker { kinds, options, chosen: Vec::new(), solutions: Vec::new() };
    backtracker.extend(&vec![Use::default(); kinds.len()], live);
    backtracker.solutions.iter_mut().for_each(|solution| solution.sort());
    backtracker.solutions.sort();
    backtracker.solutions
}

impl Backtracker<'_> {
    fn fits(&self, entry: Entry, uses: &[Use]) -> bool {
        let Use { weight, colour } = uses[entry.item().index()];
        match self.kinds[entry.item().index()] {
            Kind::Primary { upper, .. } => weight + entry.weight() <= upper,
            Kind::Secondary => weight == 0 || (colour.is_some() && colour == entry.colour()),
        }
    }

    /// Records each way to add some of the `live` options to those chosen.
    fn extend(&mut self, uses: &[Use], mut live: Vec<usize>) {
        live.retain(|&option| self.options[option].iter().all(|&entry| self.fits(entry, uses)));
        let mut offers = vec![0; uses.len()];
        live.iter().flat_map(|&option| self.options[option]).for_each(|e| offers[e.item().index()] += 1);
        let is_short = |&item: &usize| uses[item].weight < self.kinds[item].bounds().0;
        let short = (0..uses.len()).filter(is_short).min_by_key(|&item| offers[item]);
        if short.is_none() {
            self.solutions.push(self.chosen.clone());
        }
        let helps = |&option: &usize| {
            short.is_none_or(|item| self.options[option].iter().any(|entry| entry.item().index() == item))
        };
        let (mut branches, others): (Vec<_>, Vec<_>) = live.into_iter().partition(helps);
        // A branch that has been tried is left out of the later ones, so no set turns up twice.
        while let Some(option) = branches.pop() {
            let mut uses = uses.to_vec();
            for entry in self.options[option] {
                let used = &mut uses[entry.item().index()];
                *used = Use { weight: used.weight + entry.weight(), colour: entry.colour() };
            }
            self.chosen.push(option);
            self.extend(&uses, [&branches[..], &others[..]].concat());
            self.chosen.pop();
        }
    }
}

#[test]
fn the_two_oracles_agree() {
    for seed in 0..600 {
        let matrix = random_matrix(seed);
        assert_eq!(backtrack(&matrix), brute_force(&matrix), "seed {seed}");
    }
}
