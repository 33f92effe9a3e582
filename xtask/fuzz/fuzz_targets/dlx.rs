#![no_main]

use pavane_dlx::{Problem, text};

fn written(problem: &Problem<String, String>) -> Vec<u8> {
    let mut bytes = Vec::new();
    text::write(problem, &mut bytes).expect("what was read can be written");
    bytes
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let problem = match text::read_bytes(bytes) {
        Ok(problem) => problem,
        Err(error) => return assert!(!error.to_string().contains(char::is_control)),
    };
    let again = text::read_bytes(&written(&problem)).expect("what was written can be read");
    assert_eq!(again.items(), problem.items());
    assert!(again.matrix().options().eq(problem.matrix().options()));
    assert_eq!(written(&again), written(&problem));
    // Only an item with no upper bound is written with another.
    for (before, after) in problem.matrix().kinds().iter().zip(again.matrix().kinds()) {
        assert!(before == after || before.bounds() == (after.bounds().0, u32::MAX));
    }
});
