//! How bodies, diagrams and query strings are read, and how wrong ones are refused.

use axum::http::Request;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};

use crate::client::{Client, SPEC};

/// The text in UTF-8 without and with a byte-order mark, and in UTF-16 in both byte orders.
pub fn encodings(text: &str) -> [Vec<u8>; 4] {
    let marked = format!("\u{feff}{text}");
    let little_endian = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big_endian = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
    [text.into(), marked.into(), little_endian, big_endian]
}

#[test]
fn encoding_content_type_and_a_trailing_slash_make_no_difference() {
    let client = Client::new();
    let clean = client.post("/nim/classic", json!({"heaps": [3, 4, 5]})).ok();
    for bytes in encodings("\r\n{\t\"heaps\" : [3.0, \"4\", 0.5e1]}\r\n\r\n") {
        for content_type in ["application/x-www-form-urlencoded", "text/plain; charset=latin1", "nonsense"] {
            let request = Request::post("/nim/classic/?").header("content-type", content_type);
            assert_eq!(client.request(request.body(bytes.clone().into()).unwrap()).ok(), clean);
        }
    }
}

#[test]
fn a_diagram_reads_the_same_however_it_is_written() {
    let client = Client::new();
    for board in [
        json!(". # .\n . C .\n. . #\n"),
        json!("\r\n-X-\r\n\r\n\t-c-\r\n--x"),
        json!([".#.", "", " . C .", "..#"]),
        json!(".#..C...#"),
        json!(".#. .C. ..#"),
        json!(". # . . C . . . #"),
        json!(". # .  . C . . . #"),
        json!(". # . . C .. . #"),
        json!(["    . # .", "    . C .", "    . . #"]),
        json!(". # .\n     . C .\n    . . #"),
        json!("\u{feff}.#.\n.C.\n\u{200b}..#"),
        json!("。＃．\n\u{3000}．Ｃ－\n．．ｘ"),
    ] {
        assert_eq!(
            client.post("/cat/sessions", json!({"board": board})).ok()["board"],
            json!([". # .", " . C .", ". . #"])
        );
    }
}

#[test]
fn a_diagram_on_one_line_is_read_as_the_rows_that_were_joined_or_is_refused() {
    let client = Client::new();
    let verdict = client.post("/cat/verdict", json!({"board": "....##... #...C.#.# #.#..##.. .#.#.#.#."}));
    assert_eq!(verdict.ok()["winner"], "catcher");

    for (rows, cols) in [(4, 9), (9, 4), (3, 12), (12, 3), (6, 6), (5, 7), (11, 11), (8, 18)] {
        let drawn =
            client.post("/cat/sessions", json!({"rows": rows, "cols": cols, "seed": 1})).ok()["board"].take();
        let lines: Vec<&str> = drawn.as_array().unwrap().iter().map(|line| line.as_str().unwrap()).collect();
        let spaced: Vec<&str> = lines.iter().map(|line| line.trim()).collect();
        let packed: Vec<String> = lines.iter().map(|line| line.replace(' ', "")).collect();
        let read = |line: String| client.post("/cat/sessions", json!({"board": line}));
        for line in [packed.join(" "), packed.join("\u{3000}"), spaced.join("  "), spaced.join("\t")] {
            assert_eq!(read(line).ok()["board"], drawn);
        }

        // Joined like this, the rows cannot be told apart, so only some square boards can be read. For example, the rows
        // of a 6×6 board with nothing between them are also those of a 3×12 board.
        for (line, is_unambiguous) in [(lines.join(" "), rows == cols), (lines.concat(), rows == 11)] {
            if is_unambiguous {
                assert_eq!(read(line).ok()["board"], drawn);
            } else {
                read(line).refused_at("invalid_input", "/board").says("its own line");
            }
        }
    }
}

#[test]
fn a_wrong_diagram_is_refused_with_its_line() {
    let client = Client::new();
    for (board, line, words) in [
        ("...\n\n.C\n...", json!(3), "Row 1 has 2 cells"),
        ("...\n.C?\n...", json!(2), "'?'"),
        ("C..\n.C.\n...", json!(2), "two cats"),
        (" # # #\n# C #\n . # #", json!(1), "Row 0 is indented more than row 1"),
        ("# # #\n# C #\n\n\t. # #", json!(4), "Row 2 is indented more than row 1"),
        ("# # #\n # C #\n  . # #", json!(3), "Row 2 is indented more than row 1"),
        ("....C...", json!(1), "no square"),
        ("\n.... .C... ... ....", json!(2), "different lengths, such as 4 and 5"),
        ("........ ...C....", json!(null), "2×8"),
        ("...\n...\n...", json!(null), "no cat"),
        (".C\n..", json!(null), "2×2"),
        ("", json!(null), "0×0"),
    ] {
        let reply = client.post("/cat/sessions", json!({"board": board}));
        reply.refused_at("invalid_input", "/board").says(words);
        assert_eq!(reply.problem(422, "invalid_input")["line"], line, "{board}");
    }
    client.post("/cat/sessions", json!({"board": ".".repeat(1024)})).refused_at("limit_exceeded", "/board");
}

#[test]
fn a_diagram_with_even_rows_indented_is_refused_and_its_mirror_image_is_the_board_as_drawn() {
    let client = Client::new();
    let verdict = |board: [&str; 3]| client.post("/cat/verdict", json!({"board": board, "to_move": "cat"}));
    verdict([" # # #", "# C #", " . # #"]).refused_at("invalid_input", "/board").says("mirror the board");
    assert_eq!(verdict(["# # #", " # C #", "# # ."]).ok()["winner"], "cat");
}

#[test]
fn a_wrong_field_is_named_with_its_fix() {
    let client = Client::new();
    for (path, body, pointer, words) in [
        ("/nim/classic", r#"{"heap":[1]}"#, "/heap", "Accepted: `heaps`"),
        (
            "/nim/classic",
            r#"{"heaps":[1],"heaps":[2]}"#,
            "/heaps",
            "repeated: give it once. Accepted: `heaps`",
        ),
        ("/nim/classic", "", "/heaps", "`heaps` is missing"),
        ("/nim/classic", r#"{"heaps":3}"#, "/heaps", "expected a list, but found a number"),
        ("/nim/classic", r#"{"heaps":[1,-1]}"#, "/heaps/1", "negative"),
        ("/nim/classic", r#"{"heaps":[1.5]}"#, "/heaps/0", "whole number"),
        ("/nim/classic", r#"{"heaps":[1e17]}"#, "/heaps/0", "all the digits"),
        ("/nim/classic", "[[1,2]]", "", "an object with `heaps`"),
        ("/cat/sessions", r#"{"walls":[[1,2]]}"#, "/walls/0", "an object with `row` and `col`"),
        ("/cat/sessions", r#"{"walls":[{"row":1}]}"#, "/walls/0/col", "missing"),
        (
            "/cat/sessions",
            r#"{"cat":{"x":1}}"#,
            "/cat/x",
            "In `cat`, the field `x` is unknown. Accepted: `row` and `col`",
        ),
        ("/cat/sessions", r#"{"play_as":"dog"}"#, "/play_as", "`catcher`, `cat` or `both`"),
        ("/cat/sessions", r#"{"walls":{}}"#, "/walls", "expected a list, but found an object"),
        ("/cat/sessions", r#"{"board":"\ud800"}"#, "/board", "half a character"),
        ("/cat/sessions", r#"{"r\u006fws":true}"#, "/rows", "but found true"),
        ("/cat/sessions", r#"{"a/b~":1}"#, "/a~1b~0", "unknown"),
    ] {
        client.send("POST", path, body).refused_at("invalid_input", pointer).says(words);
    }
}

#[test]
fn a_wrong_query_parameter_is_named() {
    let client = Client::new();
    for (query, words) in [
        ("limt=1", "`limt` is unknown. Accepted: `limit`, `after` and `numbers`"),
        ("limit=1&limit=2", "`limit` is repeated"),
        ("limit=many", "query parameter `limit`"),
        ("after=maybe", "`true` or `false`"),
    ] {
        client
            .post(&format!("/nim/classic?{query}"), json!({"heaps": []}))
            .says(words)
            .problem(422, "invalid_input");
    }
    client.get("/nim?x=1").says("`x` is unknown").problem(422, "invalid_input");
}

#[test]
fn broken_json_is_malformed_even_after_a_wrong_field() {
    let client = Client::new();
    for (body, words) in [
        (r#"{"nope":1,"#, "line 1"),
        ("{\"heaps\":\n[1,]}", "line 2"),
        (r#"{"heaps":[1]} x"#, "trailing"),
        ("{heaps:[1]}", "double quotes"),
        ("{'heaps':[1]}", "double quotes"),
        ("position.json", "--data-binary"),
        (r#"{"heaps":[1],}"#, "line 1 column 14"),
        ("{\"heaps\":[1,\u{a0}2]}", "line 1 column 13"),
        ("{\"board\":\"...\n.C.\"}", "control character"),
        ("// note\n{}", "line 1 column 1"),
        ("{\0}\0", "line 1 column 2"),
        ("1\n3\n3 4 5\n", "line 2 column 1"),
    ] {
        client.send("POST", "/nim/classic", body).says(words).problem(400, "malformed_json");
    }
    client.send("POST", "/nim/classic", b"\xc3\x28".to_vec()).says("UTF-8").problem(400, "malformed_json");
    client
        .send("POST", "/nim/classic", b"\xff\xfe{".to_vec())
        .says("--data-binary")
        .problem(400, "malformed_json");
    client.send("POST", "/nim/classic", "[".repeat(100_000)).problem(400, "malformed_json");
    client.send("POST", "/cat/sessions", " ".repeat(256 * 1024 + 1)).problem(413, "body_too_large");
}

/// Each route that takes a POST, with the spec's description of it. A session's routes get the path of `session`.
fn post_routes(session: &str) -> Vec<(String, &'static Value)> {
    let mut routes = Vec::new();
    for (path, item) in SPEC["paths"].as_object().unwrap() {
        if let Some(operation) = item.get("post") {
            routes.push((path.replace("/cat/sessions/{id}", session), operation));
        }
    }
    assert!(routes.len() >= 30, "only {} routes were found", routes.len());
    routes
}

/// Each example of a request body in the spec, as a path and the text of the body.
fn example_bodies(session: &str) -> Vec<(String, String)> {
    let mut examples = Vec::new();
    for (path, operation) in post_routes(session) {
        let Some(media_types) = operation["requestBody"]["content"].as_object() else { continue };
        for media_type in media_types.values() {
            let text = match &media_type["example"] {
                Value::String(text) => text.clone(),
                json => json.to_string(),
            };
            examples.push((path.clone(), text));
        }
    }
    examples
}

#[test]
fn no_damage_to_an_example_body_fails_the_server() {
    let client = Client::new();
    let examples = example_bodies(&client.session(json!({})));

    // An edit replaces up to two bytes with one of these.
    let replacements = vec![
        "",
        "-",
        "0",
        "255",
        "99999999999999999999",
        "1e999",
        "null",
        "[",
        "]",
        "\"",
        ",",
        "#",
        "C",
        "猫",
        "\n",
    ];
    let edit = (any::<Index>(), 0..3_usize, select(replacements));
    let edits = prop::collection::vec(edit, 1..3);
    let config = ProptestConfig {
        cases: 3000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    };
    proptest!(config, |((path, text) in select(examples), edits in edits)| {
        let mut bytes = text.into_bytes();
        for (index, length, replacement) in edits {
            let start = index.index(bytes.len());
            let end = bytes.len().min(start + length);
            bytes.splice(start..end, replacement.bytes());
        }
        prop_assert!(client.send("POST", &path, bytes).status < 500);
    });
}

#[test]
fn every_route_with_a_body_refuses_a_compressed_one() {
    let client = Client::new();
    let session = client.session(json!({}));
    for (path, _) in post_routes(&session) {
        // This route would otherwise be refused first for its missing rule.
        let path = path.replace("sum/judge", "sum/judge?rule=nim");
        for header in [
            ("content-encoding", "gzip"),
            ("content-encoding", "identity, ZSTD"),
            ("transfer-encoding", "gzip, chunked"),
        ] {
            let reply = client.send_with("POST", &path, &[header], json!({}));
            reply.says("uncompressed").problem(415, "unsupported_encoding");
            assert_eq!(reply.header("accept-encoding"), "identity");
        }
    }
    for harmless in ["identity", "UTF-8"] {
        client
            .send_with("POST", "/nim/classic", &[("content-encoding", harmless)], json!({"heaps": [1]}))
            .ok();
    }
}

#[test]
fn a_session_posted_as_a_position_is_pointed_to_its_record() {
    let client = Client::new();
    let session = client.session(json!({"walls": []}));
    let turn = client.post(&format!("{session}/walls"), json!({"row": 0, "col": 0}));
    // The session is posted as the server wrote it, then with its keys sorted, and then inside the reply to a move.
    for body in [client.get(&session).text, client.get(&session).ok().to_string(), turn.text] {
        for route in ["verdict", "move", "analysis", "enclosure", "review", "par", "sessions"] {
            client
                .send("POST", &format!("/cat/{route}"), body.clone())
                .says("/record")
                .problem(422, "invalid_input");
        }
    }
    client.post("/cat/verdict", json!({"id": 1})).says("`id` is unknown");
}

#[test]
fn a_string_or_a_number_of_megabytes_is_refused_before_it_is_copied() {
    let client = Client::new();
    let long = "1".repeat(300_000);
    for (body, pointer) in [
        (format!(r#"{{"rule":"subtraction:{}","heaps":[]}}"#, "1,".repeat(150_000)), "/rule"),
        (format!(r#"{{"rule":0.{long},"heaps":[]}}"#), "/rule"),
        (format!(r#"{{"heaps":[{{"{long}":1}}]}}"#), "/heaps/0"),
    ] {
        client.send("POST", "/nim/sum", body).refused_at("limit_exceeded", pointer).says("256 KiB");
    }
}
