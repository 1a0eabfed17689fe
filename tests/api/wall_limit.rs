//! `max_walls`: a game that the catcher must win with few walls.

use serde_json::{Value, json};

use crate::client::{Client, cell};

/// The cat is shut into a row of three cells. It takes two walls to trap it.
const CORRIDOR: &str = "#####\n#####\n#.C.#\n#####\n####.";

fn corridor(max_walls: u8) -> Value {
    json!({"board": CORRIDOR, "max_walls": max_walls, "opponent": "perfect"})
}

#[test]
fn the_last_wall_ends_the_game_before_the_cat_moves() {
    let client = Client::new();
    let session = client.session(json!({"walls": [], "max_walls": 2}));
    let walls = format!("{session}/walls");
    assert_eq!(client.post(&walls, cell(0, 0)).ok()["session"]["status"], "playing");

    let turn = client.post(&walls, cell(0, 1)).ok();
    let end = &turn["session"];
    assert_eq!(turn["cat_move"], Value::Null);
    assert_eq!(json!([end["status"], end["winner"], end["to_move"]]), json!(["out_of_walls", "cat", null]));
    assert_eq!([&end["max_walls"], &end["walls_used"]], [2, 2]);
    assert!(end["ended_at"].is_string());
    client.post(&walls, cell(0, 2)).says("no walls left").problem(409, "game_over");

    let undone = client.post(&format!("{session}/undo"), json!({})).ok();
    assert_eq!(json!([undone["status"], undone["walls_used"]]), json!(["playing", 1]));
    assert_eq!(client.post(&walls, cell(0, 2)).ok()["session"]["status"], "out_of_walls");
    let restarted = client.post(&format!("{session}/restart"), json!({})).ok();
    assert_eq!(json!([restarted["status"], restarted["max_walls"]]), json!(["playing", 2]));
}

#[test]
fn the_last_wall_may_win() {
    let client = Client::new();
    let walls = format!("{}/walls", client.session(corridor(2)));
    client.post(&walls, cell(2, 1)).ok();
    assert_eq!(client.post(&walls, cell(2, 2)).ok()["session"]["status"], "trapped");
}

#[test]
fn a_server_that_catches_runs_out_of_walls_too() {
    let client = Client::new();
    let session = client.post("/cat/sessions", json!({"walls": [], "max_walls": 1, "play_as": "cat"})).ok();
    assert_eq!([&session["status"], &session["winner"]], ["out_of_walls", "cat"]);
}

#[test]
fn a_record_has_the_limit_only_if_the_game_has_one() {
    let client = Client::new();
    let session = client.session(corridor(1));
    client.post(&format!("{session}/walls"), cell(2, 1)).ok();
    let mut record = client.get(&format!("{session}/record")).ok();
    assert_eq!(record["max_walls"], 1);
    assert_eq!(client.post("/cat/sessions", record.clone()).ok()["status"], "out_of_walls");

    record["moves"].as_array_mut().unwrap().push(cell(2, 3));
    client.post("/cat/sessions", record).refused_at("invalid_input", "/moves/1").says("no walls left");

    let unlimited = client.session(json!({}));
    assert_eq!(client.get(&unlimited).ok()["max_walls"], Value::Null);
    assert_eq!(client.get(&format!("{unlimited}/record")).ok().get("max_walls"), None);
}

#[test]
fn the_verdict_and_the_hint_count_the_walls_that_are_left() {
    let client = Client::new();
    assert_eq!(client.post("/cat/verdict", corridor(1)).ok()["winner"], "cat");
    assert_eq!(client.post("/cat/verdict", corridor(2)).ok()["winner"], "catcher");

    let session = client.session(corridor(1));
    assert_eq!(client.get(&format!("{session}/hint")).ok()["winner"], "cat");
}

#[test]
fn par_ignores_the_limit() {
    let par = Client::new().post("/cat/par", corridor(1)).ok();
    assert_eq!([&par["at_least"], &par["at_most"]], [2, 2]);
}

#[test]
fn an_enclosure_and_a_proof_are_refused() {
    let client = Client::new();
    let session = client.session(corridor(2));
    for question in ["enclosure", "proof", "board.svg?overlay=enclosure"] {
        for reply in [
            client.post(&format!("/cat/{question}"), corridor(2)),
            client.get(&format!("{session}/{question}")),
        ] {
            reply.says("Post the position alone").problem(422, "invalid_input");
        }
    }
}

#[test]
fn a_limit_is_1_to_8_under_the_trapped_rule() {
    let client = Client::new();
    for (body, code) in [
        (json!({"max_walls": 0}), "invalid_input"),
        (json!({"max_walls": 9}), "limit_exceeded"),
        (json!({"max_walls": 3, "win_rule": "enclosed"}), "invalid_input"),
    ] {
        for path in ["/cat/sessions", "/cat/verdict"] {
            client.post(path, body.clone()).refused_at(code, "/max_walls");
        }
    }
}
