//! `/cat/deal`, and the deals `only_move` and `trap`.

use serde_json::{Value, json};

use crate::client::{Client, cell};

fn solve(client: &Client, record: &Value) -> Value {
    client.post("/cat/analysis?budget_ms=30000", record.clone()).ok()
}

#[test]
fn a_deal_is_the_record_of_a_session_before_the_server_moves() {
    let client = Client::new();
    for body in [
        json!({"seed": 1}),
        json!({"seed": 2, "deal": "hard", "win_rule": "enclosed", "opponent": "two_distance"}),
        json!({"seed": 3, "deal": "trap", "depth": 3, "play_as": "cat", "opponent": "greedy"}),
        json!({"seed": 4, "deal": "only_move", "play_as": "both", "to_move": "cat"}),
        json!({"walls": [cell(1, 1)], "to_move": "cat", "max_walls": 5}),
    ] {
        let mut record = client.get(&format!("{}/record", client.session(body.clone()))).ok();
        record["moves"] = json!([]);
        assert_eq!(client.post("/cat/deal", body).ok(), record);
    }
}

#[test]
fn a_deal_without_a_seed_tells_the_one_that_it_drew() {
    let client = Client::new();
    let record = client.post("/cat/deal", json!({"deal": "trap"})).ok();
    assert_eq!(client.post("/cat/deal", json!({"deal": "trap", "seed": record["seed"]})).ok(), record);
}

#[test]
fn a_deal_stores_nothing() {
    let client = Client::new();
    client.post("/cat/deal", json!({})).ok();
    client.get("/metrics").says("\nnimcat_sessions 0\n");
}

#[test]
fn a_deal_refuses_the_fields_of_a_game_in_play() {
    let client = Client::new();
    let fields = json!({
        "moves": [cell(0, 0)], "ending": {"status": "resigned", "winner": "cat"}, "keys": true, "ranked": true,
        "clock": {"initial_ms": 1000}, "invite": "cat",
    });
    for (field, value) in fields.as_object().unwrap() {
        let reply = client.post("/cat/deal", json!({field: value}));
        reply.refused_at("invalid_input", &format!("/{field}")).says("/cat/sessions");
    }
}

/// A seed's puzzle may never change.
#[test]
fn known_seeds_deal_known_puzzles() {
    let client = Client::new();
    let lines: Vec<&str> = include_str!("../data/puzzles.jsonl").lines().collect();
    assert_eq!(lines.len(), 22);

    for line in lines {
        let case: Value = line.parse().unwrap();
        let record = client.post("/cat/deal", case["body"].clone()).ok();
        let session = client.post("/cat/sessions", record.clone()).ok();
        assert_eq!(session["board"], case["board"], "{}", case["body"]);
        assert_eq!(solve(&client, &record)["winning_moves"], json!([case["solution"]]));
    }
}

#[test]
fn a_trap_sets_its_limit_and_its_cat() {
    let client = Client::new();
    let session = client.post("/cat/sessions", json!({"deal": "trap", "seed": 1})).ok();
    assert_eq!(
        [&session["deal"], &session["max_walls"], &session["opponent"], &session["to_move"]],
        [&json!("trap"), &json!(4), &json!("perfect"), &json!("catcher")]
    );

    for (depth, walls) in [(2, 54), (3, 46), (4, 42), (5, 38), (6, 36), (7, 32), (8, 30)] {
        let record = client.post("/cat/deal", json!({"deal": "trap", "depth": depth, "seed": 1})).ok();
        assert_eq!(record["walls"].as_array().unwrap().len(), walls);
        let analysis = solve(&client, &record);
        assert_eq!([&record["max_walls"], &analysis["trap_in"]], [depth, depth]);
        assert_eq!(analysis["fastest_moves"], json!([analysis["best_move"]]));
    }
}

#[test]
fn only_move_has_the_client_move_first() {
    let client = Client::new();
    for (play_as, to_move, opponent) in [
        ("catcher", "catcher", json!("perfect")),
        ("cat", "cat", json!("perfect")),
        ("both", "catcher", json!(null)),
    ] {
        let record =
            client.post("/cat/deal", json!({"deal": "only_move", "play_as": play_as, "seed": 1})).ok();
        assert_eq!([&record["to_move"], &record["opponent"]], [&json!(to_move), &opponent]);
        assert_eq!(solve(&client, &record)["winning_moves"].as_array().unwrap().len(), 1);
    }
}

#[test]
fn every_deal_is_about_the_limited_game() {
    let client = Client::new();
    for deal in ["winnable", "hard", "only_move"] {
        let body = json!({"deal": deal, "max_walls": 4, "wall_count": 42, "seed": 1});
        let analysis = solve(&client, &client.post("/cat/deal", body).ok());
        assert!(analysis["trap_in"].as_u64().unwrap() <= 4, "{deal}");
    }
    let reply = client.post("/cat/deal", json!({"deal": "winnable", "max_walls": 2, "seed": 1}));
    reply.says("`max_walls`").says("Raise `wall_count`").problem(422, "no_such_deal");
}

#[test]
fn a_field_that_contradicts_a_puzzle_is_refused() {
    let client = Client::new();
    for (body, code, pointer) in [
        (json!({"depth": 3}), "invalid_input", "/depth"),
        (json!({"deal": "only_move", "depth": 3}), "invalid_input", "/depth"),
        (json!({"deal": "only_move", "to_move": "cat"}), "invalid_input", "/to_move"),
        (json!({"deal": "only_move", "play_as": "cat", "to_move": "catcher"}), "invalid_input", "/to_move"),
        (json!({"deal": "trap", "depth": 1}), "invalid_input", "/depth"),
        (json!({"deal": "trap", "depth": 9}), "limit_exceeded", "/depth"),
        (json!({"deal": "trap", "to_move": "cat"}), "invalid_input", "/to_move"),
        (json!({"deal": "trap", "win_rule": "enclosed"}), "invalid_input", "/win_rule"),
        (json!({"deal": "trap", "opponent": "two_distance"}), "invalid_input", "/opponent"),
        (json!({"deal": "trap", "opponent": "random"}), "invalid_input", "/opponent"),
        (json!({"deal": "trap", "max_walls": 5}), "invalid_input", "/max_walls"),
        (json!({"deal": "trap", "walls": []}), "invalid_input", "/deal"),
        (json!({"deal": "trap", "rows": 13}), "limit_exceeded", "/deal"),
    ] {
        for path in ["/cat/deal", "/cat/sessions"] {
            client.post(path, body.clone()).refused_at(code, pointer);
        }
    }
}

#[test]
fn a_seed_without_a_puzzle_gets_advice() {
    let reply = Client::new().post("/cat/deal", json!({"deal": "trap", "wall_count": 3, "seed": 1}));
    reply.says("Change `seed` or `wall_count`").problem(422, "no_such_deal");
}

#[test]
fn a_trap_of_up_to_6_walls_is_found_with_no_time_at_all() {
    let client = Client::new();
    for depth in 2..=6 {
        let mut record = client.post("/cat/deal", json!({"deal": "trap", "depth": depth, "seed": 2})).ok();
        let solution = solve(&client, &record)["best_move"].clone();
        record["max_walls"] = Value::Null;

        let analysis = client.post("/cat/analysis?budget_ms=0", record).ok();
        assert_eq!([&analysis["trap_in"], &analysis["best_move"]], [&json!(depth), &solution]);
    }
}
