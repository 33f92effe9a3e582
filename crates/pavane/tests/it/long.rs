//! Long counts: `estimate`, `count --checkpoint`, and `split`, `work` and `merge`.

use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::process::{Child, Command, Stdio};
#[cfg(unix)]
use std::thread::sleep;
use std::time::Duration;

use pavane_dlx::Simd;
use serde_json::{Value, json};

use crate::run::{Ran, command, folder_with, pavane, pavane_in};

fn three(ran: &Ran) -> Value {
    ran.ok();
    let counts = ran.json();
    json!([counts["total"], counts["up_to_rotation"], counts["distinct"]])
}

/// Starts the command, and returns once it has saved this file anew, or has ended.
fn until_saved(folder: &Path, arguments: &str, file: &str) -> Child {
    let before = fs::read(folder.join(file)).ok();
    let mut child = command(folder, arguments).spawn().unwrap();
    while fs::read(folder.join(file)).ok() == before && child.try_wait().unwrap().is_none() {
        sleep(Duration::from_millis(1));
    }
    child
}

/// Kills the command at random moments, each time with other threads and another backend. Returns how
/// many of the runs had not ended by then.
fn kill_often(folder: &Path, arguments: &str, file: &str) -> usize {
    let backends: Vec<_> = Simd::available().collect();
    let is_killed = |&round: &usize| {
        let (threads, simd) = (1 + round % 3, backends[round % backends.len()]);
        let arguments = format!("{arguments} --checkpoint-every 1ms --threads {threads} --simd {simd}");
        let mut child = until_saved(folder, &arguments, file);
        sleep(Duration::from_micros(RandomState::new().hash_one(round) % 30_000));
        child.kill().unwrap();
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success() || output.stderr.is_empty(), "{output:?}");
        !output.status.success()
    };
    (0..6).take_while(is_killed).count()
}

#[test]
fn a_search_that_is_killed_resumes() {
    let folder = folder_with(&[]);
    assert!(kill_often(folder.path(), "count 6x10 --engine links --checkpoint c", "c") >= 2);
    let ran = pavane_in(folder.path(), "count 6x10 --checkpoint c --json");
    assert_eq!(three(&ran), json!(["9356", "4678", "2339"]));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);

    let again = pavane_in(folder.path(), "count 6x10 --checkpoint c");
    assert!(again.ok().starts_with("2339 ") && again.err.contains("finished"));
}

#[test]
fn a_sweep_that_is_killed_resumes() {
    let (folder, count) = (folder_with(&[]), "count 5x18 --pieces one-sided-pentominoes --checkpoint c");
    assert!(kill_often(folder.path(), &format!("{count} --engine sweep"), "c") >= 1);
    let counts = pavane_in(folder.path(), &format!("{count} --json"));
    assert_eq!(three(&counts), json!(["2746512", "1373256", "686628"]));
    assert_eq!(counts.json()["engine"], "sweep");
}

/// The count is that of OEIS A004003.
#[test]
fn a_sweep_that_is_killed_in_its_build_resumes() {
    let (folder, count) =
        (folder_with(&[]), "count 16x16 --pieces dominoes --copies any --total --checkpoint c");
    assert!(kill_often(folder.path(), &format!("{count} --engine sweep"), "c") >= 1);
    let ran = pavane_in(folder.path(), &format!("{count} --json"));
    assert_eq!(ran.json()["total"], "2444888770250892795802079170816");
}

#[test]
fn a_stored_sweep_says_when_it_lacks_memory() {
    let folder = folder_with(&[]);
    let run = |arguments| pavane_in(folder.path(), arguments);
    run("split 5x18 --pieces one-sided-pentominoes --engine sweep --shards 2 --out s").ok();
    let ran = run("work s --shard 0 --memory 10kB");
    assert!(ran.status == 3 && ran.err.contains("raise --memory"), "{}", ran.err);
}

#[test]
fn a_shard_that_is_killed_resumes() {
    let folder = folder_with(&[]);
    let run = |arguments| pavane_in(folder.path(), arguments);
    run("split 6x10 --engine links --shards 1 --out s").ok();
    assert!(kill_often(folder.path(), "work s --shard 0 --engine links", "s/shard-0.checkpoint") >= 2);
    let twins = [(); 2].map(|()| command(folder.path(), "work s --shard 0").spawn().unwrap());
    assert!(twins.map(|twin| twin.wait_with_output().unwrap()).iter().all(|twin| twin.status.success()));
    assert_eq!(three(&run("merge s --json")), json!(["9356", "4678", "2339"]));
}

#[cfg(unix)]
const ENDLESS: &str = "count 9x10 --pieces one-sided-pentominoes --engine links --checkpoint c --threads 64";

#[cfg(unix)]
fn send(child: &Child, signals: &[&str]) {
    let script: String = signals.iter().map(|signal| format!("kill {signal} {};", child.id())).collect();
    Command::new("sh").args(["-c", &script]).status().unwrap();
}

#[cfg(unix)]
#[test]
fn a_count_under_nohup_outlives_its_terminal() {
    let folder = folder_with(&[]);
    let mut nohup = Command::new("nohup");
    nohup.arg(env!("CARGO_BIN_EXE_pavane")).args(ENDLESS.split(' ')).args(["--time-limit", "2s"]);
    let mut child = nohup.current_dir(&folder).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    while !folder.path().join("c").exists() && child.try_wait().unwrap().is_none() {
        sleep(Duration::from_millis(1));
    }
    send(&child, &["-HUP"]);
    assert_eq!(child.wait().unwrap().code(), Some(3), "it ran on to its time limit");
}

#[cfg(unix)]
#[test]
fn a_signal_saves_and_a_second_process_is_refused() {
    let folder = folder_with(&[]);
    let mut saved = Vec::new();
    for signal in ["-INT", "-TERM"] {
        let child = until_saved(folder.path(), &format!("{ENDLESS} --checkpoint-every 20ms"), "c");
        let rival = pavane_in(folder.path(), &format!("{ENDLESS} --time-limit 2m"));
        // As `timeout` sends it: twice.
        send(&child, &[signal, signal]);
        let output = child.wait_with_output().unwrap();
        rival.refused(&["c: another process"]);
        assert_eq!(output.status.code(), Some(130));
        assert!(String::from_utf8_lossy(&output.stderr).contains("saved in c") && output.stdout.is_empty());
        assert_ne!(std::mem::replace(&mut saved, fs::read(folder.path().join("c")).unwrap()), saved);
    }
}

#[test]
fn a_checkpoint_that_cannot_be_used_is_refused_and_kept() {
    let folder = folder_with(&[]);
    let run = |arguments| pavane_in(folder.path(), arguments);
    run("count 3x20 --checkpoint c").ok();
    let good = fs::read_to_string(folder.path().join("c")).unwrap();
    run("count 4x15 --checkpoint c").refused(&["c: ", "another problem"]);
    for (text, word) in [
        (good.replace("checkpoint 1", "checkpoint 9"), "newer"),
        (good.replace("\"nodes\":", "\"nodes\":1"), "damaged"),
        (String::new(), "empty"),
        ("##\n##\n".to_owned(), "not a Pavane checkpoint"),
    ] {
        fs::write(folder.path().join("c"), &text).unwrap();
        run("count 3x20 --checkpoint c").refused(&["c: ", word]);
        assert_eq!(fs::read_to_string(folder.path().join("c")).unwrap(), text);
    }
    run("count 3x20 --checkpoint no/c").refused(&["no/c", "cannot save"]);
    run("count 3x20 --checkpoint .").refused(&["not a plain file"]);
    run("count 2x1..4 --pieces dominoes --checkpoint d").refused(&["range"]);
}

#[test]
fn merge_names_missing_shards_and_refuses_foreign_ones() {
    let folder = folder_with(&[]);
    let run = |arguments: &str| pavane_in(folder.path(), arguments);
    run("split 4x15 --shards 5 --out s").ok();
    run("split 4x15 --shards 5 --out s").ok();
    run("split 3x20 --shards 5 --out s").refused(&["another plan"]);
    run("split 3x20 --shards 0 --out t").refused(&["not 0"]);
    run("work s --shard 5").refused(&["0 to 4"]);
    run("merge t").refused(&["t: ", "plan.pavane"]);

    run("work s --shard 1").ok();
    let ran = run("merge s --json");
    assert!(ran.status == 3 && ran.err.contains("missing: 0,2-4"), "{}", ran.err);
    assert_eq!(ran.json(), json!({ "complete": false, "shards": 5, "missing": [0, 2, 3, 4] }));
    (0..5).for_each(|shard| _ = run(&format!("work s --shard {shard}")).ok());
    fs::copy(folder.path().join("s/shard-1.result"), folder.path().join("s/copy.result")).unwrap();
    assert_eq!(three(&run("merge s --json")), json!(["1472", "736", "368"]));

    run("split 3x20 --shards 5 --out t").ok();
    run("work t --shard 2").ok();
    fs::copy(folder.path().join("t/shard-2.result"), folder.path().join("s/shard-2.result")).unwrap();
    run("merge s").refused(&["shard-2.result", "another plan"]);
    run("work s --shard 2").refused(&["shard-2.result", "another plan"]);
}

#[cfg(unix)]
#[test]
fn shards_are_even() {
    let folder = folder_with(&[]);
    pavane_in(folder.path(), "split 3x4x5 --shards 64 --out shards").ok();
    let work = |shard| {
        pavane_in(folder.path(), &format!("work shards --shard {shard} --threads 1 --json")).json()["work"]
            .as_f64()
    };
    let work: Vec<_> = (0..64).map(|shard| work(shard).unwrap()).collect();
    assert!(work.iter().all(|&shard| shard <= 2.0 * work.iter().sum::<f64>() / 64.0), "{work:?}");
}

#[test]
fn an_estimate_has_ranges_of_plain_numbers() {
    for arguments in ["3x20", "60x60 --pieces dominoes --copies any"] {
        let estimate = pavane(&format!("estimate {arguments} --json")).json();
        for name in ["total", "nodes", "seconds"] {
            let figures = ["_low", "", "_high"].map(|end| estimate[format!("{name}{end}")].as_f64().unwrap());
            assert!(figures.is_sorted() && figures[0] >= 0.0, "{estimate}");
        }
    }
    let ran = pavane("estimate 2x4 --pieces dominoes --copies 4");
    assert!(ran.ok().starts_with("solutions  exactly 4 distinct solutions (5 with"), "{}", ran.out);
}
