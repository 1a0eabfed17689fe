//! Par, for sessions and for positions.

use serde_json::{Value, json};

use crate::client::{Client, cell};
use crate::solving::{MAX_BUDGET, items};

#[test]
fn the_walls_of_par_win_the_session() {
    let client = Client::new();
    for options in [json!({"seed": 1}), json!({"seed": 1, "opponent": "wall_follower", "to_move": "cat"})] {
        let session = client.session(options);
        let current_par = || client.get(&format!("{session}/par?{MAX_BUDGET}")).ok();
        let at_start = current_par();
        let walls = items(&at_start["walls"]);

        for (played, wall) in walls.iter().enumerate() {
            let par = current_par();
            let walls_left = walls.len() - played;
            assert_eq!(par["at_least"], walls_left);
            assert_eq!(par["at_most"], walls_left);
            assert_eq!(par["proved"], true);
            client.post(&format!("{session}/walls"), wall.clone()).ok();
        }

        assert_eq!(client.get(&session).ok()["status"], "trapped");
        let won = json!({"at_least": 0, "at_most": 0, "proved": true, "walls": [], "version": walls.len()});
        assert_eq!(current_par(), won);
        let from_start = client.get(&format!("{session}/par?from=start&{MAX_BUDGET}")).ok();
        assert_eq!(from_start["walls"], at_start["walls"]);
    }
}

#[test]
fn shortest_path_stands_in_where_the_server_plays_no_cat() {
    let client = Client::new();
    let walls_of_par = |options: Value| {
        let session = client.session(options);
        // The session's record must be accepted too, although its opponent may be a catcher.
        let record = client.get(&format!("{session}/record")).ok();
        client.post("/cat/par?budget_ms=0", record).ok();

        client.get(&format!("{session}/par?from=start&{MAX_BUDGET}")).ok()["walls"].take()
    };

    let against_shortest_path = walls_of_par(json!({"seed": 2}));
    assert!(!items(&against_shortest_path).is_empty());
    for options in [
        json!({"seed": 2, "play_as": "both"}),
        json!({"seed": 2, "play_as": "cat"}),
        json!({"seed": 2, "play_as": "cat", "opponent": "perfect"}),
    ] {
        assert_eq!(walls_of_par(options), against_shortest_path);
    }
}

#[test]
fn an_unbeatable_cat_has_no_bounds_and_an_unfinished_search_no_proof() {
    let client = Client::new();
    let unbeatable = json!({"at_least": null, "at_most": null, "proved": true, "walls": []});
    for body in [json!({"opponent": "perfect"}), json!({"cat": cell(0, 0)}), json!({"rows": 3, "cols": 3})] {
        assert_eq!(client.post(&format!("/cat/par?{MAX_BUDGET}"), body).ok(), unbeatable);
    }

    let stopped = client.post("/cat/par?budget_ms=0", json!({})).ok();
    assert_eq!(json!([stopped["at_most"], stopped["proved"], stopped["walls"]]), json!([null, false, []]));
    // Par on the empty board is 10.
    assert!(stopped["at_least"].as_u64().unwrap() <= 10);
}

#[test]
fn a_catcher_is_no_opponent_and_only_the_start_can_be_named() {
    let client = Client::new();
    client.post("/cat/par", json!({"opponent": "greedy"})).refused_at("invalid_input", "/opponent");
    let session = client.session(json!({"seed": 1}));
    client.get(&format!("{session}/par?from=middle")).says("`start`");
}
