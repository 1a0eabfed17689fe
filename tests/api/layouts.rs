//! Contest files in other layouts, other words for the winner, and explained cases.

use nimcat::http::Config;
use serde_json::{Value, json};

use crate::client::{Client, Reply};

fn judge(game: &str, query: &str, file: &str) -> Reply {
    Client::new().send("POST", &format!("/nim/{game}/judge?{query}"), file.to_owned())
}

fn json_lines(reply: &Reply) -> Vec<Value> {
    assert_eq!(reply.header("content-type"), "application/x-ndjson", "{}", reply.text);
    reply.text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn every_layout_gives_the_same_cases() {
    for (query, file) in [
        ("", "2\n2\n0 4\n2\n7 7\n"),
        ("counted=true", "2\n2\n0 4\n2\n7 7\n"),
        ("counted=false", "2\n0 4\n2\n7 7\n"),
        ("until_zero=true", "2\n0 4\n2\n7 7\n0"),
        ("until_zero=true&counted=false", "2\n0 4\n2\n7 7\n0\n\n"),
        ("per_case=2", "2\n0 4\n7 7\n"),
        ("per_case=2&counted=false", "0 4 7 7\n"),
        ("per_case=2&until_zero=true", "0 4\r\n7 7\r\n0\r\n0\r\n"),
    ] {
        assert_eq!(judge("classic", query, file).text, "first\nsecond\n", "{query}");
        assert_eq!(judge("sum", &format!("rule=nim&{query}"), file).text, "first\nsecond\n", "{query}");
    }
}

#[test]
fn zeros_end_a_file_only_where_they_stand_for_a_whole_case() {
    assert_eq!(judge("classic", "until_zero=true", "2\n0 0\n0\n").text, "second\n");
    assert_eq!(judge("wythoff", "counted=false", "0 0\n0 1\n").text, "second\nfirst\n");
    for end in ["0 0\n", "0\n"] {
        assert_eq!(judge("matrix", "until_zero=true", &format!("1 1\n0\n{end}")).text, "Case 1: Bob\n");
    }
    assert_eq!(judge("euclid", "until_zero=true", "0 0\n").text, "");
}

#[test]
fn words_stand_alone_unless_a_prefix_is_given() {
    for (query, output) in [
        ("prefix=none", "Alice\nBob\n"),
        ("prefix=case-hash", "Case #1: Alice\nCase #2: Bob\n"),
        ("words=Yes,+No", "Yes\nNo\n"),
        ("words=1,0&prefix=case", "Case 1: 1\nCase 2: 0\n"),
        ("words=%E5%85%88%EF%BC%8C%E5%90%8E", "先\n后\n"),
    ] {
        assert_eq!(judge("misere", query, "2\n1\n2\n1\n1\n").text, output, "{query}");
    }
}

#[test]
fn a_file_that_does_not_fit_its_layout_is_refused_with_its_line() {
    for (game, query, file, line, words) in [
        ("wythoff", "counted=false", "1 2\n3\n", 2, "ends in case 2, after 1 of its 2"),
        ("wythoff", "counted=false", "2\n1 2\n3 5\n", 3, "missing numbers. If the file starts with a count"),
        ("wythoff", "", "5 7\n3 5\n", 2, "`counted=false`"),
        ("fibonacci", "", "5\n8\n13\n", 3, "before case 3 of 5"),
        ("classic", "", "2\n5\n8\n", 3, "`per_case`"),
        ("euclid", "until_zero=true", "3 4\n5 6\n", 2, "without the closing `0 0`"),
        ("euclid", "until_zero=true", "3 4\n0\n", 2, "after 1 of its 2"),
        ("euclid", "until_zero=true", "3 4\n0 0\n\n5 6\n", 4, "goes on with 5"),
        ("classic", "until_zero=true", "1\n4\n0 0\n", 3, "closing `0`"),
        ("matrix", "counted=false", "1 1\n4\n2\n", 3, "size of case 2"),
        ("classic", "counted=false", "\n", 1, "no numbers"),
        ("classic", "until_zero=true", "", 1, "no numbers"),
    ] {
        assert_eq!(
            judge(game, query, file).says(words).problem(422, "invalid_input")["line"],
            line,
            "{file:?}"
        );
    }

    let too_many = judge("fibonacci", "counted=false", &"5\n".repeat(1_000_001));
    assert_eq!(too_many.problem(422, "limit_exceeded")["line"], 1_000_001);
}

#[test]
fn options_that_do_not_fit_are_refused() {
    for (game, query, words) in [
        ("matrix", "per_case=2", "rows and columns"),
        ("calendar", "per_case=2", "rows and columns"),
        ("wythoff", "per_case=3", "always has 2 heaps"),
        ("classic", "per_case=0", "from 1 up"),
        ("classic", "counted=true&until_zero=true", "only one"),
        ("classic", "words=Yes", "`Yes,No`"),
        ("classic", "words=7", "`Yes,No`"),
        ("classic", "words=a,b,c", "`Yes,No`"),
        ("classic", "words=a,", "`Yes,No`"),
        ("classic", "words=a%0Ab,c", "one line"),
        ("classic", "prefix=hash", "`case-hash`"),
        ("classic", "rule=nim", "`rule` is unknown"),
    ] {
        judge(game, query, "1\n2\n1 2\n").says(words).problem(422, "invalid_input");
    }
}

#[test]
fn lines_that_curl_has_joined_are_not_judged_as_one_number() {
    for (query, joined) in [("counted=false", "5813"), ("until_zero=true", "58130"), ("until_zero=true", "0")]
    {
        judge("fibonacci", query, joined).says("`curl -d @file`").problem(422, "invalid_input");
    }
    assert_eq!(judge("fibonacci", "counted=false", "5813\n").text, "first\n");
}

#[test]
fn an_explained_case_has_its_place_and_the_verdict_on_its_position() {
    let client = Client::new();
    for (game, query, file, line, position) in [
        ("classic", "", "2\n1\n5\n\n3\n3 4\n5\n", 5, json!({"heaps": [3, 4, 5]})),
        ("misere", "counted=false", "1 5 0\n", 1, json!({"heaps": []})),
        ("staircase", "per_case=2", "2\n0 0\n1 2\n", 3, json!({"steps": [1, 2]})),
        ("matrix", "", "2\n1 1\n0\n2 2\n1 2\n3 4\n", 4, json!({"rows": [[1, 2], [3, 4]]})),
        ("calendar", "", "2\n1 1\n0\n5 0\n", 4, json!({"rows": []})),
        ("wythoff", "until_zero=true", "1 2\n5 7\n0 0\n", 2, json!({"heaps": [5, 7]})),
        ("euclid", "", "2\n1 2\n15 24\n", 3, json!({"heaps": [15, 24]})),
        ("fibonacci", "counted=false", "5\n20\n", 2, json!({"heap": 20})),
        (
            "sum",
            "rule=Kayles&misere=true",
            "2\n0\n1\n5\n",
            3,
            json!({"rule": "kayles", "misere": true, "heaps": [5]}),
        ),
    ] {
        let verdict = client.post(&format!("/nim/{game}"), position.clone()).ok();
        let expected = json!({
            "case": 2,
            "line": line,
            "position": position,
            "answer": verdict["verdict"],
            "best_move": verdict["best_move"],
            "explanation": verdict["explanation"],
        });
        let cases = json_lines(&judge(game, &format!("explain=true&{query}"), file));
        assert_eq!(cases[1..], [expected], "{game}");
    }

    let cases = json_lines(&judge("misere", "explain=true&words=Y,N&prefix=case", "1\n1\n1\n"));
    assert_eq!(cases[0]["answer"], "N");
}

#[test]
fn a_long_file_is_explained_in_order_or_not_at_all() {
    let file: String = (1..=20_000).map(|heap| format!("{heap}\n")).collect();
    let cases = json_lines(&judge("sum", "rule=bash:3&per_case=1&counted=false&explain=true", &file));
    assert_eq!(cases.len(), 20_000);
    for (number, case) in (1..).zip(&cases) {
        assert_eq!([&case["case"], &case["line"], &case["position"]["heaps"][0]], [number; 3]);
        assert_eq!(case["answer"] == "second", number % 4 == 0);
    }

    let with_bad_end = judge("fibonacci", "counted=false&explain=true", &format!("{file}x\n"));
    assert_eq!(with_bad_end.problem(422, "invalid_input")["line"], 20_001);

    let problem =
        judge("matrix", "explain=true", "1\n1 2\n1000000000000000000 1\n").problem(422, "limit_exceeded");
    assert_eq!((&problem["line"], problem.get("pointer")), (&json!(3), None));
}

#[test]
fn explanations_that_would_fill_the_memory_are_refused() {
    let client = Client::with(Config { body_memory: 16 << 20, ..Config::default() });
    let reply =
        client.send("POST", "/nim/fibonacci/judge?counted=false&explain=true", "100\n".repeat(50_000));
    reply.says("8 MiB").says("nimcat judge --explain").problem(422, "limit_exceeded");
}
