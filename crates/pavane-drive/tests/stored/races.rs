//! What a checkpoint, a plan and a stop hold of a race.

use pavane_dlx::{Engine, Entry, Kind, Limits, OptionId};
use pavane_drive::{Counts, Driver, Error, Fault, Question, Symmetry};

use crate::estimates::even_tree;
use crate::problems::dominoes;
use crate::support::{NEVER, advance, fault, pentominoes, three};

/// It has 3^10 solutions. The symmetry swaps two items of ten, so it keeps a third of them.
fn nearly_symmetric() -> Question {
    let swap = (0..30).map(|option| OptionId::new(if option < 6 { (option + 3) % 6 } else { option }));
    Question::new(even_tree(10, 3)).symmetries([Symmetry::rotation(swap)]).unwrap()
}

#[test]
fn a_stored_search_is_overtaken_by_a_sweep() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("count");
    let question = Question::from(&dominoes(4, 40));
    assert!(advance(Driver::new().engine(Engine::Links), &question, &path, 50_000).is_none());
    let report = advance(Driver::new(), &question, &path, 2_000_000).unwrap();
    let by_sweep = Driver::new().engine(Engine::Sweep).count(&question).unwrap();
    assert_eq!((report.counts, report.engine), (by_sweep.counts, Engine::Sweep));
}

#[test]
fn a_checkpoint_holds_whichever_leads() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("count");
    let question = pentominoes(5, 18);
    let holds_passes = || std::fs::read_to_string(&path).unwrap().contains(r#"{"passes":{"#);
    assert!(advance(Driver::new().threads(1), &question, &path, 20_000).is_none());
    assert!(!holds_passes(), "a sweep that is being built has nothing to store");
    assert!(advance(Driver::new().threads(1), &question, &path, 10_000_000).is_none());
    assert!(holds_passes());
    let report = advance(Driver::new(), &question, &path, u64::MAX).unwrap();
    assert_eq!(three(&report.counts), [2_746_512, 1_373_256, 686_628]);
}

#[test]
fn the_total_alone_costs_less_and_is_a_question_of_its_own() {
    let question = pentominoes(4, 15);
    let count = |question: Question| Driver::new().engine(Engine::Bits).threads(1).count(question).unwrap();
    let total = count(question.clone().total_only());
    let Counts { total: solutions, distinct, up_to_rotation, .. } = total.counts;
    assert_eq!((solutions.to_u64(), distinct, up_to_rotation), (Some(1472), None, None));
    assert!(total.nodes < count(question.matrix().into()).nodes * 2 / 3, "it still uses the symmetries");
    assert!(count(nearly_symmetric().total_only()).nodes < count(nearly_symmetric()).nodes);

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("count");
    advance(Driver::new(), &question.clone().total_only(), &path, u64::MAX).unwrap();
    assert!(matches!(
        fault(Driver::new().count_with_checkpoint(&question, &path, NEVER)),
        Fault::OtherQuestion
    ));
}

#[test]
fn a_stop_says_what_was_chosen_and_whether_the_total_is_known() {
    let question = nearly_symmetric();
    let driver = || Driver::new().engine(Engine::Links).threads(1);
    let all = driver().count(&question).unwrap().nodes;
    for (nodes, is_exact) in [(all / 2, false), (all - 20, true)] {
        let mut choices = Vec::new();
        let outcome = driver()
            .limits(Limits::none().nodes(nodes))
            .choices(|it| choices.push(it.to_owned()))
            .count(&question);
        let Err(Error::Stopped(partial)) = outcome else { panic!("{outcome:?}") };
        assert_eq!((partial.is_exact, partial.at_least.unwrap() == 59_049), (is_exact, is_exact));
        assert!(choices[0].starts_with("all solutions (11 items, 30 options): a search"), "{choices:?}");
    }
}

#[test]
fn a_long_sweep_of_one_pass_is_left_to_a_shard() {
    let problem = dominoes(14, 14);
    let plan = Driver::new().limits(Limits::none().nodes(300_000)).split(&problem, 3).unwrap();
    assert_eq!(plan.empty_shards(), 2);
    let plan = pavane_drive::ShardPlan::from_bytes(&plan.to_bytes()).unwrap();
    let results = (0..3).map(|shard| Driver::new().work(&plan, shard).unwrap());
    assert_eq!(plan.merge(results).unwrap().counts.total, 112_202_208_776_036_178_000_000, "OEIS A004003");
}

/// Two parts that outlast their trials, with 3^9 solutions each, and a third with `third` of them.
fn three_parts(third: usize) -> Question {
    let mut matrix = even_tree(9, 3);
    let tie = Entry::coloured(matrix.add_item(Kind::Secondary).unwrap(), 0);
    for _ in 0..9 {
        let item = Entry::plain(matrix.add_item(Kind::ONCE).unwrap());
        (0..3).for_each(|_| _ = matrix.add_option([item, tie]).unwrap());
    }
    let item = Entry::plain(matrix.add_item(Kind::ONCE).unwrap());
    (0..third).for_each(|_| _ = matrix.add_option([item]).unwrap());
    Question::new(matrix).symmetries([]).unwrap()
}

#[test]
fn every_term_keeps_its_own_count() {
    let count = |question| Driver::new().engine(Engine::Links).count(question).unwrap();
    for third in [1, 2] {
        let report = count(three_parts(third));
        assert_eq!(three(&report.counts), [third as u64 * 3_u64.pow(18); 3]);
        assert!(report.choices.len() == 2 && report.choices[0].ends_with("that engine was asked for"));
    }
    let classes = (59_049 + 19_683) / 2;
    assert_eq!(three(&count(nearly_symmetric()).counts), [59_049, classes, classes]);
}
