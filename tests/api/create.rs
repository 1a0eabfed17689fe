use std::time::Duration;

use nimcat::service::ServiceConfig;
use nimcat::wire::cat::RECORD_FORMAT;
use serde_json::{Value, json};

use crate::client::{Client, cell};

fn create(body: Value) -> Value {
    Client::new().post("/cat/sessions", body).ok()
}

#[test]
fn an_empty_body_deals_the_default_game() {
    let client = Client::new();
    let reply = client.send("POST", "/cat/sessions", "");
    let session = reply.ok();
    assert_eq!(reply.status, 201);
    assert_eq!(reply.header("location"), format!("/cat/sessions/{}", session["id"].as_str().unwrap()));
    let expected = json!({
        "version": 0, "status": "playing", "winner": null, "to_move": "catcher", "rows": 11, "cols": 11,
        "cat": cell(5, 5), "moves": [], "deal": "random", "play_as": "catcher", "opponent": "shortest_path",
        "win_rule": "trapped",
    });
    for (field, value) in expected.as_object().unwrap() {
        assert_eq!(&session[field], value, "{field}");
    }
    assert_eq!(session["walls"].as_array().unwrap().len(), 8);
    assert_eq!(create(json!({"seed": session["seed"], "rows": null}))["walls"], session["walls"]);
    assert_eq!(client.get(reply.header("location")).ok(), session);
}

/// These boards are a promise to users. They must never change.
#[test]
fn a_seed_deals_the_same_board_in_every_release() {
    let walls = |body: Value| {
        let cells = create(body)["walls"].as_array().unwrap().clone();
        cells.iter().map(|cell| format!("{},{}", cell["row"], cell["col"])).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(walls(json!({"seed": 3, "wall_count": 6, "deal": "easy"})), "0,6 2,1 3,9 7,7 8,8 10,6");
    assert_eq!(walls(json!({"seed": 3, "wall_count": 6, "deal": "medium"})), "0,4 4,3 4,9 6,5 9,1 9,5");
    assert_eq!(walls(json!({"seed": 3, "wall_count": 6, "deal": "hard"})), "2,1 6,1 6,7 7,10 10,0 10,10");
    assert_eq!(walls(json!({"seed": 3, "wall_count": 3, "deal": "winnable"})), "0,2 0,9 10,6");
    assert_eq!(walls(json!({"seed": 1})), "0,0 0,8 3,3 4,2 5,9 6,1 6,3 9,1");
    assert_eq!(
        walls(
            json!({"seed": 9_007_199_254_740_991_u64, "rows": 5, "cols": 8, "cat": cell(1, 2), "wall_count": 3})
        ),
        "1,4 4,4 4,5"
    );
    assert_eq!(
        walls(json!({"seed": 1, "to_move": "cat", "play_as": "both"})),
        "0,2 3,6 3,10 4,5 7,2 10,2 10,3 10,7"
    );
    assert_eq!(
        walls(json!({"seed": 2, "rows": 3, "cols": 3, "wall_count": 7})),
        "0,0 0,1 1,0 1,2 2,0 2,1 2,2"
    );
}

#[test]
fn dealt_walls_are_distinct_never_on_the_cat_and_never_end_the_game() {
    let client = Client::new();
    for seed in 0..200 {
        let session = client
            .post(
                "/cat/sessions",
                json!({"seed": seed, "rows": 5, "cols": 5, "wall_count": 18, "win_rule": "enclosed"}),
            )
            .ok();
        let walls = session["walls"].as_array().unwrap();
        assert!(
            walls.len() == 18 && !walls.contains(&session["cat"]) && session["status"] == "playing",
            "{session}"
        );
    }
    assert_eq!(create(json!({"rows": 3, "cols": 3}))["walls"].as_array().unwrap().len(), 2);
    client.post("/cat/sessions", json!({"wall_count": 120})).says("wall_count").problem(422, "no_such_deal");
}

#[test]
fn listed_walls_merge_and_a_seed_beside_them_is_a_label() {
    let session = create(json!({"walls": [cell(2, 7), cell(0, 1), cell(2, 7)], "seed": 5}));
    assert_eq!(
        (&session["walls"], &session["seed"], &session["deal"]),
        (&json!([cell(0, 1), cell(2, 7)]), &json!(5), &Value::Null)
    );
    assert_eq!(create(json!({"walls": []}))["seed"], Value::Null);
}

#[test]
fn the_server_moves_at_once_when_it_is_first() {
    for (body, side, opponent) in [
        (json!({"to_move": "CAT"}), "cat", "shortest_path"),
        (json!({"play_as": "Cat"}), "catcher", "greedy"),
    ] {
        let session = create(body);
        assert_eq!(session["moves"].as_array().unwrap().len(), 1);
        assert_eq!(
            (&session["moves"][0]["side"], &session["opponent"], &session["version"]),
            (&json!(side), &json!(opponent), &json!(0))
        );
    }
}

#[test]
fn a_wrong_start_is_refused_at_its_field() {
    let client = Client::new();
    let step = |row, col| json!({"side": "cat", "row": row, "col": col});
    for (body, code, pointer) in [
        (json!({"rows": 2}), "invalid_input", "/rows"),
        (json!({"cols": 32}), "limit_exceeded", "/cols"),
        (json!({"cat": cell(11, 0)}), "off_board", "/cat"),
        (json!({"cat": cell(0, 4)}), "invalid_input", "/cat"),
        (json!({"walls": [cell(1, 1), cell(-1, 1)]}), "off_board", "/walls/1"),
        (json!({"walls": [cell(5, 5)]}), "invalid_input", "/walls/0"),
        (json!({"board": ".###C#.##"}), "invalid_input", "/board"),
        (
            json!({"board": "##########..C.###########", "win_rule": "enclosed", "cat": cell(2, 2)}),
            "invalid_input",
            "/cat",
        ),
        (json!({"board": "###########.C.###########", "win_rule": "enclosed"}), "invalid_input", "/board"),
        (json!({"walls": [], "wall_count": 1}), "invalid_input", "/wall_count"),
        (json!({"board": "....C....", "deal": "random"}), "invalid_input", "/deal"),
        (json!({"wall_count": 121}), "limit_exceeded", "/wall_count"),
        (json!({"seed": 1_u64 << 53}), "limit_exceeded", "/seed"),
        (json!({"opponent": "greedy"}), "invalid_input", "/opponent"),
        (json!({"play_as": "both", "opponent": "greedy"}), "invalid_input", "/opponent"),
        (json!({"walls": [], "moves": [step(5, 4)]}), "invalid_input", "/moves/0"),
        (json!({"walls": [], "moves": [cell(0, 0), step(5, 3)]}), "invalid_input", "/moves/1"),
        (json!({"walls": [], "moves": [cell(0, 11)]}), "off_board", "/moves/0"),
    ] {
        client.post("/cat/sessions", body).refused_at(code, pointer);
    }
}

#[test]
fn a_record_in_format_1_opens_whole() {
    let client = Client::new();
    let record: Value = serde_json::from_str(include_str!("../data/record-format-1.json")).unwrap();
    let session = client.session(record.clone());
    assert_eq!(client.get(&format!("{session}/record")).ok(), record);
    assert_eq!(client.get(&session).ok()["status"], "trapped");
}

#[test]
fn a_record_in_format_1_with_an_ending_opens_whole() {
    let client = Client::new();
    let record: Value = serde_json::from_str(include_str!("../data/record-format-1-ending.json")).unwrap();
    let session = client.session(record.clone());
    assert_eq!(client.get(&format!("{session}/record")).ok(), record);
    assert_eq!(client.get(&session).ok()["status"], "resigned");
}

#[test]
fn a_record_of_each_format_opens_and_is_written_in_the_newest() {
    let client = Client::new();
    for format in 1..=RECORD_FORMAT {
        let fixture = format!("{}/tests/data/record-format-{format}.json", env!("CARGO_MANIFEST_DIR"));
        let record: Value = serde_json::from_str(&std::fs::read_to_string(fixture).unwrap()).unwrap();
        assert_eq!(record["format"], format);

        let session = client.session(record.clone());
        let written = client.get(&format!("{session}/record")).ok();
        assert_eq!(written["format"], RECORD_FORMAT);
        assert_eq!(written["moves"], record["moves"]);
    }
    for unknown in [0, RECORD_FORMAT + 1] {
        client.post("/cat/sessions", json!({"format": unknown})).refused_at("invalid_input", "/format");
    }
}

#[test]
fn a_full_store_refuses_new_games_until_one_ends_or_expires() {
    let client = Client::with_service(ServiceConfig {
        max_sessions: 2,
        session_ttl: Duration::from_secs(60),
        ..ServiceConfig::default()
    });
    let wait = |seconds| client.runtime.block_on(tokio::time::advance(Duration::from_secs(seconds)));
    client.runtime.block_on(async { tokio::time::pause() });
    let busy = client.session(json!({"walls": []}));
    let idle = client.session(json!({}));
    let refused = client.post("/cat/sessions", json!({}));
    refused.problem(503, "too_many_sessions");
    assert_eq!(refused.header("retry-after"), "60");

    wait(40);
    client.post(&format!("{busy}/walls"), cell(0, 0)).ok();
    client.get(&idle).ok();
    wait(40);
    client.get(&idle).problem(404, "session_not_found");
    let third = client.session(json!({}));
    client.post("/cat/sessions", json!({})).problem(503, "too_many_sessions");
    assert_eq!(client.get(&busy).ok()["version"], 1);

    assert_eq!(client.send("DELETE", &third, ()).status, 204);
    client.session(json!({}));
}

#[test]
fn location_starts_with_a_proxys_prefix_if_that_is_a_plain_path() {
    let client = Client::new();
    let plain = [("/games", "/games"), ("/a/b-2/", "/a/b-2"), ("/", ""), ("", "")];
    let others =
        ["//example.com", "https://example.com", "/\\example.com", "games", "/a/../b", "/a?b", "/a, /b"];
    for (given, used) in plain.into_iter().chain(others.map(|given| (given, ""))) {
        let reply = client.send_with("POST", "/cat/sessions", &[("x-forwarded-prefix", given)], json!({}));
        assert_eq!(
            reply.header("location"),
            format!("{used}/cat/sessions/{}", reply.ok()["id"].as_str().unwrap())
        );
    }
}

#[test]
fn a_record_is_refused_at_the_first_move_past_an_enclosure_even_if_a_later_one_is_illegal_too() {
    let board = [". # # . .", " # . # . .", "# C . # .", " # # . . .", ". . . . ."];
    let moves = [cell(3, 2), cell(2, 2), cell(0, 4), cell(2, 1), cell(9, 9)];
    let record =
        |rule: &str, count: usize| json!({"board": board, "win_rule": rule, "moves": moves[..count]});
    let client = Client::new();
    client.session(record("enclosed", 1));
    for count in 2..=5 {
        client.post("/cat/sessions", record("enclosed", count)).refused_at("invalid_input", "/moves/1");
    }
    client.post("/cat/sessions", record("trapped", 5)).refused_at("off_board", "/moves/4");
}
