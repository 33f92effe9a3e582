//! A shift rota: `cargo run --example rota`.
//!
//! Multiplicities say how many workers a shift needs, and how many shifts a worker takes. Leave is a bar.

use pavane_dlx::{Error, Problem};

const DAYS: [&str; 5] = ["Mon", "Tue", "Wed", "Thu", "Fri"];
const WORKERS: [char; 4] = ['A', 'B', 'C', 'D'];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Shift {
    Early,
    Late,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Item {
    Staff(usize, Shift),
    Workload(char),
    /// Secondary: at most one shift a day.
    Day(char, usize),
    /// Secondary: no early shift on this day after a late one on the day before.
    Rest(char, usize),
}

struct Duty {
    worker: char,
    day: usize,
    shift: Shift,
}

fn rota() -> Result<Problem<Item, Duty>, Error<Item>> {
    let mut builder = Problem::builder();
    builder.multiple((0..DAYS.len()).map(|day| Item::Staff(day, Shift::Early)), 2..=2)?;
    builder.primary((0..DAYS.len()).map(|day| Item::Staff(day, Shift::Late)))?;
    builder.multiple(WORKERS.map(Item::Workload), 3..=4)?;
    for worker in WORKERS {
        builder.secondary((0..DAYS.len()).map(|day| Item::Day(worker, day)))?;
        builder.secondary((0..=DAYS.len()).map(|day| Item::Rest(worker, day)))?;
        for day in 0..DAYS.len() {
            for (shift, rest) in [(Shift::Early, day), (Shift::Late, day + 1)] {
                let items = [
                    Item::Staff(day, shift),
                    Item::Workload(worker),
                    Item::Day(worker, day),
                    Item::Rest(worker, rest),
                ];
                builder.option(Duty { worker, day, shift }, items)?;
            }
        }
    }
    Ok(builder.build())
}

fn is_on_leave(duty: &Duty) -> bool {
    matches!((duty.worker, DAYS[duty.day]), ('A', "Mon") | ('C', "Thu" | "Fri"))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let problem = rota()?;
    let mut search = problem.search();
    search.bar(problem.options_where(is_on_leave))?;
    println!("one of {} rotas:", search.count()?);
    let solution = search.shuffle(1).first()?.ok_or("no rota keeps the rules")?;
    for (day, name) in DAYS.iter().enumerate() {
        let staff = |shift| -> String {
            solution
                .values()
                .filter(|duty| (duty.day, duty.shift) == (day, shift))
                .map(|duty| duty.worker)
                .collect()
        };
        println!("{name}  early {}  late {}", staff(Shift::Early), staff(Shift::Late));
    }
    Ok(())
}

/// A day is settled by who works late and who is off, so there are few enough weeks to try them all.
#[test]
fn the_count_is_that_found_by_trying_every_week() {
    let mut all = 0;
    let mut with_leave = 0;
    for week in 0..1 << 20 {
        let [late, off] = [0, 10].map(|first| [0, 2, 4, 6, 8].map(|bit| week >> (first + bit) & 3));
        let staffed = (0..5).all(|day| late[day] != off[day]);
        let rested = (1..5).all(|day| [late[day], off[day]].contains(&late[day - 1]));
        let fair = (0..4).all(|worker| matches!(off.iter().filter(|&&other| other == worker).count(), 1 | 2));
        if staffed && rested && fair {
            all += 1;
            with_leave += u128::from([off[0], off[3], off[4]] == [0, 2, 2]);
        }
    }
    let problem = rota().unwrap();
    assert_eq!(problem.count(), all);
    assert_eq!(
        problem.search().bar(problem.options_where(is_on_leave)).unwrap().count().unwrap(),
        with_leave
    );
    assert!(with_leave > 0);
}
