//! A session's stream of server-sent events.

use std::time::Duration;

use axum::body::{Body, BodyDataStream};
use axum::http::Request;
use futures_util::StreamExt;
use nimcat::service::ServiceConfig;
use serde_json::json;

use crate::client::{Client, cell};

struct EventStream<'a> {
    client: &'a Client,
    body: BodyDataStream,
}

impl<'a> EventStream<'a> {
    fn open(client: &'a Client, session: &str) -> Self {
        Self::open_with(client, session, "")
    }

    fn open_with(client: &'a Client, session: &str, query: &str) -> Self {
        let request = Request::get(format!("{session}/events{query}")).body(Body::empty()).unwrap();
        let reply = client.runtime.block_on(client.start(request));
        assert_eq!(reply.headers()["content-type"], "text/event-stream");
        Self { client, body: reply.into_body().into_data_stream() }
    }

    /// The next event or comment, or `None` at the end of the stream.
    fn next(&mut self) -> Option<String> {
        let bytes = self.client.runtime.block_on(self.body.next())?.unwrap();
        Some(String::from_utf8(bytes.to_vec()).unwrap())
    }

    #[track_caller]
    fn closes(&mut self, reason: &str) {
        assert_eq!(self.next().unwrap(), format!("event: closed\ndata: {{\"reason\":\"{reason}\"}}\n\n"));
        assert_eq!(self.next(), None);
    }
}

/// The event that shows the session as it is now.
fn event(client: &Client, session: &str) -> String {
    let reply = client.get(session);
    format!("event: session\nid: {}\ndata: {}\n", reply.ok()["version"], reply.text)
}

#[test]
fn every_reader_gets_the_session_then_each_change_then_the_end() {
    let client = Client::new();
    let session = client.session(json!({"walls": []}));
    let mut streams = [EventStream::open(&client, &session), EventStream::open(&client, &session)];
    let mut expected = vec![event(&client, &session)];
    for (route, body) in [("walls", cell(0, 0)), ("walls", cell(0, 1)), ("restart", json!({}))] {
        client.post(&format!("{session}/{route}"), body).ok();
        expected.push(event(&client, &session));
    }
    client.post(&format!("{session}/walls"), cell(5, 5)).problem(409, "cell_occupied");
    client.send_with("POST", &format!("{session}/restart"), &[("idempotency-key", "idle")], json!({})).ok();
    client.send("DELETE", &session, ());
    for stream in &mut streams {
        for event in &expected {
            assert_eq!(&stream.next().unwrap(), event);
        }
        stream.closes("deleted");
    }
    client.get(&format!("{session}/events")).problem(404, "session_not_found");
}

#[test]
fn a_slow_reader_skips_to_the_latest_state() {
    let client = Client::new();
    let session = client.session(json!({"walls": []}));
    let mut stream = EventStream::open(&client, &session);
    stream.next();
    for _ in 0..50 {
        client.post(&format!("{session}/walls"), cell(0, 0)).ok();
        client.post(&format!("{session}/undo"), json!({})).ok();
    }
    assert_eq!(stream.next().unwrap(), event(&client, &session));
}

#[test]
fn an_idle_stream_is_kept_alive_until_the_session_expires() {
    const MAX_FURTHER_COMMENTS: usize = 10;
    let client = Client::with_service(ServiceConfig {
        session_ttl: Duration::from_secs(40),
        ..ServiceConfig::default()
    });
    client.runtime.block_on(async { tokio::time::pause() });
    let mut stream = EventStream::open(&client, &client.session(json!({})));
    stream.next();
    assert_eq!(stream.next().unwrap(), ":\n\n");
    assert_eq!(stream.next().unwrap(), ":\n\n");
    // The simulated clock runs ahead of the real one, so the end may take one more wait.
    let end =
        std::iter::from_fn(|| stream.next()).take(MAX_FURTHER_COMMENTS).find(|event| !event.starts_with(':'));
    assert_eq!(end.unwrap().as_str(), "event: closed\ndata: {\"reason\":\"expired\"}\n\n");
    assert_eq!(stream.next(), None);
}

#[test]
fn heartbeats_are_events_only_for_a_reader_that_asks() {
    let client = Client::new();
    client.runtime.block_on(async { tokio::time::pause() });
    let session = client.session(json!({}));
    for (query, beat) in
        [("?heartbeats=true", "event: heartbeat\ndata: {}\n\n"), ("?heartbeats=false", ":\n\n")]
    {
        let mut stream = EventStream::open_with(&client, &session, query);
        assert_eq!(stream.next().unwrap(), event(&client, &session));
        assert_eq!(stream.next().unwrap(), beat.to_owned());
    }
}
