//! A whole number is read as the standard library reads it, or refused.
#![no_main]

use nimcat::games::nim::MAX_COUNT;
use nimcat::wire::input::json::from_body;
use nimcat::wire::nim::Count;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let list = from_body::<[Count; 1]>(format!("[{text}]").as_bytes());
    let read = list.ok().map(|[count]| count.0);
    match (text.parse::<u64>(), text.parse::<f64>(), read) {
        (Ok(exact), ..) if exact.to_string() == text => {
            assert_eq!(read, Some(exact).filter(|&n| n <= MAX_COUNT))
        }
        (_, Ok(float), Some(read)) => assert_eq!(read as f64, float),
        _ => {}
    }
});
