//! When a session was created, when each move was made, and when the game ended.

use std::thread::sleep;
use std::time::{Duration, SystemTime};

use serde_json::{Value, json};

use crate::client::{Client, cell};

/// The catcher wins with walls on (2,1) and (2,2).
pub const CORRIDOR: [&str; 5] = ["#####", "#####", "..C.#", "#####", "#####"];

/// The milliseconds since 1970 of a time in a reply.
#[track_caller]
pub fn millis(time: &Value) -> u64 {
    let time = humantime::parse_rfc3339(time.as_str().unwrap()).unwrap();
    time.duration_since(SystemTime::UNIX_EPOCH).unwrap().as_millis() as u64
}

fn move_times(session: &Value) -> Vec<Option<u64>> {
    session["move_times_ms"].as_array().unwrap().iter().map(Value::as_u64).collect()
}

#[test]
fn each_move_is_timed_from_the_creation_and_the_last_one_ends_the_game() {
    let client = Client::new();
    let path = client.session(json!({"board": CORRIDOR}));
    let created = client.get(&path).ok();
    assert_eq!(created["created_at"].as_str().unwrap().len(), "2030-01-01T00:00:00.000Z".len());
    assert_eq!(created["ended_at"], Value::Null);
    assert_eq!(move_times(&created), []);

    for wall in [cell(2, 1), cell(2, 2)] {
        sleep(Duration::from_millis(20));
        client.post(&format!("{path}/walls"), wall).ok();
    }
    let end = client.get(&path).ok();
    let times: Vec<u64> = move_times(&end).into_iter().flatten().collect();
    assert!(
        times.len() == 3 && times[0] >= 20 && times[1] >= times[0] && times[2] >= times[1] + 20,
        "{times:?}"
    );
    assert_eq!(end["created_at"], created["created_at"]);
    assert_eq!(millis(&end["ended_at"]), millis(&end["created_at"]) + times[2]);

    let undone = client.post(&format!("{path}/undo"), json!({})).ok();
    assert_eq!(undone["ended_at"], Value::Null);
    assert_eq!(move_times(&undone), [Some(times[0]), Some(times[1])]);
}

#[test]
fn replayed_moves_and_a_replayed_end_have_no_time() {
    let client = Client::new();
    let path = client.session(json!({"board": CORRIDOR, "moves": [cell(2, 1)]}));
    let times = move_times(&client.get(&path).ok());
    assert!(matches!(times[..], [None, Some(_)]), "{times:?}");

    client.post(&format!("{path}/walls"), cell(2, 2)).ok();
    let replay = client.session(client.get(&format!("{path}/record")).ok());
    let replayed = client.get(&replay).ok();
    assert_eq!(replayed["status"], "trapped");
    assert_eq!(replayed["ended_at"], Value::Null);
    assert_eq!(move_times(&replayed), [None; 3]);

    client.post(&format!("{replay}/undo"), json!({})).ok();
    let played_again = client.post(&format!("{replay}/walls"), cell(2, 2)).ok()["session"].take();
    assert!(matches!(move_times(&played_again)[..], [None, None, Some(_)]));
    assert!(played_again["ended_at"].is_string());
}
