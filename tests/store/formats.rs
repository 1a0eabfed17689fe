//! What a release stored, every later one must open. `released.rs` and `format_3.rs` do the same for every
//! stored variant.

use std::sync::Arc;
use std::time::Duration;

use nimcat::games::cat::Side;
use nimcat::limits::{Caller, Client};
use nimcat::service::sessions::*;
use rusqlite::Connection;
use serde_json::{Value, json};
use uuid::Uuid;

use crate::redis::Redis;
use crate::server::request;
use crate::sqlite::Folder;
use crate::support::{sessions_in, succeeds};

const HOUR: Duration = Duration::from_hours(1);

/// A game of two walls with the idempotency keys `first` and `second`, and then an undo.
const FORMAT_1: &str = include_str!("../data/session-format-1.json");
/// A ranked game of two people, after the catcher's wall with the idempotency key `first`.
const FORMAT_2: &str = include_str!("../data/session-format-2.json");
/// The keys of that ranked game.
const CATCHER: &[u8] = b"2855e55fc9a2a4edd13e42db102d6ed9";
const CAT: &[u8] = b"8a0ef0173e0406d0ac576d4c2ef4f4ba";
const OWNER: &[u8] = b"35b649beef2b53458dc4cf787330a0ea";
/// A game that ended on time after two moves.
const FORMAT_3: &str = include_str!("../data/session-format-3/timed-out.json");

const SCHEMA_1: &[u8] = include_bytes!("../data/sqlite-file-1.db");
const SCHEMA_2: &[u8] = include_bytes!("../data/sqlite-file-2.db");

/// A stored session with the value at `pointer` replaced.
fn altered(session: &str, pointer: &str, value: Value) -> Vec<u8> {
    let mut session: Value = serde_json::from_str(session).unwrap();
    *session.pointer_mut(pointer).unwrap() = value;
    session.to_string().into_bytes()
}

#[test]
fn format_1_opens_whole_and_is_written_in_the_newest_format() {
    let session = stored::decode(FORMAT_1.as_bytes()).unwrap();
    assert_eq!(session.version(), 3);
    assert_eq!(session.game().moves().len(), 2);
    assert_eq!(session.options.seed, Some(1));

    let written = stored::encode(&session);
    assert!(written.starts_with(br#"{"format":3,"#));
    assert_eq!(stored::decode(&written), Ok(session));
}

#[tokio::test]
async fn format_2_opens_whole_and_its_keys_still_fit() {
    let session = stored::decode(FORMAT_2.as_bytes()).unwrap();
    assert_eq!(stored::decode(&stored::encode(&session)).as_ref(), Ok(&session));

    let store = Arc::new(MemoryStore::new(1));
    let id = Uuid::new_v4();
    store.insert(id, &session, HOUR, Client::default()).await.unwrap();
    let sessions = sessions_in(store, HOUR);
    let caller = Caller::default();
    let version_after = async |key: &[u8], change| {
        let options = ChangeOptions {
            key: Some(KeyHash::of(key)),
            idempotency_key: Some("first".to_owned()),
            ..ChangeOptions::default()
        };
        let outcome = sessions.change(&caller, id, change, &options).await;
        outcome.map(|outcome| outcome.session.version())
    };

    let wall = Change::Play { side: Side::Catcher, row: 8, col: 7 };
    assert_eq!(version_after(b"guess", wall).await, Err(SessionError::KeyRequired));
    assert_eq!(version_after(CATCHER, wall).await, Ok(1));
    assert_eq!(version_after(CAT, Change::Undo).await, Err(SessionError::RankedRewind));
    assert_eq!(version_after(CAT, Change::Play { side: Side::Cat, row: 5, col: 4 }).await, Ok(2));
    assert_eq!(sessions.delete(&caller, id, Some(KeyHash::of(OWNER)), &ExpectedState::Any).await, Ok(()));
}

#[test]
fn a_damaged_session_and_a_later_format_are_told_apart() {
    for (fault, damaged) in [
        ("an illegal move", altered(FORMAT_1, "/moves/1", json!([1, 1]))),
        ("too many rows", altered(FORMAT_1, "/size/0", json!(99))),
        ("a format before the first", altered(FORMAT_1, "/format", json!(0))),
        ("format 2 without `access`", altered(FORMAT_1, "/format", json!(2))),
        ("format 1 with keys", altered(FORMAT_2, "/format", json!(1))),
        ("more times than moves", altered(FORMAT_3, "/move_times", json!([1, 2, 3]))),
        ("no fields", b"{}".to_vec()),
    ] {
        assert!(matches!(stored::decode(&damaged), Err(StoreError::Damaged(_))), "{fault}");
    }

    let later = altered(FORMAT_1, "/format", json!(4));
    assert_eq!(stored::decode(&later), Err(StoreError::Unavailable(Outage::LaterFormat(4))));
}

#[test]
#[ignore = "needs redis-server"]
fn a_stored_session_of_format_1_is_played_on() {
    let redis = Redis::start();
    let id = "6f1c1a52-3c0e-4f6b-9a57-0d8f3f0e2b11";
    let redis_key = format!("nimcat:session:{id}");
    redis.run::<()>(&["HSET", &redis_key, "revision", "3", "session", FORMAT_1]);

    let server = redis.replica();
    let walls = format!("/cat/sessions/{id}/walls");
    let session_after_wall = |key: &str| {
        let headers = [("idempotency-key", key)];
        let reply = request(&server.address, "POST", &walls, &headers, br#"{"row":2,"col":4}"#).unwrap();
        reply.json()["session"].take()
    };
    let repeated = session_after_wall("second");
    let new = session_after_wall("third");
    assert_eq!(repeated["version"], 2);
    assert_eq!(new["version"], 4);
    assert_eq!(repeated["board"], new["board"]);

    let written: Value = redis.run::<String>(&["HGET", &redis_key, "session"]).parse().unwrap();
    assert_eq!(written["format"], 3);
}

#[test]
fn a_sqlite_file_of_each_schema_is_played_on() {
    play_on(SCHEMA_1, "3");
    play_on(SCHEMA_2, "4");
}

/// The file has a plain game after one wall with the idempotency key `first`, and a new ranked game. `max_sessions`
/// leaves room for one more session.
fn play_on(file: &[u8], max_sessions: &str) {
    const PLAIN: &str = "/cat/sessions/fc53353e-ef6b-49a4-a7d4-7c8ed099a94f";
    const RANKED: &str = "/cat/sessions/91e19d55-b045-481b-af25-79e883ce1669";
    let folder = Folder::holding(file);
    folder.execute("UPDATE sessions SET expires = 1 << 60");

    let mut server = folder.server(&["--max-sessions", max_sessions]);
    let version_after_wall = |session: &str, header: (&str, &str)| {
        let walls = format!("{session}/walls");
        let reply = request(&server.address, "POST", &walls, &[header], br#"{"row":8,"col":7}"#).unwrap();
        reply.json()["session"]["version"].take()
    };
    assert_eq!(version_after_wall(PLAIN, ("idempotency-key", "first")), 1);
    assert_eq!(version_after_wall(RANKED, ("authorization", "Bearer e22d45685637c50cdab327a594378e94")), 1);

    server.session("");
    assert_eq!(server.post("/cat/sessions", b"").0, 503);
    assert_eq!(request(&server.address, "DELETE", PLAIN, &[], b"").unwrap().status, 204);
    server.session("");

    server.terminate();
    assert_eq!(folder.server(&[]).get(RANKED).json()["version"], 1);
}

/// This also fails if the text of a released migration is edited, because files keep that text.
#[test]
fn a_sqlite_file_of_each_schema_is_migrated_to_the_schema_of_a_new_file() {
    let new = Folder::new();
    new.server(&[]).terminate();
    assert_eq!(new.number("PRAGMA user_version"), 2);

    for file in [SCHEMA_1, SCHEMA_2] {
        let old = Folder::holding(file);
        old.server(&[]).terminate();
        assert_eq!(old.number("PRAGMA user_version"), 2);
        assert_eq!(schema_of(&old), schema_of(&new));
    }
}

/// An operator makes this backup in order to be able to go back to the earlier release.
#[test]
fn a_backup_of_an_earlier_schema_migrates_neither_the_file_nor_the_copy() {
    let old = Folder::holding(SCHEMA_1);
    let copy = Folder::new();
    succeeds(&mut old.command("backup", copy.file()));

    for folder in [old, copy] {
        assert_eq!(folder.number("PRAGMA user_version"), 1);
        assert_eq!(folder.number("SELECT count(*) FROM sessions"), 2);
    }
}

/// The statements that define a file's tables, indexes and triggers. Its one view is the stamp, which is random.
fn schema_of(folder: &Folder) -> String {
    let query = "SELECT group_concat(sql, ';\n' ORDER BY name) FROM sqlite_schema WHERE type != 'view'";
    Connection::open(folder.file()).unwrap().query_row(query, [], |row| row.get(0)).unwrap()
}
