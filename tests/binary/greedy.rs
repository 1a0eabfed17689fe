//! One client takes all that it can of a limit, and another client still starts a game and watches it.

use std::time::{Duration, Instant};

use crate::connections::padded_position;
use crate::server::{RawConnection, Server, eventually, get_request, post_request, signal};

/// The two clients connect from 127.0.0.2 and 127.0.0.3.
const GREEDY: u8 = 2;
const MODEST: u8 = 3;

/// This is above every limit that these tests set.
const MAX_TAKEN: usize = 100;

/// Calls `take` until the server refuses, and returns everything that it granted.
#[track_caller]
fn take_until_refused<T>(mut take: impl FnMut() -> Option<T>) -> Vec<T> {
    let mut taken = Vec::new();
    while let Some(item) = take() {
        taken.push(item);
        assert!(taken.len() < MAX_TAKEN, "the server never refuses");
    }
    taken
}

/// Creates a session and returns its path, or `None` if it is refused. `prefix` is the path of the API behind a proxy.
fn create_session(server: &Server, host: u8, prefix: &str) -> Option<String> {
    let reply = server.raw_from(host, &post_request(&format!("{prefix}/cat/sessions"), "")).reply();
    (reply.status == 201).then(|| reply.header("location").to_owned())
}

/// Opens a session's event stream, or returns `None` if it is refused.
fn open_stream(server: &Server, host: u8, session: &str) -> Option<RawConnection> {
    let mut stream = server.raw_from(host, &get_request(&format!("{session}/events")));
    let status_line = stream.line();
    (status_line == "HTTP/1.1 200 OK").then_some(stream)
}

/// Makes the greedy client hold `count` connections. They are event streams, which are never evicted as stalled.
fn hold_connections(server: &Server, session: &str, count: usize) -> Vec<RawConnection> {
    (0..count).map(|_| eventually(|| open_stream(server, GREEDY, session))).collect()
}

/// Opens as many event streams as the greedy client can get.
pub fn open_all_streams(server: &Server, prefix: &str) -> Vec<RawConnection> {
    let session = create_session(server, GREEDY, prefix).unwrap();
    take_until_refused(|| open_stream(server, GREEDY, &session))
}

#[track_caller]
pub fn assert_another_can_play(server: &Server, prefix: &str) {
    let session = eventually(|| create_session(server, MODEST, prefix));
    let mut stream = eventually(|| open_stream(server, MODEST, &session));
    assert_eq!(stream.event()["version"], 0);
}

/// Stops the server, and asserts that its log has exactly one warning that names `flag`.
#[track_caller]
fn assert_warned_once(mut server: Server, flag: &str) {
    let (_, log) = server.terminate();
    let warnings = log.lines().filter(|line| line.contains("WARN") && line.contains(flag));
    assert_eq!(warnings.count(), 1, "{log}");
}

#[test]
fn one_client_cannot_take_all_connections() {
    let server = Server::start(&["--max-connections", "40", "--max-streams", "1000", "--stop-delay", "0"]);
    let session = server.session("");
    let _held = hold_connections(&server, &session, 36);
    for _ in 0..3 {
        server.raw_from(GREEDY, &get_request("/nim")).reply().assert_problem(503, "busy");
    }

    assert_another_can_play(&server, "");
    assert_warned_once(server, "--max-connections");
}

#[test]
fn a_client_that_has_its_share_of_connections_evicts_none_of_another() {
    let server = Server::start(&["--max-connections", "20", "--max-streams", "1000", "--idle-timeout", "1h"]);
    let mut idle = server.raw_from(MODEST, &get_request("/healthz"));
    idle.reply();
    // A connection can be evicted once it has been idle for a second, so here the time itself is the condition.
    std::thread::sleep(Duration::from_millis(1500));

    let _held = open_all_streams(&server, "");
    idle.send(get_request("/nim").as_bytes());
    assert_eq!(idle.reply().status, 200);
}

#[test]
fn one_client_cannot_take_all_streams() {
    let server = Server::start(&["--max-streams", "20", "--stop-delay", "0"]);
    let held = open_all_streams(&server, "");
    assert_eq!(held.len(), 18);
    assert!(open_all_streams(&server, "").is_empty());

    assert_another_can_play(&server, "");
    assert_warned_once(server, "--max-streams");
}

#[test]
fn one_client_cannot_take_all_memory_for_bodies() {
    let server = Server::start(&["--body-memory-mib", "1", "--body-timeout", "1h", "--stop-delay", "0"]);
    let whole = post_request("/nim/classic", &padded_position(100_000));
    let without_last_byte = &whole[..whole.len() - 1];
    let unfinished: Vec<RawConnection> = (0..9).map(|_| server.raw_from(GREEDY, without_last_byte)).collect();
    server.await_metric("nimcat_body_bytes", 9.0 * 99_999.0);

    server.raw_from(GREEDY, &whole).reply().assert_problem(503, "busy");
    assert_eq!(server.raw_from(MODEST, &whole).reply().status, 200);

    // The server would wait for these requests before it exits.
    drop(unfinished);
    assert_warned_once(server, "--body-memory-mib");
}

#[test]
fn a_move_passes_the_limit_on_connections_even_from_the_greedy_address() {
    let server = Server::start(&["--max-connections", "10", "--max-streams", "1000"]);
    let session = server.session(r#"{"walls":[]}"#);
    let _held = hold_connections(&server, &session, 9);
    server.raw_from(GREEDY, &get_request(&session)).reply().assert_problem(503, "busy");

    let wall = post_request(&format!("{session}/walls"), r#"{"row":0,"col":0}"#);
    assert_eq!(server.raw_from(GREEDY, &wall).reply().status, 200);
}

#[test]
fn one_client_cannot_take_all_sessions_and_is_told_when_one_expires() {
    const TTL_SECONDS: u64 = 3600;

    let ttl = TTL_SECONDS.to_string();
    let server = Server::start(&["--max-sessions", "20", "--session-ttl", &ttl, "--stop-delay", "0"]);
    let started = Instant::now();
    let sessions = take_until_refused(|| create_session(&server, GREEDY, ""));
    assert_eq!(sessions.len(), 18);

    let refused = server.raw_from(GREEDY, &post_request("/cat/sessions", "")).reply();
    refused.assert_problem(503, "too_many_sessions");
    let retry_after: u64 = refused.header("retry-after").parse().unwrap();
    let max_age_seconds = started.elapsed().as_secs() + 1;
    assert!((TTL_SECONDS - max_age_seconds..=TTL_SECONDS).contains(&retry_after), "{retry_after}");

    assert_another_can_play(&server, "");
    assert_warned_once(server, "--max-sessions");
}

#[test]
fn one_client_cannot_take_all_buffers_for_long_heads_and_an_upload_needs_none() {
    let server = Server::start(&[]);
    let long_head = get_request(&format!("/healthz?{}", "x".repeat(20_000)));
    let held = take_until_refused(|| {
        let mut connection = server.raw_from(GREEDY, &long_head);
        let status = connection.reply().status;
        (status == 200).then_some(connection)
    });
    // This is one client's share of the 32 large buffers.
    assert_eq!(held.len(), 29);

    let body = padded_position(1 << 20);
    assert_eq!(server.raw_from(GREEDY, &post_request("/nim/classic", &body)).reply().status, 200);

    // The body of a refused request is discarded, and is not taken for a long head.
    let two_requests = post_request("/nope", &body) + &get_request("/healthz");
    let mut connection = server.raw_from(GREEDY, &two_requests);
    assert_eq!(connection.reply().status, 404);
    assert_eq!(connection.reply().status, 200);

    assert_eq!(server.raw_from(MODEST, &long_head).reply().status, 200);
}

#[test]
fn a_crowd_of_new_connections_past_the_limit_is_answered_whole() {
    let server = Server::start(&["--max-connections", "1", "--max-streams", "9"]);
    let session = server.session("");
    let _only_slot = hold_connections(&server, &session, 1);

    // While the server is suspended, the connections wait in the system's queue. They are then accepted faster than
    // they can be read.
    signal(&server.child, "STOP");
    let crowd: Vec<RawConnection> = (0..500).map(|_| server.raw(&get_request("/healthz"))).collect();
    signal(&server.child, "CONT");

    for mut connection in crowd {
        assert_eq!(connection.reply().status, 200);
    }
}
