//! Matrices of 0 and 1, and files that are in another format than they were read in.

use std::io::Write;

use crate::run::{Ran, command, feed, folder_with, pavane_in};

const CSV: &[u8] = b"1,1,0,0\n0,0,1,1\n1,0,1,0\n0,1,0,1\n";
const PACKED: &[u8] = b"1100\n0011\n1010\n0101\n";
const MTX: &[u8] = b"%%MatrixMarket matrix coordinate pattern general\n3 2 4\n1 1\n2 2\n3 1\n3 2\n";

pub fn count(name: &str, content: &[u8], flags: &str) -> Ran {
    pavane_in(folder_with(&[(name, content)]).path(), &format!("count {name} {flags}"))
}

#[test]
fn a_matrix_is_known_by_its_name_or_by_the_flag() {
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    gzip.write_all(CSV).unwrap();
    let cases: [(_, &[u8], _); 6] = [
        ("m.csv", CSV, ""),
        ("M.TSV", b"1\t0\n0\t1\n1\t1\n", ""),
        ("m.csv.gz", &gzip.finish().unwrap(), ""),
        ("m.mtx", MTX, ""),
        ("m.txt", PACKED, "--format matrix"),
        ("m.txt", MTX, "--format mtx"),
    ];
    for (name, content, flags) in cases {
        let ran = count(name, content, flags);
        assert_eq!((ran.ok(), ran.err.as_str()), ("2 solutions\n", ""), "{name}");
    }
    assert_eq!(feed(command(".".as_ref(), "count - --format matrix"), CSV).ok(), "2 solutions\n");
    assert_eq!(count("m.csv", b"1,0\n1,0\n", "").ok(), "0 solutions\n");
    count("m.csv", b"a;b\n1;0\n0;7\n", "").refused(&["m.csv: row 3, column 2", "`7`"]);
    count("m.csv", CSV, "--gaps").refused(&["a matrix", "gaps"]);
}

#[test]
fn a_long_file_is_read_to_its_end_as_what_it_is() {
    let rows = 300_000;
    let (matrix, text) = ("1\t0\n0\t1\n".repeat(rows), "a\tb\n".to_owned() + &"a\nb\n".repeat(rows));
    let commented = "| a comment\n".repeat(rows) + "a\n" + &"a\n".repeat(2 * rows);
    for (name, content) in [("m.tsv", &matrix), ("m.txt", &text), ("m.txt", &commented)] {
        let shown = pavane_in(folder_with(&[(name, content.as_bytes())]).path(), &format!("show {name}"));
        assert!(shown.ok().contains(&format!("options          {}", 2 * rows)), "{}", shown.out);
    }
    count("m.tsv", (matrix + "1\t2\n").as_bytes(), "").refused(&["row 600001, column 2"]);
}

#[test]
fn a_file_in_another_format_is_told_which() {
    let cases: [(_, &[u8], _); 9] = [
        ("m.txt", CSV, "matrix"),
        ("m.txt", b"a,b,c\n1,0,1\n0,1,1\n0,1,2\n", "matrix"),
        ("m.txt", b"1 0\n0 1\n", "matrix"),
        ("m.txt", MTX, "mtx"),
        ("m.csv", MTX, "mtx"),
        ("m.txt", b"2 3\n5 1 1\n6 1 2\n9 2 1 2\n", "spp"),
        ("m.txt", b"2 3\n5 6 9\n2 1 3\n2 2 3\n", "scp"),
        ("m.xml", b"<?xml version=\"1.0\"?>\n<puzzle version=\"2\">\n</puzzle>\n", "xmpuzzle"),
        ("m.toml", b"a b\na\nb\n", "dlx"),
    ];
    for (name, content, format) in cases {
        count(name, content, "").refused(&[name, &format!("--format {format} reads")]);
    }
    for (content, format) in [("board = '2x2'\npieces = 'dominoes'\n", "toml"), ("##.\n.##\n", "picture")] {
        feed(command(".".as_ref(), "count -"), content.as_bytes())
            .refused(&[&format!("--format {format} reads")]);
    }
    assert!(!count("p.dlx", b"a b\na\nz\n", "").err.contains("--format"));
}

#[test]
fn solutions_name_the_rows_and_read_back() {
    let table = b",Mon am,Mon pm\nAnn Lee,1,0\nLee Ann,1,1\nnobody,0,0\nsolution 1:,0,1\n";
    let folder = folder_with(&[("m.csv", table)]);
    let solutions = pavane_in(folder.path(), "solve m.csv --all").ok().to_owned();
    let mut listed = Vec::from_iter(solutions.trim().split("\n\n"));
    listed.sort_unstable();
    assert_eq!(listed, ["Ann Lee\nsolution 1:", "Lee Ann"]);
    assert_eq!(feed(command(folder.path(), "check m.csv -"), solutions.as_bytes()).ok(), "2 solutions\n");
    let text = "Mon_am Mon_pm | idle\nMon_am\nMon_am Mon_pm\nidle\nMon_pm\n";
    assert_eq!(pavane_in(folder.path(), "export m.csv").ok(), text);
}
