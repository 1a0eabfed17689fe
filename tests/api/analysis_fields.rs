//! `?fields=` and `fastest_moves` of an analysis.

use serde_json::{Value, json};

use crate::client::{Client, cell};

fn names(answer: &Value) -> Vec<&str> {
    let mut names: Vec<&str> = answer.as_object().unwrap().keys().map(String::as_str).collect();
    names.sort_unstable();
    names
}

fn analysis(client: &Client, fields: &str, body: &Value) -> Value {
    client.post(&format!("/cat/analysis?budget_ms=30000&fields={fields}"), body.clone()).ok()
}

#[test]
fn each_field_alone_has_its_value_in_the_whole_analysis() {
    let client = Client::new();
    for deal in
        [json!({"seed": 1}), json!({"seed": 1, "deal": "trap"}), json!({"walls": [], "to_move": "cat"})]
    {
        let record = client.post("/cat/deal", deal).ok();
        let whole = client.post("/cat/analysis?budget_ms=30000", record.clone()).ok();
        assert_eq!(whole.get("position"), None);

        for field in names(&whole).into_iter().filter(|&field| field != "search") {
            let mut expected = json!({"proved": true, field: whole[field]});
            if field == "winning_moves" {
                expected["unknown_moves"] = json!([]);
            }
            assert_eq!(analysis(&client, field, &record), expected);
        }
    }
}

#[test]
fn fields_that_were_not_asked_for_take_no_search() {
    let client = Client::new();
    let record = client.post("/cat/deal", json!({"seed": 1})).ok();
    let nodes = |fields: &str| analysis(&client, fields, &record)["search"]["nodes"].as_u64().unwrap();

    assert_eq!(nodes("search,position"), 0);
    assert_eq!(nodes("search,winner"), client.post("/cat/verdict", record.clone()).ok()["search"]["nodes"]);
    assert!(nodes("search,winner,winning_moves") < nodes("search,winner,winning_moves,line"));
}

#[test]
fn the_position_is_the_one_after_the_moves() {
    let client = Client::new();
    let session =
        client.session(json!({"rows": 5, "cols": 5, "walls": [], "play_as": "both", "max_walls": 3}));
    client.post(&format!("{session}/walls"), cell(0, 1)).ok();

    let position = json!({"rows": 5, "cols": 5, "cat": cell(2, 2), "walls": [cell(0, 1)], "to_move": "cat", "max_walls": 2});
    let answer = client.get(&format!("{session}/analysis?fields=position")).ok();
    assert_eq!(answer, json!({"proved": true, "position": position, "version": 1}));
    assert_eq!(analysis(&client, "position", &position)["position"], position);
}

#[test]
fn fields_may_be_typed_loosely_but_must_exist() {
    let client = Client::new();
    for fields in ["winner,line", "Line,%20winner,", "winner%EF%BC%8Cline", "line,winner,line"] {
        assert_eq!(names(&analysis(&client, fields, &json!({"rows": 5}))), ["line", "proved", "winner"]);
    }
    for fields in ["", "winer", "winner;line"] {
        let reply = client.post(&format!("/cat/analysis?fields={fields}"), json!({}));
        reply.says("`winning_moves`").problem(422, "invalid_input");
    }
}

#[test]
fn the_fastest_moves_are_those_of_a_winner_who_is_to_move() {
    let client = Client::new();
    let fastest = |body: Value| analysis(&client, "fastest_moves", &body)["fastest_moves"].clone();

    let trap_in_4 = client.post("/cat/deal", json!({"seed": 74, "wall_count": 38})).ok();
    assert_eq!(fastest(trap_in_4.clone()), json!([cell(5, 6)]));
    let beside_the_edge = json!({"cat": cell(1, 3), "to_move": "cat"});
    assert_eq!(fastest(beside_the_edge), json!([cell(0, 3), cell(0, 4)]));

    let mut losing_cat = trap_in_4;
    losing_cat["moves"] = json!([cell(5, 6)]);
    let losing_catcher = json!({"cat": cell(1, 3)});
    let slow_win = client.post("/cat/deal", json!({"seed": 1, "deal": "winnable"})).ok();
    for body in [losing_cat, losing_catcher, slow_win] {
        assert_eq!(fastest(body), Value::Null);
    }
}
