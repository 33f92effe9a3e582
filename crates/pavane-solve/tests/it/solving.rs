//! One solution, of large puzzles above all.

use pavane_dlx::{Limits, OptionId, Stopped};
use pavane_drive::Driver;
use pavane_solve::{Answer, Input, Uniqueness};

use crate::{packing, problem, puzzle};

/// The budget is in nodes, so that it is the same on every machine.
#[track_caller]
fn solves(toml: &str, nodes: u64) {
    let packing = packing(toml);
    let solution = packing.solve(&Limits::none().nodes(nodes)).unwrap().solved().unwrap();
    assert!(packing.with_position(solution).unwrap().is_solved());
}

#[test]
fn room_to_spare_needs_no_search() {
    let shapes = ["###/##./##.", "###/##./.##", ".##/###/##.", "##./###/##.", "###/#../###", "###/.#./###"];
    let pieces = shapes
        .iter()
        .zip(0..)
        .map(|(shape, n)| format!(";[piece.p{n}];shape='{shape}';copies={}", 34 - n / 2));
    solves(&format!("board='45x45';gaps=true{}", pieces.collect::<String>()), 1);
}

#[test]
fn restarts_solve_large_tilings() {
    let full = format!("{}/", "#".repeat(15)).repeat(6);
    let cut = "#####.....#####/".repeat(3);
    solves(&format!("pieces='hexominoes';board='{full}{cut}{}'", full.trim_end_matches('/')), 200_000_000);
    solves("board='10x11';pieces='pentahexes'", 200_000_000);
    solves("board='5x5x5';pieces='pentominoes:Y';copies=25", 200_000_000);
}

#[test]
fn great_sets_are_packed_on_every_lattice() {
    solves("board='5x72';pieces='one-sided-hexominoes'", 1_000_000);
    solves("board='12x22';pieces='octiamonds'", 1_000_000);
    solves("board='18x27';pieces='hexahexes:no-holes'", 1_000_000);
    solves("board='5x5x6';pieces='pentacubes';[piece.spare];shape='##/##/#.'", 5_000_000);
}

#[test]
fn a_piece_with_a_hole_is_laid_around_a_hole_of_the_board() {
    solves(include_str!("../../../../data/puzzles/heptominoes.toml"), 2_000_000);
}

#[test]
fn large_boxes_are_made_of_small_ones() {
    solves("board='64x68';pieces='tetrominoes:T';copies='any'", 100_000);
    solves("board='45x60';pieces='pentominoes:Y';copies=540", 100_000);
    solves("board='8x12x12';pieces='tetrominoes:T';copies='any'", 100_000);
}

/// It is the least rectangle of this piece, so no smaller ones make it up.
#[test]
fn a_symmetric_tiling_is_found_long_before_any_other() {
    solves("board='23x24';[piece.Y];shape='#####/.#...';copies='any'", 20_000_000);
}

/// One pigeon too many. Two of the places are triangles, of which a pigeon takes two corners, so that no linear
/// argument sees it.
pub fn pigeons(places: usize) -> Input {
    let names = |prefix: &str, count| (0..count).map(|n| format!("{prefix}{n} ")).collect::<String>();
    let seats =
        || (0..places - 2).map(|h| format!("h{h}")).chain((0..6).map(|c| format!("c{c} c{}", (c + 2) % 6)));
    let options: String =
        (0..=places).flat_map(|p| seats().map(move |seat| format!(";p{p} {seat}"))).collect();
    problem(&format!("{}| {}{}{options}", names("p", places + 1), names("h", places - 2), names("c", 6)))
}

#[test]
fn a_stopped_search_is_no_answer() {
    let error = pigeons(19).solve(&Limits::none().nodes(10_000)).unwrap_err();
    assert_eq!(error.stopped(), Some(Stopped::Nodes));
}

/// Short runs cannot get through the 14! ways, but the driver's sweep can.
#[test]
fn the_full_search_proves_that_there_is_none() {
    assert_eq!(pigeons(14).solve(&Limits::none()).unwrap(), Answer::Unsolvable(None));
}

#[test]
fn a_quick_solution_is_the_same_every_time() {
    let solve = || puzzle("board='6x10';pieces='pentominoes'").solve(&Limits::none()).unwrap();
    assert_eq!(solve(), solve());
}

#[test]
fn images_do_not_spoil_uniqueness() {
    let judge = |toml| Uniqueness::of(puzzle(toml).question().unwrap(), &Driver::new()).unwrap();
    assert!(matches!(judge("board='3x5';pieces='pentominoes:P,U,V'"), Uniqueness::Unique(_)));
    let Uniqueness::Several(first, second) = judge("board='3x20';pieces='pentominoes'") else { panic!() };
    let shared: Vec<&OptionId> = first.iter().filter(|option| second.contains(option)).collect();
    assert_eq!(shared.len(), 5, "U, X, P, I and V stay, and the other seven turn round");
}
