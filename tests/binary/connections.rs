//! Time-outs, and the limits on connections, on streams and on the memory for requests.

use crate::server::{
    RawConnection, Server, eventually, get_request, post_head, post_head_expecting_continue, post_request,
    request,
};

/// The time-out that tests wait for. A request that must not time out is sent in one piece, right after connecting.
const SHORT_TIMEOUT: &str = "1s";

const LONG_SEARCH_BUDGET_SECONDS: u32 = 30;

/// Returns a request for a search that is too large to finish, and so runs until it is stopped.
pub fn long_search_request() -> String {
    let path = format!("/cat/analysis?budget_ms={}", LONG_SEARCH_BUDGET_SECONDS * 1000);
    post_request(&path, r#"{"rows":31,"cols":31,"cat":{"row":5,"col":15}}"#)
}

/// Returns a valid body for `/nim/classic`, padded with spaces to `length` bytes.
pub fn padded_position(length: usize) -> String {
    let position = r#"{"heaps":[1]}"#;
    " ".repeat(length - position.len()) + position
}

/// Returns once the server has a reply of 22 MB ready, which is far more than the sockets hold.
fn ask_for_a_large_reply(server: &Server) -> RawConnection {
    let body = format!("{{\"heaps\":[{}1]}}", "1000000000000000000,".repeat(999_999));
    let connection = server.raw(&post_request("/nim/classic?after=true&numbers=string", &body));
    let answered = r#"nimcat_http_requests_total{method="POST",route="/nim/classic",status="200"}"#;
    server.await_metric(answered, 1.0);
    connection
}

/// Waits until the server's time-out for headers has passed twice, by letting silent connections run into it.
fn wait_out_header_timeout(server: &Server) {
    for _ in 0..2 {
        let mut silent = server.raw("");
        assert_eq!(silent.rest(), "");
    }
}

#[test]
fn a_client_that_sends_everything_before_reading_still_gets_the_problem() {
    let server = Server::start(&[]);
    let body = vec![b'x'; 40 << 20];
    for (path, expected) in [("/nim/classic", 413), ("/nim/classic/judge", 422), ("/nope", 404)] {
        let (status, _) = server.post(path, &body);
        assert_eq!(status, expected, "{path}");

        // This client asks for `100 Continue`, but does not wait for it.
        let mut connection = server.raw(&post_head_expecting_continue(path, body.len()));
        connection.send(&body);
        assert_eq!(connection.reply().status, expected, "{path}");
    }
}

#[test]
fn a_body_that_is_announced_as_too_large_is_refused_before_it_is_sent() {
    let server = Server::start(&[]);
    let mut connection = server.raw(&post_head_expecting_continue("/nim/classic/judge", (512 << 20) + 1));
    assert_eq!(connection.line(), "HTTP/1.1 413 Payload Too Large");
    assert!(connection.rest().contains("connection: close"));
}

#[test]
fn headers_that_never_end_get_a_problem_and_silence_gets_none() {
    let server = Server::start(&["--header-timeout", SHORT_TIMEOUT]);
    let mut stalled = server.raw("GET /nim HTTP/1.1\r\nHo");
    let mut silent = server.raw("");

    let reply = stalled.reply();
    reply.assert_problem(408, "body_timeout");
    assert!(server.next_log().contains(reply.header("x-request-id")));
    assert_eq!(stalled.rest(), "");
    assert_eq!(silent.rest(), "");
    server.await_metric(r#"nimcat_connections_dropped_total{reason="header_timeout"}"#, 2.0);
}

#[test]
fn the_time_out_for_headers_does_not_run_between_requests() {
    let server = Server::start(&["--header-timeout", SHORT_TIMEOUT, "--idle-timeout", "1h"]);
    let health = get_request("/healthz");
    let mut connection = server.raw(&health);
    connection.reply();

    wait_out_header_timeout(&server);
    connection.send(health.as_bytes());
    assert_eq!(connection.reply().status, 200);

    connection.send(b"GET /");
    connection.reply().assert_problem(408, "body_timeout");
}

#[test]
fn an_idle_connection_is_closed_without_a_reply() {
    let server = Server::start(&["--header-timeout", "1h", "--idle-timeout", SHORT_TIMEOUT]);
    let mut connection = server.raw(&get_request("/healthz"));
    assert_eq!(connection.reply().status, 200);
    assert_eq!(connection.rest(), "");
}

#[test]
fn a_body_that_stalls_gets_a_problem_and_changes_nothing() {
    let server = Server::start(&["--body-timeout", "300ms"]);
    let session = server.session("");
    for path in [&format!("{session}/walls"), "/nim/classic", "/nim/classic/judge"] {
        let mut stalled = server.raw(&format!("{}1 ", post_head(path, 100)));
        stalled.reply().assert_problem(408, "body_timeout");
        assert_eq!(stalled.rest(), "");
    }
    assert_eq!(server.get(&session).json()["version"], 0);
}

#[test]
fn past_the_limit_a_connection_is_refused_but_a_probe_is_answered() {
    let server = Server::start(&["--max-connections", "2", "--max-streams", "9"]);
    // Both slots are taken by event streams, which are never evicted as stalled.
    let mut first = server.raw(&post_request("/cat/sessions", ""));
    let session = first.reply().header("location").to_owned();
    first.send(get_request(&format!("{session}/events")).as_bytes());
    first.event();
    let _second = server.follow(&session);

    server.get("/nim").assert_problem(503, "busy");
    assert_eq!(server.get("/healthz").status, 200);

    drop(first);
    eventually(|| (server.get("/nim").status == 200).then_some(()));
}

#[test]
fn stalled_connections_make_way_for_a_game() {
    let unfinished_head = "POST /nim/classic HTTP/1.1\r\n";
    let missing_body = post_head("/nim/classic", 100);
    for start in [unfinished_head, &missing_body] {
        let server =
            Server::start(&["--max-connections", "4", "--header-timeout", "1h", "--body-timeout", "1h"]);
        let mut stalled: Vec<RawConnection> = (0..4).map(|_| server.raw(start)).collect();
        let _flood: Vec<RawConnection> = (0..200).map(|_| server.raw(start)).collect();
        assert_eq!(server.get("/healthz").status, 200);

        // A connection can be evicted only after it has stalled for a second.
        let status = eventually(|| {
            let (status, _) = server.post("/cat/sessions", b"");
            (status != 503).then_some(status)
        });
        assert_eq!(status, 201);

        // Which connection has stalled longest depends on which one the server began to read first.
        let evicted = eventually(|| stalled.iter().position(RawConnection::is_readable));
        stalled[evicted].reply().assert_problem(503, "busy");
    }
}

#[test]
fn a_pipelined_request_does_not_cut_the_reply_before_it() {
    let server = Server::start(&["--header-timeout", SHORT_TIMEOUT]);
    let mut slow_reader = ask_for_a_large_reply(&server);
    slow_reader.send(get_request("/healthz").as_bytes());

    wait_out_header_timeout(&server);
    assert_eq!(slow_reader.reply().json()["winner"], "first");
    assert_eq!(slow_reader.reply().status, 200);
}

#[test]
fn event_streams_have_a_limit() {
    let server = Server::start(&["--max-streams", "1"]);
    let session = server.session("");
    let stream = server.follow(&session);
    server.get(&format!("{session}/events")).assert_problem(503, "busy");
    assert_eq!(server.get(&session).status, 200);

    drop(stream);
    server.await_metric("nimcat_event_streams", 0.0);
    server.follow(&session);
}

#[test]
fn large_bodies_share_their_memory_and_small_ones_need_none() {
    let server = Server::start(&["--body-memory-mib", "1", "--body-timeout", "1h"]);
    let post_position = |length: usize| {
        request(&server.address, "POST", "/nim/classic", &[], padded_position(length).as_bytes()).unwrap()
    };
    let largest_body = padded_position(1 << 20);
    let (most_of_body, last_byte) = largest_body.as_bytes().split_at(largest_body.len() - 1);

    let mut upload = server.raw(&post_head_expecting_continue("/nim/classic", largest_body.len()));
    upload.await_continue();
    assert_eq!(post_position(100_000).status, 200, "bytes that are only announced take no memory");

    upload.send(most_of_body);
    server.await_metric("nimcat_body_bytes", most_of_body.len() as f64);
    post_position(100_000).assert_problem(503, "busy");
    let (judge_status, _) = server.post("/nim/classic/judge", &[b' '; 100_000]);
    assert_eq!(judge_status, 503);
    assert_eq!(post_position(16 << 10).status, 200);

    upload.send(last_byte);
    assert_eq!(upload.reply().status, 200);
    assert_eq!(post_position(100_000).status, 200);
    assert_eq!(post_position(2 << 20).status, 413, "this body could never fit");
}

#[test]
fn an_unread_reply_keeps_its_memory_until_its_connection_ends() {
    let server = Server::start(&[]);
    let never_reads = ask_for_a_large_reply(&server);
    assert!(server.metric("nimcat_body_bytes").unwrap() > 21e6);

    drop(never_reads);
    server.await_metric("nimcat_body_bytes", 0.0);
}

#[test]
fn a_reply_that_could_never_fit_is_refused_for_good() {
    let server = Server::start(&["--body-memory-mib", "1"]);
    server.get("/nim/values?rule=nim&count=1000000").assert_problem(422, "limit_exceeded");

    let static_file = server.get("/docs/swagger-ui-bundle.js");
    assert_eq!(static_file.status, 200, "all requests share one copy of this file, so it takes no memory");
}

#[test]
fn a_search_ends_when_its_client_leaves_whatever_it_sent_after_the_request() {
    let server = Server::start(&[]);
    let abandoned = r#"nimcat_http_requests_total{method="POST",route="/cat/analysis",status="499"}"#;
    for (count, after_request) in (1..).zip(["", "\r\n", &get_request("/healthz")]) {
        let client = server.raw(&(long_search_request() + after_request));
        server.await_metric("nimcat_solver_running", 1.0);

        drop(client);
        server.await_metric(abandoned, f64::from(count));
        server.await_metric("nimcat_solver_running", 0.0);
    }

    // The waits above would also end if a search simply ran out of its budget.
    let seconds_searched = server.metric("nimcat_solver_run_seconds_sum").unwrap();
    assert!(seconds_searched < f64::from(LONG_SEARCH_BUDGET_SECONDS), "{seconds_searched}");
}
