//! The shells' completions, the manual pages, and the commands of `docs/play.md`.

use crate::run::{folder_with, pavane, pavane_in};

#[test]
fn the_overview_has_every_command_under_a_heading_and_the_main_job_first() {
    let overview = pavane("--help");
    let places = [
        "Count:\n  count ",
        "machines:\n  split ",
        "Solve:\n  solve ",
        "  play ",
        "convert:\n  show ",
        "up:\n  completions ",
        "--version",
    ];
    assert!(places.map(|text| overview.ok().find(text).expect(text)).is_sorted(), "{}", overview.out);
}

#[test]
fn every_shell_has_completions() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let ran = pavane(&format!("completions {shell}"));
        assert!(ran.ok().contains("identify") && ran.ok().contains("no-flips"), "{shell}");
    }
    assert_eq!(pavane("completions dos").status, 2);
}

#[cfg(unix)]
#[test]
fn bash_completes_a_flag() {
    let folder = folder_with(&[("script", pavane("completions bash").ok().as_bytes())]);
    let typed = "source ./script; COMP_WORDS=(pavane count --no-f); COMP_CWORD=2; \
                 _pavane pavane --no-f count; echo \"${COMPREPLY[@]}\"";
    let output = std::process::Command::new("bash").args(["-c", typed]).current_dir(folder.path()).output();
    assert_eq!(output.unwrap().stdout, b"--no-flips\n");
}

#[test]
fn the_manual_has_an_overview_and_a_page_for_each_command() {
    let overview = pavane("man");
    assert!(overview.ok().contains(".TH pavane 1") && overview.ok().contains(r"pavane\-count(1)"));
    let count = pavane("man count");
    assert!(count.ok().contains(".TH pavane-count 1") && count.ok().contains(r"\-\-no\-flips"));
    pavane("man cuont").refused(&["cuont"]);

    let folder = folder_with(&[]);
    assert_eq!(pavane_in(folder.path(), "man --out man1").ok(), "");
    for (file, printed) in [("pavane.1", overview), ("pavane-count.1", count)] {
        assert_eq!(std::fs::read_to_string(folder.path().join("man1").join(file)).unwrap(), printed.out);
    }
}

#[cfg(feature = "play")]
#[test]
fn every_play_command_in_the_docs_serves_its_puzzle() {
    let read = |path: &str| std::fs::read(crate::run::repository().join(path)).unwrap();
    let calendar = "data/puzzles/calendar.toml";
    // A picture is known by its content, whatever its name.
    let folder = folder_with(&[(calendar, &read(calendar)), ("holiday.jpg", &read("docs/images/play.png"))]);
    let docs = String::from_utf8(read("docs/play.md")).unwrap();
    let commands = Vec::from_iter(docs.lines().filter_map(|line| line.strip_prefix("pavane play ")));
    assert!(commands.len() > 1, "{commands:?}");
    for arguments in commands {
        // The example's port may be taken.
        let arguments = arguments.replace("--port 8610", "--port 0");
        let served = crate::served::Served::in_folder(folder.path(), &arguments);
        assert_eq!(served.ask("hint", &[])["outcome"], "found", "{arguments}");
    }
}

#[cfg(feature = "play")]
#[test]
fn the_request_in_the_docs_is_a_legal_position() {
    let docs = std::fs::read_to_string(crate::run::repository().join("docs/play.md")).unwrap();
    let body = docs.split("```json\n").nth(1).unwrap().split("```").next().unwrap();
    let reply = crate::served::Served::in_folder(&crate::run::repository(), "6x10").post("/api/count", body);
    assert_eq!(reply.status, 200, "{}", reply.body);
    assert!(serde_json::from_str::<serde_json::Value>(&reply.body).unwrap()["total"].is_string());
}
