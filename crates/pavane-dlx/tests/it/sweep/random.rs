//! Random problems, against brute force.

use num_bigint::{BigInt, BigUint};
use pavane_dlx::internal::sweep::{Scratch, Settings, SweepBuilder};
use pavane_dlx::internal::{Budget, Recipe};
use pavane_dlx::{Entry, ItemId, Kind, Matrix, OptionId, Simd};
use rand::{Rng, SeedableRng, seq::SliceRandom};
use rand_pcg::Pcg64;

use super::{build, ordered, total};
use crate::oracle::{brute_force, random_matrix};
use crate::support::indices;

#[test]
fn every_feature_and_order_agrees_with_brute_force() {
    for seed in 0..1500 {
        let matrix = random_matrix(seed);
        let mut rng = Pcg64::seed_from_u64(seed);
        let solutions = brute_force(&matrix);
        let mut order: Vec<_> = (0..matrix.item_count()).map(ItemId::new).collect();
        let mut all = vec![Settings::default(), ordered(order.clone())];
        for variant in 0..4 {
            order.shuffle(&mut rng);
            let mut settings = ordered(order[..rng.random_range(0..=order.len())].to_vec());
            (settings.variant, settings.find_order) = (variant, variant == 3);
            all.push(settings);
        }
        for settings in all {
            assert_eq!(total(&build(&matrix, &settings)), solutions.len().into(), "seed {seed}");
            let sampler = super::sampler(&matrix, &settings).unwrap();
            assert_eq!(*sampler.count(), solutions.len().into(), "seed {seed}");
            for sample in sampler.samples(seed).take(3) {
                assert!(solutions.contains(&indices(&sample)), "seed {seed}");
            }
        }
    }
}

/// Pieces with a planted solution. A `flaw` from 1 to 5 may spoil the argument by areas.
fn packing(rng: &mut Pcg64, flaw: u64) -> (Matrix, Vec<ItemId>) {
    let areas: Vec<usize> = (0..rng.random_range(2..9)).map(|_| rng.random_range(1..3)).collect();
    let mut matrix = Matrix::new();
    let cell_count = areas.iter().sum::<usize>() + usize::from(flaw == 1);
    let kind = |at| if at == 0 && flaw == 2 { Kind::Primary { lower: 0, upper: 1 } } else { Kind::ONCE };
    let order: Vec<_> = (0..cell_count).map(|at| matrix.add_item(kind(at)).unwrap()).collect();
    let kind = |at| if at == 0 && flaw == 3 { Kind::Primary { lower: 0, upper: 2 } } else { Kind::ONCE };
    let pieces: Vec<_> = (0..areas.len()).map(|at| matrix.add_item(kind(at)).unwrap()).collect();
    let mut cells = order.clone();
    let mut planted = &order[..];
    for (&piece, &area) in pieces.iter().zip(&areas) {
        let own = planted.split_off(..area).unwrap();
        matrix.add_option(own.iter().copied().chain([piece]).map(Entry::plain)).unwrap();
    }
    while matrix.option_count() < 12 {
        cells.shuffle(rng);
        let at = rng.random_range(0..areas.len());
        let odd = matrix.option_count() > 9;
        let area = areas[at] - usize::from(odd && flaw == 4);
        let other = (odd && flaw == 5).then(|| pieces[(at + 1) % pieces.len()]);
        matrix
            .add_option(cells[..area].iter().copied().chain([pieces[at]]).chain(other).map(Entry::plain))
            .unwrap();
    }
    (matrix, order)
}

#[test]
fn inclusion_exclusion_applies_only_where_it_is_right() {
    for seed in 0..900 {
        let mut rng = Pcg64::seed_from_u64(seed);
        let flaw = seed % 6;
        let (matrix, order) = packing(&mut rng, flaw);
        let sweep = build(&matrix, &ordered(order));
        assert_eq!(total(&sweep), brute_force(&matrix).len().into(), "seed {seed}");
        // The other flaws sometimes leave a sound argument with smaller areas.
        if flaw < 2 {
            assert_eq!(sweep.recipe().pieces.is_empty(), flaw == 1, "seed {seed}");
        }
    }
}

/// The signed sum of a block, straight from the recipe's definition.
fn block_sum(matrix: &Matrix, recipe: &Recipe, block: usize) -> BigInt {
    let mut lifted = Matrix::new();
    for (item, &kind) in matrix.kinds().iter().enumerate() {
        let free = recipe.pieces.contains(&ItemId::new(item));
        lifted.add_item(if free { Kind::Primary { lower: 0, upper: u32::MAX } } else { kind }).unwrap();
    }
    matrix.options().for_each(|(_, entries)| _ = lifted.add_option(entries.iter().copied()).unwrap());
    let rest = recipe.pieces.len() - recipe.leading;
    let mut sum = 0;
    for cover in brute_force(&lifted) {
        let entries = || cover.iter().flat_map(|&option| matrix.option(OptionId::new(option)));
        let used =
            recipe.pieces.iter().fold(0, |set, &p| 2 * set + usize::from(entries().any(|e| e.item() == p)));
        let subsets = (block << rest..(block + 1) << rest).filter(|subset| subset & used == 0);
        sum += subsets.map(|subset| 1 - 2 * i64::from(subset.count_ones() % 2)).sum::<i64>();
    }
    sum.into()
}

#[test]
fn passes_mean_what_the_recipe_says_on_every_backend() {
    let mut scratch = Scratch::default();
    for seed in 0..60 {
        let mut rng = Pcg64::seed_from_u64(seed);
        let (matrix, order) = packing(&mut rng, 0);
        let mut recipe = build(&matrix, &ordered(order)).recipe().clone();
        recipe.pieces.shuffle(&mut rng);
        let blocks: &[usize] = [&[0][..], &[0, 1], &[0, 3, 2, 1], &[0, 5, 2, 7, 3, 1, 6, 4]]
            [rng.random_range(0..=recipe.pieces.len().min(3))];
        (recipe.leading, recipe.passes) = (blocks.len().ilog2() as usize, blocks.len() as u64);
        let modulus = 1_000_002 + seed;
        recipe.modulus = Some(modulus.into());
        let sweep = SweepBuilder::from_recipe(&matrix, &recipe, 1 << 30, &mut Budget::default().control())
            .and_then(super::finish)
            .unwrap();
        let sums: Vec<_> = blocks.iter().map(|&block| block_sum(&matrix, &recipe, block) + modulus).collect();
        for simd in Simd::available() {
            let cut = rng.random_range(0..=recipe.passes);
            let mut all = BigUint::ZERO;
            for range in [0..cut, cut..recipe.passes] {
                let expected: BigInt = sums[range.start as usize..range.end as usize].iter().sum();
                let value = sweep.run(range, simd, &mut scratch, &mut Budget::default().control()).unwrap();
                assert_eq!(BigInt::from(value.clone()), expected % modulus, "seed {seed}");
                all += value;
            }
            assert_eq!(recipe.reduce(all), brute_force(&matrix).len().into(), "seed {seed}");
        }
    }
}
