//! `solve` and `sample`, and the commands that only look.

use std::collections::HashSet;
use std::io::{BufRead, BufReader};
use std::time::Instant;

use crate::run::{command, feed, folder_with, pavane, pavane_in, repository};

#[test]
fn solve_prints_one_of_each_class_or_every_image() {
    let lines = |flags: &str| {
        pavane(&format!("solve 3x20 --json {flags}")).ok().lines().map(String::from).collect::<HashSet<_>>()
    };
    let flags = ["", "--all", "--limit 5", "--all --with-symmetric", "--limit 5 --with-symmetric"];
    assert_eq!(flags.map(|flags| lines(flags).len()), [1, 2, 2, 8, 5]);
    assert!(lines("--all --with-symmetric").is_superset(&lines("")));
}

#[test]
fn a_board_is_letters_with_its_layers_side_by_side() {
    let ran = pavane("solve 2x3x10");
    assert!(
        ran.ok().lines().map(|row| row.split(" | ").map(str::len).collect::<Vec<_>>()).eq([[10, 10]; 3]),
        "{}",
        ran.out
    );
    assert!("FILNPTUVWXYZ".chars().all(|letter| ran.out.matches(letter).count() == 5));
    let mut coloured = command(&repository(), "solve 2x3x10");
    coloured.env("CLICOLOR_FORCE", "1").env_remove("NO_COLOR");
    assert!(feed(coloured, b"").ok().contains("\x1b["));
}

#[test]
fn options_are_printed_as_they_were_written() {
    let solve = |flags: &str| {
        feed(command(&repository(), &format!("solve - {flags}")), b"a b | x\nb   x:red\na x:blue\nx:red a\n")
    };
    assert_eq!(solve("").ok(), "b   x:red\nx:red a\n");
    assert_eq!(solve("--json").ok(), "{\"options\":[0,2]}\n");
}

#[test]
fn no_solution_is_the_answer_no() {
    for arguments in ["solve 7x9", "solve 2x30 --all", "sample 2x30"] {
        let ran = pavane(arguments);
        assert_eq!((ran.status, ran.out.as_str()), (1, ""), "{arguments}");
    }
}

#[test]
fn endless_solutions_stream_and_a_closed_pipe_ends_them_quietly() {
    let mut child =
        command(&repository(), "solve 20x20 --pieces dominoes --copies any --all --json").spawn().unwrap();
    assert_eq!(BufReader::new(child.stdout.take().unwrap()).lines().take(3).count(), 3);
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0));
}

#[test]
fn a_solution_lies_where_the_board_was_drawn() {
    let folder = folder_with(&[("board.txt", b"....\n..##\n")]);
    let ran = pavane_in(folder.path(), "solve board.txt --pieces dominoes --json --svg out.svg");
    assert_eq!(ran.json()["pieces"][0]["cells"], serde_json::json!([[2, 1], [3, 1]]));
    assert!(std::fs::read_to_string(folder.path().join("out.svg")).unwrap().contains("<svg"));
}

#[test]
fn a_seed_repeats_a_sample() {
    let sample = |seed: u32| {
        pavane(&format!("sample 10x10 --pieces dominoes --copies any --limit 3 --json --seed {seed}")).out
    };
    assert!(sample(1).lines().count() == 3 && sample(1) == sample(1) && sample(1) != sample(2));
}

#[test]
fn identify_names_and_measures_a_piece() {
    for shape in ["RDRdL", "RDDrU", ".##/##./.#.", "'[[1,0],[2,0],[0,1],[1,1],[1,2]]'"] {
        let ran = pavane(&format!("identify {shape}"));
        let facts = [
            "F of the pentominoes",
            "size          5",
            "3 x 3",
            "8 with flips, 4 without",
            "mirror twin   yes",
        ];
        assert!(facts.iter().all(|fact| ran.ok().contains(fact)), "{}", ran.out);
    }
    let letter = |cells: &str| pavane(&format!("identify --honeycomb {cells}")).ok().to_owned();
    assert_eq!(["glmq", "chlq", "fhoq", "ab"].map(letter), ["B\n", "Z\n", "-\n", "-\n"]);
}

#[test]
fn sets_and_puzzles_are_shown() {
    assert!(
        pavane("pieces").ok().lines().any(|line| line.starts_with("hexominoes") && line.contains(" 35 "))
    );
    assert_eq!(pavane("pieces tetrominoes").ok().matches('#').count(), 20);
    pavane("pieces pentominos").refused(&["pentominoes"]);
    assert!(pavane("show 3x20").ok().contains(&"#".repeat(20)));
}

/// Placing these pieces and permuting the placements takes many seconds.
#[test]
fn the_time_limit_holds_while_a_huge_puzzle_is_set_up() {
    for verb in ["count --json", "solve --all"] {
        let started = Instant::now();
        let ran =
            pavane(&format!("{verb} 12x12x12 --pieces hexacubes --copies 0..1 --gaps --time-limit 10ms"));
        assert!(ran.status == 3 && started.elapsed().as_secs() < 5, "{verb}: {}", ran.err);
        assert_eq!(ran.out.contains("\"complete\":false"), verb.contains("json"));
    }
}
