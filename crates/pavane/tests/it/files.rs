//! What the command reads and writes, and what it says of a slip.

use std::fs;

use crate::run::{command, feed, folder_with, pavane, pavane_in};

const TRAY: &[u8] = b"board = '2x2'\npieces = 'dominoes'\ncopies = 2\n";

#[test]
fn no_flag_overwrites_an_input() {
    let folder = folder_with(&[("tray.toml", TRAY), ("start.txt", b"aa\n..\n")]);
    fs::hard_link(folder.path().join("tray.toml"), folder.path().join("other")).unwrap();
    for flag in
        ["solve --svg", "best --goal most-cells --svg", "sample --svg", "export --out", "count --checkpoint"]
    {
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
        check("tray.toml", pavane_in(folder.path(), "best tray.toml --limit 2 --goal most-cells").ok()).ok(),
        "2 solutions\n"
    );
    assert_eq!(check("tray.toml", "solution 1:\naa\nbb\nsolution 2:\naa\nbbb\n").status, 1);
}

/// Release 0.1.0 read each of these as Latin-1, and gave that count.
#[test]
fn latin_1_that_is_refused_gives_its_old_count_once_it_is_converted() {
    let cases: [(&[u8], &str); 5] = [
        (b"board = '2x2'\npiece.'gr\xfcn'.shape = '##'\npiece.B.shape = '##'\n", "4"),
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

/// A limit on the size of files stands in for a full disk.
#[cfg(unix)]
#[test]
fn a_file_that_cannot_be_written_whole_stays_as_it_was() {
    let list = format!("input,total\n{}", "1x5 --pieces pentominoes:I,1\n".repeat(30));
    for arguments in
        ["export 6x10 --out", "export 6x10 --to stl --out", "solve 6x10 --svg", "verify l.csv --junit"]
    {
        let folder = folder_with(&[("l.csv", list.as_bytes()), ("old.stl", b"earlier")]);
        let script = format!("trap '' XFSZ; ulimit -f 1; exec \"$0\" {arguments} old.stl");
        let mut shell = std::process::Command::new("sh");
        let ran =
            shell.args(["-c", &script, env!("CARGO_BIN_EXE_pavane")]).current_dir(&folder).output().unwrap();
        assert!(
            String::from_utf8_lossy(&ran.stderr).contains("cannot write old.stl"),
            "{arguments}: {ran:?}"
        );
        assert_eq!(ran.status.code(), Some(2));
        assert_eq!(fs::read(folder.path().join("old.stl")).unwrap(), b"earlier");
        assert_eq!(folder.path().read_dir().unwrap().count(), 2);
    }
}

#[cfg(unix)]
#[test]
fn an_export_may_go_to_a_pipe() {
    assert_eq!(pavane("export 3x20 --out /dev/stdout").ok(), pavane("export 3x20").ok());
}

#[test]
fn no_file_is_lost_that_the_user_did_not_name() {
    let mine: [(_, &[u8]); 4] =
        [("x.tmp", b"a\na\n"), ("x.lock", b"1"), ("cards-answers.svg", b"2"), ("out/D.stl", b"3")];
    let folder = folder_with(&[&mine[..], &[("tray.toml", TRAY)]].concat());
    let run = |arguments| pavane_in(folder.path(), arguments);
    assert_eq!(run("count x.tmp --format dlx --checkpoint x").ok(), "1 solution\n");
    run("cards tray.toml --seed 1 --svg cards.svg").refused(&["cards-answers.svg", "overwritten"]);
    run("export tray.toml --to stl --out out").refused(&["D.stl", "overwritten"]);
    for (name, content) in mine {
        assert_eq!(fs::read(folder.path().join(name)).unwrap(), content);
    }

    // What an earlier run wrote is replaced, until someone edits it.
    for _ in 0..2 {
        run("cards tray.toml --seed 1 --svg deck.svg").ok();
        run("export tray.toml --to stl --out meshes").ok();
    }
    let answers = folder.path().join("deck-answers.svg");
    fs::write(&answers, fs::read_to_string(&answers).unwrap().replace("<svg ", "<svg  ")).unwrap();
    run("cards tray.toml --seed 1 --svg deck.svg").refused(&["deck-answers.svg"]);
}

#[test]
fn the_ending_of_an_export_names_its_format_unless_a_flag_does() {
    let folder = folder_with(&[]);
    for (flags, format) in [
        ("a.cnf", "cnf"),
        ("a.LP", "lp"),
        ("a.xmpuzzle", "xmpuzzle"),
        ("a.txt", "dlx"),
        ("b.cnf --to lp", "lp"),
    ] {
        pavane_in(folder.path(), &format!("export 3x20 --out {flags}")).ok();
        let written = std::fs::read_to_string(folder.path().join(flags.split(' ').next().unwrap())).unwrap();
        assert_eq!(written, pavane_in(folder.path(), &format!("export 3x20 --to {format}")).out, "{flags}");
    }
}
