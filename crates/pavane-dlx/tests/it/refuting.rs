//! Short proofs that there is no solution, and their words.

use pavane_dlx::internal::{Budget, Setup, Simplified, Subproblem};
use pavane_dlx::{Limits, Problem};

use crate::support::{names, parse};

/// The words of the proof. No search would find that there is no solution in so few nodes.
fn reason(problem: &Problem<String, String>) -> String {
    let refutation =
        problem.search().limits(Limits::none().nodes(2_000_000)).decide().unwrap().unwrap_err().unwrap();
    assert_eq!(problem.search().limits(Limits::none().nodes(5_000_000)).count().unwrap(), 0);
    assert_eq!(problem.search().limits(Limits::none().nodes(100_000_000)).count_up_to(2), Ok(0));
    refutation.words(|item| problem.items()[item.index()].clone())
}

#[test]
fn pigeons_outweigh_their_holes() {
    let options: String = (0..25 * 24).map(|pair| format!(";p{} h{}", pair / 24, pair % 24)).collect();
    // A part that has a solution comes first, so the items of the proof must be lifted back.
    let problem = parse(&format!("other {}| {};other{options}", names("p", 25), names("h", 24)));
    assert_eq!(
        reason(&problem),
        "give weight 1 to p0, p1, p2, p3 and 21 more; weight -1 to h0, h1, h2, h3 and 20 more; then no options \
         together weigh more than 0, but a solution must weigh at least 1"
    );
}

#[test]
fn langford_pairs_of_order_17_fail_by_parity() {
    let pairs = (0..17)
        .flat_map(|digit| (0..32 - digit).map(move |at| format!(";d{digit} s{at} s{}", at + digit + 2)));
    let problem = parse(&(names("d", 17) + &names("s", 34) + &pairs.collect::<String>()));
    assert!(
        reason(&problem).ends_with("every option has an even weight, but a solution must have an odd one")
    );
}

/// Each vertex of a circulant graph meets an even number of chosen edges, but for one.
#[test]
fn a_parity_of_colours_is_seen() {
    let vertex = |v: usize| {
        let edges = [(v, 0), ((v + 99) % 100, 0), (v, 1), ((v + 87) % 100, 1)];
        let option = move |bits: u32| {
            let colours = edges
                .iter()
                .zip(0..)
                .map(|((from, kind), bit)| format!(" e{}:{}", 2 * from + kind, bits >> bit & 1));
            format!(";v{v}{}", colours.collect::<String>())
        };
        (0..16_u32).filter(move |bits| bits.count_ones() % 2 == u32::from(v == 0)).map(option)
    };
    let problem = parse(&format!(
        "{}| {}{}",
        names("v", 100),
        names("e", 200),
        (0..100).flat_map(vertex).collect::<String>()
    ));
    assert!(reason(&problem).contains("colours; then every option has an even weight"));
}

#[test]
fn bars_of_three_need_a_remainder_other_than_parity() {
    let options =
        (0..40).flat_map(|a| (0..a).flat_map(move |b| (0..b).map(move |c| format!(";x{a} x{b} x{c}"))));
    let words = reason(&parse(&(names("x", 40) + &options.collect::<String>())));
    assert!(words.contains("and 36 more; then every option weighs a multiple of 3"), "{words}");
}

#[test]
fn a_small_problem_has_its_reason_too() {
    assert!(
        reason(&parse("a b c;a b;b c;a c"))
            .starts_with("give weight 1 to a, b, c; then every option has an even")
    );
}

#[test]
fn preprocessing_merges_items_takes_what_is_forced_and_drops_what_strands() {
    let simplify = |text: &str| {
        let problem = Subproblem::new(parse(text).matrix().clone());
        let simplified = problem.simplified(&Setup::default(), &mut Budget::default().control());
        let Ok(Simplified::Smaller(smaller, lift)) = simplified else { panic!("{text}") };
        (smaller.matrix.item_count(), smaller.matrix.option_count(), lift.solution(&[]).len())
    };
    assert_eq!(simplify("a twin | x;a twin x;a twin x;a twin"), (1, 3, 0));
    assert_eq!(simplify("a b c;a b;b c;c;c"), (1, 2, 1));
    // An option with `b` and without `a` strands that. The two then go together.
    assert_eq!(simplify("a b c;a b;a b;b c;b c;b c;c;c"), (2, 4, 0));
}
