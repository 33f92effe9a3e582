//! Each subcommand still gives the release's exit status, JSON keys and CSV columns.

use serde::Deserialize;
use serde_json::Value;

use crate::files::unpacked;
use crate::run::pavane_in;
use crate::shape::fits;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    run: String,
    status: i32,
    /// The shape of the lines of JSON, taken as an array.
    lines: Option<Value>,
    /// The first columns of the CSV header.
    columns: Option<Vec<String>>,
}

#[test]
fn every_output_keeps_its_shape() {
    // One folder, since `work` and `merge` read what `split` wrote.
    let folder = unpacked();
    for line in include_str!("recorded/outputs.jsonl").lines() {
        let Case { run, status, lines, columns } = serde_json::from_str(line).unwrap();
        let ran = pavane_in(folder.path(), &run);
        assert_eq!(ran.status, status, "pavane {run}: {}", ran.err);
        if let Some(shape) = lines {
            let printed =
                ran.out.lines().map(|line| serde_json::from_str::<Value>(line).expect(&run)).collect();
            assert!(fits(&printed, &shape), "pavane {run}\nprinted {printed}\npromised {shape}");
        }
        if let Some(columns) = columns {
            let header = ran.out.lines().next().unwrap_or_default();
            assert_eq!(header.split(',').take(columns.len()).collect::<Vec<_>>(), columns, "pavane {run}");
        }
    }
}
