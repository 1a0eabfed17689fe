//! Verdicts, moves, analyses, hints and graded deals, which all rest on the solver.

use std::time::{Duration, Instant};

use axum::body::Body;
use axum::http::Request;
use futures_util::FutureExt;
use nimcat::service::ServiceConfig;
use nimcat::service::scheduler::SchedulerConfig;
use serde_json::{Value, json};

use crate::client::{Client, cell};

/// The largest budget. A test that needs a finished search asks for it, so that it also passes on a slow machine.
pub const MAX_BUDGET: &str = "budget_ms=30000";

/// The items of a JSON array.
#[track_caller]
pub fn items(array: &Value) -> &[Value] {
    array.as_array().unwrap()
}

#[test]
fn a_verdict_is_proved_or_unknown() {
    let client = Client::new();
    let path = format!("/cat/verdict?{MAX_BUDGET}");

    let empty = client.post(&path, json!({})).ok();
    assert_eq!(empty["winner"], "cat");
    assert_eq!(empty["proved"], true);
    assert!(empty["search"]["nodes"].as_u64().unwrap() > 0);

    let three_walls = client.post(&path, json!({"walls": [cell(0, 3), cell(1, 9), cell(5, 1)]})).ok();
    assert_eq!(three_walls["winner"], "catcher");

    let stopped = client.post("/cat/verdict?budget_ms=0", json!({})).ok();
    assert_eq!(stopped["winner"], "unknown");
    assert_eq!(stopped["proved"], false);

    client.post("/cat/verdict?budget_ms=30001", json!({})).problem(422, "limit_exceeded");
}

#[test]
fn past_the_budget_a_move_is_still_given() {
    let client = Client::new();
    for to_move in ["cat", "catcher"] {
        let body = json!({"to_move": to_move});
        let stopped = client.post("/cat/move?budget_ms=0", body.clone()).ok();
        assert!(stopped["move"].is_object());
        assert_eq!(stopped["proved"], false);

        let finished = client.post(&format!("/cat/move?{MAX_BUDGET}"), body).ok();
        assert_eq!(finished["proved"], true);
    }
}

#[test]
fn a_finished_position_is_analysed_without_moves() {
    let client = Client::new();
    for (body, winner, escape_in, trap_in) in [
        (json!({"cat": cell(0, 3)}), "cat", Some(0), None),
        (json!({"board": ".###C#.##"}), "catcher", None, Some(0)),
        (json!({"board": "###########.C.###########", "win_rule": "enclosed"}), "catcher", None, Some(2)),
    ] {
        let mut analysis = client.post(&format!("/cat/analysis?{MAX_BUDGET}"), body).ok();
        analysis.as_object_mut().unwrap().remove("search");
        let expected = json!({
            "winner": winner, "proved": true, "best_move": null, "winning_moves": [], "unknown_moves": [],
            "fastest_moves": null, "escape_in": escape_in, "trap_in": trap_in, "tolerance": null, "line": [],
        });
        assert_eq!(analysis, expected);
    }
}

#[test]
fn the_line_is_a_legal_game_that_ends_as_the_verdict_says() {
    let client = Client::new();
    let three_walls = json!([cell(0, 3), cell(1, 9), cell(5, 1)]);
    for (walls, ending) in [(json!([]), "escaped"), (three_walls, "enclosed")] {
        let analysis = client.post(&format!("/cat/analysis?{MAX_BUDGET}"), json!({"walls": walls})).ok();
        let first_move = &analysis["line"][0];
        assert_eq!(json!({"row": first_move["row"], "col": first_move["col"]}), analysis["best_move"]);

        let replay =
            json!({"walls": walls, "moves": analysis["line"], "play_as": "both", "win_rule": "enclosed"});
        assert_eq!(client.post("/cat/sessions", replay).ok()["status"], ending);
    }
}

#[test]
fn a_session_answers_as_its_record_does_and_hints_beat_the_perfect_cat() {
    let client = Client::new();
    let session = client.session(json!({"seed": 5, "deal": "hard", "opponent": "perfect"}));

    // No game has more walls than the board has cells.
    for version in 0..11 * 11 {
        let hint = client.get(&format!("{session}/hint?{MAX_BUDGET}")).ok();
        assert_eq!(hint["winner"], "catcher");
        assert_eq!(hint["proved"], true);
        assert_eq!(hint["version"], version);

        let record = client.get(&format!("{session}/record")).ok();
        let move_for_record = client.post(&format!("/cat/move?{MAX_BUDGET}"), record).ok();
        assert_eq!(move_for_record["move"], hint["move"]);
        let analysis = client.get(&format!("{session}/analysis?{MAX_BUDGET}")).ok();
        assert_eq!(analysis["best_move"], hint["move"]);

        if hint["move"].is_null() {
            break;
        }
        // A budget of 0 does not weaken an opponent on a small board.
        client.post(&format!("{session}/walls?budget_ms=0"), hint["move"].clone()).ok();
    }
    assert_eq!(client.get(&session).ok()["status"], "trapped");
}

#[test]
fn each_deal_meets_its_condition() {
    let client = Client::new();
    // A default board has 112 cells that can be walled.
    let winning_walls_by_deal =
        [("winnable", 1..=112), ("easy", 112..=112), ("medium", 13..=111), ("hard", 1..=12)];

    for seed in 0..5 {
        for (deal, allowed) in &winning_walls_by_deal {
            let session = client.session(json!({"seed": seed, "deal": deal}));
            assert_eq!(client.get(&session).ok()["deal"], *deal);

            let analysis = client.get(&format!("{session}/analysis?{MAX_BUDGET}")).ok();
            let winning_walls = items(&analysis["winning_moves"]).len();
            assert!(allowed.contains(&winning_walls), "{deal} {seed}");
        }

        let as_cat = json!({"seed": seed, "deal": "winnable", "play_as": "cat", "opponent": "perfect"});
        let session = client.session(as_cat);
        assert_eq!(client.get(&format!("{session}/hint?{MAX_BUDGET}")).ok()["winner"], "cat");
    }
}

#[test]
fn a_deal_that_cannot_be_had_says_what_to_change() {
    let client = Client::new();
    let create = |body: Value| client.post("/cat/sessions", body);

    create(json!({"deal": "winnable", "wall_count": 120})).says("lower `wall_count`");
    create(json!({"deal": "easy", "cat": cell(1, 5), "wall_count": 1})).says("Move `cat`");
    create(json!({"deal": "winnable", "wall_count": 2}))
        .says("Raise `wall_count`")
        .problem(422, "no_such_deal");
    create(json!({"deal": "winnable", "cols": 12})).refused_at("limit_exceeded", "/deal");
    create(json!({"deal": "easy", "to_move": "cat"})).refused_at("invalid_input", "/deal");
    create(json!({"deal": "hard", "play_as": "cat"})).refused_at("invalid_input", "/deal");
}

#[test]
fn a_full_queue_refuses_long_searches_and_nothing_else() {
    let client = Client::with_service(ServiceConfig {
        scheduler: SchedulerConfig { threads: 1, queue: 0, ..SchedulerConfig::default() },
        ..ServiceConfig::default()
    });
    let large = client
        .session(json!({"rows": 31, "cols": 31, "cat": cell(9, 25), "walls": [], "opponent": "perfect"}));
    let small = client.session(json!({"seed": 1, "opponent": "perfect"}));
    let large_at_start = client.get(&large).ok();

    // Occupy the only thread with a chase along a long edge, which takes far longer to settle than this test runs.
    let chase = json!({"rows": 31, "cols": 31, "cat": cell(9, 25), "to_move": "cat"});
    let request =
        Request::post(format!("/cat/analysis?{MAX_BUDGET}")).body(Body::from(chase.to_string())).unwrap();
    let mut long_search = Box::pin(client.start(request));
    let deadline = Instant::now() + Duration::from_secs(60);
    while !client.get("/metrics").text.contains("nimcat_solver_running 1") {
        // The request makes progress only while it is polled.
        let response = client.runtime.block_on(async { (&mut long_search).now_or_never() });
        assert!(response.is_none(), "the long search ended");
        assert!(Instant::now() < deadline, "the long search never started");
    }

    // Other long searches are refused, and change nothing.
    let refused = client.post(&format!("{large}/walls?{MAX_BUDGET}"), cell(30, 0));
    refused.problem(503, "busy");
    let retry_after: u32 = refused.header("retry-after").parse().unwrap();
    assert!((2..=30).contains(&retry_after), "{retry_after}");
    assert_eq!(client.get(&large).ok(), large_at_start);
    client.get(&format!("/nim/values?rule=0.007&from=900000&{MAX_BUDGET}")).problem(503, "busy");

    // Short work is still served.
    client.post(&format!("{small}/walls"), cell(8, 7)).ok();
    assert_eq!(client.get(&format!("{small}/hint?{MAX_BUDGET}")).ok()["proved"], true);
    assert_eq!(client.post("/cat/verdict", json!({"rows": 7, "cols": 7})).ok()["winner"], "cat");
    client.session(json!({"deal": "winnable"}));
    client.session(json!({"play_as": "cat"}));
    client.get("/nim/values?rule=nim").ok();
    client.post("/nim/classic", json!({"heaps": vec![1; 100_000]})).ok();
}
