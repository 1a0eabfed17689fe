//! Batches of Nim positions over HTTP, with one position on each line.

use nimcat::http::Config;
use serde_json::{Value, json};

use crate::client::Client;

fn parse_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn each_line_gets_the_reply_of_a_single_request() {
    let client = Client::new();
    let list = client.get("/nim").ok();
    let games = list["games"].as_array().unwrap();
    assert!(!games.is_empty());

    let query = "?after=true&numbers=string&limit=1";
    for game in games {
        let route = game["route"].as_str().unwrap();
        let single = client.post(&format!("{route}{query}"), game["example"].clone());
        single.ok();

        let lines = format!("{}\n", game["example"]).repeat(3000);
        let batch = client.send("POST", &format!("{route}/batch{query}"), lines);
        assert_eq!(batch.header("content-type"), "application/x-ndjson");
        // `assert_eq!` would print megabytes of text.
        assert!(batch.text == single.text.repeat(3000), "{route}");
    }
}

#[test]
fn a_bad_line_gets_its_problem_and_stops_nothing() {
    let body = b"{\"heaps\":[1]}\r\n\r\n  \n{\"heaps\":[-1]}\n\xff\r{\"heaps\":\n{\"heaps\":[]}".as_slice();
    let replies = parse_lines(&Client::new().send("POST", "/nim/classic/batch", body).text);
    let found: Value = replies
        .iter()
        .map(|reply| json!([reply["winner"], reply["code"], reply["line"], reply["pointer"]]))
        .collect();
    let expected = json!([
        ["first", null, null, null],
        [null, "invalid_input", 4, "/heaps/0"],
        [null, "malformed_json", 5, null],
        [null, "malformed_json", 6, null],
        ["second", null, null, null],
    ]);
    assert_eq!(found, expected);
}

#[test]
fn json_that_is_not_one_body_a_line_is_refused_whole() {
    let client = Client::new();
    for body in [
        "[\n  {\"heaps\":[1]},\n  {\"heaps\":[2,2]}\n]\n",
        "\u{feff}\r\n[\r\n{\"heaps\":[1]},\r\n{\"heaps\":[2,2]}\r\n",
        "[{\"heaps\":[1]},\n{\"heaps\":[2,2]}]",
        "[{\"heaps\":[1]},{\"heaps\":[2,2]}]",
        "{\"positions\":[\n{\"heaps\":[1]}\n]}",
        "{\n  \"heaps\": [1]\n}\n{\n  \"heaps\": [2]\n}\n",
    ] {
        client
            .send("POST", "/nim/classic/batch", body)
            .says("one body per line")
            .problem(422, "invalid_input");
    }
}

#[test]
fn a_first_line_that_is_cut_short_or_no_body_spoils_only_itself() {
    for first in ["{\"heaps\":[1", "{\"heaps\":", "[3,4,5]"] {
        let reply = Client::new().send("POST", "/nim/classic/batch", format!("{first}\n{{\"heaps\":[1]}}\n"));
        let replies = parse_lines(&reply.text);
        assert_eq!(replies[0]["line"], 1, "{first}");
        assert_eq!(replies[1]["winner"], "first", "{first}");
    }
}

#[test]
fn a_file_as_editors_and_clients_send_it_gives_the_same_replies() {
    let client = Client::new();
    let send = |body: Vec<u8>| client.send("POST", "/nim/classic/batch", body);
    let text = "{\"heaps\":[1]}\n{\"heaps\":[2,2]}\n";
    let expected = send(text.into()).text;
    assert_eq!(parse_lines(&expected).len(), 2, "{expected}");

    let utf16 = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    // Old editors add a byte-order mark at the start, and an end-of-file mark at the end.
    let with_marks = format!("\u{feff}{text}\u{1a}").into_bytes();
    let as_json_string = json!(text).to_string().into_bytes();
    for body in [utf16, with_marks, as_json_string] {
        assert_eq!(send(body).text, expected);
    }

    send(text.replace('\n', "").into()).says("--data-binary");

    let empty = send(Vec::new());
    assert_eq!(empty.status, 200);
    assert_eq!(empty.text, "");

    send(vec![b'\n'; (32 << 20) + 1]).problem(413, "body_too_large");
    client.send("POST", "/nim/classic/batch?rule=nim", text).problem(422, "invalid_input");
}

#[test]
fn sums_take_defaults_and_a_slow_one_spends_only_its_own_budget() {
    let body = [
        json!({"heaps": [21]}),
        json!({"rule": "0.007", "heaps": [1_900_000]}),
        json!({"misere": false, "heaps": [21]}),
    ];
    let body = body.map(|line| format!("{line}\n")).concat();
    let replies = parse_lines(
        &Client::new().send("POST", "/nim/sum/batch?rule=bash:4&misere=true&budget_ms=200", body).text,
    );
    let found: Value = replies.iter().map(|reply| json!([reply["winner"], reply["code"]])).collect();
    assert_eq!(found, json!([["second", null], [null, "limit_exceeded"], ["first", null]]));
}

#[test]
fn a_line_whose_reply_could_never_fit_is_refused_alone() {
    let client = Client::with(Config { body_memory: 1 << 20, ..Default::default() });
    let lines = format!("{{\"heaps\":[1]}}\n{{\"heaps\":[{}1]}}\n{{\"heaps\":[2]}}", "1,".repeat(99_998));
    let reply = client.send("POST", "/nim/classic/batch?limit=100000", lines);
    let codes: Value = parse_lines(&reply.text).iter().map(|reply| reply["code"].clone()).collect();
    assert_eq!(codes, json!([null, "limit_exceeded", null]));
}
