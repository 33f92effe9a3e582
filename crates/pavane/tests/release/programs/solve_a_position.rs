use std::time::Duration;

use pavane_dlx::Limits;
use pavane_place::{Cell, Overrides, Puzzle};
use pavane_solve::{Answer, Packing};

#[test]
fn main() -> Result<(), Box<dyn std::error::Error>> {
    let packing = Packing::new(Puzzle::from_size("6x10", &Overrides::default())?);
    let bar = (0..5).map(|x| Cell::flat(x, 0)).collect();
    let begun = packing.with_position(packing.arrange([("I", bar)])?)?;

    match begun.solve(&Limits::none().time(Duration::from_secs(60)))? {
        Answer::Solved(solution) => assert!(packing.with_position(solution)?.is_solved()),
        Answer::Unsolvable(reason) => panic!("a dead end: {reason:?}"),
    }
    Ok(())
}
