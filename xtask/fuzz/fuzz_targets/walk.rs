#![no_main]

use pavane_place::Shape;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(shape) = Shape::from_walk(text) {
        assert_eq!(shape.normal_form(true), shape.mirrored().normal_form(true));
        assert!(shape.is_connected() || text.contains(char::is_lowercase));
    }
});
