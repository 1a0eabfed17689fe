use crate::server::{Raw, Server, eventually, request};

const HEALTH: &str = "GET /healthz HTTP/1.1\r\nHost: a\r\n\r\n";

pub fn post_head(path: &str, length: usize) -> String {
    format!("POST {path} HTTP/1.1\r\nHost: a\r\nContent-Length: {length}\r\n\r\n")
}

pub fn expecting(path: &str, length: usize) -> String {
    post_head(path, length).replace("\r\n\r\n", "\r\nExpect: 100-continue\r\n\r\n")
}

/// Returns once the server has a reply of 22 MB ready, which is far more than the sockets hold.
fn ask_for_a_large_reply(server: &Server) -> Raw {
    let body = format!("{{\"heaps\":[{}1]}}", "1000000000000000000,".repeat(999_999));
    let connection = server.raw(&(post_head("/nim/classic?after=true&numbers=string", body.len()) + &body));
    server
        .await_metric(r#"nimcat_http_requests_total{method="POST",route="/nim/classic",status="200"}"#, 1.0);
    connection
}

#[test]
fn a_client_that_sends_everything_before_reading_still_gets_the_problem() {
    let server = Server::start(&[]);
    let body = vec![b'x'; 40 << 20];
    for (path, status) in [("/nim/classic", 413), ("/nim/classic/judge", 422), ("/nope", 404)] {
        assert_eq!(server.post(path, &body).0, status, "{path}");
        let mut impatient = server.raw(&expecting(path, body.len()));
        impatient.send(&body);
        assert_eq!(impatient.reply().status, status, "{path}");
    }
}

#[test]
fn an_announced_excess_is_refused_before_it_is_sent() {
    let server = Server::start(&[]);
    let mut patient = server.raw(&expecting("/nim/classic/judge", (512 << 20) + 1));
    assert_eq!(patient.line(), "HTTP/1.1 413 Payload Too Large");
    assert!(patient.rest().contains("connection: close"));
}

#[test]
fn headers_that_never_end_get_a_problem_and_silence_gets_none() {
    let server = Server::start(&["--header-timeout", "300ms"]);
    let (mut stalled, mut silent) = (server.raw("GET /nim HTTP/1.1\r\nHo"), server.raw(""));
    let reply = stalled.reply();
    reply.is_problem(408, "body_timeout");
    assert!(server.next_log().contains(reply.header("x-request-id")));
    assert_eq!((stalled.rest(), silent.rest()), (String::new(), String::new()));
    server.await_metric(r#"nimcat_connections_dropped_total{reason="header_timeout"}"#, 2.0);
}

#[test]
fn a_connection_between_requests_has_a_time_out_of_its_own() {
    let server = Server::start(&["--header-timeout", "300ms", "--idle-timeout", "1h"]);
    let mut kept = server.raw(HEALTH);
    kept.reply();
    server.raw("").rest();
    server.raw("").rest();
    kept.send(HEALTH.as_bytes());
    assert_eq!(kept.reply().status, 200);
    kept.send(b"GET /");
    kept.reply().is_problem(408, "body_timeout");

    let server = Server::start(&["--header-timeout", "1h", "--idle-timeout", "100ms"]);
    let mut idle = server.raw(HEALTH);
    assert_eq!((idle.reply().status, idle.rest()), (200, String::new()));
}

#[test]
fn a_body_that_stalls_gets_a_problem_and_changes_nothing() {
    let server = Server::start(&["--body-timeout", "300ms"]);
    let session = server.session("");
    for path in [&format!("{session}/walls"), "/nim/classic", "/nim/classic/judge"] {
        let mut stalled = server.raw(&format!("{}1 ", post_head(path, 100)));
        stalled.reply().is_problem(408, "body_timeout");
        assert_eq!(stalled.rest(), "");
    }
    assert_eq!(server.get(&session).json()["version"], 0);
}

#[test]
fn past_the_limit_a_connection_is_refused_but_a_probe_is_answered() {
    let server = Server::start(&["--max-connections", "2", "--max-streams", "9"]);
    let mut first = server.raw(&post_head("/cat/sessions", 0));
    let session = first.reply().header("location").to_owned();
    first.send(format!("GET {session}/events HTTP/1.1\r\nHost: a\r\n\r\n").as_bytes());
    first.event();
    let _second = server.follow(&session);
    server.get("/nim").is_problem(503, "busy");
    assert_eq!(server.get("/healthz").status, 200);
    drop(first);
    eventually(|| (server.get("/nim").status == 200).then_some(()));
}

#[test]
fn stalled_connections_make_way_for_a_game() {
    for start in ["POST /nim/classic HTTP/1.1\r\n", &post_head("/nim/classic", 100)] {
        let server =
            Server::start(&["--max-connections", "4", "--header-timeout", "1h", "--body-timeout", "1h"]);
        let mut stalled: Vec<_> = (0..4).map(|_| server.raw(start)).collect();
        let _flood: Vec<_> = (0..200).map(|_| server.raw(start)).collect();
        assert_eq!(server.get("/healthz").status, 200);
        let created =
            eventually(|| Some(server.post("/cat/sessions", b"").0).filter(|&status| status != 503));
        assert_eq!(created, 201);
        // Which of them the server has waited for longest depends on which it began to read first.
        let evicted = eventually(|| stalled.iter().position(Raw::has_news));
        stalled[evicted].reply().is_problem(503, "busy");
    }
}

#[test]
fn a_pipelined_request_does_not_cut_the_reply_before_it() {
    let server = Server::start(&["--header-timeout", "300ms"]);
    let mut slow = ask_for_a_large_reply(&server);
    slow.send(HEALTH.as_bytes());
    // These wait out the time-out, twice.
    assert_eq!([server.raw("").rest(), server.raw("").rest()], ["", ""]);
    assert_eq!(slow.reply().json()["winner"], "first");
    assert_eq!(slow.reply().status, 200);
}

#[test]
fn event_streams_have_a_limit() {
    let server = Server::start(&["--max-streams", "1"]);
    let session = server.session("");
    let stream = server.follow(&session);
    server.get(&format!("{session}/events")).is_problem(503, "busy");
    assert_eq!(server.get(&session).status, 200);
    drop(stream);
    server.await_metric("nimcat_event_streams", 0.0);
    server.follow(&session);
}

#[test]
fn large_bodies_share_their_memory_and_small_ones_need_none() {
    let server = Server::start(&["--body-memory-mib", "1"]);
    let padded = |size: usize| format!("{}{{\"heaps\":[1]}}", " ".repeat(size - 13)).into_bytes();
    let (body, other) = (padded(1 << 20), padded(100_000));
    let mut first = server.raw(&expecting("/nim/classic", body.len()));
    assert_eq!([first.line(), first.line()], ["HTTP/1.1 100 Continue", ""]);
    assert_eq!(server.post("/nim/classic", &other).0, 200, "bytes that are only announced take no room");

    first.send(&body[..body.len() - 1]);
    server.await_metric("nimcat_body_bytes", body.len() as f64 - 1.0);
    request(&server.address, "POST", "/nim/classic", &[], &other).unwrap().is_problem(503, "busy");
    assert_eq!(server.post("/nim/classic/judge", &[b' '; 100_000]).0, 503);
    assert_eq!(server.post("/nim/classic", &padded(16 << 10)).0, 200);

    first.send(b"}");
    assert_eq!(first.reply().status, 200);
    assert_eq!(server.post("/nim/classic", &other).0, 200);
    assert_eq!(server.post("/nim/classic", &padded(2 << 20)).0, 413, "it could never fit");
}

#[test]
fn an_unread_reply_keeps_its_room_until_its_connection_ends() {
    let server = Server::start(&[]);
    let deaf = ask_for_a_large_reply(&server);
    assert!(server.metric("nimcat_body_bytes").unwrap() > 21e6);
    drop(deaf);
    server.await_metric("nimcat_body_bytes", 0.0);
}

#[test]
fn a_reply_that_could_never_fit_is_refused_for_good() {
    let server = Server::start(&["--body-memory-mib", "1"]);
    server.get("/nim/values?rule=nim&count=1000000").is_problem(422, "limit_exceeded");
    assert_eq!(server.get("/docs/swagger-ui-bundle.js").status, 200, "all requests share this one");
}

#[test]
fn a_search_ends_when_its_client_leaves_whatever_it_sent_after_the_request() {
    let server = Server::start(&[]);
    let position = r#"{"rows":31,"cols":31,"cat":{"row":5,"col":15}}"#;
    for (left, after) in [(1.0, ""), (2.0, "\r\n"), (3.0, HEALTH)] {
        let client =
            server.raw(&(post_head("/cat/analysis?budget_ms=30000", position.len()) + position + after));
        server.await_metric("nimcat_solver_running", 1.0);
        drop(client);
        server.await_metric(
            r#"nimcat_http_requests_total{method="POST",route="/cat/analysis",status="499"}"#,
            left,
        );
        server.await_metric("nimcat_solver_running", 0.0);
    }
}
