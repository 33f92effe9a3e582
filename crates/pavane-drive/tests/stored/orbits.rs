//! Counts by orbits, in checkpoints and shards.

use pavane_dlx::{OptionId, Problem};
use pavane_drive::{Driver, Fault, Question, ShardPlan};

use crate::problems::{latin_squares, queens};
use crate::support::{NEVER, advance, fault};

/// OEIS A002860.
const SQUARES_OF_ORDER_7: u128 = 61_479_419_904_000;

/// The same beside 20 items with five equal options each, so that weights outgrow 64 bits.
fn tagged_squares() -> (Problem<String, ()>, u128) {
    let mut builder = Problem::builder();
    let squares = latin_squares(7);
    builder.primary(squares.items().iter().cloned()).unwrap().secondary(["tie".to_owned()]).unwrap();
    let tie = || [("tie".to_owned(), 0_u8)];
    for (_, entries) in squares.matrix().options() {
        let items = entries.iter().map(|entry| squares.items()[entry.item().index()].clone());
        builder.coloured_option((), items, tie()).unwrap();
    }
    for tag in (0..20).map(|tag| format!("t{tag}")) {
        builder.primary([tag.clone()]).unwrap();
        (0..5).for_each(|_| _ = builder.coloured_option((), [tag.clone()], tie()).unwrap());
    }
    (builder.build(), SQUARES_OF_ORDER_7 * 5_u128.pow(20))
}

#[test]
fn a_checkpoint_holds_weights_of_any_size() {
    let (folder, (problem, total)) = (tempfile::tempdir().unwrap(), tagged_squares());
    let path = folder.path().join("count");
    let question = Question::from(&problem);
    let mut has_large_weight = false;
    for round in 0.. {
        if let Some(report) = advance(Driver::new().threads(1 + round % 3), &question, &path, 10_000 << round)
        {
            assert_eq!((report.counts.total, has_large_weight), (total.into(), true));
            return;
        }
        let text = std::fs::read_to_string(&path).unwrap_or_default();
        assert_eq!(text.contains(r#""weight":""#), text.starts_with("pavane checkpoint 2"));
        has_large_weight |= text.starts_with("pavane checkpoint 2");
        assert!(round < 20, "it makes no headway");
    }
}

#[test]
fn shards_share_out_what_the_orbits_leave() {
    let plan = Driver::new().split(&latin_squares(7), 5).unwrap();
    let plan = ShardPlan::from_bytes(&plan.to_bytes()).unwrap();
    let results = (0..5).map(|shard| Driver::new().work(&plan, shard).unwrap());
    assert_eq!(plan.merge(results).unwrap().counts.total, SQUARES_OF_ORDER_7);
}

/// OEIS A002562.
#[test]
fn distinct_is_stored_and_is_a_question_of_its_own() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("count");
    let plain = Question::from(&queens(13));
    let question = plain.clone().distinct();
    assert!(advance(Driver::new(), &question, &path, 50_000).is_none());
    let counts = advance(Driver::new(), &question, &path, u64::MAX).unwrap().counts;
    assert_eq!((counts.distinct, counts.up_to_rotation), (Some(9233.into()), None));

    let mut costs = pavane_dlx::Costs::default();
    costs.set(OptionId::new(1), 5.into()).unwrap();
    for other in [plain, question.costs(costs)] {
        assert!(matches!(
            fault(Driver::new().count_with_checkpoint(other, &path, NEVER)),
            Fault::OtherQuestion
        ));
    }
}
