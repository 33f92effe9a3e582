//! DLX text, read and written.

use std::fmt::Display;

use pavane_dlx::text::{self, WriteError};
use pavane_dlx::{Kind, OptionId, Problem};

use crate::backtrack::backtrack;
use crate::oracle::{brute_force, random_matrix};
use crate::support::{parse, sorted, typed};

const CLEAN: &str = "a 2|bé 0:3|c | x 色\na x:red\nbé x:red 色\nbé c\nbé x:青\n";

fn written<I: Display, T>(problem: &Problem<I, T>) -> String {
    let mut bytes = Vec::new();
    text::write(problem, &mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn items_options_and_colours_keep_their_names() {
    let problem = text::read(CLEAN).unwrap();
    assert_eq!(problem.items(), ["a", "bé", "c", "x", "色"]);
    let bounds = |lower, upper| Kind::Primary { lower, upper };
    let kinds = [Kind::ONCE, bounds(2, 2), bounds(0, 3), Kind::Secondary, Kind::Secondary];
    assert_eq!(problem.matrix().kinds(), kinds);
    assert_eq!(problem.count(), 1);
    assert_eq!(written(&problem), CLEAN);
    assert_eq!(parse("a b;\t b  a \r").values(), ["b  a"]);
}

#[test]
fn files_as_people_save_them() {
    let texts = [
        CLEAN.replace('\n', "\r\n"),
        CLEAN.replace('\n', "\r"),
        CLEAN.replace('\n', " \t\n\n  "),
        CLEAN.replace('\n', "\n | a comment: a|b\n// another\n|\n"),
        CLEAN.replace(' ', "\t"),
        CLEAN.replace(' ', "\u{a0} "),
        CLEAN.replace("| x", "|x"),
        CLEAN.trim_end().to_owned(),
        format!("\u{feff}| a title\n{CLEAN}"),
        format!("\u{feff}{CLEAN}"),
    ];
    for text in texts {
        let marked = format!("\u{feff}{text}");
        for bytes in [text.clone().into(), utf16(&marked, u16::to_le_bytes), utf16(&marked, u16::to_be_bytes)]
        {
            assert_eq!(written(&text::read_bytes(&bytes).unwrap()), CLEAN, "{text:?}");
        }
    }
}

#[test]
fn errors_name_the_place_and_the_item() {
    let cases = [
        ("a b; a a; b; a b", 2, 4, "item `a` is twice in one option"),
        ("a; a a a a a z", 2, 4, "item `a` is twice"),
        ("a | x;a x:R x:R", 2, 7, "item `x` is twice"),
        ("a b; a; b z", 3, 4, "unknown item `z`"),
        ("é b\r;\r;é z:R", 3, 3, "unknown item `z`"),
        ("a\r\rz", 3, 1, "unknown item `z`"),
        ("# title; a b; a", 2, 2, "not with `#`"),
        ("a b; a #first", 2, 4, "not with `#`"),
        ("\u{feff}a b |a", 1, 6, "item `a` is declared twice"),
        ("a b;b a:R", 2, 3, "item `a` is primary"),
        ("a | x;a x:", 2, 3, "item `x` has no colour"),
        ("b 3:2|a", 1, 3, "the lower bound of item `a` is above"),
        ("1:4294967296|a", 1, 1, "a bound of item `a` is above 4294967295"),
        ("a | 2|x", 1, 5, "item `x` is secondary"),
        ("a | x | y", 1, 7, "a second `|`"),
        ("a b| x", 1, 3, "`b|` is no item"),
        ("a b|x", 1, 3, "`b|x` is no item"),
        ("+1|a", 1, 1, "`+1|a` is no item"),
        ("1:x|a", 1, 1, "`1:x|a` is no item"),
        ("a:b", 1, 1, "`a:b` is no item"),
        ("a b // items", 1, 5, "`//` starts a comment"),
        ("a;| \0", 2, 3, "control character U+0000"),
        ("a b;a\u{2028}b", 2, 2, "control character U+2028"),
        ("", 1, 1, "no line that names the items"),
        ("| a b;", 2, 1, "no line that names the items"),
    ];
    for (lines, line, column, reason) in cases {
        let error = text::read(&lines.replace(';', "\n")).unwrap_err();
        assert_eq!(error.to_string(), format!("line {line}, column {column}: {}", error.reason()), "{lines}");
        assert_eq!((error.line(), error.column()), (line, column));
        assert!(error.to_string().contains(reason), "{lines}: {error}");
    }
}

#[test]
fn other_encodings_are_refused() {
    let cases: [(&[u8], &str); 4] = [
        (b"a b\na \xe9", "line 2, column 3: the text is not UTF-8"),
        (b"\xff\xfea\0\0\xd8", "line 1, column 2: the text is not UTF-8"),
        (b"\xff\xfea\0b", "line 1, column 2: the text is not UTF-8"),
        (b"a\0 \0b\0", "line 1, column 2: control character U+0000"),
    ];
    for (bytes, start) in cases {
        let message = text::read_bytes(bytes).unwrap_err().to_string();
        assert!(message.starts_with(start), "{message}");
    }
}

#[test]
fn names_and_colours_may_be_long() {
    let name = "n".repeat(100_000);
    assert_eq!(parse(&format!("{name}1 {name}2 | x;{name}1 x:{name}1;{name}2 x:{name}2")).count(), 0);
    assert!(text::read(&format!("a\n{name}")).unwrap_err().to_string().len() < 120);
}

#[test]
fn what_is_written_reads_back_with_the_same_solutions() {
    for seed in 0..400 {
        let matrix = random_matrix(seed);
        let has_primary = matrix.kinds().iter().any(|kind| kind.is_primary());
        let Some(problem) = has_primary.then(|| typed(&matrix)) else { continue };
        let again = text::read(&written(&problem)).unwrap();
        assert_eq!(brute_force(again.matrix()), brute_force(&matrix), "seed {seed}");
    }
}

#[test]
fn what_would_not_read_back_is_not_written() {
    fn refusal<I: Display + Eq + std::hash::Hash + std::fmt::Debug>(primary: Vec<I>) -> WriteError {
        let mut builder = Problem::builder();
        builder.primary(primary).unwrap().option((), []).unwrap();
        let mut output = Vec::new();
        let error = text::write(&builder.build(), &mut output).unwrap_err();
        assert_eq!(output, []);
        error
    }
    for name in ["", "a b", "a\tb", "a\nb", "a\u{a0}b", "\u{feff}a", "a:b", "2|a", "//a"] {
        assert!(matches!(refusal(vec!["fine", name]), WriteError::BadName(bad) if bad == name));
    }

    #[derive(Debug, PartialEq, Eq, Hash)]
    struct Cell(u32, u32);
    impl Display for Cell {
        fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            write!(f, "{}{}", self.0, self.1)
        }
    }
    assert!(matches!(refusal(vec![Cell(1, 11), Cell(11, 1)]), WriteError::SameName(name) if name == "111"));
    assert!(matches!(refusal(Vec::<u32>::new()), WriteError::NoPrimaryItem));
    assert!(matches!(refusal(vec!['a']), WriteError::EmptyOption(option) if option == OptionId::new(0)));
}

#[test]
fn a_failed_output_is_an_error() {
    assert!(matches!(text::write(&parse("a b; a; b"), &mut [0; 4][..]), Err(WriteError::Io(_))));
}

#[test]
fn what_knuths_programs_read_is_read() {
    let problem = text::read_bytes(b"| Sch\xf6n \x1b[1m\n\x0c\n:2|a\x0bb\na b |2 |3\n\x0ca\nb\n").unwrap();
    assert_eq!(written(&problem), "0:2|a b\na b |5\na\nb\n");
}

#[test]
fn names_that_the_encoding_would_merge_are_refused() {
    let error = text::read_bytes(b"a b | x\na x:\xe9\nb x:\xe8\n").unwrap_err();
    assert!(error.to_string().starts_with("line 2, column 5: the text is not UTF-8"), "{error}");
    assert_eq!(text::read_bytes("\u{fffd}\n\u{fffd}".as_bytes()).unwrap().count(), 1);
}

#[test]
fn bounds_in_brackets_are_shown_how_to_be_written() {
    for (lines, advice) in [("A[2:3] b", "`2:3|A`"), ("A[2] b\nA b", "`2|A`"), ("A(0..2)\nA", "`0:2|A`")] {
        assert!(text::read(lines).unwrap_err().to_string().ends_with(advice), "{lines}");
    }
    assert_eq!(parse("a[1] a[2];a[1] a[2]").count(), 1);
}

/// The problem as it is written for Knuth's programs, held to what their readers demand.
fn for_knuth<I: Display, T>(problem: &Problem<I, T>) -> Problem<String, String> {
    let mut bytes = Vec::new();
    text::write_knuth(problem, &mut bytes).unwrap();
    let again = text::read_bytes(&bytes).unwrap();
    assert!(again.items().iter().all(|name| name.len() <= 8 && name.is_ascii()));
    assert!(again.matrix().kinds().iter().all(|kind| (1..10_000_000).contains(&kind.bounds().1)));
    let words = again.values().iter().flat_map(|line| line.split(' '));
    assert!(words.filter_map(|word| word.split_once(':')).all(|(_, colour)| colour.len() == 1));
    again
}

#[test]
fn what_is_written_for_knuth_has_the_same_solutions() {
    for seed in 0..400 {
        let matrix = random_matrix(seed);
        let written = for_knuth(&typed(&matrix));
        assert!(written.matrix().options().flat_map(|it| it.1).all(|entry| entry.weight() == 1));
        let mut solutions = backtrack(written.matrix());
        solutions.iter_mut().for_each(|solution| solution.retain(|&option| option < matrix.option_count()));
        assert_eq!(sorted(solutions), brute_force(&matrix), "seed {seed}");
    }
    let names = parse("big_square big_squares big_sq#1 0|no 1:|é;big_square é;big_squares big_sq#1;no é");
    assert_eq!(for_knuth(&names).count(), 1);
    assert_eq!(for_knuth(&parse("a 4000000000|b;a b")).count(), 0);
    let heavy = text::write_knuth(&parse("4000000000|a;4000000000|a"), Vec::new());
    assert!(matches!(heavy, Err(WriteError::BeyondKnuth { .. })));

    let options = (0..4000).map(|colour| format!(";a x:colour{colour};b x:colour{colour}"));
    assert_eq!(for_knuth(&parse(&format!("a b | x;a x;b x{}", String::from_iter(options)))).count(), 4000);
}

#[test]
fn costs_are_written_for_knuth_as_dlx5_takes_them() {
    for (lines, cost) in [("a;a |7", 7), ("a;a |-7", 0), ("a;a |0.5", 5), ("a b;a b |1;a |-2", 5)] {
        assert_eq!(for_knuth(&parse(lines)).costs().of(&[OptionId::new(0)]), cost, "{lines}");
        assert_eq!(text::write_knuth(&parse(lines), Vec::new()).unwrap().is_none(), cost == 7);
    }
    for lines in ["1:2|a;a |7;a", "a;a |-900000000000000000;a |900000000000000000"] {
        assert!(matches!(
            text::write_knuth(&parse(lines), Vec::new()),
            Err(text::WriteError::CostsForKnuth(_))
        ));
    }
}

#[test]
fn nothing_is_written_for_knuth_after_an_error() {
    let mut builder = Problem::<_, ()>::builder();
    // The first name needs a comment. The others differ, but display alike.
    builder.primary([Shown("a_long_name", 0), Shown("a", 0), Shown("a", 1)]).unwrap();
    let mut bytes = Vec::new();
    assert!(matches!(text::write_knuth(&builder.build(), &mut bytes), Err(WriteError::SameName(_))));
    assert_eq!(bytes, b"");
}

/// An item that displays only its name.
#[derive(Debug, PartialEq, Eq, Hash)]
struct Shown(&'static str, u8);

impl Display for Shown {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.0)
    }
}
