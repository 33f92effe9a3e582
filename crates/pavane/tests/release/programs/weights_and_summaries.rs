//! What the README of `pavane-dlx` names for weights, samples, shares and conflicts.

use std::error::Error;

use pavane_dlx::{OptionId, OwnedSearch, Problem, text};

#[test]
fn coins_that_make_eight() -> Result<(), Box<dyn Error>> {
    let mut builder = Problem::builder();
    builder.multiple(["pence"], 8..=8)?;
    for coin in [1, 2, 5, 6] {
        let option = builder.weighted_option(coin, [("pence", coin)])?;
        builder.cost(option, 1)?;
    }
    let mut owned = OwnedSearch::new(builder.build());
    let mut search = owned.search();
    search.memory(1 << 20).shuffle(1).unshuffle();

    assert_eq!(search.count_by_option()?.of(OptionId::new(1)), 2);
    assert_eq!(search.count_by_cost()?.len(), 2);
    assert!(search.decide()?.is_ok());
    assert!(search.conflict()?.is_none());

    search.bar([OptionId::new(1)])?;
    assert!(search.conflict()?.is_some_and(|conflict| conflict.is_minimal));
    assert!(search.sample(3, 1)?.is_empty());
    Ok(())
}

#[test]
fn writing_for_other_solvers() -> Result<(), Box<dyn Error>> {
    let problem = text::read("a b \n a \n b")?;
    let mut written = Vec::new();
    text::write_cnf(problem.matrix(), &mut written)?;
    text::write_lp(problem.matrix(), &Default::default(), &mut written)?;
    let written = String::from_utf8(written)?;
    assert!(written.contains("p cnf") && written.contains("Minimize"));
    Ok(())
}
