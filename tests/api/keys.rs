//! Keyed and ranked sessions. `tests/store/keys.rs` has the table of who may do what.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::client::{Client, SPEC, cell};

/// The routes under a session that ask the solver about it.
const HELP_ROUTES: [&str; 9] = [
    "hint",
    "analysis",
    "enclosure",
    "review",
    "proof",
    "par",
    "par?from=start",
    "board.svg?overlay=analysis",
    "board.svg?overlay=enclosure",
];

#[test]
fn keys_are_shown_once_and_only_for_the_sides_that_clients_play() {
    let client = Client::new();
    let mut seen = HashSet::new();
    for (play_as, lacking) in [("catcher", "cat"), ("cat", "catcher"), ("both", "")] {
        let (session, keys) = client.keyed_session(json!({"keys": true, "play_as": play_as}));
        let later =
            ["", "/record", "/hint"].map(|route| client.get(&format!("{session}{route}")).ok().to_string());
        assert!(later[0].contains(r#""keyed":true"#) && later[0].contains(r#""ranked":false"#));
        for seat in ["owner", "catcher", "cat"] {
            assert_eq!(keys[seat].is_null(), seat == lacking);
            let Some(key) = keys[seat].as_str() else { continue };
            assert_eq!(key.len(), 32);
            let is_new = seen.insert(key.to_owned());
            assert!(is_new, "a key was given out twice");
            assert!(!later.concat().contains(key), "a key was shown again");
        }
    }
}

#[test]
fn a_session_without_keys_ignores_the_header_and_counts_its_walls() {
    let client = Client::new();
    let created = client.post("/cat/sessions", json!({"seed": 1, "keys": false, "ranked": null})).ok();
    assert_eq!(created.get("keys"), None);
    assert_eq!(created["keyed"], false);
    assert_eq!(created["walls_used"], 0);
    let session = format!("/cat/sessions/{}", created["id"].as_str().unwrap());
    assert_eq!(
        client.post_as(&json!("any"), &format!("{session}/walls"), cell(8, 7)).ok()["session"]["walls_used"],
        1
    );
    assert_eq!(client.post(&format!("{session}/undo"), json!({})).ok()["walls_used"], 0);
    client.post("/cat/sessions", json!({"keys": "yes"})).refused_at("invalid_input", "/keys");
}

#[test]
fn the_key_is_checked_before_the_version_and_the_move() {
    let client = Client::new();
    let (session, keys) =
        client.keyed_session(json!({"keys": true, "play_as": "both", "walls": [], "moves": [cell(0, 0)]}));
    let send = |route: &str, authorization: &str, body: Value| {
        let headers = [("authorization", authorization), ("if-match", "\"7\"")];
        client.send_with("POST", &format!("{session}/{route}"), &headers, body)
    };
    let cat = keys["cat"].as_str().unwrap();
    for wrong in
        [format!("Basic {cat}"), cat.to_owned(), "Bearer".to_owned(), format!("Bearer {}", &cat[1..])]
    {
        send("walls", &wrong, cell(99, 0)).problem(401, "key_required");
    }
    send("walls", &format!("Bearer {cat}"), cell(99, 0)).problem(403, "not_your_seat");
    send("undo", &format!("Bearer {cat}"), json!({})).problem(403, "not_your_seat");
    send("steps", &format!("bearer  {cat}"), cell(99, 0)).problem(412, "version_mismatch");
}

#[test]
fn a_key_in_its_own_header_counts_whatever_authorization_holds() {
    let client = Client::new();
    let (session, keys) = client.keyed_session(json!({"keys": true, "seed": 1}));
    let owner = keys["owner"].as_str().unwrap();
    let restart = |key: &str, authorization: &str| {
        let headers = [("session-key", key), ("authorization", authorization)];
        client.send_with("POST", &format!("{session}/restart"), &headers, json!({}))
    };
    restart(owner, "Basic dXNlcjp3b3Jk").ok();
    restart(owner, "Bearer of-a-gateway").ok();
    restart("", &format!("Bearer {owner}")).ok();
    restart(keys["catcher"].as_str().unwrap(), "").problem(403, "not_your_seat");
    restart("wrong", "").says("Session-Key").problem(401, "key_required");
    assert_eq!(client.send_with("DELETE", &session, &[("session-key", owner)], json!({})).status, 204);
}

#[test]
fn against_the_server_a_side_undoes_its_move_and_the_reply() {
    let client = Client::new();
    let (session, keys) = client.keyed_session(json!({"keys": true, "seed": 1}));
    let post = |route: &str, body| client.post_as(&keys["catcher"], &format!("{session}/{route}"), body);
    post("undo", json!({})).problem(409, "nothing_to_undo");
    post("walls", cell(8, 7)).ok();
    assert_eq!(post("undo", json!({})).ok()["moves"], json!([]));
}

#[test]
fn two_players_may_pick_the_same_idempotency_key() {
    let client = Client::new();
    let (session, keys) = client.keyed_session(json!({"keys": true, "play_as": "both", "walls": []}));
    for (seat, route, body, version) in [("catcher", "walls", cell(0, 0), 1), ("cat", "steps", cell(5, 4), 2)]
    {
        for caller in [seat, seat, "owner"] {
            let bearer = format!("Bearer {}", keys[caller].as_str().unwrap());
            let headers = [("authorization", bearer.as_str()), ("idempotency-key", "move-1")];
            let turn = client.send_with("POST", &format!("{session}/{route}"), &headers, body.clone()).ok();
            assert_eq!(turn["session"]["version"], json!(version));
            assert_eq!(turn["session"]["keyed"], true);
        }
    }
}

#[test]
fn a_ranked_game_takes_nothing_back_and_gives_help_only_at_its_end() {
    let client = Client::new();
    let board = ["#####", "#####", "..C.#", "#####", "#####"];
    let forged = json!({"ranked": true, "board": board, "moves": [cell(2, 1)]});
    client.post("/cat/sessions", forged).refused_at("invalid_input", "/moves");
    let (session, keys) =
        client.keyed_session(json!({"ranked": true, "keys": false, "board": board, "moves": []}));
    let post =
        |seat: &str, route: &str, body| client.post_as(&keys[seat], &format!("{session}/{route}"), body);
    let cannot_rewind = || {
        for (seat, route) in [("owner", "undo"), ("owner", "restart"), ("catcher", "undo")] {
            post(seat, route, json!({})).problem(409, "ranked_game");
        }
    };
    for wall in [cell(2, 1), cell(2, 2)] {
        cannot_rewind();
        for route in HELP_ROUTES {
            client.get(&format!("{session}/{route}")).problem(409, "ranked_game");
        }
        for route in ["board.svg", "board.txt", "record"] {
            assert_eq!(client.get(&format!("{session}/{route}")).status, 200);
        }
        post("catcher", "walls", wall).ok();
    }
    cannot_rewind();
    for route in HELP_ROUTES {
        assert_eq!(client.get(&format!("{session}/{route}")).status, 200, "{route}");
    }
    let end = client.get(&session).ok();
    assert_eq!(end["ranked"], true);
    assert_eq!(end["keyed"], true);
    assert_eq!(end["walls_used"], 2);
}

#[test]
fn a_ranked_player_cannot_starve_the_opponent_of_time() {
    let client = Client::new();
    let reply = |ranked: bool, budget: u32| {
        let body =
            json!({"rows": 13, "cols": 13, "seed": 8, "opponent": "perfect", "keys": true, "ranked": ranked});
        let (session, keys) = client.keyed_session(body);
        let walls = format!("{session}/walls?budget_ms={budget}");
        client.post_as(&keys["catcher"], &walls, cell(0, 0)).ok()["cat_move"].take()
    };
    assert_ne!(reply(false, 0), reply(false, 30_000));
    assert_eq!(reply(true, 0), reply(false, 30_000));
}

#[test]
fn the_spec_gives_every_change_of_a_session_the_key() {
    let mut change_count = 0;
    assert_eq!(SPEC["components"]["securitySchemes"]["session_key"]["scheme"], "bearer");
    for (path, item) in SPEC["paths"].as_object().unwrap() {
        for (method, operation) in item.as_object().unwrap() {
            let changes = path.starts_with("/cat/sessions/") && method != "get";
            let either_header = json!([{}, {"session_key": []}, {"session_key_header": []}]);
            assert_eq!(operation["security"] == either_header, changes, "{method} {path}");
            change_count += usize::from(changes);
        }
    }
    assert!(change_count >= 5, "the spec has only {change_count} changes");
}
