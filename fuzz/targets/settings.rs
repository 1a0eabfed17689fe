//! The values of flags. An address never shows what was given as its password.
#![no_main]

use nimcat::http::{Origin, Rate};
use nimcat::service::sessions::RedisAddress;

const SECRET: &str = "9sesame9";

libfuzzer_sys::fuzz_target!(|text: &str| {
    let _ = (text.parse::<Origin>(), text.parse::<Rate>(), text.parse::<RedisAddress>());
    for password in [format!("{SECRET}{text}"), format!("{text}{SECRET}")] {
        if let Ok(address) = format!("redis://user:{password}@store").parse::<RedisAddress>() {
            assert_eq!(address.to_string(), "store:6379/0");
        }
    }
});
