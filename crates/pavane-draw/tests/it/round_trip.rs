use std::collections::BTreeSet;

use pavane_draw::{TextBoard, TextStyle, read_text};
use pavane_place::{Arrangement, Cell, Lattice, Puzzle};
use rand::Rng;
use rand::seq::IndexedRandom;

use crate::support::{puzzle, random_position};

fn read(puzzle: &Puzzle, text: &str) -> BTreeSet<(Vec<Cell>, Option<usize>)> {
    let groups = read_text(puzzle, text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    groups.into_iter().map(|group| (group.cells, group.piece)).collect()
}

fn expected(arrangement: &Arrangement) -> BTreeSet<(Vec<Cell>, Option<usize>)> {
    arrangement.pieces().iter().map(|placed| (placed.cells.clone(), Some(placed.piece))).collect()
}

fn each_line(text: &str, change: impl Fn(&str) -> String) -> String {
    text.lines().map(change).collect()
}

#[test]
fn what_is_printed_reads_back_however_it_is_saved() {
    for seed in 0..1200 {
        let (puzzle, arrangement, mut random) = random_position(seed);
        let style = TextStyle::default()
            .with_colour(random.random())
            .with_numbers(random.random())
            .with_width(random.random_range(0..100));
        let text = TextBoard::new(&puzzle, style).draw(&arrangement);
        assert!(!text.contains(" \n"), "{text}");
        for variant in [
            text.clone(),
            text.trim_end().to_owned(),
            format!("\u{feff}{}", text.replace('\n', "\r\n")),
            text.replace('\n', "\r"),
            format!("\n\n{}\n \n", each_line(&text, |line| format!("   {line} \t\n"))),
            each_line(&text, |line| format!("\t{line}\n")),
            each_line(
                &text,
                |line| if line.contains('=') { line.into() } else { line.replace('.', "#") } + "\n",
            ),
        ] {
            assert_eq!(read(&puzzle, &variant), expected(&arrangement), "seed {seed}\n{variant}");
        }
    }
}

#[test]
fn without_its_legend_a_label_never_names_the_wrong_piece() {
    let mut named = 0;
    for seed in 0..400 {
        let (puzzle, arrangement, _) = random_position(seed);
        let text = TextBoard::new(&puzzle, TextStyle::default()).draw(&arrangement);
        let bare =
            each_line(&text, |line| if line.contains('=') { String::new() } else { format!("{line}\n") });
        let found = read(&puzzle, &bare);
        let wanted = expected(&arrangement);
        assert_eq!(found.len(), wanted.len());
        for (found, wanted) in found.iter().zip(&wanted) {
            assert!(found.0 == wanted.0 && (found.1.is_none() || found.1 == wanted.1), "seed {seed}\n{text}");
            named += usize::from(found.1.is_some());
        }
    }
    assert!(named > 400);
}

#[test]
fn thousands_of_copies_keep_their_own_labels() {
    let puzzle = puzzle(Lattice::Square, &vec!["#".repeat(70); 70].join("/"), &["dot=#"]);
    let arrangement: Arrangement = puzzle.board().cells().iter().map(|&cell| (0, [cell])).collect();
    let text = TextBoard::new(&puzzle, TextStyle::default()).draw(&arrangement);
    assert_eq!(read(&puzzle, &text), expected(&arrangement));
    let rows: String = text.lines().take(70).collect();
    assert!(rows.chars().take(61).all(|label| label.is_ascii_alphanumeric()));
    assert!(rows.chars().take(1800).all(|label| label.is_alphanumeric() || label.is_ascii_graphic()));
}

#[test]
fn damaged_text_is_read_in_full_or_refused_at_a_position() {
    let mut accepted = 0;
    let mut refused = 0;
    for seed in 0..3000 {
        let (puzzle, arrangement, mut random) = random_position(seed);
        let style = TextStyle::default().with_numbers(random.random());
        let mut text: Vec<char> = TextBoard::new(&puzzle, style).draw(&arrangement).chars().collect();
        for _ in 0..random.random_range(1..4) {
            let at = random.random_range(0..text.len());
            let junk = ['|', ':', '=', ',', '\n', ' ', '\t', '.', 'F', '7', '-', '\x1b', '[', 'é', '日'];
            text.splice(at..at + random.random_range(0..2), [*junk.choose(&mut random).unwrap()]);
        }
        let text = String::from_iter(text);
        match read_text(&puzzle, &text) {
            Ok(groups) => {
                let cells: Vec<_> = groups.iter().flat_map(|group| &group.cells).collect();
                assert_eq!(cells.len(), BTreeSet::from_iter(&cells).len(), "{text}");
                accepted += 1;
            }
            Err(error) => {
                assert!(error.position().line >= 1 && !error.to_string().contains('\n'));
                refused += 1;
            }
        }
    }
    assert!(accepted > 100 && refused > 100);
}
