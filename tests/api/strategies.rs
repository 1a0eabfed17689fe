use serde_json::{Value, json};

use crate::client::{Client, cell};

#[test]
fn shortest_path_plays_as_the_browser_game_does() {
    let client = Client::new();
    for line in include_str!("../data/shortest-path-moves.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let reply = client.post("/cat/move", json!({"board": case["board"], "strategy": "shortest_path"}));
        assert_eq!(reply.ok()["move"], case["move"], "{line}");
    }
}

#[test]
fn wall_follower_takes_its_known_walks() {
    let client = Client::new();
    let left_alone = (
        vec![(0, 0), (0, 1), (0, 2), (0, 3), (0, 4)],
        vec![(6, 5), (7, 4), (8, 4), (9, 3), (10, 3)],
        "escaped",
    );
    let cornered = (
        vec![(8, 5), (9, 4), (10, 4), (10, 3), (9, 6), (6, 5), (7, 6), (10, 5), (10, 6), (8, 6)],
        vec![(6, 5), (7, 4), (8, 4), (9, 3), (8, 4), (7, 4), (7, 5), (8, 6), (9, 5)],
        "trapped",
    );
    for (walls, walk, ending) in [left_alone, cornered] {
        let session = client.session(json!({"walls": [], "opponent": "wall_follower"}));
        let turns =
            walls.into_iter().map(|(row, col)| client.post(&format!("{session}/walls"), cell(row, col)).ok());
        let steps: Vec<Value> = turns.filter_map(|turn| turn["cat_move"].get("to").cloned()).collect();
        assert_eq!(steps, walk.into_iter().map(|(row, col)| cell(row, col)).collect::<Vec<_>>());
        assert_eq!(client.get(&session).ok()["status"], ending);
    }
}

#[test]
fn wall_follower_takes_its_heading_from_the_body_or_the_moves() {
    let client = Client::new();
    let step = |body: Value| client.post("/cat/move", body).ok()["move"].clone();
    assert_eq!(step(json!({"strategy": "wall_follower"})), cell(6, 5));
    assert_eq!(step(json!({"strategy": "wall_follower", "heading": "W"})), cell(4, 6));
    assert_eq!(
        step(json!({"strategy": "wall_follower", "moves": [cell(0, 0), cell(5, 4), cell(0, 1)]})),
        cell(4, 5)
    );
}

#[test]
fn two_distance_prefers_two_ways_out_to_a_nearer_single_one() {
    let board = ["####...", "###....", "####...", "..C....", "####...", "###....", "####..."];
    let step = |strategy| {
        Client::new().post("/cat/move", json!({"board": board, "strategy": strategy})).ok()["move"].clone()
    };
    assert_eq!(step("shortest_path"), cell(3, 1));
    assert_eq!(step("two_distance"), cell(3, 3));
}

#[test]
fn a_finished_game_has_no_move() {
    let client = Client::new();
    for body in [
        json!({"strategy": "shortest_path", "cat": cell(0, 3)}),
        json!({"strategy": "greedy", "board": ".###C#.##"}),
        json!({"strategy": "greedy", "board": "###########.C.###########", "win_rule": "enclosed"}),
    ] {
        assert_eq!(client.post("/cat/move", body).ok().get("move"), Some(&Value::Null));
    }
}

#[test]
fn a_question_that_makes_no_sense_is_refused() {
    let client = Client::new();
    client
        .post("/cat/move", json!({"strategy": "greedy", "to_move": "cat"}))
        .refused_at("invalid_input", "/strategy");
    client
        .post("/cat/move", json!({"strategy": "greedy", "heading": "w"}))
        .refused_at("invalid_input", "/heading");
    client.post("/cat/move", json!({"strategy": "greedy", "seed": 1})).refused_at("invalid_input", "/seed");
}
