//! What the guide to the libraries names.

use std::error::Error;

use pavane_dlx::{Aim, Limits, Stopped, text};
use pavane_drive::Driver;
use pavane_place::{Overrides, Puzzle};
use pavane_solve::{CountOf, Goal, Input, Packing, Reading, Series, Uniqueness};

fn tray() -> Result<Packing, Box<dyn Error>> {
    let text = "board = '2x3'\npieces = 'dominoes'\ncopies = 'any'";
    Ok(Packing::new(Puzzle::from_toml(text, &Overrides::default())?))
}

#[test]
fn positions() -> Result<(), Box<dyn Error>> {
    let input = Input::from(tray()?);
    assert_eq!(Driver::new().count(input.starting_from("a..\na..")?.question()?)?.counts.total, 2);
    assert_eq!(input.positions("a..\na..\n\naa.\n...").count(), 2);
    assert!(matches!(input.starting_from("aa.\na.."), Err(pavane_solve::Error::Refused(_))));
    assert!(tray()?.obstacle().is_none());
    assert!(tray()?.hint(&Limits::none())?.solved().flatten().is_some());
    Ok(())
}

#[test]
fn other_questions() -> Result<(), Box<dyn Error>> {
    let input = Input::from(tray()?);
    assert_eq!(Driver::new().list(input.question()?)?.count(), 2);
    assert_eq!(Driver::new().sample(input.question()?, 4, 1)?.len(), 4);
    assert!(matches!(Uniqueness::of(input.question()?, &Driver::new())?, Uniqueness::Several(..)));
    assert_eq!(input.best(Goal::MostPieces, 1, &Driver::new())?[0].0, 3);
    assert_eq!(Driver::new().best(&text::read("a \n a |2 \n a |1")?, Aim::Cheapest, 1)?[0].0, 1);

    let mut series = Series::new(tray()?.puzzle(), "2xn".parse()?, 4..=4, CountOf::Total)?;
    assert_eq!(series.next_term(&Driver::new())?, Some((4, 5.into())));
    let stopped = Input::open("6x10", &Reading::default())?.solve(&Limits::none().nodes(0)).unwrap_err();
    assert_eq!(stopped.stopped(), Some(Stopped::Nodes));
    Ok(())
}

#[test]
fn designing() -> Result<(), Box<dyn Error>> {
    assert_eq!(tray()?.apart()?.count(&Driver::new())?.1, 2);
    assert!(tray()?.cards(Some(1), 1, &Driver::new())?.next().transpose()?.is_some());
    assert_eq!(tray()?.meshes(10.0, 0.2)?.files().count(), 1);
    Ok(())
}
