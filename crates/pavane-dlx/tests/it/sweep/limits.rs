//! Memory, budgets, stopping and refusals.

use pavane_dlx::internal::sweep::{Scratch, Sweep, SweepBuilder, SweepError};
use pavane_dlx::internal::{Budget, OneThread, Recipe, Setup};
use pavane_dlx::{ItemId, Kind, OptionId, Simd};

use super::boards::{DOMINO, PENTOMINOES, board};
use super::{build, ordered, total};

/// The allocator's own count is the judge. A vector that grows is held twice for a moment, and one table may be
/// a good part of the whole.
#[test]
fn the_memory_limit_is_kept() {
    let boards = [
        board(24, 24, DOMINO, None, true),
        board(10, 10, PENTOMINOES, Some(Kind::ONCE), true),
        board(6, 10, PENTOMINOES, Some(Kind::ONCE), true),
    ];
    for (board, memory) in boards.into_iter().zip([8 << 20, 6 << 20, 2 << 20]) {
        let mut settings = ordered(board.order);
        settings.memory = memory;
        let count = allocation_counter::measure(|| {
            let built = super::start(&board.matrix, &settings).and_then(super::finish);
            assert_eq!(built.err(), Some(SweepError::TooLarge));
        });
        let samples = allocation_counter::measure(|| {
            assert_eq!(super::sampler(&board.matrix, &settings).err(), Some(SweepError::TooLarge));
        });
        for held in [count.bytes_max, samples.bytes_max] {
            assert!((0.4..1.4).contains(&(held as f64 / memory as f64)), "{held} of {memory}");
        }
    }
}

#[test]
fn a_build_that_has_outgrown_its_memory_stays_failed() {
    let board = board(24, 24, DOMINO, None, true);
    let mut settings = ordered(board.order);
    settings.memory = 1 << 20;
    let mut builder = super::start(&board.matrix, &settings).unwrap();
    for _ in 0..2 {
        assert_eq!(
            builder.advance(u64::MAX, &mut OneThread(Setup::default()), &mut Budget::default().control()),
            Err(SweepError::TooLarge)
        );
    }
}

#[test]
fn states_and_memory_grow_no_faster_than_the_length() {
    let [short, long] = [100, 1000].map(|length| {
        let board = board(6, length, DOMINO, None, true);
        build(&board.matrix, &ordered(board.order))
    });
    assert!(long.nodes() < 11 * short.nodes());
    assert!(long.peak_bytes() < 11 * short.peak_bytes());
}

#[test]
fn a_build_in_instalments_loses_nothing() {
    let board = board(4, 15, PENTOMINOES, Some(Kind::ONCE), true);
    let settings = ordered(board.order);
    let mut builder = super::start(&board.matrix, &settings).unwrap();
    assert_eq!(
        builder.advance(
            u64::MAX,
            &mut OneThread(Setup::default()),
            &mut Budget::default().control().with_hook(&mut |_| false)
        ),
        Err(SweepError::Stopped)
    );
    let mut costs = Vec::new();
    while let Err(error) = builder.advance(
        builder.spent() + 10_000,
        &mut OneThread(Setup::default()),
        &mut Budget::default().control(),
    ) {
        assert_eq!(error, SweepError::OverBudget);
        costs.push(builder.cost());
    }
    let ratio = costs[costs.len() / 2].build / builder.cost().build;
    assert!((0.5..2.0).contains(&ratio), "{ratio}");
    let sweep = super::finish(builder).unwrap();
    let whole = build(&board.matrix, &settings);
    assert_eq!((sweep.recipe(), sweep.nodes()), (whole.recipe(), whole.nodes()));
    assert_eq!(
        super::run_passes(&sweep, Simd::Auto, &mut Budget::default().control().with_hook(&mut |_| false)),
        Err(SweepError::Stopped)
    );
    std::thread::scope(|scope| _ = scope.spawn(|| assert_eq!(total(&sweep), 1472u32.into())));
}

#[test]
fn a_bad_order_recipe_or_range_is_refused() {
    let refused = |outcome: Result<Sweep, _>| matches!(outcome, Err(SweepError::DoesNotApply(_)));
    let board = board(3, 20, PENTOMINOES, Some(Kind::ONCE), true);
    for order in [vec![ItemId::new(0); 2], vec![ItemId::new(72)]] {
        assert!(refused(super::start(&board.matrix, &ordered(order)).and_then(super::finish)));
    }
    let sweep = build(&board.matrix, &ordered(board.order));
    let beyond = sweep.run(
        0..sweep.recipe().passes + 1,
        Simd::Auto,
        &mut Scratch::default(),
        &mut Budget::default().control(),
    );
    assert!(matches!(beyond, Err(SweepError::DoesNotApply(_))));
    let spoilers: [fn(&mut Recipe); 8] = [
        |recipe| _ = recipe.order.pop(),
        |recipe| recipe.pieces[0] = recipe.order[0],
        |recipe| recipe.leading = 13,
        |recipe| recipe.passes += 1,
        |recipe| recipe.mirror = vec![OptionId::new(0)],
        |recipe| recipe.modulus = None,
        |recipe| recipe.modulus = Some(7u8.into()),
        |recipe| recipe.modulus = Some(0u8.into()),
    ];
    for spoil in spoilers {
        let mut recipe = sweep.recipe().clone();
        spoil(&mut recipe);
        assert!(refused(
            SweepBuilder::from_recipe(&board.matrix, &recipe, 1 << 30, &mut Budget::default().control())
                .and_then(super::finish)
        ));
    }
}
