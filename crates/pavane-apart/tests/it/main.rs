//! Verdicts, levels and moves, held to a naive search and a checker that share no code with the crate.

mod matter;
mod naive;

use pavane_apart::{Axis, Error, Groups, PartId, Point, Verdict, Workbench};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use matter::{Grid, Matter};

/// Cells scattered over a small box. Such parts are seldom connected, but they catch on each other in many ways.
fn scattered(grid: Grid, count: usize, rng: &mut Pcg64) -> Vec<Vec<Point>> {
    let (width, density) = if grid == Grid::Cubes { (4, 0.3..0.75) } else { (6, 0.2..0.5) };
    let density = rng.random_range(density);
    let mut parts = vec![Vec::new(); count];
    for n in 0..width * 12 {
        if rng.random_bool(density) {
            parts[rng.random_range(0..count)].push([n % width, n / width % 3, n / width / 3]);
        }
    }
    parts.retain(|part| !part.is_empty());
    parts
}

fn kind(part: usize) -> usize {
    part % 2
}

fn add_all(bench: &mut Workbench, parts: &[Vec<Point>]) -> Vec<PartId> {
    parts.iter().enumerate().map(|(part, cells)| bench.add(kind(part), cells.clone()).unwrap()).collect()
}

#[test]
fn verdicts_levels_and_moves_are_those_of_a_naive_search() {
    for grid in [Grid::Cubes, Grid::Prisms] {
        let mut rng = Pcg64::seed_from_u64(1);
        let mut rattling = 0;
        let mut long = 0;
        for case in 0..2000 {
            let parts = scattered(grid, rng.random_range(2..6), &mut rng);
            let mut bench = Workbench::new(grid.axes()).unwrap();
            let assembly = add_all(&mut bench, &parts);
            // Most are rigid, or fall apart. A few of those are enough.
            let at_a_glance = bench.clone().with_most_positions(2).judge(&assembly, &mut |_| true);
            if case > 100 && at_a_glance != Ok(Verdict::Undecided) {
                continue;
            }
            let matter = Matter::new(grid, &parts);
            let all = Vec::from_iter(0..parts.len());
            let verdict = bench.building(&assembly, &mut |_| true);
            let first = naive::separation(&matter, &all);
            if !naive::locked_sets(&matter, &all).is_empty() {
                assert_eq!(verdict, Ok(Verdict::Locked), "{parts:?}");
                rattling += usize::from(first.is_err_and(|positions| positions > 2));
                continue;
            }
            let Ok(Verdict::Apart(building)) = verdict else { panic!("{verdict:?} on {parts:?}") };
            assert_eq!(matter.replay(&building).len(), 0, "{parts:?}");
            assert_eq!(building.level[0], first.unwrap().0, "{parts:?}");
            assert_eq!(building.moves.iter().rev().position(|last| last.joins), Some(building.level[0] - 1));
            long += usize::from(building.level[0] > 2);
        }
        assert!(rattling > 5 && long > 20, "{grid:?} had {rattling} and {long} telling cases");
    }
}

/// One workbench judges every subset, so what it remembers is put to use.
#[test]
fn groups_excuse_just_the_sets_that_they_have_room_for() {
    let mut rng = Pcg64::seed_from_u64(2);
    let mut excused = 0;
    for _ in 0..60 {
        let parts = scattered(Grid::Cubes, 5, &mut rng);
        let room = [(); 2].map(|()| [(); 2].map(|()| rng.random_range(0..3)));
        let mut groups = Groups::default();
        (0..4).for_each(|n| groups.add(n as u32 / 2, n % 2, room[n / 2][n % 2]));
        let mut bench = Workbench::new(&Axis::CUBES).unwrap().with_groups(groups);
        let ids = add_all(&mut bench, &parts);
        let matter = Matter::new(Grid::Cubes, &parts);
        for choice in (1..1 << parts.len()).rev() {
            let chosen = Vec::from_iter((0..parts.len()).filter(|part| choice >> part & 1 == 1));
            let locked = naive::locked_sets(&matter, &chosen);
            let comes_apart = naive::are_excused(&locked, kind, room);
            let verdict = bench.judge(&Vec::from_iter(chosen.iter().map(|&part| ids[part])), &mut |_| true);
            assert_eq!(
                verdict,
                Ok(if comes_apart { Verdict::Apart(()) } else { Verdict::Locked }),
                "{parts:?}"
            );
            excused += usize::from(comes_apart && !locked.is_empty());
        }
        if let Ok(Verdict::Apart(building)) = bench.building(&ids, &mut |_| true) {
            assert!(naive::are_excused(&matter.replay(&building), kind, room), "{parts:?}");
        }
    }
    assert!(excused > 20, "{excused}");
}

#[test]
fn a_limit_leaves_a_verdict_undecided_and_never_wrong() {
    let mut rng = Pcg64::seed_from_u64(3);
    let mut undecided = 0;
    for _ in 0..300 {
        let parts = scattered(Grid::Cubes, 4, &mut rng);
        let [full, limited] = [1000, rng.random_range(1..4)].map(|positions| {
            let mut bench = Workbench::new(&Axis::CUBES).unwrap().with_most_positions(positions);
            let assembly = add_all(&mut bench, &parts);
            bench.judge(&assembly, &mut |_| true).unwrap()
        });
        assert!(limited == full || limited == Verdict::Undecided, "{parts:?}");
        undecided += usize::from(limited != full);
    }
    assert!(undecided > 20, "{undecided}");
}

#[test]
fn faulty_assemblies_are_refused() {
    let mut bench = Workbench::new(&Axis::CUBES).unwrap();
    let row = add_all(&mut bench, &Vec::from_iter((0..65).map(|x| vec![[x, 0, 0]])));
    assert_eq!(bench.judge(&row[..64], &mut |_| true), Ok(Verdict::Apart(())));
    assert_eq!(bench.judge(&row, &mut |_| true), Err(Error::TooManyParts(65)));
    assert_eq!(bench.judge(&row[..2], &mut |_| false), Err(Error::Stopped));
    assert_eq!(bench.judge(&[row[0], row[0]], &mut |_| true), Err(Error::Overlap));
    assert_eq!(
        (bench.add(0, []), bench.add(0, [[0, 1001, 0]])),
        (Err(Error::EmptyPart), Err(Error::TooWide))
    );
    assert_eq!(
        Workbench::new(&Axis::CUBES).unwrap().judge(&row[..1], &mut |_| true),
        Err(Error::UnknownPart)
    );
    assert_eq!(Workbench::new(&[]).err(), Some(Error::Axes));
}
