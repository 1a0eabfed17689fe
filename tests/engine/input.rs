//! Decoding text, and reading whole numbers from JSON.

use nimcat::wire::input::Whole;
use nimcat::wire::input::json::from_body;
use nimcat::wire::input::text::{decode, excerpt, fold_to_ascii};

#[test]
fn a_byte_order_mark_picks_the_encoding() {
    assert_eq!(decode(b"\xef\xbb\xbf{}").unwrap(), "{}");
    assert_eq!(decode(b"\xff\xfe{\0}\0").unwrap(), "{}");
    assert_eq!(decode(b"\xfe\xff\0{\0}").unwrap(), "{}");
    assert_eq!(decode(b"\xc3\x28"), None);
}

#[test]
fn folding_maps_full_width_forms_and_blanks_to_ascii() {
    assert_eq!(
        "１２\u{3000}＃Ｃ。\u{a0}\t猫\r\n".chars().map(fold_to_ascii).collect::<String>(),
        "12 #C.  猫\r\n"
    );
}

#[test]
fn an_excerpt_is_cut_between_characters() {
    assert_eq!(excerpt(&"猫".repeat(41)), "猫".repeat(40) + "…");
}

/// Reads a whole number of at most 10^18, or gives `None` if it is refused.
fn read(json: &str) -> Option<u64> {
    let Whole(number) = from_body::<Whole<1_000_000_000_000_000_000>>(json.as_bytes()).ok()?;
    Some(number)
}

#[test]
fn every_exact_spelling_is_read() {
    for json in ["150", "150.0", "1.5e2", "15E+1", "15000e-2", "0.15e3", "\"150\"", "\"0150\"", "\"１５０\""]
    {
        assert_eq!(read(json), Some(150), "{json}");
    }
    for json in ["0", "-0", "0.0", "0e999999999999"] {
        assert_eq!(read(json), Some(0), "{json}");
    }
    assert_eq!(read("999999999999999999"), Some(999_999_999_999_999_999));
    assert_eq!(read("9007199254740991.0"), Some((1 << 53) - 1));
}

#[test]
fn nothing_is_rounded() {
    let inexact = ["1.5", "1e-1", "1.00000000000000000001", "9007199254740992.0", "1e18", "1e-99999999999"];
    let out_of_range = ["-1", "\"-1\"", "1000000000000000001", "1e400", &"9".repeat(60)];
    let not_numbers = ["\"\"", "\"1e3\"", "\"1 2\"", "true", "null", "[1]"];
    for json in inexact.iter().chain(&out_of_range).chain(&not_numbers) {
        assert_eq!(read(json), None, "{json}");
    }
}
