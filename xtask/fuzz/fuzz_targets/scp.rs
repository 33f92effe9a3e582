#![no_main]

use pavane_dlx::text;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if !pavane_fuzz::is_slow(bytes) {
        pavane_fuzz::check_problem(text::read_scp(&pavane_text::decode(bytes).0));
    }
});
