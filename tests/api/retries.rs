//! The headers that make a request safe to repeat: `ETag`, `If-Match`, `If-None-Match` and `Idempotency-Key`.

use axum::body::{Body, to_bytes};
use axum::http::Request;
use futures_util::future::join_all;
use serde_json::json;

use crate::client::{Client, cell};

fn two_player_game(client: &Client) -> String {
    client.session(json!({"walls": [], "play_as": "both"}))
}

#[test]
fn every_reply_that_holds_a_session_carries_its_version_and_a_hash() {
    let client = Client::new();
    let created = client.post("/cat/sessions", json!({"walls": [], "play_as": "both"}));
    let session = created.header("location").to_owned();
    let mut replies = vec![created];
    for (route, body) in
        [("walls", cell(0, 0)), ("steps", cell(5, 4)), ("undo", json!({})), ("restart", json!({}))]
    {
        replies.push(client.post(&format!("{session}/{route}"), body));
    }
    for (version, reply) in replies.iter().enumerate() {
        let body = reply.ok();
        assert_eq!(reply.header("etag"), body.get("session").unwrap_or(&body)["etag"].to_string());
        assert!(reply.header("etag").starts_with(&format!("\"{version}-")));
    }
    // This is the start of the SHA-256 of the cat's cell, (5, 5). Replicas of different releases must agree on it.
    assert_eq!(client.get(&session).header("etag"), "\"4-4a35ad75\"");
    assert_eq!(client.get(&format!("{session}/board.svg")).header("cache-control"), "no-store");
}

#[test]
fn a_tag_with_a_hash_names_one_board() {
    let client = Client::new();
    let after_wall = |col| {
        let session = two_player_game(&client);
        let tag = client.post(&format!("{session}/walls"), cell(0, col)).header("etag").replace('"', "");
        (session, tag)
    };
    let (session, tag) = after_wall(0);
    let statuses = |tag: &str| {
        let tag = format!("\"{tag}\"");
        let poll = client.send_with("GET", &session, &[("if-none-match", &tag)], json!({}));
        let illegal_move =
            client.send_with("POST", &format!("{session}/walls"), &[("if-match", &tag)], cell(1, 1));
        (poll.status, illegal_move.status)
    };
    for suffix in ["", "-gzip", "--gzip", ";gzip", "-dcb"] {
        assert_eq!(statuses(&format!("{tag}{suffix}")), (304, 409), "{suffix}");
        // Some of these hashes start with a letter, as the name of a compression does.
        for col in 1..11 {
            assert_eq!(statuses(&format!("{}{suffix}", after_wall(col).1)), (200, 412), "{suffix}");
        }
    }
    assert_eq!(statuses(&tag[..tag.len() - 1]), (200, 412));
}

#[test]
fn if_match_guards_every_change() {
    let client = Client::new();
    let session = two_player_game(&client);
    for (method, route) in
        [("POST", "/walls"), ("POST", "/steps"), ("POST", "/undo"), ("POST", "/restart"), ("DELETE", "")]
    {
        let body = if ["/walls", "/steps"].contains(&route) { cell(0, 0) } else { json!({}) };
        let send =
            |tag| client.send_with(method, &format!("{session}{route}"), &[("if-match", tag)], body.clone());
        send("\"1\"").says("version 0").problem(412, "version_mismatch");
        send("\"1-gzip\"").problem(412, "version_mismatch");
        send("\"0-1\"").problem(412, "version_mismatch");
        send("\"other\"").problem(412, "version_mismatch");
        send("\"0").problem(400, "malformed_header");
    }
    for tag in
        ["\"0\"", "0", "W/\"0\"", "\"7\", \"0\"", "*", "\"0-zstd\"", "W/\"0-gzip\"", "0-br", "\"0--gzip\""]
    {
        client.send_with("POST", &format!("{session}/restart"), &[("if-match", tag)], json!({})).ok();
    }
    assert_eq!(client.send_with("DELETE", &session, &[("if-match", "\"0\"")], json!({})).status, 204);
}

#[test]
fn fifty_copies_of_one_keyed_request_make_one_move() {
    let client = Client::new();
    let session = client.session(json!({"walls": [], "opponent": "perfect"}));
    let copy = || async {
        let request = Request::post(format!("{session}/walls"))
            .header("idempotency-key", "k")
            .header("if-match", "\"0\"");
        let reply = client.start(request.body(Body::from(cell(0, 0).to_string())).unwrap()).await;
        (reply.status().as_u16(), to_bytes(reply.into_body(), usize::MAX).await.unwrap())
    };
    let replies = client.runtime.block_on(join_all((0..50).map(|_| copy())));
    assert_eq!(replies[0].0, 200);
    assert!(replies.iter().all(|reply| *reply == replies[0]));
    assert_eq!(client.get(&session).ok()["moves"].as_array().unwrap().len(), 2);
}

#[test]
fn a_key_replays_its_first_reply_while_it_is_among_the_last_eight() {
    let client = Client::new();
    let session = client.session(json!({"rows": 31, "cols": 31, "walls": []}));
    let wall = |key: &str, col| {
        client.send_with("POST", &format!("{session}/walls"), &[("idempotency-key", key)], cell(0, col))
    };
    wall("first", 31).problem(422, "off_board");
    let first = wall("first", 0);
    for col in 1..8 {
        wall(&col.to_string(), col).ok();
    }
    client.post(&format!("{session}/undo"), json!({})).ok();

    let again = wall("\"first\"", 0);
    assert_eq!(again.ok(), first.ok());
    assert_eq!(again.header("etag"), first.header("etag"));
    wall("first", 9).problem(422, "idempotency_key_reused");
    assert_eq!(client.get(&session).ok()["version"], 9);

    wall("ninth", 9).ok();
    wall("first", 0).problem(409, "cell_occupied");
    for key in ["", "\"\"", &"k".repeat(256)] {
        wall(key, 10).problem(400, "malformed_header");
    }
}

#[test]
fn a_late_repeat_of_an_idle_restart_wipes_out_nothing() {
    let client = Client::new();
    let session = two_player_game(&client);
    let restart = || {
        client.send_with("POST", &format!("{session}/restart"), &[("idempotency-key", "r")], json!({})).ok()
    };
    let first = restart();
    client.post(&format!("{session}/walls"), cell(0, 0)).ok();
    assert_eq!(restart(), first.clone());
    assert_eq!(first["version"], 0);
    assert_eq!(client.get(&session).ok()["walls"], json!([cell(0, 0)]));
}

#[test]
fn a_key_never_returns_another_clients_session() {
    let client = Client::new();
    let create = || {
        client.send_with("POST", "/cat/sessions", &[("idempotency-key", "k")], json!({"seed": 1})).ok()["id"]
            .take()
    };
    assert_ne!(create(), create());
}

#[test]
fn a_session_that_the_client_has_is_not_sent_again() {
    let client = Client::new();
    let session = two_player_game(&client);
    let moved = client.post(&format!("{session}/walls"), cell(0, 0));
    let get = |tag: &str| client.send_with("GET", &session, &[("if-none-match", tag)], json!({}));
    for tag in ["\"1\"", "W/\"1\"", "\"1-zstd\"", "\"0\", \"1\"", "*"] {
        let reply = get(tag);
        assert_eq!(reply.status, 304, "{tag}");
        assert_eq!(reply.header("etag"), moved.header("etag"), "{tag}");
        assert_eq!(reply.text.as_str(), "", "{tag}");
    }
    for tag in ["\"0\"", "\"other\"", "\"1"] {
        assert_eq!(get(tag).ok()["version"], 1, "{tag}");
    }
}
