//! Enclosures, reviews and the pictures that show them.

use serde_json::{Value, json};

use crate::client::{Client, cell};
use crate::solving::{MAX_BUDGET, items};

/// Asks a question about a session, with time to finish.
fn ask_session(client: &Client, session: &str, question: &str) -> Value {
    client.get(&format!("{session}/{question}?{MAX_BUDGET}")).ok()
}

/// Asks a question about the position in `body`, with time to finish.
fn ask(client: &Client, question: &str, body: Value) -> Value {
    client.post(&format!("/cat/{question}?{MAX_BUDGET}"), body).ok()
}

fn record_of(client: &Client, session: &str) -> Value {
    client.get(&format!("{session}/record")).ok()
}

#[test]
fn a_ring_that_is_passed_back_stays_put_until_it_fails() {
    let client = Client::new();
    let session = client.session(json!({"seed": 1}));
    let first = ask_session(&client, &session, "enclosure");
    assert_eq!(first["holds"], true);
    assert_eq!(first["proved"], true);
    assert_eq!(first["version"], 0);

    let walls = client.get(&session).ok()["walls"].take();
    let open: Vec<&Value> =
        items(&first["ring"]).iter().filter(|cell| !items(&walls).contains(cell)).collect();
    assert_eq!(json!(open), first["gaps"]);

    client.post(&format!("{session}/walls"), first["best_move"].clone()).ok();
    let ask_with_ring = |ring: Value| {
        let mut record = record_of(&client, &session);
        record["ring"] = ring;
        ask(&client, "enclosure", record)
    };

    // The server draws its own rings clockwise, so a reversed ring in the reply must be the one that was sent.
    let reversed: Value = items(&first["ring"]).iter().rev().cloned().collect();
    assert_eq!(ask_with_ring(reversed.clone())["ring"], reversed);

    let not_around_cat = json!([cell(0, 1), cell(0, 2), cell(1, 2), cell(2, 2), cell(2, 1), cell(1, 0)]);
    assert_eq!(ask_with_ring(not_around_cat), ask_with_ring(json!([])));
}

#[test]
fn a_lost_board_gets_a_best_try_and_an_escaped_cat_no_ring() {
    let client = Client::new();
    let lost = ask(&client, "enclosure", json!({}));
    assert_eq!(json!([lost["holds"], lost["ring_only"], lost["proved"]]), json!([false, false, true]));

    let stopped = client.post("/cat/enclosure?budget_ms=0", json!({})).ok();
    assert_eq!(
        json!([stopped["holds"], stopped["ring_only"], stopped["proved"]]),
        json!([null, null, false])
    );

    for best_try in [lost, stopped] {
        assert!(items(&best_try["ring"]).len() >= 6);
        assert!(best_try["best_move"].is_object());
    }

    let no_ring = json!({"ring": [], "gaps": [], "holds": false, "ring_only": false, "best_move": null, "proved": true});
    assert_eq!(ask(&client, "enclosure", json!({"cat": cell(0, 0)})), no_ring);
}

#[test]
fn a_list_of_cells_that_is_no_ring_is_refused() {
    let client = Client::new();
    let ring = [cell(4, 5), cell(4, 6), cell(5, 6), cell(6, 6), cell(6, 5), cell(5, 4)];
    let with_extra_cell = |index: usize, extra: Value| [&ring[..index], &[extra], &ring[index..]].concat();

    let too_short = ring[..5].to_vec();
    let repeated = with_extra_cell(6, cell(4, 5));
    let broken = with_extra_cell(2, cell(9, 9));
    let acute = with_extra_cell(1, cell(3, 5));
    let off_board = with_extra_cell(3, cell(11, 0));
    for (cells, code, pointer) in [
        (too_short, "invalid_input", "/ring/0"),
        (repeated, "invalid_input", "/ring/6"),
        (broken, "invalid_input", "/ring/1"),
        (acute, "invalid_input", "/ring/1"),
        (off_board, "off_board", "/ring/3"),
    ] {
        client.post("/cat/enclosure", json!({"ring": cells})).refused_at(code, pointer);
    }
}

#[test]
fn a_review_finds_the_wall_that_lost_the_game() {
    let client = Client::new();
    let session = client.session(json!({"seed": 5, "deal": "hard", "opponent": "perfect"}));
    let hint = ask_session(&client, &session, "hint")["move"].take();
    let winning = ask_session(&client, &session, "analysis")["winning_moves"].take();
    let walls = client.get(&session).ok()["walls"].take();

    let mut top_row = (0..11).map(|col| cell(0, col));
    let losing_wall = top_row.find(|cell| !items(&winning).contains(cell) && !items(&walls).contains(cell));
    client.post(&format!("{session}/walls"), losing_wall.unwrap()).ok();

    let mut review = ask_session(&client, &session, "review");
    let judgement =
        |played: &Value| json!([played["side"], played["winner_after"], played["mistake"], played["better"]]);
    let judgements: Value = items(&review["moves"]).iter().map(judgement).collect();
    assert_eq!(judgements, json!([["catcher", "cat", true, hint], ["cat", "cat", false, null]]));
    assert_eq!(review["winner_at_start"], "catcher");
    assert_eq!(review["proved"], true);

    // The record gets the same review, but for the session's version.
    let version = review.as_object_mut().unwrap().remove("version");
    assert_eq!(version, Some(json!(1)));
    let record = record_of(&client, &session);
    assert_eq!(ask(&client, "review", record.clone()), review);

    let stopped = client.post("/cat/review?budget_ms=0", record).ok();
    assert_eq!(stopped["moves"][0]["winner_after"], "unknown");
    assert_eq!(stopped["moves"][0]["mistake"], Value::Null);
    assert_eq!(stopped["proved"], false);
}

#[test]
fn a_review_says_how_soon_each_position_can_be_ended() {
    let client = Client::new();
    let lengths = |answer: &Value| [answer["escape_in"].clone(), answer["trap_in"].clone()];

    for start in [json!({"seed": 1}), json!({"rows": 7, "cols": 7, "walls": []})] {
        let session = client.session(start);
        loop {
            let hint = ask_session(&client, &session, "hint")["move"].take();
            if hint.is_null() {
                break;
            }
            client.post(&format!("{session}/walls"), hint).ok();
        }

        let mut record = record_of(&client, &session);
        let review = ask(&client, "review", record.clone());
        let reviewed_moves = items(&review["moves"]);
        assert!(lengths(reviewed_moves.last().unwrap()).contains(&json!(0)));

        // Take the moves back one by one, and compare each with the analysis of the position after it.
        for reviewed in reviewed_moves.iter().rev() {
            let analysis = ask(&client, "analysis", record.clone());
            assert_eq!(lengths(reviewed), lengths(&analysis));
            record["moves"].as_array_mut().unwrap().pop();
        }
    }
}

#[test]
fn the_picture_shows_the_board_and_each_overlay() {
    let client = Client::new();
    let session = client.session(json!({"seed": 5, "deal": "hard"}));
    let picture = |query: &str| {
        let reply = client.get(&format!("{session}/board.svg{query}"));
        assert_eq!(reply.header("content-type"), "image/svg+xml");
        reply.text
    };
    let count = |svg: &str, shape: &str| svg.matches(&format!("<use href=\"#{shape}\"")).count();

    let plain = picture("");
    assert_eq!(count(&plain, "wall"), 8);
    assert_eq!(count(&plain, "open") + count(&plain, "exit"), 113);
    assert_eq!(count(&plain, "cat"), 1);
    assert_eq!(count(&picture("?version=7"), "best"), 0);

    let analysis = ask_session(&client, &session, "analysis");
    let with_analysis = picture(&format!("?overlay=analysis&{MAX_BUDGET}"));
    let marked_as_winning = count(&with_analysis, "winning") + count(&with_analysis, "best");
    assert_eq!(marked_as_winning, items(&analysis["winning_moves"]).len());
    assert_eq!(count(&picture("?overlay=analysis&budget_ms=0"), "unknown"), 111);

    // The gap that is the best move gets a star in place of a circle.
    let enclosure = ask_session(&client, &session, "enclosure");
    let circled_gaps = items(&enclosure["gaps"]).iter().filter(|&gap| *gap != enclosure["best_move"]);
    let with_enclosure = picture(&format!("?overlay=Enclosure&{MAX_BUDGET}"));
    assert_eq!(count(&with_enclosure, "gap"), circled_gaps.count());
}

#[test]
fn a_cat_that_can_reach_no_gap_is_boxed_in() {
    let board = [".......", ".###...", ".#C.#..", ".###...", ".......", ".......", "......."];
    let ring =
        [(0, 2), (0, 3), (0, 4), (1, 4), (2, 5), (3, 4), (4, 4), (4, 3), (4, 2), (3, 1), (2, 1), (1, 1)];
    let body = json!({"board": board, "ring": ring.map(|(row, col)| cell(row, col))});

    let enclosure = ask(&Client::new(), "enclosure", body);
    assert_eq!(enclosure["ring_only"], true);
    assert_eq!(enclosure["best_move"], cell(2, 3));
    assert!(!items(&enclosure["gaps"]).is_empty());
}
