use std::io::{BufRead, BufReader};

use crate::connections::post_head;
use crate::server::{Server, eventually, nimcat, signal};

#[test]
fn sigterm_fails_readiness_ends_streams_and_finishes_requests() {
    let mut server = Server::start(&["--stop-delay", "3s"]);
    let session = server.session(r#"{"walls":[]}"#);
    let (mut stream, _idle) = (server.follow(&session), server.raw(""));
    let mut in_flight = server.raw(&format!("{}{{\"row\":0,", post_head(&format!("{session}/walls"), 17)));
    assert_eq!(server.get("/readyz").status, 200);

    signal(&server.child, "TERM");
    assert_eq!(stream.event()["reason"], "shutdown");
    server.get("/readyz").is_problem(503, "busy");
    assert_eq!((server.get("/healthz").status, server.get(&session).status), (200, 200));

    eventually(|| std::net::TcpStream::connect(&server.address).err());
    in_flight.send(b"\"col\":0}");
    assert_eq!(in_flight.reply().json()["session"]["version"], 1);
    let (code, log) = server.finish();
    assert!(code == Some(0) && log.contains("/walls status=200") && !log.contains("cutting off"), "{log}");
}

#[test]
fn a_long_search_is_ended_with_an_answer_and_a_stalled_client_is_cut_off() {
    let mut server = Server::start(&["--stop-delay", "0", "--body-timeout", "1h"]);
    let position = r#"{"rows":31,"cols":31,"cat":{"row":5,"col":15}}"#;
    let _stalled = server.raw(&post_head("/nim/classic", 9));
    let mut search = server.raw(&(post_head("/cat/analysis?budget_ms=30000", position.len()) + position));
    server.await_metric("nimcat_solver_running", 1.0);
    let (code, log) = server.terminate();
    assert!(code == Some(0) && log.contains("cutting off"), "{log}");
    assert_eq!(search.reply().json()["proved"], false);
}

#[test]
fn a_log_that_nobody_reads_holds_up_neither_requests_nor_the_exit() {
    let (logs, pipe) = std::io::pipe().unwrap();
    let mut command = nimcat();
    command
        .args(["--listen", "127.0.0.1:0", "--stop-delay", "0"])
        .stdout(pipe.try_clone().unwrap())
        .stderr(pipe);
    let (child, mut logs, mut line) = (command.spawn().unwrap(), BufReader::new(logs), String::new());
    logs.read_line(&mut line).unwrap();
    let mut server = Server::of(child, line.split_once("http://").unwrap().1.trim());
    let mut connection = server.raw("");
    for _ in 0..200 {
        connection.send("GET /nope HTTP/1.1\r\nHost: a\r\n\r\n".repeat(100).as_bytes());
        (0..100).for_each(|_| assert_eq!(connection.reply().status, 404));
    }
    assert_eq!(server.terminate().0, Some(0));
}
