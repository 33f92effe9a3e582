use pavane_dlx::{Limits, Problem};
use std::{ops::ControlFlow, time::Duration};

#[test]
fn main() -> Result<(), Box<dyn std::error::Error>> {
    // Three numbers out of ten, no two of them neighbours.
    let mut builder = Problem::builder();
    builder.multiple([None], 3..=3)?.secondary((0..=10).map(Some))?;
    for number in 1..=10 {
        builder.option(number, [None, Some(number - 1), Some(number)])?;
    }
    let problem = builder.build();

    let mut search = problem.search();
    search.limits(Limits::none().time(Duration::from_secs(60)));
    assert_eq!(search.count()?, 56);

    search.assume(problem.options_where(|&number| number == 3))?;
    search.bar(problem.options_where(|&number| number > 5))?;
    assert_eq!(search.count_up_to(2)?, 1); // 1, 3 and 5 is the only way.

    let _ = search.clear().shuffle(42).visit(|solution| {
        println!("{solution:?}");
        ControlFlow::<()>::Continue(())
    })?;
    Ok(())
}
