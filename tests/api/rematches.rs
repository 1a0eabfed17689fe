//! Offering, accepting and withdrawing a rematch.

use nimcat::service::ServiceConfig;
use serde_json::{Value, json};

use crate::client::{Client, Reply, cell};
use crate::invitations::Invited;
use crate::times::CORRIDOR;

/// A game with an invitation that the cat has resigned after one wall, and the cat's key.
fn finished(client: &Client, body: Value) -> (Invited<'_>, Value) {
    let game = Invited::create(client, body);
    let cat = game.join();
    game.post(&game.catcher, "walls", cell(8, 7)).ok();
    game.post(&cat, "resign", json!({})).ok();
    (game, cat)
}

fn offer(client: &Client, path: &str, key: &Value) -> Reply {
    client.post_as(key, &format!("{path}/rematch"), json!({}))
}

fn withdraw(client: &Client, path: &str, key: &Value) -> Reply {
    client.send_as(key, "DELETE", &format!("{path}/rematch"), json!({}))
}

#[track_caller]
fn path_of_rematch(session: &Value) -> String {
    format!("/cat/sessions/{}", session["rematch"]["id"].as_str().unwrap())
}

#[test]
fn an_accepted_offer_makes_the_same_game_with_the_sides_swapped() {
    let client = Client::new();
    let (game, cat) = finished(&client, json!({"seed": 1, "win_rule": "enclosed"}));
    assert_eq!(game.get()["rematch"], json!({"offered_by": null, "id": null}));
    let offered = offer(&client, &game.path, &cat).ok();
    assert_eq!(offered["rematch"], json!({"offered_by": "cat", "id": null}));
    let agreed = offer(&client, &game.path, &game.catcher).ok();
    assert_eq!(agreed["rematch"]["offered_by"], "cat");
    assert_eq!(agreed["version"], 5);
    assert_eq!(agreed["ended_at"], offered["ended_at"]);

    let path = path_of_rematch(&agreed);
    let new = client.get(&path).ok();
    for field in ["seed", "deal", "win_rule", "play_as", "ranked", "keyed", "open_seat"] {
        assert_eq!(new[field], agreed[field], "{field}");
    }
    assert_eq!(new["walls"], client.get(&format!("{}/record", game.path)).ok()["walls"]);
    assert_eq!(new["status"], "playing");
    assert_eq!(new["moves"], json!([]));
    assert_eq!(new["version"], 0);
    assert_eq!(new["rematch"], json!({"offered_by": null, "id": null}));

    let post = |key: &Value, route: &str, body| client.post_as(key, &format!("{path}/{route}"), body);
    post(&game.invitation, "join", json!({})).problem(401, "key_required");
    post(&game.catcher, "walls", cell(8, 7)).problem(403, "not_your_seat");
    post(&cat, "walls", cell(8, 7)).ok();
    post(&game.catcher, "steps", cell(5, 4)).ok();
}

#[test]
fn repeating_an_offer_or_an_acceptance_changes_nothing() {
    let client = Client::new();
    let (game, cat) = finished(&client, json!({"seed": 1}));
    let offered = offer(&client, &game.path, &cat).ok();
    assert_eq!(offer(&client, &game.path, &cat).ok(), offered);

    let agreed = offer(&client, &game.path, &game.catcher).ok();
    for key in [&cat, &game.catcher] {
        assert_eq!(offer(&client, &game.path, key).ok(), agreed);
        withdraw(&client, &game.path, key).problem(409, "game_over");
    }
}

#[test]
fn either_side_ends_an_offer_which_then_cannot_be_accepted() {
    let client = Client::new();
    let (game, cat) = finished(&client, json!({"seed": 1}));
    for (key, version) in [(&cat, 5), (&game.catcher, 7)] {
        offer(&client, &game.path, &cat).ok();
        let withdrawn = withdraw(&client, &game.path, key).ok();
        assert_eq!(withdrawn["rematch"]["offered_by"], Value::Null);
        assert_eq!(withdrawn["version"], version);
        assert_eq!(withdraw(&client, &game.path, key).ok(), withdrawn);
    }
    let offered = offer(&client, &game.path, &game.catcher).ok();
    assert_eq!(offered["rematch"], json!({"offered_by": "catcher", "id": null}));
}

#[test]
fn a_late_repeat_of_a_withdrawn_offer_makes_no_game() {
    let client = Client::new();
    let (game, cat) = finished(&client, json!({"seed": 1}));
    let send = |method: &str, idempotency_key: &str, version: &str| {
        let key = ("session-key", cat.as_str().unwrap());
        let headers = [key, ("idempotency-key", idempotency_key), ("if-match", version)];
        client.send_with(method, &format!("{}/rematch", game.path), &headers, json!({}))
    };
    send("POST", "offer", "2").problem(412, "version_mismatch");
    let offered = send("POST", "offer", "3").ok();
    send("DELETE", "withdrawal", "3").problem(412, "version_mismatch");
    let withdrawn = send("DELETE", "withdrawal", "4").ok();
    let offered_by_other = offer(&client, &game.path, &game.catcher).ok();

    assert_eq!(send("POST", "offer", "3").ok(), offered);
    assert_eq!(send("DELETE", "withdrawal", "4").ok(), withdrawn);
    assert_eq!(game.get(), offered_by_other);
    assert_ne!(offered["etag"].as_str().unwrap()[2..], offered_by_other["etag"].as_str().unwrap()[2..]);
}

#[test]
fn a_rematch_needs_a_sides_key_in_a_finished_keyed_game_of_two() {
    let client = Client::new();
    let (in_play, keys) = client.keyed_session(json!({"play_as": "both", "keys": true}));
    let (against_server, own_keys) = client.keyed_session(json!({"keys": true}));
    let unkeyed = client.session(json!({"play_as": "both"}));
    let (invited, _) = finished(&client, json!({"seed": 1}));
    for send in [offer, withdraw] {
        send(&client, &in_play, &keys["cat"]).problem(409, "game_not_over");
        send(&client, &in_play, &keys["owner"]).problem(403, "not_your_seat");
        send(&client, &in_play, &json!("a guess")).problem(401, "key_required");
        send(&client, &invited.path, &invited.invitation).problem(403, "not_your_seat");
        send(&client, &against_server, &own_keys["catcher"]).problem(422, "invalid_input");
        send(&client, &unkeyed, &json!("ignored")).problem(422, "invalid_input");
    }
}

#[test]
fn taking_a_move_back_cancels_an_offer_but_not_an_agreement() {
    let client = Client::new();
    let (path, keys) = client
        .keyed_session(json!({"board": CORRIDOR, "play_as": "both", "keys": true, "win_rule": "enclosed"}));
    let as_owner = |route: &str, body| client.post_as(&keys["owner"], &format!("{path}/{route}"), body);
    for route in ["undo", "restart"] {
        as_owner("walls", cell(2, 1)).ok();
        offer(&client, &path, &keys["cat"]).ok();
        assert_eq!(as_owner(route, json!({})).ok()["rematch"]["offered_by"], Value::Null);
    }

    as_owner("walls", cell(2, 1)).ok();
    offer(&client, &path, &keys["cat"]).ok();
    let rematch = path_of_rematch(&offer(&client, &path, &keys["catcher"]).ok());
    for route in ["undo", "restart"] {
        as_owner(route, json!({})).problem(409, "game_over");
    }
    client.post_as(&keys["cat"], &format!("{path}/undo"), json!({})).problem(409, "game_over");

    // The owner of a game also owns its rematch.
    client.send_as(&keys["cat"], "DELETE", &rematch, json!({})).problem(403, "not_your_seat");
    assert_eq!(client.send_as(&keys["owner"], "DELETE", &rematch, json!({})).status, 204);
}

#[test]
fn either_side_deletes_the_rematch_of_an_invitation_until_it_has_begun() {
    let client = Client::new();
    for (has_begun, status) in [(false, 204), (true, 403)] {
        let (game, cat) = finished(&client, json!({"seed": 1}));
        offer(&client, &game.path, &cat).ok();
        let rematch = path_of_rematch(&offer(&client, &game.path, &game.catcher).ok());
        if has_begun {
            client.post_as(&cat, &format!("{rematch}/walls"), cell(8, 7)).ok();
        }
        assert_eq!(client.send_as(&game.catcher, "DELETE", &rematch, json!({})).status, status);
    }
}

#[test]
fn a_full_store_refuses_the_acceptance_and_keeps_the_offer() {
    let client = Client::with_service(ServiceConfig { max_sessions: 2, ..ServiceConfig::default() });
    let (game, cat) = finished(&client, json!({"seed": 1}));
    let other = client.session(json!({}));
    let offered = offer(&client, &game.path, &cat).ok();
    offer(&client, &game.path, &game.catcher).problem(503, "too_many_sessions");
    assert_eq!(game.get(), offered);

    client.send("DELETE", &other, ());
    client.get(&path_of_rematch(&offer(&client, &game.path, &game.catcher).ok())).ok();
}
