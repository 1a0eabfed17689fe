//! The sessions in `tests/data/session-format-3` open whole. Between them they have everything that format 3 added.

use nimcat::service::sessions::stored;
use rusqlite::{Connection, params};
use serde_json::Value;
use uuid::Uuid;

use crate::server::{Server, request};
use crate::sqlite::Folder;

/// The sessions that have a file of the replies that the server gave when it stored them.
const WITH_REPLIES: [&str; 6] = ["only-move", "open-seat", "rematch", "taken-back", "timed-out", "trap"];
/// The invitation to the session `open-seat`.
const INVITATION: &str = "e1ec7145b3b40d4e6782cfdeff7cbdb3";

fn read_fixture(file_name: &str) -> String {
    let path = format!("{}/tests/data/session-format-3/{file_name}", env!("CARGO_MANIFEST_DIR"));
    std::fs::read_to_string(path).unwrap()
}

/// Each line has a request and its reply. The first reads the session, and the others are those that it remembers.
fn exchanges(name: &str) -> Vec<Value> {
    read_fixture(&format!("{name}.replies.jsonl")).lines().map(|line| line.parse().unwrap()).collect()
}

/// Starts a server whose store holds this one session, and gives the session's path.
fn server_holding(folder: &Folder, name: &str) -> (Server, String) {
    folder.server(&[]).terminate();
    let id: Uuid = exchanges(name)[0]["reply"]["id"].as_str().unwrap().parse().unwrap();
    let json = read_fixture(&format!("{name}.json"));
    let revision = json.parse::<Value>().unwrap()["revision"].as_i64();

    let insert = "INSERT INTO sessions (id, revision, expires, session) VALUES (?, ?, 1 << 60, ?)";
    let row = params![id.as_bytes(), revision, json.as_bytes()];
    Connection::open(folder.file()).unwrap().execute(insert, row).unwrap();
    (folder.server(&[]), format!("/cat/sessions/{id}"))
}

/// Checks that `actual` has every field of `expected` with the same value, except for a clock's `now`. It may have
/// more.
#[track_caller]
fn assert_includes(actual: &Value, expected: &Value) {
    let Some(fields) = expected.as_object() else { return assert_eq!(actual, expected) };
    for (name, value) in fields.iter().filter(|(name, _)| *name != "now") {
        assert_includes(&actual[name], value);
    }
}

#[test]
fn each_session_gives_the_replies_that_it_gave_when_it_was_stored() {
    for name in WITH_REPLIES {
        let folder = Folder::new();
        let (server, path) = server_holding(&folder, name);
        for exchange in exchanges(name) {
            let text = |field: &str| exchange[field].as_str();
            let mut headers = Vec::new();
            headers.extend(text("key").map(|key| ("session-key", key)));
            headers.extend(text("idempotency_key").map(|key| ("idempotency-key", key)));

            let url = format!("{path}/{}", text("route").unwrap());
            let body = exchange["body"].to_string();
            let reply = request(&server.address, text("method").unwrap(), &url, &headers, body.as_bytes());
            assert_includes(&reply.unwrap().json(), &exchange["reply"]);
        }
    }
}

#[test]
fn a_stored_invitation_still_takes_its_seat() {
    let folder = Folder::new();
    let (server, path) = server_holding(&folder, "open-seat");
    let headers = [("session-key", INVITATION)];
    let reply = request(&server.address, "POST", &format!("{path}/join"), &headers, b"").unwrap();
    assert_eq!(reply.json()["seat"]["side"], "catcher");
}

#[test]
fn each_session_is_written_again_as_it_was() {
    for name in WITH_REPLIES.into_iter().chain(["postponed"]) {
        let json = read_fixture(&format!("{name}.json"));
        let session = stored::decode(json.as_bytes()).unwrap();
        assert_eq!(String::from_utf8(stored::encode(&session)).unwrap(), json.trim_end());
    }
}
