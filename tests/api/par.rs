use serde_json::{Value, json};

use crate::client::{Client, cell};

fn bounds(par: &Value) -> Value {
    json!([par["at_least"], par["at_most"], par["proved"]])
}

#[test]
fn the_walls_of_par_win_the_session() {
    let client = Client::new();
    for options in [json!({"seed": 1}), json!({"seed": 1, "opponent": "wall_follower", "to_move": "cat"})] {
        let session = client.session(options);
        let ask = |query: &str| client.get(&format!("{session}/par{query}")).ok();
        let first = ask("?budget_ms=30000");
        let walls = first["walls"].as_array().unwrap();
        for (played, wall) in walls.iter().enumerate() {
            let left = walls.len() - played;
            assert_eq!(bounds(&ask("?budget_ms=30000")), json!([left, left, true]));
            client.post(&format!("{session}/walls"), wall.clone()).ok();
        }
        assert_eq!(client.get(&session).ok()["status"], "trapped");
        let won = json!({"at_least": 0, "at_most": 0, "proved": true, "walls": [], "version": walls.len()});
        assert_eq!(ask(""), won);
        assert_eq!(ask("?from=start&budget_ms=30000")["walls"], first["walls"]);
    }
}

#[test]
fn shortest_path_stands_in_where_the_server_plays_no_cat() {
    let client = Client::new();
    let par = |options: Value| {
        let session = client.session(options);
        let record = client.get(&format!("{session}/record")).ok();
        let of_session = client.get(&format!("{session}/par?from=start&budget_ms=30000")).ok();
        (of_session["walls"].clone(), client.post("/cat/par?budget_ms=0", record).ok())
    };
    let (usual, _) = par(json!({"seed": 2}));
    assert_eq!(par(json!({"seed": 2, "play_as": "both"})).0, usual);
    assert_eq!(par(json!({"seed": 2, "play_as": "cat"})).0, usual);
    assert_eq!(par(json!({"seed": 2, "play_as": "cat", "opponent": "perfect"})).0, usual);
}

#[test]
fn an_unbeatable_cat_has_no_bounds_and_an_unfinished_search_no_proof() {
    let client = Client::new();
    let unbeatable = json!({"at_least": null, "at_most": null, "proved": true, "walls": []});
    for body in [json!({"opponent": "perfect"}), json!({"cat": cell(0, 0)}), json!({"rows": 3, "cols": 3})] {
        assert_eq!(client.post("/cat/par", body).ok(), unbeatable);
    }
    let late = client.post("/cat/par?budget_ms=0", json!({})).ok();
    assert_eq!(json!([late["at_most"], late["proved"], late["walls"]]), json!([null, false, []]));
    assert!(late["at_least"].as_u64().is_some_and(|least| least <= 10));
}

#[test]
fn a_catcher_is_no_opponent_and_only_the_start_can_be_named() {
    let client = Client::new();
    client.post("/cat/par", json!({"opponent": "greedy"})).refused_at("invalid_input", "/opponent");
    let session = client.session(json!({"seed": 1}));
    client.get(&format!("{session}/par?from=middle")).says("`start`");
}
