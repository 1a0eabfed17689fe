//! Contest input files over HTTP.

use std::convert::Infallible;

use axum::body::Body;
use futures_util::stream;

use crate::client::{Client, Reply};
use crate::input::encodings;

fn judge(game: &str, file: impl Into<Body>) -> Reply {
    Client::new().send("POST", &format!("/nim/{game}/judge"), file)
}

/// A body that arrives one byte at a time.
fn byte_by_byte(bytes: Vec<u8>) -> Body {
    let pieces = bytes.into_iter().map(|byte| Ok::<_, Infallible>(vec![byte]));
    Body::from_stream(stream::iter(pieces))
}

#[test]
fn totals_past_32_bits_and_empty_heaps_are_judged_rightly() {
    for (game, input, output) in [
        ("matrix", include_str!("../data/hard-1247.in"), include_str!("../data/hard-1247.out")),
        ("misere", include_str!("../data/hard-1253.in"), include_str!("../data/hard-1253.out")),
        ("calendar", include_str!("../data/hard-1393.in"), include_str!("../data/hard-1393.out")),
    ] {
        assert_eq!(judge(game, input).text, output, "{game}");
    }
}

#[test]
fn cses_games_print_the_bare_word() {
    assert_eq!(judge("classic", "2\n3\n3 4 5\n2\n7 7\n").text, "first\nsecond\n");
    assert_eq!(judge("staircase", "2\n2\n0 5\n4\n9 3 1 3\n").text, "first\nsecond\n");
}

#[test]
fn a_file_reads_the_same_however_it_is_written_or_cut() {
    let clean = "2\n2 2\n10 3\n1 9\n1 3\n5 0 2\n";
    let full_width = clean.chars().map(|c| match c {
        '0'..='9' => char::from_u32('０' as u32 + c.to_digit(10).unwrap()).unwrap(),
        ' ' => '\u{3000}',
        _ => c,
    });
    let texts = [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace('\n', " \n\n"),
        clean.replace(' ', "\t\u{a0}"),
        clean.trim_end().to_owned(),
        full_width.collect(),
    ];
    for bytes in texts.iter().flat_map(|text| encodings(text)) {
        for body in [Body::from(bytes.clone()), byte_by_byte(bytes)] {
            assert_eq!(judge("calendar", body).text, "Case 1: win\nCase 2: lose\n");
        }
    }
}

#[test]
fn a_wrong_file_is_refused_with_its_line() {
    for (game, file, code, line, words) in [
        ("classic", "", "invalid_input", 1, "no numbers"),
        ("classic", "1\n3\n1 2\n\n", "invalid_input", 3, "after 2 of its 3"),
        ("classic", "2\r\n1\r\n5\r\n", "invalid_input", 3, "case 2 of 2"),
        ("classic", "1\r1\r5\r\r6", "invalid_input", 5, "extra numbers"),
        ("classic", "1\n2\n1 -2\n", "invalid_input", 3, "minus"),
        ("classic", "1\n2\n1 2.5\n", "invalid_input", 3, "'.'"),
        ("classic", "{\"heaps\":[1]}\n", "invalid_input", 1, "JSON"),
        ("classic", "1\n1\n1000000000000000001\n", "limit_exceeded", 3, "too large"),
        ("classic", "--boundary\r\n", "invalid_input", 1, "form upload"),
        ("classic", "1000001\n", "limit_exceeded", 1, "1000000"),
        ("matrix", "1\n1 2\n1000000000000000000\n1\n", "limit_exceeded", 4, "Row 0"),
        ("matrix", "1\n999999999999999999 999999999999999999\n1\n", "invalid_input", 3, "after 1 of"),
    ] {
        assert_eq!(judge(game, file).says(words).problem(422, code)["line"], line, "{file:?}");
    }
}

#[test]
fn a_wrong_file_names_its_fault() {
    for (game, file, code, fault) in [
        ("classic", "1\n\u{1}\n", "invalid_input", "not_text"),
        ("classic", "1\n2\n1 -2\n", "invalid_input", "not_a_number"),
        ("classic", "--1\n", "invalid_input", "not_a_number"),
        ("classic", "1\n1\n1000000000000000001\n", "limit_exceeded", "number_too_large"),
        ("classic", "\n", "invalid_input", "no_numbers"),
        ("classic", "1\n3\n1 2\n", "invalid_input", "too_few_numbers"),
        ("classic", "2\n1\n5\n", "invalid_input", "too_few_numbers"),
        ("classic", "1\n1\n5 6\n", "invalid_input", "too_many_numbers"),
        ("classic", "1000001\n", "limit_exceeded", "too_many_cases"),
        ("matrix", "1\n1 2\n1000000000000000000 1\n", "limit_exceeded", "case_too_large"),
    ] {
        assert_eq!(judge(game, file).problem(422, code)["fault"], fault, "{file:?}");
    }
    let out_of_reach = Client::new().send("POST", "/nim/sum/judge?rule=grundy", "1\n1\n9000000\n");
    assert_eq!(out_of_reach.problem(422, "limit_exceeded")["fault"], "case_too_large");
}

#[test]
fn only_a_body_without_line_ends_is_told_about_data_binary() {
    judge("classic", "133 4 5").says("--data-binary");

    let with_line_ends = judge("classic", "1\n3\n3 4");
    with_line_ends.problem(422, "invalid_input");
    assert!(!with_line_ends.text.contains("--data-binary"));
}

#[test]
fn empty_cases_take_no_time_whatever_their_size() {
    assert_eq!(judge("matrix", "1\n999999999999999999 0\n").text, "Case 1: Bob\n");
    assert_eq!(judge("matrix", "0\n").text, "");
}

#[test]
fn a_million_cases_are_all_answered() {
    let output = judge("misere", format!("1000000\n{}", "1\n2\n".repeat(1_000_000))).text;
    assert_eq!(output.lines().count(), 1_000_000);
    assert_eq!(output.lines().last(), Some("Case 1000000: Alice"));
}

#[test]
fn a_file_may_come_as_one_json_string() {
    let quoted = serde_json::to_string("2\r\n3\r\n3 4\t5\r\n2\r\n7 7\r\n").unwrap();
    for body in [Body::from(quoted.clone()), byte_by_byte(quoted.into_bytes())] {
        assert_eq!(judge("classic", body).text, "first\nsecond\n");
    }
    assert_eq!(judge("classic", r#""1\n2\n1 x""#).problem(422, "invalid_input")["line"], 3);
    judge("classic", r#""1\n2"#).problem(400, "malformed_json");
}
