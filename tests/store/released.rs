//! Every session that the release b598941 stored opens whole, by itself and in a SQLite file.

use std::sync::Arc;
use std::time::Duration;

use nimcat::games::cat::Cell;
use nimcat::limits::{Caller, Client};
use nimcat::service::sessions::*;
use serde_json::{Value, json};
use uuid::Uuid;

use crate::fixtures::{FIXTURES, Fixture, SQLITE_FILE};
use crate::sqlite::Folder;
use crate::support::sessions_in;

const HOUR: Duration = Duration::from_hours(1);

#[tokio::test]
async fn each_stored_session_opens_whole() {
    for fixture in &FIXTURES {
        let session = stored::decode(fixture.json.as_bytes()).unwrap();
        let store = Arc::new(MemoryStore::new(1));
        store.insert(id_of(fixture), &session, HOUR, Client::default()).await.unwrap();

        check_whole(&sessions_in(store, HOUR), fixture).await;
    }
}

#[tokio::test]
async fn each_session_in_the_sqlite_file_opens_whole() {
    let folder = Folder::holding(SQLITE_FILE);
    folder.execute("UPDATE sessions SET expires = 1 << 60");

    let limits = StoreLimits { capacity: FIXTURES.len(), session_ttl: HOUR };
    let sessions = sessions_in(Arc::new(SqliteStore::open(&folder.file(), limits).unwrap()), HOUR);
    assert_eq!(sessions.count().await, Some(FIXTURES.len()));
    for fixture in &FIXTURES {
        check_whole(&sessions, fixture).await;
    }
}

#[test]
fn each_stored_session_loses_nothing_when_it_is_written_in_the_newest_format() {
    for fixture in &FIXTURES {
        let session = stored::decode(fixture.json.as_bytes()).unwrap();
        let written = stored::encode(&session);
        assert!(written.starts_with(br#"{"format":3,"#));
        assert_eq!(stored::decode(&written), Ok(session));
    }
}

async fn check_whole(sessions: &Sessions, fixture: &Fixture) {
    let session = sessions.get(&Caller::default(), id_of(fixture)).await.unwrap();
    check_contents(&session, fixture);
    check_keys(sessions, fixture).await;
    check_remembered_requests(sessions, fixture).await;
}

fn check_contents(session: &Session, fixture: &Fixture) {
    let start = session.game().start();
    assert_eq!((start.size().rows(), start.size().cols()), fixture.size);
    assert_eq!((start.cat().row, start.cat().col), fixture.cat);
    assert_eq!(Vec::from_iter(start.walls().iter()), cells(fixture.walls));
    assert_eq!(start.to_move(), fixture.to_move);
    assert_eq!(session.game().rule(), fixture.win_rule);
    assert_eq!(session.game().cells(), cells(fixture.moves));

    assert_eq!(session.options, fixture.options);
    assert_eq!(session.version(), fixture.version);
    // That release counted the writes, and each of them here made a version.
    assert_eq!(session.revision, fixture.version);
    assert_eq!(expiry_of(session), fixture.expires_at);
    assert_eq!(session.is_ranked(), fixture.ranked);
    assert_eq!(session.is_keyed(), !fixture.keys.is_empty());

    let shown = json!(views::session(Uuid::nil(), session, Timestamp::now()));
    assert_eq!(shown["created_at"], Value::Null);
    assert_eq!(shown["ended_at"], Value::Null);
    assert_eq!(shown["move_times_ms"], json!(vec![Value::Null; fixture.moves.len()]));
}

/// Only the owner may delete a session. Each attempt here expects a state that does not exist, so none succeeds.
async fn check_keys(sessions: &Sessions, fixture: &Fixture) {
    let no_state = ExpectedState::OneOf(Vec::new());
    let delete_with = async |key: &str| {
        let key = Some(KeyHash::of(key.as_bytes()));
        sessions.delete(&Caller::default(), id_of(fixture), key, &no_state).await
    };
    let as_owner = Err(SessionError::VersionMismatch(fixture.version));

    if fixture.keys.is_empty() {
        assert_eq!(delete_with("guess").await, as_owner);
    } else {
        assert_eq!(delete_with("guess").await, Err(SessionError::KeyRequired));
    }
    for &(seat, key) in fixture.keys {
        if seat == Seat::Owner {
            assert_eq!(delete_with(key).await, as_owner);
        } else {
            assert_eq!(delete_with(key).await, Err(SessionError::NotYourSeat));
        }
    }
}

/// Repeats each request with every key. The seat that made it and the owner get its first outcome. Any other seat is
/// refused, if only because the request expects a state that does not exist.
async fn check_remembered_requests(sessions: &Sessions, fixture: &Fixture) {
    let keys = if fixture.keys.is_empty() { &[(Seat::Owner, "")] } else { fixture.keys };
    for (request, version) in fixture.requests.iter().zip(1..) {
        for &(seat, key) in keys {
            let options = ChangeOptions {
                key: Some(KeyHash::of(key.as_bytes())),
                idempotency_key: Some(format!("key-{version}")),
                expected: ExpectedState::OneOf(Vec::new()),
                ..ChangeOptions::default()
            };
            let outcome = sessions.change(&Caller::default(), id_of(fixture), request.change, &options).await;
            if seat != request.seat && seat != Seat::Owner {
                assert!(outcome.is_err(), "{seat:?} was given the outcome of key-{version}");
                continue;
            }

            let outcome = outcome.unwrap();
            assert_eq!(outcome.moves_before, request.moves_before);
            assert_eq!(outcome.session.game().cells(), cells(request.moves_after));
            assert_eq!(outcome.session.version(), version);
            assert_eq!(expiry_of(&outcome.session), request.expires_at);
        }
    }
}

fn id_of(fixture: &Fixture) -> Uuid {
    fixture.id.parse().unwrap()
}

fn expiry_of(session: &Session) -> String {
    views::session(Uuid::nil(), session, Timestamp::now()).expires_at
}

fn cells(pairs: &[(u8, u8)]) -> Vec<Cell> {
    pairs.iter().map(|&(row, col)| Cell::new(row, col)).collect()
}
