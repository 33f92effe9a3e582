//! Larger random problems, each with a planted solution.

use pavane_dlx::{Entry, ItemId, Kind, Matrix};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use crate::support::parse;

/// The shape of a random problem. Its options are blocks of cells, with other items mixed in.
#[derive(Clone, Copy)]
pub struct Family {
    /// The cells, which are covered exactly once, and how many of them make a block.
    pub cells: usize,
    pub block: usize,
    /// The items that stand for each cell.
    pub thickness: usize,
    pub options: usize,
    /// The secondary items, how many each option has, and the colours that they take.
    pub secondary: usize,
    pub touches: usize,
    pub colours: u32,
    /// The items with multiplicities. Most options have one, with a weight of at most `heaviest`.
    pub counters: usize,
    pub heaviest: u32,
    /// Further options that have a counter and no cell.
    pub loose: usize,
    /// Items that may be covered about twice. Each option has an eighth of them.
    pub caps: usize,
}

impl Family {
    pub const fn new(cells: usize, block: usize, options: usize) -> Self {
        Self {
            cells,
            block,
            thickness: 1,
            options,
            secondary: 0,
            touches: 0,
            colours: 0,
            counters: 0,
            heaviest: 1,
            loose: 0,
            caps: 0,
        }
    }

    pub const fn secondary(self, secondary: usize, touches: usize, colours: u32) -> Self {
        Self { secondary, touches, colours, ..self }
    }

    pub const fn counters(self, counters: usize, loose: usize) -> Self {
        Self { counters, loose, ..self }
    }

    /// The items are the cells, then the secondary items, then the counters, then the caps.
    pub fn matrix(self, seed: u64) -> Matrix {
        let mut rng = Pcg64::seed_from_u64(seed);
        let mut cells: Vec<_> = (0..self.cells).collect();
        cells.shuffle(&mut rng);
        let mut options: Vec<_> =
            cells.chunks(self.block).map(|block| self.option(block, &mut rng)).collect();

        // The planted options keep out of each other's way, and the counters' bounds allow them.
        let first_secondary = self.cells * self.thickness;
        let first_counter = first_secondary + self.secondary;
        let mut loads = vec![0; first_counter + self.counters + self.caps];
        for option in &mut options {
            option.retain(|entry| entry.item().index() >= first_counter || loads[entry.item().index()] == 0);
            option.iter().for_each(|entry| loads[entry.item().index()] += entry.weight());
        }
        let mut matrix = Matrix::new();
        for (item, &load) in loads.iter().enumerate() {
            let kind = match item {
                _ if item < first_secondary => Kind::ONCE,
                _ if item < first_counter => Kind::Secondary,
                _ if item >= first_counter + self.counters => Kind::Primary { lower: 0, upper: load.max(2) },
                _ => Kind::Primary {
                    lower: load.saturating_sub(rng.random_range(0..3)),
                    upper: load.saturating_add(*[0, 0, 1, 1, 2, u32::MAX].choose(&mut rng).unwrap()),
                },
            };
            matrix.add_item(kind).unwrap();
        }

        while options.len() < self.options + self.loose {
            let size = if options.len() < self.options { self.block } else { 0 };
            options.push(self.option(&sample(&mut rng, self.cells, size), &mut rng));
        }
        options.shuffle(&mut rng);
        for mut option in options {
            option.shuffle(&mut rng);
            matrix.add_option(option).unwrap();
        }
        matrix
    }

    fn option(self, cells: &[usize], rng: &mut Pcg64) -> Vec<Entry> {
        let items = cells.iter().flat_map(|cell| cell * self.thickness..(cell + 1) * self.thickness);
        let mut entries: Vec<_> = items.map(ItemId::new).map(Entry::plain).collect();
        let first_secondary = self.cells * self.thickness;
        for index in sample(rng, self.secondary, self.touches) {
            let item = ItemId::new(first_secondary + index);
            entries.push(match self.colours > 0 && rng.random_bool(0.9) {
                true => Entry::coloured(item, rng.random_range(0..self.colours)),
                false => Entry::plain(item),
            });
        }
        if self.counters > 0 && (cells.is_empty() || rng.random_bool(0.9)) {
            let item = ItemId::new(first_secondary + self.secondary + rng.random_range(0..self.counters));
            entries.push(Entry::weighted(item, rng.random_range(1..=self.heaviest)));
        }
        let first_cap = first_secondary + self.secondary + self.counters;
        let caps = sample(rng, self.caps, self.caps / 8);
        entries.extend(caps.iter().map(|cap| Entry::plain(ItemId::new(first_cap + cap))));
        entries
    }
}

/// A problem in which no item is covered exactly once, and whose tree is too wide for one flood.
pub fn wide_loose_matrix() -> Matrix {
    let options = [";a".repeat(20), ";b".repeat(9), ";a b x:R;a x:G;b x:R".to_owned()].concat();
    parse(&format!("1:3|a 0:2|b | x{options}")).matrix().clone()
}

/// Some different numbers below `end`.
pub fn sample(rng: &mut Pcg64, end: usize, count: usize) -> Vec<usize> {
    Vec::from_iter(0..end).partial_shuffle(rng, count).0.to_vec()
}

/// A problem with up to some thousand solutions. The seed also decides which features it mixes.
pub fn medium_matrix(seed: u64) -> Matrix {
    let family = match seed % 6 {
        0 => Family::new(18, 3, 90),
        1 => Family::new(12, 2, 60).secondary(6, 2, 2),
        2 => Family::new(15, 3, 110).counters(3, 0),
        3 => Family::new(8, 2, 24).counters(3, 7).secondary(5, 1, 2),
        4 => Family::new(0, 1, 0).counters(5, 18).secondary(6, 1, 2),
        _ => Family { heaviest: 3, ..Family::new(10, 2, 36).counters(3, 4) },
    };
    family.matrix(seed)
}

/// Tables of colours, as in a crossword: each primary item's options all colour the same few items. Some seeds add
/// items that options share besides.
pub fn tables_matrix(seed: u64) -> Matrix {
    let mut rng = Pcg64::seed_from_u64(seed);
    let mut matrix = Matrix::new();
    let colours = rng.random_range(2..4);
    let cells: Vec<_> =
        (0..rng.random_range(2..8)).map(|_| matrix.add_item(Kind::Secondary).unwrap()).collect();
    let kinds = [Kind::Secondary, Kind::ONCE, Kind::Primary { lower: 1, upper: 3 }];
    let extras: Vec<_> = (0..seed % 3).map(|_| *kinds.choose(&mut rng).unwrap()).collect();
    let tables: Vec<_> = (0..rng.random_range(2..6)).map(|_| matrix.add_item(Kind::ONCE).unwrap()).collect();
    let extras: Vec<_> = extras.into_iter().map(|kind| matrix.add_item(kind).unwrap()).collect();
    for table in tables {
        let width = rng.random_range(1..=cells.len().min(3));
        let scope = sample(&mut rng, cells.len(), width);
        for _ in 0..rng.random_range(1..9) {
            let mut option = vec![Entry::plain(table)];
            option.extend(
                scope.iter().map(|&cell| Entry::coloured(cells[cell], 7 * rng.random_range(0..colours))),
            );
            option.extend(extras.iter().copied().filter(|_| rng.random_bool(0.3)).map(Entry::plain));
            option.shuffle(&mut rng);
            matrix.add_option(option).unwrap();
        }
    }
    matrix
}

/// Random sets that must cover each point at least once, and of which only so many may be taken.
pub fn covering_matrix(seed: u64) -> Matrix {
    let mut rng = Pcg64::seed_from_u64(seed);
    let mut matrix = Matrix::new();
    let points = rng.random_range(6..16);
    let most = rng.random_range(3..6);
    (0..points).for_each(|_| _ = matrix.add_item(Kind::Primary { lower: 1, upper: u32::MAX }).unwrap());
    let budget = matrix.add_item(Kind::Primary { lower: most - seed as u32 % 2, upper: most }).unwrap();
    for _ in 0..rng.random_range(8..20) {
        let covered = sample(&mut rng, points, 4).into_iter().map(ItemId::new).map(Entry::plain);
        matrix
            .add_option(covered.chain([Entry::weighted(budget, 1 + u32::from(rng.random_bool(0.2)))]))
            .unwrap();
    }
    matrix
}

/// The same problem without a random share of its options, which may leave it with no solution.
pub fn thinned(matrix: &Matrix, share: f64, seed: u64) -> Matrix {
    let mut rng = Pcg64::seed_from_u64(seed);
    let mut thinned = Matrix::new();
    matrix.kinds().iter().for_each(|&kind| _ = thinned.add_item(kind).unwrap());
    let kept = matrix.options().filter(|_| !rng.random_bool(share));
    kept.for_each(|(_, entries)| _ = thinned.add_option(entries.iter().copied()).unwrap());
    thinned
}
