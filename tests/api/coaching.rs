use serde_json::{Value, json};

use crate::client::{Client, cell};

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

#[test]
fn a_ring_that_is_passed_back_stays_put_until_it_fails() {
    let client = Client::new();
    let session = client.session(json!({"seed": 1}));
    let first = client.get(&format!("{session}/enclosure")).ok();
    assert_eq!(
        (&first["holds"], &first["proved"], &first["version"]),
        (&json!(true), &json!(true), &json!(0))
    );
    let walls = client.get(&session).ok()["walls"].take();
    let open: Vec<&Value> = list(&first["ring"]).iter().filter(|cell| !list(&walls).contains(cell)).collect();
    assert_eq!(json!(open), first["gaps"]);

    let ask = |ring: Value| {
        let mut record = client.get(&format!("{session}/record")).ok();
        record["ring"] = ring;
        client.post("/cat/enclosure", record).ok()
    };
    client.post(&format!("{session}/walls"), first["best_move"].clone()).ok();
    let backward = json!(list(&first["ring"]).iter().rev().collect::<Vec<_>>());
    assert_eq!(ask(backward.clone())["ring"], backward);

    let elsewhere = json!([cell(0, 1), cell(0, 2), cell(1, 2), cell(2, 2), cell(2, 1), cell(1, 0)]);
    assert_eq!(ask(elsewhere), ask(json!([])));
}

#[test]
fn a_lost_board_gets_a_best_try_and_an_escaped_cat_no_ring() {
    let client = Client::new();
    let lost = client.post("/cat/enclosure", json!({})).ok();
    assert_eq!(json!([lost["holds"], lost["ring_only"], lost["proved"]]), json!([false, false, true]));
    assert!(list(&lost["ring"]).len() >= 6 && lost["best_move"].is_object());

    let expected = json!({"ring": [], "gaps": [], "holds": false, "ring_only": false, "best_move": null, "proved": true});
    assert_eq!(client.post("/cat/enclosure", json!({"cat": cell(0, 0)})).ok(), expected);

    let late = client.post("/cat/enclosure?budget_ms=0", json!({})).ok();
    assert_eq!(json!([late["holds"], late["ring_only"], late["proved"]]), json!([null, null, false]));
    assert!(list(&late["ring"]).len() >= 6 && late["best_move"].is_object());
}

#[test]
fn a_list_of_cells_that_is_no_ring_is_refused() {
    let client = Client::new();
    let small = [cell(4, 5), cell(4, 6), cell(5, 6), cell(6, 6), cell(6, 5), cell(5, 4)];
    let with = |index: usize, extra: Value| [&small[..index], &[extra], &small[index..]].concat();
    for (ring, code, pointer) in [
        (small[..5].to_vec(), "invalid_input", "/ring/0"),
        (with(6, cell(4, 5)), "invalid_input", "/ring/6"),
        (with(2, cell(9, 9)), "invalid_input", "/ring/1"),
        (with(1, cell(3, 5)), "invalid_input", "/ring/1"),
        (with(3, cell(11, 0)), "off_board", "/ring/3"),
    ] {
        client.post("/cat/enclosure", json!({"ring": ring})).refused_at(code, pointer);
    }
}

#[test]
fn a_review_finds_the_wall_that_lost_the_game() {
    let client = Client::new();
    let session = client.session(json!({"seed": 5, "deal": "hard", "opponent": "perfect"}));
    let hint = client.get(&format!("{session}/hint")).ok()["move"].take();
    let winning = client.get(&format!("{session}/analysis")).ok()["winning_moves"].take();
    let walls = client.get(&session).ok()["walls"].take();
    let blunder = (0..11)
        .map(|col| cell(0, col))
        .find(|cell| !list(&winning).contains(cell) && !list(&walls).contains(cell));
    client.post(&format!("{session}/walls"), blunder.unwrap()).ok();

    let mut review = client.get(&format!("{session}/review")).ok();
    let judged: Vec<Value> = list(&review["moves"])
        .iter()
        .map(|m| json!([m["side"], m["winner_after"], m["mistake"], m["better"]]))
        .collect();
    assert_eq!(json!(judged), json!([["catcher", "cat", true, hint], ["cat", "cat", false, null]]));
    assert_eq!((&review["winner_at_start"], &review["proved"]), (&json!("catcher"), &json!(true)));

    let record = client.get(&format!("{session}/record")).ok();
    assert_eq!(review.as_object_mut().unwrap().remove("version"), Some(json!(1)));
    assert_eq!(client.post("/cat/review", record.clone()).ok(), review);
    let late = client.post("/cat/review?budget_ms=0", record).ok();
    assert_eq!(
        json!([late["moves"][0]["winner_after"], late["moves"][0]["mistake"], late["proved"]]),
        json!(["unknown", null, false])
    );
}

#[test]
fn a_review_says_how_soon_each_position_can_be_ended() {
    let client = Client::new();
    for start in [json!({"seed": 1}), json!({"rows": 7, "cols": 7, "walls": []})] {
        let session = client.session(start);
        while let hint @ Value::Object(_) = client.get(&format!("{session}/hint")).ok()["move"].take() {
            client.post(&format!("{session}/walls"), hint).ok();
        }
        let mut record = client.get(&format!("{session}/record")).ok();
        let review = client.post("/cat/review", record.clone()).ok();
        let lengths = |answer: &Value| json!([answer["escape_in"], answer["trap_in"]]);
        assert!(list(&lengths(list(&review["moves"]).last().unwrap())).contains(&json!(0)));
        for reviewed in list(&review["moves"]).iter().rev() {
            assert_eq!(lengths(reviewed), lengths(&client.post("/cat/analysis", record.clone()).ok()));
            record["moves"].as_array_mut().unwrap().pop();
        }
    }
}

#[test]
fn the_picture_shows_the_board_and_each_overlay() {
    let client = Client::new();
    let session = client.session(json!({"seed": 5, "deal": "hard"}));
    let count = |query: &str, shape: &str| {
        let reply = client.get(&format!("{session}/board.svg{query}"));
        assert_eq!(reply.header("content-type"), "image/svg+xml");
        reply.text.matches(&format!("<use href=\"#{shape}\"")).count()
    };
    assert_eq!(
        [
            count("", "wall"),
            count("", "open") + count("", "exit"),
            count("", "cat"),
            count("?version=7", "best")
        ],
        [8, 113, 1, 0]
    );
    let winning = client.get(&format!("{session}/analysis")).ok()["winning_moves"].take();
    assert_eq!(
        count("?overlay=analysis", "winning") + count("?overlay=analysis", "best"),
        list(&winning).len()
    );
    assert_eq!(count("?overlay=analysis&budget_ms=0", "unknown"), 111);
    let plan = client.get(&format!("{session}/enclosure")).ok();
    let plain_gaps = list(&plan["gaps"]).iter().filter(|gap| **gap != plan["best_move"]);
    assert_eq!(count("?overlay=Enclosure", "gap"), plain_gaps.count());
}

#[test]
fn a_cat_that_can_reach_no_gap_is_boxed_in() {
    let board = [".......", ".###...", ".#C.#..", ".###...", ".......", ".......", "......."];
    let ring =
        [(0, 2), (0, 3), (0, 4), (1, 4), (2, 5), (3, 4), (4, 4), (4, 3), (4, 2), (3, 1), (2, 1), (1, 1)];
    let plan = Client::new()
        .post("/cat/enclosure", json!({"board": board, "ring": ring.map(|(row, col)| cell(row, col))}))
        .ok();
    assert_eq!(json!([plan["ring_only"], plan["best_move"]]), json!([true, cell(2, 3)]));
    assert!(!list(&plan["gaps"]).is_empty());
}
