//! What the server does between SIGTERM and its exit.

use std::net::TcpStream;
use std::time::{Duration, Instant};

use crate::connections::long_search_request;
use crate::pipes::first_line;
use crate::server::{
    RawConnection, Server, address_in, eventually, get_request, nimcat, post_head_expecting_continue,
    request, signal,
};

/// Sends the head of a request, and returns once the server is waiting for the body. The request is then in flight.
fn begin_request(server: &Server, path: &str, body_length: usize) -> RawConnection {
    let mut connection = server.raw(&post_head_expecting_continue(path, body_length));
    connection.await_continue();
    connection
}

#[test]
fn during_the_stop_delay_readiness_fails_streams_end_and_other_requests_are_served() {
    const STOP_DELAY: Duration = Duration::from_secs(5);

    // The server promises these replies only until the delay is over. If the machine was too slow to get them by then,
    // they prove nothing, and the test starts again with a new server.
    let [readiness, health, session] = eventually(|| {
        let server = Server::start(&["--stop-delay", &STOP_DELAY.as_secs().to_string()]);
        let session = server.session(r#"{"walls":[]}"#);
        let mut stream = server.follow(&session);
        assert_eq!(server.get("/readyz").status, 200);

        let signalled = Instant::now();
        signal(&server.child, "TERM");
        assert_eq!(stream.event()["reason"], "shutdown");
        let replies =
            ["/readyz", "/healthz", &session].map(|path| request(&server.address, "GET", path, &[], b""));

        let was_in_time = signalled.elapsed() < STOP_DELAY;
        was_in_time.then_some(replies)
    });

    readiness.unwrap().assert_problem(503, "busy");
    assert_eq!(health.unwrap().status, 200);
    assert_eq!(session.unwrap().status, 200);
}

#[test]
fn a_request_in_flight_is_finished_after_the_port_has_closed() {
    let mut server = Server::start(&["--stop-delay", "100ms", "--header-timeout", "1h"]);
    let session = server.session(r#"{"walls":[]}"#);
    let wall = br#"{"row":0,"col":0}"#;
    // Neither an event stream nor a silent connection may hold up the exit.
    let _stream = server.follow(&session);
    let _silent = server.raw("");
    let mut in_flight = begin_request(&server, &format!("{session}/walls"), wall.len());

    signal(&server.child, "TERM");
    eventually(|| TcpStream::connect(&server.address).err());
    in_flight.send(wall);
    assert_eq!(in_flight.reply().json()["session"]["version"], 1);

    let (code, log) = server.finish();
    assert_eq!(code, Some(0), "{log}");
    assert!(log.contains("/walls status=200"), "{log}");
    assert!(!log.contains("cutting off"), "{log}");
}

#[test]
fn a_long_search_is_ended_with_an_answer_and_a_stalled_client_is_cut_off() {
    let mut server = Server::start(&["--stop-delay", "0", "--body-timeout", "1h"]);
    let _stalled = begin_request(&server, "/nim/classic", 9);
    let mut search = server.raw(&long_search_request());
    server.await_metric("nimcat_solver_running", 1.0);

    let (code, log) = server.terminate();
    assert_eq!(code, Some(0), "{log}");
    assert!(log.contains("cutting off"), "{log}");
    assert_eq!(search.reply().json()["proved"], false);
}

#[test]
fn a_log_that_nobody_reads_holds_up_neither_requests_nor_the_exit() {
    // This is more requests than the pipe and the server's buffer together can hold lines for.
    const BATCHES: usize = 200;
    const REQUESTS_PER_BATCH: usize = 100;

    let (log_reader, log_writer) = std::io::pipe().unwrap();
    let mut command = nimcat();
    command.args(["--listen", "127.0.0.1:0", "--stop-delay", "0"]);
    command.stdout(log_writer.try_clone().unwrap()).stderr(log_writer);
    let mut server = Server::of(command.spawn().unwrap(), "");
    let (line, _unread_log) = first_line(log_reader);
    server.address = address_in(&line).to_owned();

    let mut connection = server.raw("");
    let batch = get_request("/nope").repeat(REQUESTS_PER_BATCH);
    for _ in 0..BATCHES {
        connection.send(batch.as_bytes());
        for _ in 0..REQUESTS_PER_BATCH {
            assert_eq!(connection.reply().status, 404);
        }
    }

    let (code, _) = server.terminate();
    assert_eq!(code, Some(0));
}
