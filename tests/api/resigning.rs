//! Resigning, and the records of games that ended by resignation or on time.

use serde_json::{Value, json};

use crate::client::{Client, cell};
use crate::times::{CORRIDOR, millis};

#[test]
fn the_client_resigns_for_its_own_side_and_never_for_the_server() {
    let client = Client::new();
    for (own, servers) in [("catcher", "cat"), ("cat", "catcher")] {
        let resign = format!("{}/resign", client.session(json!({"play_as": own})));
        client.post(&resign, json!({"side": servers})).refused_at("invalid_input", "/side");

        let session = client.send("POST", &resign, ()).ok();
        assert_eq!(session["status"], "resigned");
        assert_eq!(session["winner"], servers);
        assert_eq!(session["to_move"], Value::Null);
        assert_eq!(session["version"], 1);
        assert!(millis(&session["ended_at"]) >= millis(&session["created_at"]));
    }
}

#[test]
fn where_it_could_be_either_side_the_request_must_name_one() {
    let client = Client::new();
    for is_keyed in [false, true] {
        let (path, keys) = client.keyed_session(json!({"play_as": "both", "keys": is_keyed}));
        let owner = if is_keyed { keys["owner"].clone() } else { json!("ignored") };
        let resign = |body| client.post_as(&owner, &format!("{path}/resign"), body);
        resign(json!({})).refused_at("invalid_input", "/side");
        resign(json!({"side": "both"})).refused_at("invalid_input", "/side");
        assert_eq!(resign(json!({"side": "cat"})).ok()["winner"], "catcher");
    }
}

#[test]
fn a_key_resigns_only_for_its_own_side() {
    let client = Client::new();
    for body in [json!({}), json!({"side": "cat"})] {
        let (path, keys) = client.keyed_session(json!({"play_as": "both", "ranked": true}));
        let resign = format!("{path}/resign");
        client.post(&resign, json!({"side": "catcher"})).problem(401, "key_required");
        client.post_as(&keys["cat"], &resign, json!({"side": "catcher"})).problem(403, "not_your_seat");
        assert_eq!(client.post_as(&keys["cat"], &resign, body).ok()["winner"], "catcher");
    }
}

#[test]
fn a_resignation_is_final_and_opens_a_ranked_game_to_the_solver() {
    let client = Client::new();
    for (is_ranked, rewind_code) in [(false, "game_over"), (true, "ranked_game")] {
        let (path, keys) = client.keyed_session(json!({"seed": 1, "keys": true, "ranked": is_ranked}));
        let post = |route: &str, body| client.post_as(&keys["owner"], &format!("{path}/{route}"), body);
        post("walls", cell(8, 7)).ok();
        let resigned = post("resign", json!({})).ok();

        post("walls", cell(8, 6)).says("the catcher has resigned").problem(409, "game_over");
        post("resign", json!({})).problem(409, "game_over");
        post("undo", json!({})).problem(409, rewind_code);
        post("restart", json!({})).problem(409, rewind_code);
        assert_eq!(client.get(&path).ok(), resigned);
        client.get(&format!("{path}/review")).ok();
    }
}

#[test]
fn nobody_resigns_a_game_that_the_board_has_decided() {
    let client = Client::new();
    let path = client.session(json!({"board": CORRIDOR, "moves": [cell(2, 1), cell(2, 3), cell(2, 2)]}));
    client.post(&format!("{path}/resign"), json!({})).problem(409, "game_over");
    assert_eq!(client.get(&path).ok()["winner"], "catcher");
}

#[test]
fn a_resignation_takes_conditions_and_leaves_earlier_replies_as_they_were() {
    let client = Client::new();
    let path = client.session(json!({"seed": 1}));
    let send = |route: &str, idempotency_key: &str, version: &str, body| {
        let headers = [("idempotency-key", idempotency_key), ("if-match", version)];
        client.send_with("POST", &format!("{path}/{route}"), &headers, body)
    };
    let wall = send("walls", "first", "0", cell(8, 7));
    send("resign", "second", "0", json!({})).problem(412, "version_mismatch");
    send("resign", "first", "1", json!({})).problem(422, "idempotency_key_reused");

    let resignation = send("resign", "second", "1", json!({}));
    assert_eq!(resignation.ok()["version"], 2);
    assert_eq!(send("resign", "second", "1", json!({})).text, resignation.text);
    assert_eq!(send("walls", "first", "0", cell(8, 7)).text, wall.text);
}

#[test]
fn the_tag_tells_apart_two_resignations_of_the_same_version() {
    let client = Client::new();
    let [of_catcher, of_cat] = ["catcher", "cat"].map(|side| {
        let path = client.session(json!({"seed": 1, "play_as": "both"}));
        client.post(&format!("{path}/resign"), json!({"side": side})).ok()["etag"].take()
    });
    assert_ne!(of_catcher, of_cat);
}

#[test]
fn a_record_keeps_the_ending_and_rebuilds_the_game_as_ended() {
    let client = Client::new();
    let path = client.session(json!({"seed": 1}));
    client.post(&format!("{path}/walls"), cell(8, 7)).ok();
    let in_play = client.get(&format!("{path}/record")).ok();
    assert_eq!(in_play.get("ending"), None);

    client.post(&format!("{path}/resign"), json!({})).ok();
    let record = client.get(&format!("{path}/record")).ok();
    assert_eq!(record["ending"], json!({"status": "resigned", "winner": "cat"}));

    let copy = client.session(record.clone());
    let rebuilt = client.get(&copy).ok();
    assert_eq!(rebuilt["status"], "resigned");
    assert_eq!(rebuilt["winner"], "cat");
    assert_eq!(rebuilt["ended_at"], Value::Null);
    assert_eq!(client.get(&format!("{copy}/record")).ok(), record);
    client.post(&format!("{copy}/undo"), json!({})).problem(409, "game_over");

    let hint = |body: Value| client.post("/cat/move", body).ok()["move"].take();
    assert!(hint(record.clone()).is_object());
    assert_eq!(hint(record), hint(in_play));
}

#[test]
fn the_server_makes_no_move_in_a_record_that_has_ended() {
    let client = Client::new();
    let ending = json!({"status": "timed_out", "winner": "cat"});
    let session = client.post("/cat/sessions", json!({"play_as": "cat", "ending": ending})).ok();
    assert_eq!(session["status"], "timed_out");
    assert_eq!(session["moves"], json!([]));
}

#[test]
fn an_ending_is_refused_where_it_would_forge_or_contradict_a_result() {
    let client = Client::new();
    let create = |body| client.post("/cat/sessions", body);
    let ending = json!({"status": "resigned", "winner": "cat"});
    create(json!({"ranked": true, "ending": ending})).refused_at("invalid_input", "/ending");

    let winning_moves = [cell(2, 1), cell(2, 3), cell(2, 2)];
    create(json!({"board": CORRIDOR, "moves": winning_moves, "ending": ending}))
        .refused_at("invalid_input", "/ending");
    create(json!({"ending": {"status": "trapped", "winner": "catcher"}}))
        .refused_at("invalid_input", "/ending/status");
}
