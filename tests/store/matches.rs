//! Games of two strangers with a clock, on real servers: across replicas, wrong clocks and restarts.

use std::thread::sleep;
use std::time::Duration;

use serde_json::{Value, json};

use crate::clock::FakeClock;
use crate::redis::{Redis, key_of};
use crate::server::{Server, get_request, request};
use crate::sqlite::Folder;

const WALL: &str = r#"{"row":0,"col":0}"#;
const STEP: &str = r#"{"row":5,"col":4}"#;

/// A game in which the catcher has placed a wall, so that the cat's clock runs.
struct Match {
    path: String,
    catcher_key: String,
    cat_key: String,
    invitation: String,
}

impl Match {
    /// The catcher creates the game on one server, and the cat joins it on another.
    fn start(catchers: &Server, cats: &Server, initial: Duration) -> Self {
        let clock = json!({"initial_ms": initial.as_millis()});
        let body = json!({"walls": [], "play_as": "both", "invite": "cat", "clock": clock});
        let created: Value = catchers.post("/cat/sessions", body.to_string().as_bytes()).1.parse().unwrap();
        let path = format!("/cat/sessions/{}", text(&created["id"]));
        let catcher_key = text(&created["seat"]["key"]);
        let invitation = text(&created["invitation"]);

        let cat_key = text(&post(cats, &format!("{path}/join"), &invitation, "")["seat"]["key"]);
        post(catchers, &format!("{path}/walls"), &catcher_key, WALL);
        Self { path, catcher_key, cat_key, invitation }
    }

    #[track_caller]
    fn assert_no_secret_in(&self, text: &str) {
        for secret in [&self.catcher_key, &self.cat_key, &self.invitation] {
            assert!(!text.contains(secret), "{text}");
        }
    }
}

fn text(value: &Value) -> String {
    value.as_str().unwrap().to_owned()
}

#[track_caller]
fn post(server: &Server, path: &str, key: &str, body: &str) -> Value {
    let headers = [("session-key", key), ("idempotency-key", path)];
    let reply = request(&server.address, "POST", path, &headers, body.as_bytes()).unwrap();
    assert_eq!(reply.status, 200, "{}", reply.text);
    reply.json()
}

#[test]
#[ignore = "needs redis-server and faketime"]
fn two_players_and_a_watcher_agree_on_three_replicas_whose_own_clocks_do_not() {
    let redis = Redis::start();
    let fake_clocks = ["-10m", "+10m"].map(FakeClock::new);
    let [behind, ahead] = fake_clocks.each_ref().map(|clock| clock.server(&redis.url()));
    let watchers = redis.replica();

    // By its own clock, the cat's replica would find the cat a quarter of an hour late.
    let game = Match::start(&behind, &ahead, Duration::from_mins(5));
    let mut stream = watchers.follow(&game.path);
    let stepped = post(&ahead, &format!("{}/steps", game.path), &game.cat_key, STEP)["session"].take();
    assert!(stepped["clock"]["cat_ms"].as_u64().unwrap() > 240_000, "{stepped}");
    assert_eq!(stream.event()["etag"], stepped["etag"]);
    post(&behind, &format!("{}/resign", game.path), &game.catcher_key, "");
    assert_eq!(stream.event()["status"], "resigned");

    post(&behind, &format!("{}/rematch", game.path), &game.catcher_key, "");
    assert_eq!(stream.event()["rematch"]["offered_by"], "catcher");
    post(&ahead, &format!("{}/rematch", game.path), &game.cat_key, "");
    let rematch = format!("/cat/sessions/{}", text(&stream.event()["rematch"]["id"]));
    post(&ahead, &format!("{rematch}/walls"), &game.cat_key, WALL);

    // And now the cat's replica would give the cat twenty minutes more.
    let short_game = Match::start(&ahead, &behind, Duration::from_secs(1));
    sleep(Duration::from_millis(1100));
    assert_eq!(behind.get(&short_game.path).json()["status"], "timed_out");
}

/// Kills a server while the cat's clock runs, and starts another after the deadline. Gives the game.
fn time_out_while_no_server_runs(start_server: impl Fn() -> Server) -> Match {
    let mut first = start_server();
    let game = Match::start(&first, &first, Duration::from_secs(1));
    first.child.kill().unwrap();
    let first_log = first.finish().1;
    sleep(Duration::from_secs(1));

    let mut second = start_server();
    let end = second.raw(&get_request(&format!("{}/events", game.path))).event();
    assert_eq!(end["status"], "timed_out");
    assert_eq!(end["winner"], "catcher");
    assert_eq!(end["version"], 3);

    let refused = request(
        &second.address,
        "POST",
        &format!("{}/join", game.path),
        &[("session-key", &game.invitation)],
        b"",
    );
    refused.unwrap().assert_problem(409, "seat_taken");
    let log = first_log + &second.terminate().1;
    assert!(log.contains("seat_taken"));
    game.assert_no_secret_in(&log);
    game
}

#[test]
fn a_deadline_passes_while_the_sqlite_server_is_down_and_no_secret_is_stored_or_logged() {
    let folder = Folder::new();
    let game = time_out_while_no_server_runs(|| folder.server(&[]));
    let stored = String::from_utf8_lossy(&std::fs::read(folder.file()).unwrap()).into_owned();
    assert!(stored.contains("timed_out"));
    game.assert_no_secret_in(&stored);
}

#[test]
#[ignore = "needs redis-server"]
fn a_deadline_passes_while_every_replica_is_down_and_no_secret_is_stored_or_logged() {
    let redis = Redis::start();
    let game = time_out_while_no_server_runs(|| redis.replica());
    let stored: String = redis.run(&["HGET", &key_of(&game.path), "session"]);
    assert!(stored.contains("timed_out"));
    game.assert_no_secret_in(&stored);
}
