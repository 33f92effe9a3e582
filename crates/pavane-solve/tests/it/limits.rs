//! Limits, while a puzzle is set up and while it is solved.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use pavane_dlx::{Limits, Stopped};
use pavane_drive::Driver;
use pavane_place::Copies;
use pavane_solve::{Input, Mode, Reading};

fn open(size: &str, pieces: &str) -> Input {
    let mut reading = Reading::default();
    reading.overrides.pieces = vec![pieces.to_owned()];
    reading.overrides.copies = Some("any".parse::<Copies>().unwrap());
    Input::open(size, &reading).unwrap()
}

fn cancelled() -> Limits {
    Limits::none().cancel(Arc::new(AtomicBool::new(true)))
}

#[test]
fn setting_up_can_be_cancelled_and_begun_again() {
    let input = open("60x60", "pentominoes");
    assert_eq!(
        input.ask(Mode::Usual, &Driver::new().limits(cancelled())).unwrap_err().stopped(),
        Some(Stopped::Cancelled)
    );
    assert_eq!(
        input.ask(Mode::Every, &Driver::new().limits(cancelled())).unwrap_err().stopped(),
        Some(Stopped::Cancelled)
    );
    assert_eq!(input.solve(&cancelled()).unwrap_err().stopped(), Some(Stopped::Cancelled));
    assert!(input.ask(Mode::Every, &Driver::new()).unwrap().matrix().option_count() > 200_000);
    // With the placements built, the symmetries are still to come.
    assert_eq!(
        input.ask(Mode::Usual, &Driver::new().limits(cancelled())).unwrap_err().stopped(),
        Some(Stopped::Cancelled)
    );
}

#[test]
fn the_stricter_of_two_limits_holds() {
    let input = crate::solving::pigeons(29);
    let stopped =
        |own, given| input.solve_with(&Driver::new().limits(own).also_within(&given)).unwrap_err().stopped();
    let lax = || Limits::none().nodes(20_000_000).cancel(Arc::default());
    assert_eq!(stopped(cancelled(), lax()), Some(Stopped::Cancelled));
    assert_eq!(stopped(lax(), cancelled()), Some(Stopped::Cancelled));
    assert_eq!(
        stopped(Limits::none().time(Default::default()), lax().time(std::time::Duration::from_secs(999))),
        Some(Stopped::Deadline)
    );
}
