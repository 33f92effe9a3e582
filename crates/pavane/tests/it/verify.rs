//! `verify`.

use std::fs;

use serde_json::Value;

use crate::run::{Ran, command, feed, folder_with, pavane_in};

/// It has more solutions than any search could count, and `links` finds the first at once.
const ENDLESS: &str = "20x20 --pieces dominoes --copies any";
const ENDLESS_TOTAL: &str = "1269984011256235834242602753102293934298576249856";
const ROTA: &[u8] = b"a b\na |0.5\nb |2\na b |3\n";

fn verify(list: &str, flags: &str) -> Ran {
    let folder = folder_with(&[("l.tsv", list.as_bytes()), ("rota.dlx", ROTA), ("none.dlx", b"a b\na |1\n")]);
    pavane_in(folder.path(), &format!("verify l.tsv {flags}"))
}

fn json_lines(ran: &Ran) -> Vec<Value> {
    ran.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// The status, and each row's result.
fn results(list: &str, flags: &str) -> (i32, String) {
    let ran = verify(list, &format!("--json {flags}"));
    let words =
        Vec::from_iter(json_lines(&ran).iter().map(|line| line["result"].as_str().unwrap().to_owned()));
    (ran.status, words.join(" "))
}

/// The status, and the list as `--record` leaves it.
fn recorded(list: &[u8], flags: &str) -> (i32, Vec<u8>) {
    let folder = folder_with(&[("l.tsv", list), ("rota.dlx", ROTA)]);
    let status = pavane_in(folder.path(), &format!("verify l.tsv --record {flags}")).status;
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
    (status, fs::read(folder.path().join("l.tsv")).unwrap())
}

#[test]
fn verify_passes_fails_and_refuses() {
    let right = "\u{feff}Source\tinput\ttotal\tdistinct\r\nus\t3x20\t8\t\r\n\r\n\tmy file.dlx\t2.0\r\n\t6x6 --pieces dominoes --copies any\t6,728\r\n";
    let folder = folder_with(&[
        ("lists/right.tsv", right.as_bytes()),
        ("lists/my file.dlx", b"a\na\na\n"),
        ("lists/unknown.tsv", b"input\tdistinct\nmy file.dlx\t2\n"),
        ("wrong.tsv", b"input\ttotal\tdistinct\n3x20\t8\t3\n"),
        ("nothing.tsv", b"input\ttotal\n3x20\t\n"),
        ("rounded.tsv", b"input\ttotal\n3x20\t1.12E+23\n"),
        ("flag.tsv", b"input\ttotal\n3x20 --peices soma\t1\n"),
        ("ditto.tsv", b"input\ttotal\tsource\n3x20\t8\t\"\n4x15\t1\t\"\n"),
    ]);
    let verify = |list: &str| pavane_in(folder.path(), &format!("verify {list}"));
    assert!(verify("lists/right.tsv").ok().ends_with("3 passed, 0 failed\n"));
    let wrong = verify("wrong.tsv");
    assert!(wrong.status == 1 && wrong.out.contains("expected distinct 3"), "{}", wrong.out);
    assert_eq!(verify("lists/unknown.tsv").status, 1);
    verify("nothing.tsv").refused(&["nothing.tsv", "to check"]);
    verify("rounded.tsv").refused(&["line 2", "1.12E+23"]);
    verify("flag.tsv").refused(&["line 2", "--peices"]);
    verify("ditto.tsv").refused(&["line 2", "quote"]);
}

#[test]
fn every_row_is_reported_and_a_wrong_count_decides_the_status() {
    let (slow, flags) = (format!("{ENDLESS}\t{ENDLESS_TOTAL}"), "--engine links --row-limit 1s");
    let list = format!("input\ttotal\nrota.dlx\t3\n{slow}\nabsent.dlx\t1\nrota.dlx\t2\n");
    let ran = verify(&list, flags);
    assert_eq!(ran.status, 1);
    assert!(ran.err.contains("line 4: absent.dlx"), "{}", ran.err);
    let lines = Vec::from_iter(ran.out.lines());
    assert!(lines[1].ends_with("WRONG: expected total 3, found 2"), "{}", ran.out);
    assert!(lines[2].starts_with(ENDLESS) && lines[2].ends_with("the row limit of 1s was reached"));
    assert!(lines[3].contains("ERROR") && lines[4].ends_with("ok"), "{}", ran.out);
    assert_eq!(lines[5], "1 passed, 1 failed, 1 unfinished, 1 could not run");

    assert_eq!(results(&format!("input\ttotal\n{slow}\nrota.dlx\t2\n"), flags), (3, "unfinished ok".into()));
    assert_eq!(results("input\ttotal\nabsent.dlx\t1\nrota.dlx\t2\n", ""), (2, "error ok".into()));
    let all_limited = results(&list.replace("absent", "rota"), "--engine links --time-limit 1s");
    assert_eq!(all_limited, (1, "wrong unfinished unfinished unfinished".into()));
}

#[test]
fn a_stopped_row_is_wrong_if_it_has_passed_its_count() {
    let ran = verify(&format!("input\ttotal\n{ENDLESS}\t7\n"), "--engine links --row-limit 2s");
    assert!(ran.status == 1 && ran.out.contains("expected total 7, found at least"), "{}", ran.out);
}

#[cfg(unix)]
#[test]
fn a_row_that_cannot_be_stopped_is_left_behind() {
    let folder = folder_with(&[("l.tsv", b"input\ttotal\n/dev/stdin\t1\n1x5 --pieces pentominoes:I\t1\n")]);
    let mut child = command(folder.path(), "verify l.tsv --row-limit 1s").spawn().unwrap();
    let _held_open = child.stdin.take();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(3));
    assert!(output.stdout.ends_with(b"1 passed, 0 failed, 1 unfinished\n"));
}

#[test]
fn a_row_pays_only_for_what_it_asks() {
    let lines = json_lines(&verify("input\ttotal\tdistinct\n3x20\t8\t\n3x20\t8\t2\n", "--json"));
    assert_eq!([&lines[0]["distinct"], &lines[1]["distinct"]], [&Value::Null, &"2".into()]);
}

#[test]
fn a_table_of_sizes_is_checked_under_the_same_flags() {
    let flags = "--pieces dominoes --copies any";
    let table = crate::run::pavane(&format!("count 2x3..5 {flags}")).ok().to_owned();
    assert_eq!(results(&table, flags), (0, "ok ok ok".into()));
    assert_eq!(results(&table, "").0, 1);
    assert_eq!(results("input,total\n2x2,2\n2x2 --pieces tetrominoes,1\n", flags), (0, "ok ok".into()));
}

#[test]
fn a_no_break_space_is_a_space_and_lines_are_an_editors() {
    let list = "A title\r\n\r\ninput\ttotal\r\n\r\n\r\n2x2\u{a0}--pieces\u{a0}dominoes --copies 2\t2\r\n";
    let line = verify(list, "--json").json();
    assert!(line["ok"] == true && line["line"] == 6, "{line}");
}

#[test]
fn a_row_may_expect_a_cost() {
    let pieces = "3x3 --pieces pentominoes:V --copies any --gaps --goal most-pieces";
    let list =
        format!("input\tcost\nrota.dlx\t2.50\nrota.dlx --goal dearest\t3\nnone.dlx\tnone\n{pieces}\t1\n");
    let costs =
        Vec::from_iter(json_lines(&verify(&list, "--json")).iter().map(|line| line["cost"].to_string()));
    assert_eq!(costs, ["2.5", "3", "null", "1"]);
    assert_eq!(results(&list, ""), (0, "ok ok ok ok".into()));
    let list = "input\ttotal\tcost\nrota.dlx\t2\t3\nnone.dlx\t\t1\n";
    assert_eq!(results(list, ""), (1, "wrong wrong".into()));
    verify("input\ttotal\tcost\nrota.dlx\t2\t2,5\n", "").refused(&["line 2", "`2,5` is no cost"]);
}

#[cfg(target_os = "linux")]
#[test]
fn results_that_cannot_be_written_fail_the_run() {
    for (total, status) in [(2, 2), (3, 1)] {
        let list = format!("input\ttotal\nrota.dlx\t{total}\n");
        let folder = folder_with(&[("l.tsv", list.as_bytes()), ("rota.dlx", ROTA)]);
        let full = fs::File::create("/dev/full").unwrap();
        let output = command(folder.path(), "verify l.tsv").stdout(full).output().unwrap();
        assert_eq!(output.status.code(), Some(status));
        assert_eq!(verify(&list, "--junit /dev/full").status, status);
    }
}

#[test]
fn junit_has_a_case_for_each_row_and_overwrites_no_input() {
    let list = b"input\ttotal\nrota.dlx\t2\nrota.dlx\t3\n<a & \"b\">]]>\x01.dlx\t1\n";
    let folder = folder_with(&[("l.tsv", list), ("rota.dlx", ROTA)]);
    for input in ["l.tsv", "rota.dlx"] {
        pavane_in(folder.path(), &format!("verify l.tsv --junit {input}")).refused(&["overwrite", input]);
    }
    assert_eq!(pavane_in(folder.path(), "verify l.tsv --junit out.xml").status, 1);
    let text = fs::read_to_string(folder.path().join("out.xml")).unwrap();
    let document = roxmltree::Document::parse(&text).unwrap();
    let suite = document.root_element().first_element_child().unwrap();
    assert_eq!(["tests", "failures", "errors"].map(|name| suite.attribute(name).unwrap()), ["3", "1", "1"]);
    let cases = suite.children().filter(|node| node.has_tag_name("testcase")).map(|case| {
        (case.attribute("name").unwrap(), case.first_element_child().map(|fault| fault.tag_name().name()))
    });
    let expected = [
        ("rota.dlx (line 2)", None),
        ("rota.dlx (line 3)", Some("failure")),
        ("<a & \"b\">]]>\\u0001.dlx", Some("error")),
    ];
    assert_eq!(Vec::from_iter(cases), expected);
}

#[test]
fn github_gets_annotations_and_a_summary_in_which_text_stays_text() {
    let list = b"input\ttotal\nrota.dlx\t2\nrota.dlx\t3\n::a,5%|<b>##[c]\t1\n";
    let folder = folder_with(&[("sub/l.tsv", list), ("sub/rota.dlx", ROTA), ("summary.md", b"earlier\n")]);
    let summary = folder.path().join("summary.md");
    let mut in_github = command(&folder.path().join("sub"), "verify l.tsv");
    in_github.env("GITHUB_ACTIONS", "true").env("GITHUB_WORKSPACE", folder.path());
    in_github.env("GITHUB_STEP_SUMMARY", &summary);
    let ran = feed(in_github, b"");

    let (commands, log): (Vec<_>, Vec<_>) =
        ran.err.lines().chain(ran.out.lines()).partition(|line| line.starts_with("::"));
    assert_eq!(commands.len(), 2);
    assert_eq!(commands[0], "::error file=sub/l.tsv,line=3,title=rota.dlx::WRONG: expected total 3, found 2");
    assert!(commands[1].starts_with("::error file=sub/l.tsv,line=4,title=%3A%3Aa%2C5%25|<b>##[c]::ERROR"));
    assert!(!log.concat().contains("##["), "{log:?}");
    let summary = fs::read_to_string(summary).unwrap();
    assert!(summary.starts_with("earlier\n\n### l.tsv: 1 passed, 1 failed, 1 could not run\n"), "{summary}");
    assert!(summary.contains(r"| 4 | ::a,5%\|\<b\>\#\#\[c\] | - |"), "{summary}");
}

#[test]
fn recording_fills_the_empty_cells_and_keeps_every_other_byte() {
    let marked = "Café;;\nnote;input;distinct;total;cost\n\"a;\nb\";3x20;\"«2»\";«8»\n\n;# 6x10;;\né;3x20;«2»;8;\n\
                  ;3x20 --total;;«8»\n;3x20;n/a;«8»\n;rota.dlx«;;2;2.5»\n;3x20«;2;8»";
    let after = marked.replace(['«', '»'], "");
    let before = String::from_iter(marked.split(['«', '»']).step_by(2));
    let savings: [fn(&str) -> Vec<u8>; 6] = [
        |text| text.into(),
        |text| format!("\u{feff}{text}\n").replace('\n', "\r\n").into(),
        |text| text.replace('\n', "\r").into(),
        |text| text.chars().map(|latin| latin as u8).collect(),
        |text| format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{feff}{text}\n").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    for save in savings {
        assert_eq!(recorded(&save(&before), ""), (0, save(&after)));
    }
    assert_eq!(recorded(after.as_bytes(), ""), (0, after.into()));
}

#[test]
fn recording_keeps_what_one_row_found_when_a_later_one_asks_less_of_its_input() {
    let list = |counts| format!("input\ttotal\tdistinct\n3x20\t{counts}\n3x20\t8\tn/a\n");
    assert_eq!(recorded(list("\t").as_bytes(), ""), (0, list("8\t2").into()));
}

#[test]
fn recording_leaves_what_is_wrong_unfinished_or_unclear() {
    let list = |total| format!("input\ttotal\tcost\nrota.dlx\t3\t\n{ENDLESS}\t\nrota.dlx\t{total}\t2.5\n");
    assert_eq!(recorded(list("").as_bytes(), "--engine links --row-limit 1s"), (1, list("2").into()));
    let open_quote = b"input\tnote\ttotal\nrota.dlx\t\"so\n";
    assert_eq!(recorded(open_quote, ""), (2, open_quote.into()));
}

#[cfg(unix)]
#[test]
fn recording_keeps_links_permissions_and_edits_made_meanwhile() {
    use std::io::Write;
    use std::os::unix::fs::{PermissionsExt, symlink};

    let list = "input\ttotal\n/dev/stdin\t\n";
    let folder = folder_with(&[("real.tsv", list.as_bytes())]);
    let real = folder.path().join("real.tsv");
    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    symlink("real.tsv", folder.path().join("l.tsv")).unwrap();
    let mut child = command(folder.path(), "verify l.tsv --record").spawn().unwrap();
    // More than a pipe holds, so the list has been read once this is taken.
    let text = "| a comment\n".repeat(1 << 17) + "a\na\n";
    child.stdin.as_mut().unwrap().write_all(text.as_bytes()).unwrap();
    fs::write(&real, format!("A title\n{list}3x20\t\n")).unwrap();
    assert!(child.wait_with_output().unwrap().status.success());
    assert_eq!(fs::read_to_string(&real).unwrap(), "A title\ninput\ttotal\n/dev/stdin\t1\n3x20\t\n");
    assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}
