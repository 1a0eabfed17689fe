//! What a release stored, every later one must open.

use nimcat::service::sessions::{StoreError, stored};
use serde_json::{Value, json};

use crate::redis::Redis;
use crate::server::request;

/// A game of two walls with the keys `first` and `second`, and then an undo.
const FORMAT_1: &str = include_str!("../data/session-format-1.json");

fn altered(pointer: &str, value: Value) -> Vec<u8> {
    let mut session: Value = serde_json::from_str(FORMAT_1).unwrap();
    *session.pointer_mut(pointer).unwrap() = value;
    session.to_string().into_bytes()
}

#[test]
fn format_1_opens_whole() {
    let session = stored::decode(FORMAT_1.as_bytes()).unwrap();
    assert_eq!((session.version, session.game.moves().len(), session.options.seed), (3, 2, Some(1)));
    assert_eq!(stored::encode(&session), FORMAT_1.trim_end().as_bytes());
}

#[test]
fn a_damaged_session_and_a_later_format_are_told_apart() {
    for damaged in [altered("/moves/1", json!([1, 1])), altered("/size/0", json!(99)), b"{}".to_vec()] {
        assert!(matches!(stored::decode(&damaged), Err(StoreError::Damaged(_))));
    }
    assert!(matches!(stored::decode(&altered("/format", json!(2))), Err(StoreError::Unavailable(_))));
}

#[test]
#[ignore = "needs redis-server"]
fn a_stored_session_of_format_1_is_played_on() {
    let (redis, id) = (Redis::start(), "6f1c1a52-3c0e-4f6b-9a57-0d8f3f0e2b11");
    redis.run::<()>(&["HSET", &format!("nimcat:session:{id}"), "revision", "3", "session", FORMAT_1]);
    let (server, walls) = (redis.replica(), format!("/cat/sessions/{id}/walls"));
    let wall = |key: &str| {
        request(&server.address, "POST", &walls, &[("idempotency-key", key)], br#"{"row":2,"col":4}"#)
            .unwrap()
            .json()
    };
    let (repeated, new) = (wall("second"), wall("third"));
    assert_eq!((&repeated["session"]["version"], &new["session"]["version"]), (&json!(2), &json!(4)));
    assert_eq!(repeated["session"]["board"], new["session"]["board"]);
}
