//! `pavane series`, and the ranges of `count` that share its sweep.

use std::io::{BufRead, BufReader};

use crate::run::{command, pavane, repository};

const DOMINOES: &str = "--pieces dominoes --copies any";

#[test]
fn a_series_is_a_b_file_or_lines_of_json() {
    assert_eq!(pavane(&format!("series 2nx2n {DOMINOES} --n 0..3")).ok(), "0 1\n1 2\n2 36\n3 6728\n");
    assert_eq!(pavane("series 3xn --n 0").ok(), "0 0\n");
    assert_eq!(pavane("series 3xn --n 19..20 --of distinct").ok(), "19 0\n20 2\n");
    let ran = pavane("series 3xn --n 20..20 --of up_to_rotation --json");
    assert_eq!(ran.ok(), "{\"n\":20,\"up_to_rotation\":\"4\"}\n");
}

#[test]
fn a_recurrence_is_proved_only_on_a_strip() {
    let last_line = |arguments: &str| {
        let ran = pavane(&format!("series {arguments} {DOMINOES} --recurrence"));
        ran.ok().lines().last().unwrap().to_owned()
    };
    assert_eq!(
        last_line("4xn --n 1..9 --json"),
        r#"{"recurrence":["1","5","1","-1"],"from":5,"proved":true}"#
    );
    assert_eq!(last_line("4xn --n 0..9"), "# G.f.: (1 - x^2)/(1 - x - 5*x^2 - x^3 + x^4)");
    assert_eq!(
        last_line("2xn --n 1..20 --of distinct --json"),
        r#"{"recurrence":["1","2","-1","0","-1","-1"],"from":9,"proved":false}"#
    );
}

#[test]
fn too_few_terms_give_no_recurrence() {
    // The first terms of the last two are all 0, and all 1.
    let inputs =
        ["4xn --pieces dominoes --n 1..7", "5xn --pieces pentominoes:Y --n 1..9", "nx1 --gaps --n 0..4"];
    for input in inputs {
        let ran = pavane(&format!("series {input} --copies any --recurrence"));
        assert!(!ran.ok().contains('#') && ran.err.contains("too few terms"), "{}{}", ran.out, ran.err);
    }
}

#[test]
fn a_series_that_outgrows_its_memory_keeps_its_terms() {
    for boards in ["2nx2n", "24xn"] {
        let ran = pavane(&format!("series {boards} {DOMINOES} --gaps --n 1..40 --memory 200KB --threads 1"));
        let next = ran.out.lines().count() + 1;
        assert!(ran.status == 3 && next > 4, "{}{}", ran.out, ran.err);
        assert!(ran.err.contains("--memory") && ran.err.contains(&format!("--n {next}..40")), "{}", ran.err);
    }
}

#[test]
fn terms_are_printed_as_they_come() {
    let mut child = command(&repository(), &format!("series nxn {DOMINOES} --n 1..100")).spawn().unwrap();
    let fourth = BufReader::new(child.stdout.as_mut().unwrap()).lines().nth(3);
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(fourth.unwrap().unwrap(), "4 36");
}

#[test]
fn a_range_of_totals_shares_one_sweep() {
    for range in ["2..3x1..12 --total", "1..9x3 --no-turns", "2x1..2x2..7 --total"] {
        let count =
            |flags: &str| pavane(&format!("count {range} --pieces dominoes,trominoes --copies any {flags}"));
        let shared = count("-v");
        assert!(shared.err.contains("one sweep counts every length"), "{}", shared.err);
        assert_eq!(shared.ok(), count("--engine sweep --sweep-variant 1").ok());
    }
}

#[test]
fn a_faulty_series_is_refused() {
    pavane("series 6x10 --n 1..3").refused(&["`6x10`", "5xn"]);
    pavane("series 5xm --n 1..3").refused(&["`5xm`"]);
    pavane("series data/puzzles/kanoodle.toml --n 1..3").refused(&["--board"]);
    pavane("series 5x(n-3) --n 1..3").refused(&["n = 1", "-2"]);
    pavane("series 5x2000000000n --copies any --n 1..3").refused(&["too many cells"]);
    pavane("series 5xn --n 1..3 --no-turns --of distinct").refused(&["only a total"]);
    pavane("series 5xn --n 1..3 --leave a").refused(&["--leave"]);
    for (range, words) in [("9..3", "backwards"), ("1..", "1..20"), ("1..1000001", "1000000")] {
        let ran = pavane(&format!("series 5xn --n {range}"));
        assert!(ran.status == 2 && ran.err.contains(words), "{}", ran.err);
    }
}
