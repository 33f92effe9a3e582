#![no_main]

#[allow(dead_code, unused_imports, reason = "the command uses the rest")]
#[path = "../../../crates/pavane/src/commands/counting/verify/list/mod.rs"]
mod list;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = list::read(bytes, true);
    let list = match list::read(bytes, false) {
        Ok(list) => list,
        Err(error) => return assert!(!format!("{error:#}").contains(char::is_control), "{error:#}"),
    };
    for row in &list.rows {
        assert!(row.cells.iter().any(list::Cell::is_known));
        assert!(row.record.fields.iter().skip(list.header.names.len()).all(String::is_empty));
    }
});
