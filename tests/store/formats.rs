//! What a release stored, every later one must open.

use std::sync::Arc;
use std::time::Duration;

use nimcat::games::cat::Side;
use nimcat::limits::{Caller, Client};
use nimcat::service::opponent::Strategies;
use nimcat::service::scheduler::{Scheduler, SchedulerConfig};
use nimcat::service::sessions::*;
use serde_json::{Value, json};
use uuid::Uuid;

use crate::redis::Redis;
use crate::server::request;
use crate::sqlite::Folder;

/// A game of two walls with the keys `first` and `second`, and then an undo.
const FORMAT_1: &str = include_str!("../data/session-format-1.json");
/// A ranked game of two people, after the catcher's wall with the idempotency key `first`.
const FORMAT_2: &str = include_str!("../data/session-format-2.json");
const CATCHER: &[u8] = b"2855e55fc9a2a4edd13e42db102d6ed9";
const CAT: &[u8] = b"8a0ef0173e0406d0ac576d4c2ef4f4ba";
const OWNER: &[u8] = b"35b649beef2b53458dc4cf787330a0ea";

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

#[tokio::test]
async fn format_2_opens_whole_and_its_keys_still_fit() {
    let session = stored::decode(FORMAT_2.as_bytes()).unwrap();
    assert_eq!(stored::encode(&session), FORMAT_2.trim_end().as_bytes());
    let (store, id, hour) = (Arc::new(MemoryStore::new(1)), Uuid::new_v4(), Duration::from_hours(1));
    store.insert(id, &session, hour, Client::default()).await.unwrap();
    let scheduler = Scheduler::new(SchedulerConfig::default(), Arc::new(|_, _| ()));
    let sessions = Sessions::new(store, Arc::new(Strategies(Arc::new(scheduler))), hour);
    let version_after = async |key: &[u8], change| {
        let (key, idempotency_key) = (Some(KeyHash::of(key)), Some("first".to_owned()));
        let options = ChangeOptions { key, idempotency_key, ..ChangeOptions::default() };
        sessions.change(&Caller::default(), id, change, &options).await.map(|changed| changed.session.version)
    };
    let wall = Change::Play { side: Side::Catcher, row: 8, col: 7 };
    assert_eq!(version_after(b"guess", wall).await, Err(SessionError::KeyRequired));
    assert_eq!(version_after(CATCHER, wall).await, Ok(1));
    assert_eq!(version_after(CAT, Change::Undo).await, Err(SessionError::RankedRewind));
    assert_eq!(version_after(CAT, Change::Play { side: Side::Cat, row: 5, col: 4 }).await, Ok(2));
    assert_eq!(
        sessions.delete(&Caller::default(), id, Some(KeyHash::of(OWNER)), &ExpectedState::Any).await,
        Ok(())
    );
}

#[test]
fn a_damaged_session_and_a_later_format_are_told_apart() {
    for damaged in [
        altered("/moves/1", json!([1, 1])),
        altered("/size/0", json!(99)),
        altered("/format", json!(2)),
        b"{}".to_vec(),
    ] {
        assert!(matches!(stored::decode(&damaged), Err(StoreError::Damaged(_))));
    }
    assert!(matches!(stored::decode(&altered("/format", json!(3))), Err(StoreError::Unavailable(_))));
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

#[test]
fn a_sqlite_file_of_each_schema_is_played_on() {
    play_on(include_bytes!("../data/sqlite-file-1.db"), "3");
    play_on(include_bytes!("../data/sqlite-file-2.db"), "4");
}

/// The file has a plain game after one wall with the idempotency key `first`, a new ranked game, and room for one more.
fn play_on(file: &[u8], max_sessions: &str) {
    const PLAIN: &str = "/cat/sessions/fc53353e-ef6b-49a4-a7d4-7c8ed099a94f";
    const RANKED: &str = "/cat/sessions/91e19d55-b045-481b-af25-79e883ce1669";
    let folder = Folder::new();
    std::fs::write(folder.file(), file).unwrap();
    let never_expire = "UPDATE sessions SET expires = 1 << 60";
    rusqlite::Connection::open(folder.file()).unwrap().execute_batch(never_expire).unwrap();

    let mut server = folder.server(&["--max-sessions", max_sessions]);
    let wall = |session: &str, header: (&str, &str)| {
        let reply =
            request(&server.address, "POST", &format!("{session}/walls"), &[header], br#"{"row":8,"col":7}"#);
        reply.unwrap().json()["session"]["version"].clone()
    };
    assert_eq!(wall(PLAIN, ("idempotency-key", "first")), 1);
    assert_eq!(wall(RANKED, ("authorization", "Bearer e22d45685637c50cdab327a594378e94")), 1);
    server.session("");
    assert_eq!(server.post("/cat/sessions", b"").0, 503);
    assert_eq!(request(&server.address, "DELETE", PLAIN, &[], b"").unwrap().status, 204);
    server.session("");
    server.terminate();
    assert_eq!(folder.server(&[]).get(RANKED).json()["version"], 1);
}
