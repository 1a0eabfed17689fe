//! Clocks as clients ask for them and see them. `tests/engine/clocks.rs` checks their times on a simulated clock.

use std::thread::sleep;
use std::time::Duration;

use serde_json::{Value, json};

use crate::client::{Client, cell};
use crate::invitations::Invited;
use crate::times::millis;

const DAY_MS: u64 = 86_400_000;
const HOUR_MS: u64 = 3_600_000;

#[test]
fn a_clock_has_limits_and_makes_the_game_ranked() {
    let client = Client::new();
    let create = |body| client.post("/cat/sessions", body);
    assert_eq!(create(json!({})).ok()["clock"], Value::Null);
    for clock in [json!({"initial_ms": 1000}), json!({"initial_ms": DAY_MS, "increment_ms": HOUR_MS})] {
        let session = create(json!({"clock": clock})).ok();
        assert_eq!(session["ranked"], true);
        assert!(session["keys"]["owner"].is_string());
    }

    for (clock, code, field) in [
        (json!({"initial_ms": 999}), "invalid_input", "initial_ms"),
        (json!({"initial_ms": DAY_MS + 1}), "limit_exceeded", "initial_ms"),
        (json!({"initial_ms": 1000, "increment_ms": -1}), "invalid_input", "increment_ms"),
        (json!({"initial_ms": 1000, "increment_ms": HOUR_MS + 1}), "limit_exceeded", "increment_ms"),
    ] {
        create(json!({"clock": clock})).refused_at(code, &format!("/clock/{field}"));
    }
    create(json!({"clock": {}})).says("initial_ms").problem(422, "invalid_input");

    let clock = json!({"initial_ms": 1000});
    create(json!({"clock": clock, "ranked": false})).refused_at("invalid_input", "/ranked");
    create(json!({"clock": clock, "moves": [cell(0, 0)]}))
        .says("remove `clock`")
        .refused_at("invalid_input", "/moves");
}

#[test]
fn the_server_has_no_time_and_its_first_move_starts_no_clock() {
    let client = Client::new();
    let body = json!({"play_as": "cat", "clock": {"initial_ms": 60_000}});
    let mut session = client.post("/cat/sessions", body).ok();
    assert_eq!(session["walls_used"], 1);
    assert!(millis(&session["clock"]["now"].take()) >= millis(&session["created_at"]));
    assert_eq!(
        session["clock"],
        json!({
            "initial_ms": 60_000, "increment_ms": 0, "catcher_ms": null, "cat_ms": 60_000, "deadline": null, "now": null
        })
    );
}

#[test]
fn the_first_move_starts_the_other_sides_clock_and_the_expiry_counts_from_the_deadline() {
    let client = Client::new();
    let game =
        Invited::create(&client, json!({"seed": 1, "clock": {"initial_ms": DAY_MS, "increment_ms": 2000}}));
    game.join();
    assert_eq!(game.get()["clock"]["deadline"], Value::Null);

    let session = game.post(&game.catcher, "walls", cell(8, 7)).ok()["session"].take();
    let moved_at = millis(&session["created_at"]) + session["move_times_ms"][0].as_u64().unwrap();
    let deadline = millis(&session["clock"]["deadline"]);
    assert_eq!(session["clock"]["catcher_ms"], DAY_MS + 2000);
    assert_eq!(session["clock"]["cat_ms"], DAY_MS);
    assert_eq!(deadline, moved_at + DAY_MS);
    assert_eq!(millis(&session["expires_at"]) / 1000, (deadline + DAY_MS) / 1000);

    sleep(Duration::from_millis(5));
    let later = game.get();
    assert!(millis(&later["clock"]["now"]) > millis(&session["clock"]["now"]));
    assert_eq!(later["etag"], session["etag"]);
}

#[test]
fn a_time_out_is_final_and_goes_into_the_record_and_the_rematch_has_a_fresh_clock() {
    let client = Client::new();
    let game = Invited::create(&client, json!({"seed": 1, "clock": {"initial_ms": 1000}}));
    let cat = game.join();
    let running = game.post(&game.catcher, "walls", cell(8, 7)).ok()["session"].take();
    sleep(Duration::from_millis(1010));

    // Any request finds the game over, and that includes a question to the solver.
    client.get(&format!("{}/hint", game.path)).ok();
    game.post(&cat, "steps", cell(5, 4)).says("the cat has run out of time").problem(409, "game_over");
    game.post(&game.catcher, "resign", json!({})).problem(409, "game_over");
    game.delete(&cat).problem(403, "not_your_seat");
    let end = game.get();
    assert_eq!(end["status"], "timed_out");
    assert_eq!(end["winner"], "catcher");
    assert_eq!(end["version"], 3);
    assert_eq!(end["ended_at"], running["clock"]["deadline"]);
    assert_eq!(end["expires_at"], running["expires_at"]);
    assert_eq!(end["clock"]["cat_ms"], 0);
    assert_eq!(end["clock"]["deadline"], Value::Null);

    let record = client.get(&format!("{}/record", game.path)).ok();
    assert_eq!(record["ending"], json!({"status": "timed_out", "winner": "catcher"}));
    let rebuilt = client.post("/cat/sessions", record).ok();
    assert_eq!(rebuilt["status"], "timed_out");
    assert_eq!(rebuilt["clock"], Value::Null);

    game.post(&cat, "rematch", json!({})).ok();
    let id = game.post(&game.catcher, "rematch", json!({})).ok()["rematch"]["id"].take();
    let rematch = client.get(&format!("/cat/sessions/{}", id.as_str().unwrap())).ok();
    assert_eq!(rematch["clock"]["cat_ms"], 1000);
    assert_eq!(rematch["clock"]["deadline"], Value::Null);
}
