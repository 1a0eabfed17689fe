//! The verdicts of the Nim games over HTTP: their fields, their options and their limits.

use serde_json::{Value, json};

use crate::client::{Client, SPEC};

const MAX_COUNT: u64 = 1_000_000_000_000_000_000;

fn solve(route: &str, body: Value) -> Value {
    Client::new().post(&format!("/nim/{route}"), body).ok()
}

#[test]
fn a_classic_verdict_has_every_field() {
    let expected = json!({
        "game": "classic", "winner": "first", "verdict": "first", "terminal": false, "nim_sum": 2,
        "best_move": {"heap": 0, "take": 2}, "winning_moves": [{"heap": 0, "take": 2}], "complete": true,
        "explanation": "3 xor 4 xor 5 = 2. It is not 0, so the player to move wins: take 2 from heap 0. \
                        That leaves 3 xor 2 = 1 in the heap, which makes the xor 0.",
    });
    assert_eq!(solve("classic", json!({"heaps": [3, 4, 5]})), expected);
}

#[test]
fn every_listed_game_answers_its_own_examples() {
    let client = Client::new();
    let list = client.get("/nim").ok();
    let games = list["games"].as_array().unwrap();
    assert!(games.len() >= 5);

    let mut files_judged = 0;
    for game in games {
        let verdict = client.post(game["route"].as_str().unwrap(), game["example"].clone()).ok();
        assert_eq!(verdict["game"], game["name"]);

        let judge = &game["judge"];
        if !judge.is_null() {
            let file = judge["example"].as_str().unwrap().to_owned();
            let reply = client.send("POST", judge["route"].as_str().unwrap(), file);
            assert_eq!(reply.status, 200, "{}", reply.text);
            assert_eq!(reply.text.lines().count(), 2);
            files_judged += 1;
        }
    }
    assert!(files_judged >= 9);
}

#[test]
fn a_position_without_moves_is_terminal() {
    for (route, body, verdict) in [
        ("classic", json!({"heaps": []}), "second"),
        ("misere", json!({"heaps": [0, 0]}), "Alice"),
        ("matrix", json!({"rows": [[], []]}), "Bob"),
        ("calendar", json!({"rows": [[0, 0], [0, 9]]}), "lose"),
        ("staircase", json!({"steps": [7]}), "second"),
    ] {
        let reply = solve(&format!("{route}?after=true"), body);
        assert_eq!(reply["verdict"], verdict, "{route}");
        assert_eq!(reply["terminal"], true, "{route}");
        assert_eq!(reply.get("best_move"), Some(&Value::Null), "{route}");
        assert_eq!(reply.get("after"), Some(&Value::Null), "{route}");
    }
}

#[test]
fn a_lost_position_moves_one_stone_from_the_largest_heap_that_has_a_move() {
    assert_eq!(solve("classic", json!({"heaps": [1, 2, 3]}))["best_move"], json!({"heap": 2, "take": 1}));
    assert_eq!(
        solve("staircase", json!({"steps": [9, 1, 5, 1]}))["best_move"],
        json!({"from": 2, "to": 1, "count": 1})
    );
    assert_eq!(
        solve("calendar", json!({"rows": [[0, 2], [2, 9]]}))["best_move"],
        json!({"from": {"row": 0, "col": 1}, "to": {"row": 1, "col": 1}, "count": 1})
    );
    assert_eq!(
        solve("matrix", json!({"rows": [[3, 3], [1, 5]]}))["best_move"],
        json!({"row": 1, "take": 1, "cells": [{"col": 1, "take": 1}]})
    );
}

#[test]
fn counts_print_exactly_or_as_strings() {
    let body = json!({"heaps": [MAX_COUNT - 1, "0"]});
    assert_eq!(solve("classic", body.clone())["nim_sum"], MAX_COUNT - 1);
    let quoted = solve("classic?numbers=String&after=TRUE", body);
    assert_eq!(quoted["nim_sum"], "999999999999999999");
    assert_eq!(quoted["best_move"], json!({"heap": 0, "take": "999999999999999999"}));
    assert_eq!(quoted["after"], json!({"heaps": ["0", "0"]}));
}

#[test]
fn the_list_of_moves_says_when_it_is_cut_short() {
    for (heaps, query, listed, complete) in [
        (101, "", 100, false),
        (3, "?limit=3", 3, true),
        (3, "?limit=2", 2, false),
        (3, "?limit=0", 0, false),
    ] {
        let reply = solve(&format!("classic{query}"), json!({"heaps": vec![1; heaps]}));
        assert_eq!(reply["winning_moves"].as_array().unwrap().len(), listed);
        assert_eq!(reply["complete"], complete);
        assert_eq!(reply["best_move"], json!({"heap": 0, "take": 1}));
    }
    // Each of the three moves takes 400,002 numbers to print.
    let reply = solve("matrix", json!({"rows": vec![vec![1; 200_000]; 3]}));
    assert_eq!(reply["winning_moves"].as_array().unwrap().len(), 2);
    assert_eq!(reply["complete"], false);
}

#[test]
fn the_largest_position_gets_a_short_explanation() {
    let counts: Vec<u64> = (0..1_000_000).map(|index| index * index + 1).collect();
    let rows: Vec<&[u64]> = counts.chunks(1000).collect();
    for (route, body) in [
        ("classic", json!({"heaps": counts})),
        ("misere", json!({"heaps": counts})),
        ("staircase", json!({"steps": counts})),
        ("matrix", json!({"rows": rows})),
        ("calendar", json!({"rows": rows})),
    ] {
        assert!(solve(route, body)["explanation"].as_str().unwrap().len() < 500, "{route}");
    }
}

#[test]
fn limits_and_shapes_are_enforced_by_name() {
    let client = Client::new();
    client
        .post("/nim/classic", json!({"heaps": [1, MAX_COUNT + 1]}))
        .refused_at("limit_exceeded", "/heaps/1");
    client.post("/nim/classic", json!({"heaps": vec![0; 1_000_001]})).refused_at("limit_exceeded", "/heaps");
    client
        .post("/nim/matrix", json!({"rows": [vec![1; 20], vec![MAX_COUNT; 20]]}))
        .refused_at("limit_exceeded", "/rows/1");
    client
        .post("/nim/matrix", json!({"rows": vec![vec![0; 1001]; 1000]}))
        .refused_at("limit_exceeded", "/rows")
        .says("too many cells in all");
    client
        .post("/nim/calendar", json!({"rows": [[1, 2], [3]]}))
        .refused_at("invalid_input", "/rows/1")
        .says("row 1");
    client
        .post("/nim/classic?limit=100001", json!({"heaps": []}))
        .says("`limit`")
        .problem(422, "limit_exceeded");
    client.send("POST", "/nim/classic", vec![b' '; (32 << 20) + 1]).problem(413, "body_too_large");
}

#[test]
fn a_long_but_sparse_position_is_explained_in_full() {
    let heaps = [vec![0; 20], vec![3, 5]].concat();
    let verdict = solve("classic?limit=1e1", json!({"heaps": heaps}));
    assert!(verdict["explanation"].as_str().unwrap().contains("3 xor 5 = 6"));
}

/// The client checks each reply against the spec.
#[test]
fn the_spec_allows_for_numbers_that_pass_the_limit_on_input() {
    let sixty_ones = (1_u64 << 60) - 1;
    let verdict = solve("classic", json!({"heaps": [MAX_COUNT, sixty_ones ^ MAX_COUNT]}));
    assert_eq!(verdict["nim_sum"], sixty_ones);

    let verdict = solve("staircase?after=true", json!({"steps": [MAX_COUNT, 1]}));
    assert_eq!(verdict["after"]["steps"][0], MAX_COUNT + 1);
}

#[test]
fn a_complete_matrix_list_has_one_move_for_each_row_and_amount_as_the_spec_says() {
    let verdict = Client::new().post("/nim/matrix", json!({"rows": [[1, 1], [0, 1]]})).ok();
    let only_move = json!([{"row": 0, "take": 1, "cells": [{"col": 0, "take": 1}]}]);
    assert_eq!(verdict["winning_moves"], only_move);
    assert_eq!(verdict["complete"], true);

    let promise = &SPEC["components"]["schemas"]["MatrixVerdict"]["properties"]["complete"]["description"];
    assert!(promise.as_str().unwrap().contains("one move for each row and amount"));
}
