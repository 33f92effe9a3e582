//! Counts that are known from elsewhere.

use num_bigint::BigUint;
use pavane_dlx::internal::Budget;
use pavane_dlx::internal::sweep::{Scratch, Settings, SweepBuilder};
use pavane_dlx::{Entry, ItemId, Kind, Matrix, Simd};
use rand::{Rng, SeedableRng, seq::SliceRandom};
use rand_pcg::Pcg64;

use super::boards::{DOMINO, PENTOMINOES, board};
use super::{build, ordered, total};

#[test]
fn rectangles_have_their_published_counts() {
    for (width, length, shapes, copies, count) in [
        (8, 8, DOMINO, None, "12988816"),
        (14, 14, DOMINO, None, "112202208776036178000000"),
        (2, 186, DOMINO, None, "538522340430300790495419781092981030533"),
        (5, 12, PENTOMINOES, None, "6048166230"),
        (10, 20, &PENTOMINOES[4..5], None, "242820"),
        (3, 20, PENTOMINOES, Some(Kind::ONCE), "8"),
        (4, 15, PENTOMINOES, Some(Kind::ONCE), "1472"),
    ] {
        let board = board(width, length, shapes, copies, true);
        let sweep = build(&board.matrix, &ordered(board.order));
        assert_eq!(total(&sweep).to_string(), count);
        assert_eq!(sweep.recipe().pieces.len(), if copies.is_some() { 12 } else { 0 });
    }
}

#[test]
fn a_mirror_drops_passes_and_a_variant_agrees() {
    let board = board(3, 30, PENTOMINOES, Some(Kind::ONCE), false);
    let mut settings = ordered(board.order);
    settings.symmetries = vec![board.mirror];
    let sweep = build(&board.matrix, &settings);
    assert_eq!(total(&sweep), 184u8.into());
    assert!(sweep.recipe().passes < 1 << sweep.recipe().leading);

    let rebuilt =
        SweepBuilder::from_recipe(&board.matrix, sweep.recipe(), 1 << 30, &mut Budget::default().control())
            .unwrap();
    let rebuilt = super::finish(rebuilt).unwrap();
    let [first, again] = [&sweep, &rebuilt]
        .map(|s| s.run(1..2, Simd::Auto, &mut Scratch::default(), &mut Budget::default().control()));
    assert_eq!(first.unwrap(), again.unwrap());

    settings.variant = 1;
    let check = build(&board.matrix, &settings);
    assert_eq!(total(&check), 184u8.into());
    assert_ne!(check.recipe().modulus, sweep.recipe().modulus);
    assert!(check.recipe().order.iter().eq(sweep.recipe().order.iter().rev()));
}

#[test]
fn a_folded_graph_gives_the_published_count() {
    let board = board(5, 18, PENTOMINOES, Some(Kind::ONCE), false);
    let mut settings = ordered(board.order);
    settings.symmetries = vec![board.mirror];
    assert_eq!(total(&build(&board.matrix, &settings)), 2746512u32.into());
}

/// The rows reach too few items to look like pieces, and the items are declared in no helpful order.
#[test]
fn a_permanent_goes_by_inclusion_and_exclusion() {
    const SIDE: usize = 16;
    for seed in 0..4 {
        let rng = &mut Pcg64::seed_from_u64(seed);
        let ones: Vec<Vec<usize>> =
            (0..SIDE).map(|_| (0..SIDE).filter(|_| rng.random_bool(0.5)).collect()).collect();
        let mut matrix = Matrix::new();
        let mut items: Vec<_> = (0..2 * SIDE).map(|_| matrix.add_item(Kind::ONCE).unwrap()).collect();
        items.shuffle(rng);
        for (row, column) in (0..SIDE).flat_map(|row| ones[row].iter().map(move |&column| (row, column))) {
            matrix.add_option([items[row], items[SIDE + column]].map(Entry::plain)).unwrap();
        }

        let mut ways = vec![1_u64; 1 << SIDE];
        for used in 1_usize..1 << SIDE {
            let columns =
                ones[used.count_ones() as usize - 1].iter().filter(|&column| used >> column & 1 == 1);
            ways[used] = columns.map(|column| ways[used ^ 1 << column]).sum();
        }
        let sweep = build(&matrix, &Settings::default());
        assert_eq!((total(&sweep), sweep.recipe().pieces.len()), (ways[(1 << SIDE) - 1].into(), SIDE));
    }
}

#[test]
fn a_false_symmetry_is_ignored() {
    let mut board = board(3, 30, PENTOMINOES, Some(Kind::ONCE), false);
    board.mirror.swap(0, 1);
    let mut settings = ordered(board.order);
    settings.symmetries = vec![board.mirror, Vec::new()];
    assert!(build(&board.matrix, &settings).recipe().mirror.is_empty());
}

#[test]
fn shuffled_items_are_put_in_a_narrow_order() {
    for (board, count, pieces) in [
        (board(10, 10, DOMINO, None, true), 258584046368u64, 0),
        (board(4, 15, PENTOMINOES, Some(Kind::ONCE), true), 1472, 12),
    ] {
        let mut shuffled = Matrix::new();
        let mut items: Vec<_> =
            board.matrix.kinds().iter().map(|&kind| shuffled.add_item(kind).unwrap()).collect();
        items.shuffle(&mut Pcg64::seed_from_u64(1));
        for (_, entries) in board.matrix.options() {
            shuffled.add_option(entries.iter().map(|entry| entry.on(items[entry.item().index()]))).unwrap();
        }
        let sweep = build(&shuffled, &Settings::default());
        assert_eq!(total(&sweep), count.into());
        assert_eq!(sweep.recipe().pieces.len(), pieces);
        assert!(sweep.nodes() < 3 * build(&board.matrix, &ordered(board.order)).nodes());
    }
}

/// Each of `cells` cells is taken by any one of eight pieces, or by a filler in any of five ways.
#[test]
fn inclusion_exclusion_is_exact_in_every_width_of_lane() {
    for (cells, variant) in (10..40u32).flat_map(|cells| [(cells, 0), (cells, 2)]).chain([(500, 0), (500, 1)])
    {
        let mut matrix = Matrix::new();
        let order: Vec<_> = (0..cells).map(|_| matrix.add_item(Kind::ONCE).unwrap()).collect();
        let mut users: Vec<_> = (0..8).map(|_| matrix.add_item(Kind::ONCE).unwrap()).collect();
        users.extend([matrix.add_item(Kind::Primary { lower: cells - 8, upper: cells - 8 }).unwrap(); 5]);
        for (&cell, &user) in order.iter().flat_map(|cell| users.iter().map(move |user| (cell, user))) {
            matrix.add_option([cell, user].map(Entry::plain)).unwrap();
        }
        let mut settings = ordered(order);
        settings.variant = variant;
        let sweep = build(&matrix, &settings);
        assert_eq!(sweep.recipe().pieces.len(), 8);
        let count = (cells - 7..=cells).product::<BigUint>() * BigUint::from(5u8).pow(cells - 8);
        for simd in Simd::available() {
            assert_eq!(super::total_on(&sweep, simd), count);
        }
    }
}

#[test]
fn extreme_shapes_are_counted() {
    for (items, options, count) in [
        (0, 0, BigUint::from(1u8)),
        (1, 0, BigUint::ZERO),
        (2, 70_000, BigUint::from(4_900_000_000u64)),
        (200, 2, BigUint::from(1u8) << 200),
        (200_000, 1, BigUint::from(1u8)),
    ] {
        let mut matrix = Matrix::new();
        for _ in 0..items {
            let item = matrix.add_item(Kind::ONCE).unwrap();
            (0..options).for_each(|_| _ = matrix.add_option([Entry::plain(item)]).unwrap());
        }
        assert_eq!(total(&build(&matrix, &Settings::default())), count);
    }
}

#[test]
fn frontiers_may_be_many_words_wide() {
    // Across the board, with two ways to cover each column: whole, or with the cells apart.
    for length in [100, 190, 3000] {
        let mut matrix = Matrix::new();
        (0..2 * length).for_each(|_| _ = matrix.add_item(Kind::ONCE).unwrap());
        for column in 0..length {
            let cells = [column, length + column].map(|cell| Entry::plain(ItemId::new(cell)));
            matrix.add_option(cells).unwrap();
            if column % (length / 5) == 0 {
                cells.iter().for_each(|&cell| _ = matrix.add_option([cell]).unwrap());
            }
        }
        assert_eq!(total(&build(&matrix, &ordered((0..2 * length).map(ItemId::new).collect()))), 32u8.into());
    }
}
