//! The moves of the strategies that play by rules of thumb.

use serde_json::{Value, json};

use crate::client::{Client, cell};

#[test]
fn shortest_path_plays_as_the_browser_game_does() {
    let client = Client::new();
    let cases = include_str!("../data/shortest-path-moves.jsonl");
    assert!(!cases.is_empty());

    for line in cases.lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let reply = client.post("/cat/move", json!({"board": case["board"], "strategy": "shortest_path"}));
        assert_eq!(reply.ok()["move"], case["move"], "{line}");
    }
}

/// Plays `walls` against `wall_follower` on the empty board, and checks the cat's steps and the final status.
#[track_caller]
fn assert_walk(walls: &[(i64, i64)], expected_steps: &[(i64, i64)], ending: &str) {
    let client = Client::new();
    let session = client.session(json!({"walls": [], "opponent": "wall_follower"}));

    let mut steps = Vec::new();
    for &(row, col) in walls {
        let turn = client.post(&format!("{session}/walls"), cell(row, col)).ok();
        if let Some(step) = turn["cat_move"].get("to") {
            steps.push(step.clone());
        }
    }

    let expected_steps: Vec<Value> = expected_steps.iter().map(|&(row, col)| cell(row, col)).collect();
    assert_eq!(steps, expected_steps);
    assert_eq!(client.get(&session).ok()["status"], ending);
}

#[test]
fn wall_follower_walks_out_when_left_alone() {
    let walls = [(0, 0), (0, 1), (0, 2), (0, 3), (0, 4)];
    let steps = [(6, 5), (7, 4), (8, 4), (9, 3), (10, 3)];
    assert_walk(&walls, &steps, "escaped");
}

#[test]
fn wall_follower_takes_its_known_walk_into_a_trap() {
    let walls = [(8, 5), (9, 4), (10, 4), (10, 3), (9, 6), (6, 5), (7, 6), (10, 5), (10, 6), (8, 6)];
    let steps = [(6, 5), (7, 4), (8, 4), (9, 3), (8, 4), (7, 4), (7, 5), (8, 6), (9, 5)];
    assert_walk(&walls, &steps, "trapped");
}

#[test]
fn wall_follower_takes_its_heading_from_the_body_or_the_moves() {
    let client = Client::new();
    let step = |body: Value| client.post("/cat/move", body).ok()["move"].take();
    assert_eq!(step(json!({"strategy": "wall_follower"})), cell(6, 5));
    assert_eq!(step(json!({"strategy": "wall_follower", "heading": "W"})), cell(4, 6));

    let with_step_to_the_west = [cell(0, 0), cell(5, 4), cell(0, 1)];
    assert_eq!(step(json!({"strategy": "wall_follower", "moves": with_step_to_the_west})), cell(4, 5));
}

#[test]
fn two_distance_prefers_two_ways_out_to_a_nearer_single_one() {
    let client = Client::new();
    let board = ["####...", "###....", "####...", "..C....", "####...", "###....", "####..."];
    let step = |strategy| {
        client.post("/cat/move", json!({"board": board, "strategy": strategy})).ok()["move"].take()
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
    let ask = |body: Value| client.post("/cat/move", body);
    ask(json!({"strategy": "greedy", "to_move": "cat"})).refused_at("invalid_input", "/strategy");
    ask(json!({"strategy": "greedy", "heading": "w"})).refused_at("invalid_input", "/heading");
    ask(json!({"strategy": "greedy", "seed": 1})).refused_at("invalid_input", "/seed");
}

/// A seed's moves may never change. These were worked out apart from the server, from the SHA-256 of each position.
#[test]
fn random_moves_as_its_seed_says() {
    let client = Client::new();
    for (seed, wall, step) in [
        (None, cell(0, 8), cell(4, 6)),
        (Some(0), cell(0, 8), cell(4, 6)),
        (Some(1), cell(6, 0), cell(6, 6)),
        (Some(2024), cell(8, 6), cell(5, 6)),
    ] {
        for (to_move, expected) in [("catcher", wall), ("cat", step)] {
            let body = json!({"strategy": "random", "walls": [cell(5, 4)], "to_move": to_move, "seed": seed});
            assert_eq!(client.post("/cat/move", body).ok(), json!({"move": expected, "proved": false}));
        }
    }
}

#[test]
fn a_random_opponent_makes_the_moves_that_its_record_gives() {
    let client = Client::new();
    for seed in 0..10 {
        let session = client.session(json!({"seed": seed, "opponent": "random", "to_move": "cat"}));
        let mut record = client.get(&format!("{session}/record")).ok();
        let step = record["moves"].as_array_mut().unwrap().pop().unwrap();
        record["strategy"] = json!("random");
        assert_eq!(
            client.post("/cat/move", record).ok()["move"],
            json!({"row": step["row"], "col": step["col"]})
        );
    }
}

#[test]
fn par_against_random_is_for_the_seed_of_the_game() {
    let client = Client::new();
    for seed in 1..=5 {
        let board = "##### #...# #.C.# #...# #####";
        let session = client.session(json!({"board": board, "seed": seed, "opponent": "random"}));
        let par = client.get(&format!("{session}/par?budget_ms=30000")).ok();
        for wall in par["walls"].as_array().unwrap() {
            client.post(&format!("{session}/walls"), wall.clone()).ok();
        }
        assert_eq!(client.get(&session).ok()["status"], "trapped");
    }
}
