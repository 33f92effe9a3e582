#![no_main]

use pavane_solve::{Input, Reading};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for name in ["a.txt", "a.csv", "-"] {
        if let Err(error) = Input::read_named(name.as_ref(), bytes, &Reading::default()) {
            assert!(!error.to_string().contains(char::is_control), "{error}");
        }
    }
});
