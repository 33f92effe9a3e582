//! A file is read in one format, as it was meant, or is refused with the cause. `count` and `verify` agree on that.

use crate::matrices::count;
use crate::run::{command, feed, folder_with, pavane, pavane_in};

const PACKED: &[u8] = b"1100\n0011\n1010\n0101\n";

/// Asserts that `count` refuses a file with these words, and that `verify` gives the same reason.
#[track_caller]
fn refused(name: &str, content: &[u8], flags: &str, words: &[&str]) {
    let list = format!("input\ttotal\n{name} {flags}\t1\n");
    let folder = folder_with(&[(name, content), ("list.tsv", list.as_bytes())]);
    let counted = pavane_in(folder.path(), &format!("count {name} {flags}"));
    counted.refused(words);
    let verified = pavane_in(folder.path(), "verify list.tsv");
    assert!(
        verified.status == 2 && verified.err.ends_with(&counted.err["error: ".len()..]),
        "{}",
        verified.err
    );
}

#[test]
fn a_board_in_other_characters_is_not_taken_for_dlx_text() {
    for character in ["o", "@", "■"] {
        let board = (character.repeat(20) + "\n").repeat(3);
        refused("b.txt", board.as_bytes(), "", &[&format!("`{character}` is not part of a picture")]);
        feed(command(".".as_ref(), "count -"), board.as_bytes()).refused(&[&format!("`{character}`")]);
    }
    for (text, character) in
        [("AABB\nAABB\n", "`A`"), ("AA BB\nAA BB\n", "`A`"), ("@@ @\n@\n", "`@`"), ("hello world\n", "`h`")]
    {
        refused("b.txt", text.as_bytes(), "", &[character]);
    }
    assert_eq!(count("b.dlx", b"AABB\nAABB\n", "").ok(), "1 solution\n");
    for text in ["a b\na\nb\n", "2|a\na\na\n", "| one item\na\na\n", "0 1 2\n0\n1 2\n"] {
        assert_eq!(count("p.txt", text.as_bytes(), "").ok(), "1 solution\n", "{text}");
    }
    for text in ["item\nitem\n", "00 11\n00\n11\n", "I 0,0 1,0\nI 0,0 1,0\n"] {
        assert_eq!(feed(command(".".as_ref(), "count -"), text.as_bytes()).ok(), "1 solution\n", "{text}");
    }
}

#[test]
fn a_table_is_a_matrix_or_has_a_matrixs_error() {
    refused("m.csv", b"1,2\n1,2\n", "", &["row 1, column 2", "`2`"]);
    refused("m.csv", b"Fri,Sat,Sun\n", "", &["no row of 0 and 1"]);
    refused("p.tsv", b"a\tb\na\nb\n", "", &["--format dlx reads"]);
    assert_eq!(count("p.tsv", b"a\tb\na\nb\n", "--format dlx").ok(), "1 solution\n");
    for name in ["m.csv", "m.tsv"] {
        assert_eq!(count(name, PACKED, "").ok(), "2 solutions\n");
        assert_eq!(count(name, PACKED, "--pieces monominoes --copies 8 --total").ok(), "1 solution\n");
    }
}

#[test]
fn rows_of_digits_under_another_name_need_a_flag_or_sixty_cells() {
    refused("m.txt", PACKED, "", &["--pieces", "--format matrix"]);
    assert_eq!(count("m.txt", PACKED, "--pieces monominoes --copies 8 --total").ok(), "1 solution\n");
    assert_eq!(
        count("m.txt", ("1".repeat(20) + "0\n").repeat(3).as_bytes(), "--total").ok(),
        "8 solutions\n"
    );
}

#[test]
fn two_characters_for_cells_are_refused() {
    refused("b.txt", b"1111\n1OO1\n1111\n", "", &["line 2", "`1` and `O`", "`colours`"]);
    refused("b.txt", b"XO\nOX\n", "--pieces dominoes", &["`X` and `O`", "`colours`"]);
    let folder = folder_with(&[("b.txt", b"XO\nOX\n"), ("p.toml", b"pieces = 'dominoes'\n")]);
    pavane_in(folder.path(), "count p.toml --board b.txt").refused(&["b.txt", "`X` and `O`"]);
}

#[test]
fn a_board_whose_free_cells_are_dots_is_told_so() {
    let board = format!("#......#\n{}#......#\n", "........\n".repeat(6));
    let ran = count("b.txt", board.as_bytes(), "--total");
    assert!(ran.ok() == "0 solutions\n" && ran.err.contains("the dots number 60"), "{}", ran.err);
    let half = format!("{}{}\n", "#".repeat(20), ".".repeat(20)).repeat(3);
    assert_eq!(count("b.txt", half.as_bytes(), "--total").err, "");
}

#[test]
fn a_table_may_have_costs_and_its_names_last() {
    let best = |table: &str| pavane_in(folder_with(&[("m.csv", table.as_bytes())]).path(), "best m.csv");
    for table in [
        "who,a,b,cost\nAnn,1,0,2.5\nBo,0,1,1\nCy,1,1,4\n",
        "Cost;a;b;who\n2,5;1;0;Ann\n1;0;1;Bo\n4;1;1;Cy\n",
        "Rota\n\n,a,cost,b,who\n0,1,2.5,0,Ann\n1,0,1,1,Bo\n2,1,4,1,Cy\n",
        "\"a\" \"b\" \"cost\"\n\"Ann\" 1 0 2.5\n\"Bo\" 0 1 1\n\"Cy\" 1 1 4\n",
    ] {
        assert_eq!(best(table).ok(), "| cost: 3.5\nAnn\nBo\n", "{table}");
    }
    assert_eq!(best("cost,a,b\n5,1,0\n7,0,1\n20,1,1\n").ok(), "| cost: 12\na |5\nb |7\n");
    assert_eq!(best("a,b,cost\n1,0,1\n0,1,1\n1,1,1\n").ok(), "| cost: 1\na b |1\n");
    assert_eq!(count("m.csv", b"1,0,Ann\n0,1,Bo\n1,1,Cy\n", "").ok(), "2 solutions\n");
    assert_eq!(count("m.csv", b"cost,1,0\ntime,0,1\n", "").ok(), "1 solution\n");
    best("cost,a,b\n$5,1,0\n7,0,1\n").refused(&["row 2, column 1", "`$5`"]);
    best("cost;a;b\n1,250;1;0\n7;0;1\n").refused(&["row 2, column 1", "thousands"]);
    best("cost,a,b\n5,1,0\n7,0,1\n9,1,2\n").refused(&["row 4, column 3", "`2`"]);
}

#[test]
fn a_question_or_a_flag_that_can_mean_nothing_is_refused() {
    pavane("best 3x20").refused(&["nothing has a cost", "goal"]);
    pavane("best data/dlx/queens-8.dlx").refused(&["nothing has a cost"]);
    assert!(feed(command(".".as_ref(), "best -"), b"a b\na b |0\n").ok().starts_with("| cost: 0"));
    let own = b"board = '2x2'\n[piece.A]\nshape = '##'\ncopies = 'any'\n";
    refused("p.toml", own, "--copies 2", &["`copies` changes nothing"]);
    pavane("count 3x30 --pieces one-sided-pentominoes --flips").refused(&["`flips` changes nothing"]);
}

#[test]
fn a_byte_that_is_no_character_stands_only_in_a_comment_or_a_title() {
    let burrtools = |shape: &[u8], problem: &[u8]| {
        let voxel =
            [b"<puzzle><shapes>\n<voxel x='1' y='1' z='1' name='", shape, b"'>#</voxel></shapes>"].concat();
        let rest = b"'><result id='0'/><shapes><shape id='0'/></shapes></problem></problems></puzzle>";
        [&voxel[..], b"<problems><problem name='", problem, rest].concat()
    };
    let faulty: [(_, &[u8], _, _); 9] = [
        ("m.csv", b"Rota\n\nB\xe4r;B\xf6r\n1;0\n0;1\n", "", "line 3"),
        ("m.csv", b"who,a\nAnn,1\nJ\xfcrg,1\n", "", "line 3"),
        ("m.csv", b"1,0\n0,1\xa0\n", "", "line 2"),
        (
            "p.toml",
            b"board = '1x3'\nlabels = 'M\xe4r b c'\npieces = 'dominoes'\ngroups.g = 'M\xf6r'\n",
            "",
            "line 2",
        ),
        ("p.dlx", b"a b\n\na \xe9\n", "", "line 3"),
        ("b.txt", b"##\n#\xa0#\n", "", "line 2"),
        ("p.xmpuzzle", &burrtools(b"W\xfcrfel", b"p"), "", "line 2"),
        ("m.mtx", b"%%MatrixMarket matrix coordinate pattern general\n1 1 1\n1\xa01\n", "", "line 3"),
        ("s.txt", b"1 1\n9\xe9356 1 1\n", "--format spp", "line 2"),
    ];
    for (name, content, flags, line) in faulty {
        refused(name, content, flags, &[line, "save it as UTF-8"]);
    }
    let sound: [(_, &[u8]); 4] = [
        ("m.csv", b"Caf\xe9\n\na,b\n1,1\n"),
        ("p.toml", b"title = 'Caf\xe9' # \xa9\nboard = '1x2'\npieces = 'dominoes'\n"),
        ("p.dlx", b"| Caf\xe9\na b\na b\n"),
        ("p.xmpuzzle", &burrtools(b"cube", b"Caf\xe9")),
    ];
    for (name, content) in sound {
        assert_eq!(count(name, content, "--total").ok(), "1 solution\n", "{name}");
    }
    let check = |position: &[u8]| feed(command(".".as_ref(), "check 1x2 --pieces dominoes -"), position);
    assert_eq!(check(b"L\xf6sung 1:\naa\n").ok(), "a solution\n");
    check(b"\n\xe4\xe4\n").refused(&["line 2", "save it as UTF-8"]);
}

#[test]
fn a_covering_file_may_be_laid_out_by_columns() {
    // Any two of the three columns cover the rows, and no choice of them covers each row once.
    let rail = b" 3 3\n 1 2 1 2\n 2 2 2 3\n 2 2 1 3\n";
    assert_eq!(count("rail.txt", rail, "--format scp").ok(), "4 solutions\n");
    refused("rail.txt", rail, "", &["--format spp reads", "--format scp reads"]);
}

#[test]
fn the_format_of_another_solver_is_named() {
    let mps = b"NAME tiny\nROWS\n N obj\n E a\nCOLUMNS\n x obj 1 a 1\nRHS\n rhs a 1\nENDATA\n";
    refused("p.mps", mps, "", &["an MPS file"]);
    for (format, name) in [("lp", "an LP file"), ("cnf", "DIMACS")] {
        let exported = pavane(&format!("export 2x2 --pieces dominoes --copies 2 --to {format}"));
        refused("p.txt", exported.ok().as_bytes(), "", &[name]);
    }
}

#[test]
fn a_label_cannot_steer_a_terminal_or_a_spreadsheet() {
    let puzzle = |label: &str, group: &str| {
        format!(
            "board = '1x3'\npieces = 'dominoes'\nlabels = \"{label} # z\"\ngroups.\"{group}\" = \"{label}..z\"\n"
        )
    };
    refused("p.toml", puzzle("a\\u001b[2J", "g").as_bytes(), "", &["label", "control characters"]);
    refused("p.toml", puzzle("a", "g\\u001b[2J").as_bytes(), "", &["group", "control characters"]);
    assert_eq!(
        count("p.toml", puzzle("a;=2+2", "g").as_bytes(), "--each").ok(),
        "g,total\n\"a;=2+2\",1\nz,1\n"
    );
}
