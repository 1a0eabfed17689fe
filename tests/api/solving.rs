use axum::body::Body;
use axum::http::Request;
use futures_util::FutureExt;
use nimcat::service::ServiceConfig;
use nimcat::service::scheduler::SchedulerConfig;
use serde_json::{Value, json};

use crate::client::{Client, cell};

fn count(list: &Value) -> usize {
    list.as_array().unwrap().len()
}

#[test]
fn a_verdict_is_proved_or_unknown() {
    let client = Client::new();
    let verdict = client.post("/cat/verdict", json!({})).ok();
    assert_eq!((&verdict["winner"], &verdict["proved"]), (&json!("cat"), &json!(true)));
    assert!(verdict["search"]["nodes"].as_u64().unwrap() > 0);
    assert_eq!(
        client.post("/cat/verdict", json!({"walls": [cell(0, 3), cell(1, 9), cell(5, 1)]})).ok()["winner"],
        "catcher"
    );

    let verdict = client.post("/cat/verdict?budget_ms=0", json!({})).ok();
    assert_eq!((&verdict["winner"], &verdict["proved"]), (&json!("unknown"), &json!(false)));
    client.post("/cat/verdict?budget_ms=30001", json!({})).problem(422, "limit_exceeded");
}

#[test]
fn past_the_budget_a_move_is_still_given() {
    let client = Client::new();
    for to_move in ["cat", "catcher"] {
        let reply = client.post("/cat/move?budget_ms=0", json!({"to_move": to_move})).ok();
        assert!(reply["move"].is_object() && reply["proved"] == false);
        assert_eq!(
            client.post("/cat/move?budget_ms=30000", json!({"to_move": to_move})).ok()["proved"],
            true
        );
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
        let mut analysis = client.post("/cat/analysis", body).ok();
        analysis.as_object_mut().unwrap().remove("search");
        let expected = json!({
            "winner": winner, "proved": true, "best_move": null, "winning_moves": [], "unknown_moves": [],
            "escape_in": escape_in, "trap_in": trap_in, "tolerance": null, "line": [],
        });
        assert_eq!(analysis, expected);
    }
}

#[test]
fn the_line_is_a_legal_game_that_ends_as_the_verdict_says() {
    let client = Client::new();
    for (walls, ending) in [(json!([]), "escaped"), (json!([cell(0, 3), cell(1, 9), cell(5, 1)]), "enclosed")]
    {
        let analysis = client.post("/cat/analysis?budget_ms=30000", json!({"walls": walls})).ok();
        let replay =
            json!({"walls": walls, "moves": analysis["line"], "play_as": "both", "win_rule": "enclosed"});
        assert_eq!(client.post("/cat/sessions", replay).ok()["status"], ending);
        assert_eq!(analysis["line"][0]["row"], analysis["best_move"]["row"]);
    }
}

#[test]
fn a_session_answers_as_its_record_does_and_hints_beat_the_perfect_cat() {
    let client = Client::new();
    let session = client.session(json!({"seed": 5, "deal": "hard", "opponent": "perfect"}));
    for version in 0.. {
        let hint = client.get(&format!("{session}/hint?budget_ms=30000")).ok();
        assert_eq!(
            (&hint["winner"], &hint["proved"], &hint["version"]),
            (&json!("catcher"), &json!(true), &json!(version))
        );
        let record = client.get(&format!("{session}/record")).ok();
        assert_eq!(client.post("/cat/move?budget_ms=30000", record).ok()["move"], hint["move"]);
        assert_eq!(
            client.get(&format!("{session}/analysis?budget_ms=30000")).ok()["best_move"],
            hint["move"]
        );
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
    for seed in 0..5 {
        for (deal, winning) in
            [("winnable", 1..=112), ("easy", 112..=112), ("medium", 13..=111), ("hard", 1..=12)]
        {
            let session = client.session(json!({"seed": seed, "deal": deal}));
            let analysis = client.get(&format!("{session}/analysis?budget_ms=30000")).ok();
            assert!(winning.contains(&count(&analysis["winning_moves"])), "{deal} {seed}");
            assert_eq!(client.get(&session).ok()["deal"], deal);
        }
        let session = client
            .session(json!({"seed": seed, "deal": "winnable", "play_as": "cat", "opponent": "perfect"}));
        assert_eq!(client.get(&format!("{session}/hint?budget_ms=30000")).ok()["winner"], "cat");
    }
}

#[test]
fn a_deal_that_cannot_be_had_says_what_to_change() {
    let client = Client::new();
    client.post("/cat/sessions", json!({"deal": "winnable", "wall_count": 120})).says("lower `wall_count`");
    client
        .post("/cat/sessions", json!({"deal": "easy", "cat": cell(1, 5), "wall_count": 1}))
        .says("Move `cat`");
    client
        .post("/cat/sessions", json!({"deal": "winnable", "wall_count": 2}))
        .says("Raise `wall_count`")
        .problem(422, "no_such_deal");
    client
        .post("/cat/sessions", json!({"deal": "winnable", "cols": 12}))
        .refused_at("limit_exceeded", "/deal");
    client
        .post("/cat/sessions", json!({"deal": "easy", "to_move": "cat"}))
        .refused_at("invalid_input", "/deal");
    client
        .post("/cat/sessions", json!({"deal": "hard", "play_as": "cat"}))
        .refused_at("invalid_input", "/deal");
}

#[test]
fn a_full_queue_refuses_long_searches_and_nothing_else() {
    let client = Client::with_service(ServiceConfig {
        scheduler: SchedulerConfig { threads: 1, queue: 0, ..SchedulerConfig::default() },
        ..ServiceConfig::default()
    });
    let large = json!({"rows": 31, "cols": 31, "cat": cell(9, 25), "walls": [], "opponent": "perfect"});
    let (large, small) = (client.session(large), client.session(json!({"seed": 1, "opponent": "perfect"})));
    let start = client.get(&large).ok();

    // A chase along a long edge, which takes far longer to settle than this test runs.
    let endless = json!({"rows": 31, "cols": 31, "cat": cell(9, 25), "to_move": "cat"}).to_string();
    let request = Request::post("/cat/analysis?budget_ms=30000").body(Body::from(endless)).unwrap();
    let mut hog = Box::pin(client.start(request));
    while !client.get("/metrics").text.contains("nimcat_solver_running 1") {
        assert!(client.runtime.block_on(async { (&mut hog).now_or_never() }).is_none());
    }

    let refused = client.post(&format!("{large}/walls?budget_ms=30000"), cell(30, 0));
    refused.problem(503, "busy");
    assert!((2..=30).contains(&refused.header("retry-after").parse::<u32>().unwrap()));
    assert_eq!(client.get(&large).ok(), start);
    client.get("/nim/values?rule=0.007&from=900000&budget_ms=30000").problem(503, "busy");

    client.post(&format!("{small}/walls"), cell(8, 7)).ok();
    assert_eq!(client.get(&format!("{small}/hint?budget_ms=30000")).ok()["proved"], true);
    assert_eq!(client.post("/cat/verdict", json!({"rows": 7, "cols": 7})).ok()["winner"], "cat");
    client.session(json!({"deal": "winnable"}));
    client.session(json!({"play_as": "cat"}));
    client.get("/nim/values?rule=nim").ok();
    client.post("/nim/classic", json!({"heaps": vec![1; 100_000]})).ok();
}
