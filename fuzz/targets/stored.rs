//! Any bytes are either refused as a stored session, or give a session that is the same after being stored again.
#![no_main]

use nimcat::service::sessions::stored::{decode, encode};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(session) = decode(bytes) {
        assert_eq!(decode(&encode(&session)), Ok(session));
    }
});
