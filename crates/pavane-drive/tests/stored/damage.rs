//! Files that are damaged, newer, or absurd under a good checksum.

use std::fs;

use pavane_dlx::Limits;
use pavane_drive::{Driver, Error, Fault, Question, ShardPlan, ShardResult};
use rand::{Rng, SeedableRng, seq::IndexedRandom};
use rand_pcg::Pcg64;
use serde_json::{Value, json};

use crate::fixtures::{assorted, fixture};
use crate::support::{NEVER, fault, pentominoes, sealed};

fn text(name: &str) -> String {
    fs::read_to_string(fixture(name)).unwrap().replace('\r', "")
}

/// Resumes briefly from these bytes, and checks that a refusal leaves them as they were.
fn resume(question: &Question, bytes: &[u8]) -> Result<(), Error> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("count");
    fs::write(&path, bytes).unwrap();
    let driver = Driver::new().threads(1).memory(1 << 24).limits(Limits::none().nodes(500));
    match driver.count_with_checkpoint(question, &path, NEVER) {
        Ok(_) | Err(Error::Stopped(_)) => Ok(()),
        Err(error) => {
            assert_eq!(fs::read(&path).unwrap(), bytes);
            Err(error)
        }
    }
}

#[test]
fn every_changed_bit_and_every_cut_is_noticed() {
    let bytes = text("shards/shard-0.result").trim_end().as_bytes().to_vec();
    ShardResult::from_bytes(&bytes).unwrap();
    for at in 0..bytes.len() {
        fault(ShardResult::from_bytes(&bytes[..at]));
        for bit in 0..8 {
            let mut changed = bytes.clone();
            changed[at] ^= 1 << bit;
            fault(ShardResult::from_bytes(&changed));
        }
    }
}

#[test]
fn each_refusal_names_its_cause() {
    let good = text("assorted.checkpoint");
    let refusal = |text: &str| fault(resume(&assorted(), text.as_bytes()));
    assert!(matches!(refusal(&good.replace("checkpoint 1", "checkpoint 3")), Fault::Newer(3)));
    assert!(matches!(refusal(&text("shards/plan.pavane")), Fault::WrongKind("checkpoint")));
    assert!(matches!(refusal("my notes\n"), Fault::WrongKind("checkpoint")));
    for damaged in
        ["", &good[..good.len() / 2], &good.replace("\"sums\":[\"", "\"sums\":[\"1"), &good.repeat(2)]
    {
        assert!(matches!(refusal(damaged), Fault::Damaged(_)));
    }
    let deep =
        format!("\"total\":{}{{\"term\":0}}{},\"x\":", "{\"sum\":[".repeat(50_000), "]}".repeat(50_000));
    for (from, to) in [
        ("\"sums\":[\"", "\"sums\":[\"-"),
        ("\"sums\":[", "\"sums\":[\"0\","),
        ("\"taken\":[", "\"taken\":[4000000000,"),
        ("\"search\":{\"term\":0", "\"search\":{\"term\":1"),
        ("{\"term\":0}", "{\"term\":1}"),
        ("{\"term\":0}", "{\"quotient\":[{\"term\":0},0]}"),
        ("\"options\":[", "\"options\":[[99],"),
        ("\"items\":[", "\"items\":[[2,1],"),
        ("\"work\":", "\"work\":-"),
        ("\"total\":", &deep),
    ] {
        assert!(matches!(refusal(&sealed(&good.replace(from, to))), Fault::Damaged(_)), "{from}");
    }
}

#[test]
fn what_an_editor_does_to_text_does_no_harm() {
    let plan = text("shards/plan.pavane");
    let result = text("shards/shard-0.result");
    let result = ShardResult::from_bytes(result.as_bytes()).unwrap();
    for variant in [plan.replace('\n', "\r\n"), format!("\u{feff}{plan}\n\n"), plan.trim_end().to_owned()] {
        let outcome = ShardPlan::from_bytes(variant.as_bytes()).unwrap().merge([&result]);
        assert!(matches!(outcome, Err(Error::MissingShards(shards)) if shards == [1, 2]));
    }
}

/// Replaces one value, at a random depth of a random record, and makes the checksum right.
fn absurd(text: &str, rng: &mut Pcg64) -> String {
    let mut lines: Vec<_> = text.lines().map(str::to_owned).collect();
    let line = rng.random_range(1..lines.len() - 1);
    let mut record: Value = serde_json::from_str(&lines[line]).unwrap();
    let mut value = &mut record;
    loop {
        let size =
            value.as_array().map(Vec::len).or(value.as_object().map(|fields| fields.len())).unwrap_or(0);
        if size == 0 || rng.random_ratio(1, 12) {
            break;
        }
        let index = rng.random_range(0..size);
        value = match value {
            Value::Array(values) => &mut values[index],
            other => other.as_object_mut().unwrap().values_mut().nth(index).unwrap(),
        };
    }
    let others = match value {
        Value::Number(_) => json!([0, 1, 2, 31, 70, u32::MAX, u64::MAX, -1, 1.7e308]),
        Value::String(_) => json!(["0", "1", "", "9".repeat(400), null]),
        _ => json!([[], null, [0, 0], false]),
    };
    *value = others.as_array().unwrap().choose(rng).unwrap().clone();
    lines[line] = record.to_string();
    sealed(&lines.join("\n"))
}

#[test]
fn absurd_values_never_cause_a_panic() {
    let mut rng = Pcg64::seed_from_u64(1);
    let mut refused = 0;
    for (name, question, tries) in [("assorted", assorted(), 150), ("sweep", pentominoes(3, 30), 40)] {
        let good = text(&format!("{name}.checkpoint"));
        refused +=
            (0..tries).filter(|_| resume(&question, absurd(&good, &mut rng).as_bytes()).is_err()).count();
    }
    let good = text("shards/plan.pavane");
    let result = text("shards/shard-0.result");
    let plan = ShardPlan::from_bytes(good.as_bytes()).unwrap();
    let others = [1, 2].map(|shard| Driver::new().work(&plan, shard).unwrap());
    for _ in 0..300 {
        let driver = Driver::new().threads(1).limits(Limits::none().nodes(500));
        let worked =
            ShardPlan::from_bytes(absurd(&good, &mut rng).as_bytes()).map(|plan| driver.work(&plan, 0));
        let result = ShardResult::from_bytes(absurd(&result, &mut rng).as_bytes());
        let merged = result.and_then(|result| plan.merge(others.iter().chain([&result])));
        refused += usize::from(worked.is_err()) + usize::from(merged.is_err());
    }
    assert!((200..900).contains(&refused), "{refused}");
}
