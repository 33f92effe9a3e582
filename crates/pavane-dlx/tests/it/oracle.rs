//! Small random problems, and a brute force that shares no code with the engines.

use pavane_dlx::{Entry, ItemId, Kind, Matrix};
use rand::{Rng, SeedableRng, seq::SliceRandom};
use rand_pcg::Pcg64;

/// A problem of at most 13 options. The seed also decides which features it mixes.
pub fn random_matrix(seed: u64) -> Matrix {
    let mut rng = Pcg64::seed_from_u64(seed);
    let [secondary, colours, ranges, weights] = std::array::from_fn(|bit| seed >> bit & 1 == 1);
    let mut matrix = Matrix::new();
    for _ in 0..rng.random_range(1..8) {
        let lower = rng.random_range(0..3);
        let kind = match rng.random_range(0..6) {
            0 | 1 if secondary || colours => Kind::Secondary,
            2 | 3 if ranges => Kind::Primary { lower, upper: lower + rng.random_range(0..3) },
            4 if ranges && lower < 2 => Kind::Primary { lower, upper: u32::MAX },
            _ => Kind::ONCE,
        };
        matrix.add_item(kind).unwrap();
    }
    let mut items: Vec<_> = matrix.kinds().iter().copied().enumerate().collect();
    for _ in 0..rng.random_range(2..=13) {
        items.shuffle(&mut rng);
        let size = rng.random_range(1..=3);
        let entries = items.iter().take(size).map(|&(item, kind)| match (kind, rng.random_range(0..4)) {
            (Kind::Secondary, colour @ 0..3) if colours => Entry::coloured(ItemId::new(item), colour / 2),
            (Kind::Primary { .. }, 0) if weights => Entry::weighted(ItemId::new(item), 2),
            _ => Entry::plain(ItemId::new(item)),
        });
        matrix.add_option(entries).unwrap();
    }
    matrix
}

/// Whether the options with these numbers are a solution, straight from the definition.
pub fn is_solution(matrix: &Matrix, chosen: &[usize]) -> bool {
    let entries = |&option: &usize| matrix.option(pavane_dlx::OptionId::new(option));
    let is_primary = |entry: &Entry| matrix.kinds()[entry.item().index()] != Kind::Secondary;
    chosen.iter().all(|option| entries(option).iter().any(is_primary))
        && matrix.kinds().iter().enumerate().all(|(item, kind)| {
            let uses = chosen.iter().flat_map(entries).filter(|entry| entry.item().index() == item);
            match *kind {
                Kind::Primary { lower, upper } => (lower..=upper).contains(&uses.map(|e| e.weight()).sum()),
                Kind::Secondary => {
                    let colours: Vec<_> = uses.map(|entry| entry.colour()).collect();
                    colours.len() < 2
                        || colours.iter().all(|colour| colour.is_some() && *colour == colours[0])
                }
            }
        })
}

/// Every solution, sorted, by trying every set of options.
pub fn brute_force(matrix: &Matrix) -> Vec<Vec<usize>> {
    let options = matrix.option_count();
    let members = |set: u32| (0..options).filter(|option| set >> option & 1 == 1).collect::<Vec<_>>();
    let mut solutions: Vec<_> =
        (0..1 << options).map(members).filter(|set| is_solution(matrix, set)).collect();
    solutions.sort();
    solutions
}
