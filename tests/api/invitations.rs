//! Games that one player creates and the other joins with an invitation.

use serde_json::{Value, json};

use crate::client::{Client, Reply, cell};

const CHOSEN_KEY: &str = "0123456789abcdefABCDEF0123456789";

/// A game that the catcher has created, with an invitation for the cat.
pub struct Invited<'a> {
    client: &'a Client,
    pub path: String,
    pub catcher: Value,
    pub invitation: Value,
}

impl<'a> Invited<'a> {
    pub fn create(client: &'a Client, mut body: Value) -> Self {
        body["play_as"] = "both".into();
        body["invite"] = "cat".into();
        let reply = client.post("/cat/sessions", body);
        let mut created = reply.ok();
        let path = reply.header("location").to_owned();
        Self {
            client,
            path,
            catcher: created["seat"]["key"].take(),
            invitation: created["invitation"].take(),
        }
    }

    /// Takes the open seat, and gives the cat's key.
    pub fn join(&self) -> Value {
        self.post(&self.invitation, "join", json!({})).ok()["seat"]["key"].take()
    }

    pub fn post(&self, key: &Value, route: &str, body: Value) -> Reply {
        self.client.post_as(key, &format!("{}/{route}", self.path), body)
    }

    pub fn delete(&self, key: &Value) -> Reply {
        self.client.send_as(key, "DELETE", &self.path, json!({}))
    }

    pub fn get(&self) -> Value {
        self.client.get(&self.path).ok()
    }
}

#[test]
fn the_creator_gets_one_seat_and_the_invitation_takes_the_other() {
    let client = Client::new();
    for (invited, creators) in [("cat", "catcher"), ("catcher", "cat")] {
        let reply = client.post("/cat/sessions", json!({"play_as": "both", "invite": invited}));
        let created = reply.ok();
        assert_eq!(created.get("keys"), None);
        assert_eq!(created["seat"]["side"], creators);
        assert_eq!(created["open_seat"], invited);
        assert_eq!(created["keyed"], true);
        assert_eq!(created["ranked"], true);

        let path = reply.header("location");
        let join = client.post_as(&created["invitation"], &format!("{path}/join"), json!({}));
        let joined = join.ok();
        assert_eq!(joined["seat"]["side"], invited);
        assert_eq!(joined["session"]["open_seat"], Value::Null);
        assert_eq!(joined["session"]["version"], 1);

        let later = client.get(path);
        assert_eq!(later.ok(), joined["session"]);
        assert_eq!(later.header("etag"), join.header("etag"));
        for secret in [&created["invitation"], &created["seat"]["key"], &joined["seat"]["key"]] {
            assert!(!later.text.contains(secret.as_str().unwrap()));
        }
    }
}

#[test]
fn an_invitation_needs_two_people_and_an_unplayed_board_unless_it_is_unranked() {
    let client = Client::new();
    let create = |body| client.post("/cat/sessions", body);
    create(json!({"invite": "cat"})).refused_at("invalid_input", "/invite");
    create(json!({"invite": "both", "play_as": "both"})).refused_at("invalid_input", "/invite");

    let ending = json!({"status": "resigned", "winner": "catcher"});
    for (field, value) in [("moves", json!([cell(0, 0)])), ("ending", ending)] {
        let mut body = json!({"invite": "cat", "play_as": "both", "walls": [], field: value});
        create(body.clone()).says("set `ranked` to false").refused_at("invalid_input", &format!("/{field}"));
        body["ranked"] = false.into();
        assert_eq!(create(body).ok()["ranked"], false);
    }
}

#[test]
fn nothing_is_played_until_the_seat_is_taken() {
    let client = Client::new();
    let game = Invited::create(&client, json!({"walls": [], "ranked": false, "moves": [cell(0, 0)]}));
    for (route, body) in [("walls", cell(0, 1)), ("undo", json!({})), ("resign", json!({}))] {
        game.post(&game.catcher, route, body).problem(409, "seat_open");
    }
    game.post(&game.catcher, "rematch", json!({})).problem(409, "game_not_over");

    let cat = game.join();
    game.post(&cat, "steps", cell(5, 4)).ok();
    game.post(&game.catcher, "walls", cell(0, 1)).ok();
}

#[test]
fn neither_player_acts_for_the_other_and_the_invitation_only_joins() {
    let client = Client::new();
    let game = Invited::create(&client, json!({"walls": [], "ranked": false}));
    let refuse_invitation = || {
        for route in ["walls", "steps"] {
            game.post(&game.invitation, route, cell(5, 4)).problem(403, "not_your_seat");
        }
        for route in ["undo", "restart", "resign"] {
            game.post(&game.invitation, route, json!({})).problem(403, "not_your_seat");
        }
        game.delete(&game.invitation).problem(403, "not_your_seat");
    };
    refuse_invitation();
    game.post(&game.catcher, "join", json!({})).problem(403, "not_your_seat");
    game.post(&json!("a guess"), "join", json!({})).problem(401, "key_required");

    let cat = game.join();
    refuse_invitation();
    game.post(&cat, "walls", cell(0, 0)).problem(403, "not_your_seat");
    game.post(&game.catcher, "walls", cell(0, 0)).ok();
    game.post(&game.catcher, "steps", cell(5, 4)).problem(403, "not_your_seat");
    game.post(&game.catcher, "resign", json!({"side": "cat"})).problem(403, "not_your_seat");
    game.post(&game.catcher, "restart", json!({})).problem(403, "not_your_seat");
    game.post(&cat, "undo", json!({})).problem(403, "not_your_seat");
    assert_eq!(game.get()["version"], 2);
}

#[test]
fn only_a_join_that_chose_its_key_can_be_repeated() {
    let client = Client::new();
    let game = Invited::create(&client, json!({"walls": []}));
    let bearer = format!("Bearer {}", game.invitation.as_str().unwrap());
    let join = |version: &str, body: Value| {
        let headers =
            [("authorization", bearer.as_str()), ("if-match", version), ("idempotency-key", "same")];
        client.send_with("POST", &format!("{}/join", game.path), &headers, body)
    };
    join("1", json!({"key": CHOSEN_KEY})).problem(412, "version_mismatch");
    let first = join("0", json!({"key": CHOSEN_KEY}));
    assert_eq!(first.ok()["seat"], json!({"side": "cat", "key": CHOSEN_KEY}));
    assert_eq!(join("0", json!({"key": CHOSEN_KEY})).text, first.text);

    join("*", json!({})).problem(409, "seat_taken");
    join("*", json!({"key": "f".repeat(32)})).problem(409, "seat_taken");
    game.post(&game.catcher, "join", json!({})).problem(409, "seat_taken");
    assert_eq!(game.post(&json!(CHOSEN_KEY), "resign", json!({})).ok()["winner"], "catcher");
}

#[test]
fn a_chosen_key_must_be_well_formed_and_new_to_the_session() {
    let client = Client::new();
    let game = Invited::create(&client, json!({}));
    let refuse = |key: &Value| {
        game.post(&game.invitation, "join", json!({"key": key})).refused_at("invalid_input", "/key");
    };
    let uuid = "6f1c2a9e-4b7d-4c38-9a51-0d3e8f27b6c4";
    for malformed in [json!(""), json!(&CHOSEN_KEY[1..]), json!("g".repeat(32)), json!(uuid), json!(7)] {
        refuse(&malformed);
    }
    refuse(&game.catcher);
    refuse(&game.invitation);

    game.join();
    refuse(&game.catcher);
    refuse(&game.invitation);
}

#[test]
fn a_game_without_an_invitation_has_no_seat_to_take() {
    let client = Client::new();
    let path = client.session(json!({"play_as": "both"}));
    assert_eq!(client.get(&path).ok()["open_seat"], Value::Null);
    client.send("POST", &format!("{path}/join"), ()).problem(409, "seat_taken");
}

#[test]
fn either_side_deletes_the_game_until_somebody_has_moved_or_resigned() {
    let client = Client::new();
    let new_game = || Invited::create(&client, json!({"walls": []}));
    let unanswered = new_game();
    assert_eq!(unanswered.delete(&unanswered.catcher).status, 204);
    unanswered.post(&unanswered.invitation, "join", json!({})).problem(404, "session_not_found");

    let never_started = new_game();
    assert_eq!(never_started.delete(&never_started.join()).status, 204);

    for (route, body) in [("walls", cell(0, 0)), ("resign", json!({}))] {
        let game = new_game();
        let cat = game.join();
        game.post(&game.catcher, route, body).ok();
        for key in [&game.catcher, &cat] {
            game.delete(key).says("/resign").problem(403, "not_your_seat");
        }
    }
}

#[test]
fn taking_back_the_first_move_does_not_allow_deleting_again() {
    let client = Client::new();
    let game = Invited::create(&client, json!({"walls": [], "ranked": false}));
    game.join();
    game.post(&game.catcher, "walls", cell(0, 0)).ok();
    game.post(&game.catcher, "undo", json!({})).ok();
    game.delete(&game.catcher).problem(403, "not_your_seat");
}
