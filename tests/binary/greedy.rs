//! One client takes all that it can of a limit, and another still starts a game and watches it.

use crate::connections::post_head;
use crate::server::{Raw, Server, eventually, signal};

const GREEDY: u8 = 2;
const MODEST: u8 = 3;

pub fn get(path: &str) -> String {
    format!("GET {path} HTTP/1.1\r\nHost: a\r\n\r\n")
}

/// Gives the path of a new session under `prefix`, or `None` if it is refused.
pub fn create(server: &Server, host: u8, prefix: &str) -> Option<String> {
    let reply = server.raw_from(host, &post_head(&format!("{prefix}/cat/sessions"), 0)).reply();
    (reply.status == 201).then(|| reply.header("location").to_owned())
}

/// Gives an open stream, or `None` if it is refused.
pub fn watch(server: &Server, host: u8, session: &str) -> Option<Raw> {
    let mut stream = server.raw_from(host, &get(&format!("{session}/events")));
    (stream.line() == "HTTP/1.1 200 OK").then_some(stream)
}

#[track_caller]
pub fn another_can_play(server: &Server, prefix: &str) {
    let session = eventually(|| create(server, MODEST, prefix));
    let mut stream = eventually(|| watch(server, MODEST, &session));
    assert_eq!(stream.event()["version"], 0);
}

pub fn open_all_streams(server: &Server, prefix: &str) -> Vec<Raw> {
    let session = create(server, GREEDY, prefix).unwrap();
    std::iter::from_fn(|| watch(server, GREEDY, &session)).collect()
}

#[track_caller]
fn warned_once(mut server: Server, flag: &str) {
    let log = server.terminate().1;
    assert_eq!(log.lines().filter(|line| line.contains("WARN") && line.contains(flag)).count(), 1, "{log}");
}

#[test]
fn one_client_cannot_take_all_connections() {
    let server = Server::start(&["--max-connections", "40", "--max-streams", "1000", "--stop-delay", "0"]);
    let session = server.session("");
    // A stream is never taken for stalled, so none of these can be evicted.
    let _held: Vec<Raw> = (0..36).map(|_| eventually(|| watch(&server, GREEDY, &session))).collect();
    for _ in 0..3 {
        server.raw_from(GREEDY, &get("/nim")).reply().is_problem(503, "busy");
    }
    another_can_play(&server, "");
    warned_once(server, "--max-connections");
}

#[test]
fn a_client_that_has_its_share_of_connections_evicts_none_of_another() {
    let server = Server::start(&["--max-connections", "20", "--max-streams", "1000", "--idle-timeout", "1h"]);
    let mut idle = server.raw_from(MODEST, &get("/healthz"));
    idle.reply();
    // It may be evicted once it has been idle for a second.
    std::thread::sleep(std::time::Duration::from_millis(1100));
    let _held = open_all_streams(&server, "");
    idle.send(get("/nim").as_bytes());
    assert_eq!(idle.reply().status, 200);
}

#[test]
fn one_client_cannot_take_all_streams() {
    let server = Server::start(&["--max-streams", "20", "--stop-delay", "0"]);
    let held = open_all_streams(&server, "");
    assert_eq!(held.len(), 18);
    assert!(open_all_streams(&server, "").is_empty());
    another_can_play(&server, "");
    warned_once(server, "--max-streams");
}

#[test]
fn one_client_cannot_take_all_memory_for_bodies() {
    let server = Server::start(&["--body-memory-mib", "1", "--stop-delay", "0"]);
    let whole = post_head("/nim/classic", 100_000) + &" ".repeat(100_000 - 13) + r#"{"heaps":[1]}"#;
    let _unfinished: Vec<Raw> = (0..9).map(|_| server.raw_from(GREEDY, &whole[..whole.len() - 1])).collect();
    server.await_metric("nimcat_body_bytes", 9.0 * 99_999.0);
    server.raw_from(GREEDY, &whole).reply().is_problem(503, "busy");
    assert_eq!(server.raw_from(MODEST, &whole).reply().status, 200);
    warned_once(server, "--body-memory-mib");
}

#[test]
fn a_move_passes_the_limit_on_connections_even_from_the_greedy_address() {
    let server = Server::start(&["--max-connections", "10", "--max-streams", "1000"]);
    let session = server.session(r#"{"walls":[]}"#);
    let _held: Vec<Raw> = (0..9).map(|_| eventually(|| watch(&server, GREEDY, &session))).collect();
    server.raw_from(GREEDY, &get(&session)).reply().is_problem(503, "busy");
    let wall = r#"{"row":0,"col":0}"#;
    let request = post_head(&format!("{session}/walls"), wall.len()) + wall;
    assert_eq!(server.raw_from(GREEDY, &request).reply().status, 200);
}

#[test]
fn one_client_cannot_take_all_sessions_and_is_told_when_one_expires() {
    let server = Server::start(&["--max-sessions", "20", "--session-ttl", "1h", "--stop-delay", "0"]);
    assert_eq!(std::iter::from_fn(|| create(&server, GREEDY, "")).count(), 18);
    let refused = server.raw_from(GREEDY, &post_head("/cat/sessions", 0)).reply();
    refused.is_problem(503, "too_many_sessions");
    assert!((3500..=3600).contains(&refused.header("retry-after").parse::<u32>().unwrap()));
    another_can_play(&server, "");
    warned_once(server, "--max-sessions");
}

#[test]
fn one_client_cannot_take_all_room_for_long_heads_and_an_upload_needs_none() {
    let server = Server::start(&[]);
    let long_head = get(&format!("/healthz?{}", "x".repeat(20_000)));
    let ask = || {
        let mut connection = server.raw_from(GREEDY, &long_head);
        (connection.reply().status == 200).then_some(connection)
    };
    let held: Vec<Raw> = std::iter::from_fn(ask).take(100).collect();
    assert_eq!(held.len(), 29);
    let upload = post_head("/nim/classic", 1 << 20) + &" ".repeat((1 << 20) - 13) + r#"{"heaps":[1]}"#;
    assert_eq!(server.raw_from(GREEDY, &upload).reply().status, 200);
    let refused = upload.replace("/nim/classic", "/nope") + &get("/healthz");
    let mut connection = server.raw_from(GREEDY, &refused);
    assert_eq!([connection.reply().status, connection.reply().status], [404, 200]);
    assert_eq!(server.raw_from(MODEST, &long_head).reply().status, 200);
}

#[test]
fn a_crowd_of_new_connections_past_the_limit_is_answered_whole() {
    let server = Server::start(&["--max-connections", "1", "--max-streams", "9"]);
    let session = server.session("");
    let _only_slot = eventually(|| watch(&server, GREEDY, &session));
    // They all wait in the system's queue, and are then accepted faster than they can be read.
    signal(&server.child, "STOP");
    let crowd: Vec<Raw> = (0..500).map(|_| server.raw(&get("/healthz"))).collect();
    signal(&server.child, "CONT");
    assert!(crowd.into_iter().all(|mut connection| connection.reply().status == 200));
}
