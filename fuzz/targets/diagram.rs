//! Any diagram that is accepted survives being drawn and read again.
#![no_main]

use nimcat::games::cat::Side;
use nimcat::wire::cat::diagram;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(position) = diagram::read(text, Side::Cat) {
        assert_eq!(diagram::read(&diagram::draw(&position).join("\n"), Side::Cat), Ok(position));
    }
});
