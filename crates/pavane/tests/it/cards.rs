//! `pavane cards`.

use crate::run::{command, feed, folder_with, pavane, pavane_in, repository};

const KANOODLE: &str = "data/puzzles/kanoodle.toml";

#[test]
fn each_printed_card_reads_back_and_has_one_completion() {
    let cards = |flags| pavane(&format!("cards {KANOODLE} --limit 5 --seed 3 {flags}"));
    let (text, json) = (cards(""), cards("--json --threads 1"));
    for card in text.ok().split("\n\n").chain(json.ok().lines()) {
        let count = feed(command(&repository(), &format!("count {KANOODLE} --from -")), card.as_bytes());
        assert_eq!(count.ok(), "1 solution\n", "{card}");
    }
    let grade = |line| serde_json::from_str::<serde_json::Value>(line).unwrap()["grade"].clone();
    assert_eq!(Vec::from_iter(json.out.lines().map(grade)), [1, 2, 3, 4, 5]);
    assert_eq!(cards("--json --simd portable").out, json.out);
}

#[test]
fn sheets_have_every_card_and_the_answers_are_apart() {
    let file = "board = '2x12'\n[piece.'<a>&']\nshape = '##'\ncopies = 'any'";
    let folder = folder_with(&[("strip.toml", file.as_bytes())]);
    pavane_in(folder.path(), "cards strip.toml --limit 12 --grade 1 --seed 1 --svg set.svg").ok();
    let mut headings = [Vec::new(), Vec::new()];
    for path in std::fs::read_dir(&folder).unwrap().map(|entry| entry.unwrap().path()) {
        let (name, text) =
            (path.file_name().unwrap().to_str().unwrap(), std::fs::read_to_string(&path).unwrap());
        if name.starts_with("set") {
            let sheet = roxmltree::Document::parse(&text).unwrap();
            let texts =
                sheet.descendants().filter(|node| node.has_tag_name("text")).filter_map(|it| it.text());
            headings[usize::from(name.contains("answers"))].extend(texts.map(str::to_owned));
        }
    }
    let count = |side: usize, start| headings[side].iter().filter(|text| text.starts_with(start)).count();
    assert_eq!(
        [count(0, "Card"), count(0, "Lay <a>&"), count(0, "Answer"), count(1, "Answer")],
        [12, 12, 0, 12]
    );
}

#[test]
fn it_says_when_there_are_few_cards_or_none() {
    let few = pavane("cards 1x4 --pieces dominoes --copies any --seed 1");
    assert_eq!((few.ok().matches("card ").count(), few.err.as_str()), (2, "note: only 2 turned up\n"));
    assert_eq!(pavane("cards 1x4 --pieces dominoes --copies any --grade 3").status, 1);
    assert!(pavane("cards 7x9").err.contains("there is no solution"));
    pavane("cards data/dlx/queens-8.dlx").refused(&["DLX text"]);
    let folder = folder_with(&[("a-answers.toml", b"board = '1x4'\npieces = 'dominoes'\ncopies = 2")]);
    pavane_in(folder.path(), "cards a-answers.toml --seed 1 --svg a.toml")
        .refused(&["a-answers.toml", "overwritten"]);
}
