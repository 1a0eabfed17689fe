//! What the log says, and what it must never say.

use std::process::Stdio;

use serde_json::Value;

use crate::pipes::first_line;
use crate::server::{Server, nimcat, request};

#[test]
fn requests_are_logged_by_route_and_never_by_session_id() {
    let server = Server::start(&["--max-sessions", "1", "--log-level", "debug"]);
    let session = server.session("");
    let id = session.rsplit('/').next().unwrap();
    let request_id = format!("{id}.1");
    request(&server.address, "POST", &format!("{session}/undo"), &[("x-request-id", &request_id)], b"")
        .unwrap();
    server.post(&format!("{session}/nope"), b"");
    server.post("/cat/sessions", b"");

    for expected in [
        "route=/cat/sessions status=201",
        "route=/cat/sessions/{id}/undo status=409 code=nothing_to_undo",
        "status=404",
        "WARN the limit on sessions",
        "status=503",
    ] {
        let line = server.next_log();
        assert!(line.contains(expected), "{line}");
        assert!(!line.contains(id), "{line}");
    }
    assert!(!server.get("/metrics").text.contains(id));
}

#[test]
fn a_json_line_names_the_request_as_its_reply_does() {
    let server = Server::start(&["--log-format", "json"]);
    // A probe is not logged at the default level.
    server.get("/healthz");
    let reply = server.get("/nim");
    let line: Value = serde_json::from_str(&server.next_log()).unwrap();
    assert_eq!(line["route"], "/nim", "{line}");
    assert_eq!(line["status"], 200, "{line}");
    assert_eq!(line["request_id"], reply.header("x-request-id"));
}

#[test]
fn a_limit_that_starts_to_refuse_is_logged_once_as_a_warning() {
    let mut server = Server::start(&["--rate-limit", "1/min", "--stop-delay", "0"]);
    for expected in [200, 429, 429, 429] {
        assert_eq!(server.get("/nim").status, expected);
    }

    let (_, log) = server.terminate();
    let warnings: Vec<&str> = log.lines().filter(|line| line.contains("WARN")).collect();
    assert_eq!(warnings.len(), 1, "{log}");
    assert!(warnings[0].contains("--rate-limit"), "{log}");
}

#[test]
fn the_first_line_names_the_store_and_no_password() {
    let folder = tempfile::tempdir().unwrap();
    let silent = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let redis = silent.local_addr().unwrap();
    for (store, words) in [
        (String::new(), "in memory, until the server stops".to_owned()),
        ("sqlite:games.db".to_owned(), "games.db, and".to_owned()),
        (format!("redis://:hunter2@{redis}/3"), format!("in Redis at {redis}/3, and")),
    ] {
        let mut command = nimcat();
        command.env("NIMCAT_STORE", store).args(["--listen", "127.0.0.1:0"]).current_dir(&folder);
        let mut server = Server::of(command.stderr(Stdio::piped()).spawn().unwrap(), "");

        let (line, _) = first_line(server.child.stderr.take().unwrap());
        assert!(line.contains(&words), "{line}");
        assert!(!line.contains("hunter2"), "{line}");
    }
}
