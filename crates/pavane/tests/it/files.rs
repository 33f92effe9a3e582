//! What the command reads and writes, and what it says of a slip.

use std::fs;

use crate::run::{command, feed, folder_with, pavane, pavane_in};

const TRAY: &[u8] = b"board = '2x2'\npieces = 'dominoes'\ncopies = 2\n";

#[test]
fn no_flag_overwrites_an_input() {
    let folder = folder_with(&[("tray.toml", TRAY), ("start.txt", b"aa\n..\n")]);
    fs::hard_link(folder.path().join("tray.toml"), folder.path().join("other")).unwrap();
    for flag in ["solve --svg", "best --svg", "sample --svg", "export --out", "count --checkpoint"] {
        for path in ["tray.toml", "./other", "start.txt"] {
            pavane_in(folder.path(), &format!("{flag} {path} tray.toml --from start.txt"))
                .refused(&["overwrite", path]);
        }
    }
    let mut from_stdin = command(folder.path(), "export - --format toml --out tray.toml");
    let ran = from_stdin.stdin(fs::File::open(folder.path().join("tray.toml")).unwrap()).output().unwrap();
    assert_eq!(ran.status.code(), Some(2));
    assert_eq!(fs::read(folder.path().join("tray.toml")).unwrap(), TRAY);
}

#[test]
fn export_tells_the_format_that_is_read_from_the_one_that_is_written() {
    let folder = folder_with(&[("tray.toml", TRAY)]);
    pavane_in(folder.path(), "export tray.toml --format xmpuzzle").refused(&["--to"]);
    let ran = pavane_in(folder.path(), "export tray.toml --format cnf");
    assert!(ran.status == 2 && ran.err.contains("--to"), "{}", ran.err);
}

#[test]
fn an_export_for_knuth_has_short_names_and_no_bound_of_zero() {
    let puzzle = b"board = '2x4'\n[piece.big_square]\nshape = '##/##'\ncopies = 2\n[piece.dot]\nshape = '#'\ncopies = 0\n";
    let exported = pavane_in(folder_with(&[("p.toml", puzzle)]).path(), "export p.toml --to knuth");
    let items = exported.ok().lines().find(|line| !line.starts_with('|')).unwrap();
    assert!(!items.contains("big_square") && !items.contains("0|"), "{items}");
    assert_eq!(feed(command(".".as_ref(), "count -"), exported.out.as_bytes()).ok(), "1 solution\n");
}

#[test]
fn positions_may_stand_under_headings() {
    let folder = folder_with(&[("tray.toml", TRAY), ("p.dlx", b"a b\na\nb\na b\n")]);
    let check =
        |input: &str, text: &str| feed(command(folder.path(), &format!("check {input} -")), text.as_bytes());
    assert_eq!(
        check("tray.toml", "solution 1:\naa\nbb\n=== Solution #2 ===\n\nab\nab\n").ok(),
        "2 solutions\n"
    );
    assert_eq!(check("p.dlx", "solution 1:\na\n| a comment\nb\nsolution 2:\nb a\n").ok(), "2 solutions\n");
    assert_eq!(
        check("tray.toml", pavane_in(folder.path(), "best tray.toml --limit 2").ok()).ok(),
        "2 solutions\n"
    );
    assert_eq!(check("tray.toml", "solution 1:\naa\nbb\nsolution 2:\naa\nbbb\n").status, 1);
}

#[test]
fn a_puzzle_in_another_encoding_is_counted_or_told_so() {
    let puzzle = |first: &[u8], second: &[u8]| {
        let piece = |name: &[u8]| [b"[piece.'", name, b"']\nshape = '##'\n"].concat();
        let text = [&b"# \xa9 caf\xe9\nboard = '2x2'\n"[..], &piece(first), &piece(second)].concat();
        pavane_in(folder_with(&[("p.toml", &text)]).path(), "count p.toml --total")
    };
    assert_eq!(puzzle(b"gr\xfcn", b"wei\xdf").ok(), "4 solutions\n");

    let months = b"board = '1x3'\nlabels = 'M\xe4r Apr Mai'\n[piece.I]\nshape = '##'\n";
    let ran = pavane_in(folder_with(&[("p.toml", months)]).path(), "count p.toml --total --leave Mär");
    assert_eq!(ran.ok(), "1 solution\n");
}

/// Release 0.1.0 read each of these as Latin-1, and gave that count.
#[test]
fn latin_1_that_is_refused_gives_its_old_count_once_it_is_converted() {
    let cases: [(&[u8], &str); 4] = [
        (b"board = '3\xd720'\npieces = 'pentominoes'\n", "8"),
        (b"board\xa0= '3x20'\npieces = 'pentominoes'\n", "8"),
        (b"board = '##/\xa0#/\xa0#'\npieces = 'dominoes'\ncopies = 2\n", "1"),
        (b"board = '2x2'\npiece.'\xe9'.shape = '##'\npiece.'\xe8'.shape = '##'\n", "4"),
    ];
    for (latin_1, total) in cases {
        let converted = String::from_iter(latin_1.iter().copied().map(char::from));
        let folder = folder_with(&[("old.toml", latin_1), ("new.toml", converted.as_bytes())]);
        pavane_in(folder.path(), "count old.toml").refused(&["save it as UTF-8"]);
        assert_eq!(pavane_in(folder.path(), "count new.toml --json").json()["total"], total);
    }
}

#[test]
fn solutions_as_json_keep_their_form() {
    let line = "{\"pieces\":[{\"name\":\"I\",\"cells\":[[0,0],[1,0],[2,0],[3,0],[4,0]]}]}\n";
    assert_eq!(pavane("solve 1x5 --pieces pentominoes:I --json").ok(), line);
}

#[cfg(unix)]
#[test]
fn a_checkpoint_is_written_through_links_that_lead_nowhere_yet() {
    let folder = folder_with(&[("scratch/other", b"")]);
    for (link, target) in [("link", "scratch/next"), ("scratch/next", "saved"), ("circle", "circle")] {
        std::os::unix::fs::symlink(target, folder.path().join(link)).unwrap();
    }
    pavane_in(folder.path(), "count 3x20 --checkpoint link").ok();
    assert!(folder.path().join("link").is_symlink() && folder.path().join("scratch/next").is_symlink());
    assert!(pavane_in(folder.path(), "count 3x20 --checkpoint scratch/saved").err.contains("finished"));
    pavane_in(folder.path(), "count 3x20 --checkpoint circle").refused(&["circle", "links"]);
}
