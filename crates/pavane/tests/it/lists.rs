//! A faulty list of known counts is refused, and never passes with a number unchecked.

use std::io::Write;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64;

use crate::answers::SEALED;
use crate::run::{Ran, folder_with, pavane_in};

fn verify(list: impl AsRef<[u8]>, flags: &str) -> Ran {
    let files: [(_, &[u8]); 3] =
        [("l.csv", list.as_ref()), ("sealed.toml", SEALED), ("p.dlx", b"a b\na |4\nb |3\na b |9\n")];
    pavane_in(folder_with(&files).path(), &format!("verify l.csv {flags}"))
}

fn gzipped(bytes: &[u8]) -> Vec<u8> {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(bytes).unwrap();
    gzip.finish().unwrap()
}

#[test]
fn a_number_that_would_go_unchecked_is_refused() {
    let faulty: [(&str, &[&str]); 21] = [
        ("input,total,up,to_rotation;3x20,8,999", &["`up_to_rotation` is cut in two"]),
        ("total,input,source9,3x20,us;8,3x20,us", &["line 1", "run into the header"]),
        ("input,total,distict;3x20,8,999", &["line 1", "`distict`", "`distinct`"]),
        ("input,total,distinct solutions;3x20,8,999", &["`distinct solutions`"]),
        ("input,distinct,count;3x20,2,999", &["`count`", "`total`"]),
        ("input,,total;3x20,999,8", &["column 2", "no name"]),
        ("input,total;3x20,8,999", &["line 2", "`999`", "beyond the last column"]),
        ("input,total;3x20,8;input,distinct;3x20,8", &["line 3", "header differs"]),
        ("6x10,1;input,total;3x20,8", &["line 1", "above the header"]),
        ("###/###,999;input,total;3x20,8", &["line 1", "picture or a comment"]),
        ("Counts;'###/###',999;input,total;3x20,8", &["line 2", "above the header"]),
        (".##/##.,999;input,total;3x20,8", &["line 1", "above the header"]),
        ("input,total;3x20,8;####/#### --pieces dominoes --copies any,999", &["line 3", "single quotes"]),
        ("input,total;3x20,8;# #/ #,999", &["line 3", "picture or a comment"]),
        ("input,total;3x20,8;6x10,,1", &["line 3", "`1`"]),
        ("input,total;3x20,8;6x10,", &["line 3", "nothing to check", "--record", "n/a"]),
        ("input,total,distinct,source;3x20,8,2,us;3x20,8,,999", &["line 3", "999", "`source`"]),
        ("input,total,cost;3x20,8,999", &["line 2", "nothing has a cost"]),
        ("input,total,comes_apart;p.dlx,2,999", &["line 2", "DLX text"]),
        ("input,total;3x5 --pieces pentominoes:P,U,V,4", &["line 2", "quotes"]),
        ("input,total,distinct;3x5 --pieces pentominoes:P,U,4", &["line 2", "quotes"]),
    ];
    for (list, words) in faulty {
        verify(list.replace(';', "\n"), "").refused(words);
    }
    verify(b"input,total\n6x10,9\xe9356\n", "").refused(&["line 2", "save it as UTF-8"]);
    verify(b"input,total\ncaf\xe9.dlx,1\n", "").refused(&["line 2", "save it as UTF-8"]);
    verify("input,total,pieces\n2x4,,dominoes\n", "--record").refused(&["`pieces`", "--pieces dominoes"]);
}

#[test]
fn what_is_no_slip_still_passes() {
    for list in [
        "input,total;3x20,8;6x10,n/a;# 6x10,1",
        "########;Right?,2026;# off ###/###,1;input,total;3x20,8",
        "Counts,?,2026;input,total,?,X?;3x20,8,yes,no",
        "Counts, 2026;# 6x10,1;input,total;3x20,8;Input,Total;3x20,8,",
        ",input,total,year,seconds,notes;0,3x20,8,1965,0.5,x;1,3x20,8,1966,0.25,",
        "input,total,distinct,#pieces,title;3x20,8;3x20,8,,12,a",
        "input,total;\"3x5 --pieces pentominoes:P,U,V\",4",
    ] {
        verify(list.replace(';', "\n"), "").ok();
    }
    verify(b"Caf\xe9\ninput,total,source\n3x20,8,caf\xe9\n", "").ok();
}

#[test]
fn how_many_come_apart_is_checked() {
    let list = |count| format!("input,distinct,comes_apart\nsealed.toml,1,{count}\n3x20 --apart,2,2\n");
    verify(list(0), "").ok();
    let wrong = verify(list(1), "");
    assert!(wrong.status == 1 && wrong.out.contains("expected comes_apart 1, found 0"), "{}", wrong.out);
    verify("input,total\nsealed.toml --apart,1\n", "").ok();
}

#[test]
fn lists_and_positions_may_be_gzipped() {
    let list = gzipped(b"input,total,comes_apart\n2x3 --pieces dominoes --copies 3 --from at.gz,,\n");
    let folder = folder_with(&[("l.csv.gz", &list), ("at.gz", &gzipped(b"a..\na..\n"))]);
    pavane_in(folder.path(), "verify l.csv.gz --record").ok();
    let recorded = flate2::read::GzDecoder::new(std::fs::File::open(folder.path().join("l.csv.gz")).unwrap());
    assert!(std::io::read_to_string(recorded).unwrap().ends_with("at.gz,2,2\n"));
    assert!(
        pavane_in(folder.path(), "check 2x3 --pieces dominoes --copies 3 at.gz").ok().contains("finished")
    );
}

const NUMBERS: [(char, u32); 6] = [('A', 11), ('B', 5), ('C', 7), ('D', 2), ('E', 7), ('F', 5)];

/// A right list. Each number to be checked stands in it as its letter in `NUMBERS`.
fn right_list(rng: &mut Pcg64) -> String {
    const HEADER: [&str; 6] = ["input", "total", "distinct", "up_to_rotation", "cost", "source"];
    const ROWS: [[&str; 6]; 3] = [
        ["3x4 --pieces dominoes --copies 6", "A", "B", "C", "", "us"],
        ["p.dlx", "D", "", "", "E", "a b"],
        ["2x4 --pieces dominoes --copies any", "F", "", "", "", ""],
    ];
    let mut columns = Vec::from_iter((2..6).filter(|_| rng.random_bool(0.7)).chain([0, 1]));
    columns.shuffle(rng);
    let delimiter = *[",", ";", "\t"].choose(rng).unwrap();
    let line =
        |row: &[&str; 6]| Vec::from_iter(columns.iter().map(|&column| row[column])).join(delimiter) + "\n";
    [&HEADER].into_iter().chain(&ROWS).map(line).collect()
}

/// The list with its numbers written out, of which one may be wrong.
fn written(list: &str, wrong: Option<char>) -> String {
    let write = |list: String, (letter, number): (char, u32)| {
        list.replace(letter, &(number + u32::from(wrong == Some(letter))).to_string())
    };
    NUMBERS.into_iter().fold(list.to_owned(), write)
}

/// Drops, adds or changes one character, mostly of the header, a number or a separator, or swaps two letters.
fn damaged(list: &str, rng: &mut Pcg64) -> String {
    let mut characters = Vec::from_iter(list.chars());
    let weight = |&at: &usize| match characters[at] {
        'A'..='Z' | ',' | ';' | '\t' | '\n' => 20,
        _ if !list[..at].contains('\n') => 8,
        _ => 1,
    };
    let at =
        *Vec::from_iter((0..characters.len() - 1).flat_map(|at| vec![at; weight(&at)])).choose(rng).unwrap();
    let stray = char::from(*b",;\t\n\"' x1-.".choose(rng).unwrap());
    match rng.random_range(0..4) {
        0 => drop(characters.remove(at)),
        1 => characters.insert(at, stray),
        2 if characters[at..=at + 1].iter().all(char::is_ascii_lowercase) => characters.swap(at, at + 1),
        _ => characters[at] = stray,
    }
    characters.into_iter().collect()
}

#[test]
fn a_list_with_one_slip_never_passes_with_a_number_unchecked() {
    const CASES: usize = 500;
    let mut rng = Pcg64::seed_from_u64(25);
    let mut passed = 0;
    for case in 0..CASES {
        let right = right_list(&mut rng);
        if case < 10 {
            verify(written(&right, None), "").ok();
        }
        let list = damaged(&right, &mut rng);
        if verify(written(&list, None), "").status != 0 {
            continue;
        }
        passed += 1;
        for (letter, _) in NUMBERS.into_iter().filter(|&(letter, _)| list.contains(letter)) {
            assert_ne!(
                verify(written(&list, Some(letter)), "").status,
                0,
                "{letter} is not checked in {list:?}"
            );
        }
    }
    assert!(passed > CASES / 20, "{passed}");
}

#[test]
fn a_picture_is_checked_in_quotes_and_a_comment_is_not() {
    let list =
        "input,total\n'####/####' --pieces dominoes --copies any,5\n# off ###/###,1\n# 10x10,1\n########,\n";
    assert!(verify(list, "").ok().ends_with("1 passed, 0 failed\n"));
}
