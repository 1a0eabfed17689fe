//! A store that is down, hung, full, demoted or locked.

use std::net::{TcpListener, TcpStream};
use std::time::{Duration, Instant};

use crate::redis::{PASSWORD, Redis, key_of};
use crate::server::{RawConnection, Server, eventually, request, signal};

const WALL: &[u8] = br#"{"row":0,"col":0}"#;

fn until_up(server: &Server, up: bool) {
    eventually(|| (server.get("/readyz").json()["store_up"] == up).then_some(()));
}

#[track_caller]
fn only_sessions_fail(server: &Server, session: &str) {
    server.get(session).assert_problem(503, "store_unavailable");
    server.get(&format!("{session}/events")).assert_problem(503, "store_unavailable");
    assert_eq!(server.post(&format!("{session}/walls"), WALL).0, 503);
    assert_eq!(server.post("/cat/sessions", b"").0, 503);
    assert_eq!(server.post("/nim/classic", br#"{"heaps":[1]}"#).0, 200);
    assert_eq!(server.post("/cat/verdict", b"").0, 200);
    assert_eq!(server.get("/readyz").status, 200);
    assert_eq!(server.metric("nimcat_store_up"), Some(0.0));
}

#[test]
#[ignore = "needs redis-server"]
fn a_store_that_dies_or_hangs_fails_only_sessions_until_it_is_back() {
    let mut redis = Redis::start();
    let mut server = redis.replica();
    let session = server.session(r#"{"walls":[]}"#);

    redis.kill();
    only_sessions_fail(&server, &session);
    let late_starter = redis.replica();
    only_sessions_fail(&late_starter, &session);
    redis.revive();
    until_up(&server, true);
    until_up(&late_starter, true);
    assert_eq!(late_starter.post(&format!("{session}/walls"), WALL).0, 200);

    signal(&redis.child, "STOP");
    only_sessions_fail(&server, &session);
    signal(&redis.child, "CONT");
    until_up(&server, true);
    assert_eq!(server.get(&session).json()["version"], 1);

    let log = server.terminate().1;
    let id = session.rsplit('/').next().unwrap();
    assert!(log.contains("cannot use the store") && !log.contains(PASSWORD) && !log.contains(id), "{log}");
}

#[test]
#[ignore = "needs redis-server"]
fn a_wrong_password_is_named_but_not_shown() {
    let redis = Redis::start();
    let mut server =
        Server::start(&["--store", &redis.url().replace(PASSWORD, "hunter2"), "--log-level", "trace"]);
    assert_eq!(server.post("/cat/sessions", b"").0, 503);
    let log = server.terminate().1;
    assert!(log.contains("the password is wrong") && !log.contains("hunter2"), "{log}");
}

#[test]
#[ignore = "needs redis-server"]
fn a_store_that_refuses_writes_changes_nothing() {
    let redis = Redis::start();
    let server = redis.replica();
    let session = server.session(r#"{"walls":[]}"#);
    // The primary that it is told to follow is a port of this test's own, where nothing answers.
    let silent = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = silent.local_addr().unwrap().port().to_string();
    for (refuse, accept_again, cause) in [
        (&["CONFIG", "SET", "maxmemory", "1"][..], &["CONFIG", "SET", "maxmemory", "0"][..], "out of memory"),
        (&["REPLICAOF", "127.0.0.1", &port], &["REPLICAOF", "NO", "ONE"], "read-only"),
    ] {
        redis.run::<()>(refuse);
        assert_eq!(server.post("/cat/sessions", b"").0, 503);
        assert_eq!(server.post(&format!("{session}/walls"), WALL).0, 503);
        until_up(&server, false);
        let refusal = server.post("/cat/sessions", b"").1;
        assert!(refusal.contains(cause), "{refusal}");
        assert_eq!(server.metric("nimcat_store_up"), Some(0.0));
        assert_eq!(server.get(&session).status, 200);
        server.await_log(cause);
        redis.run::<()>(accept_again);
        until_up(&server, true);
    }
    let reply = eventually(|| Some(server.get(&session)).filter(|reply| reply.status == 200));
    assert_eq!(reply.json()["version"], 0);
    server.await_metric("nimcat_sessions", 1.0);
}

#[test]
#[ignore = "needs redis-server"]
fn a_stream_catches_up_on_what_its_replica_did_not_hear() {
    let redis = Redis::start();
    let reader = redis.replica();
    let writer = redis.replica();
    let sessions = [writer.session(r#"{"walls":[]}"#), writer.session("")];
    let mut streams = sessions.each_ref().map(|session| reader.follow(session));

    signal(&reader.child, "STOP");
    redis.run::<()>(&["CLIENT", "KILL", "TYPE", "pubsub"]);
    eventually(|| (writer.get(&sessions[0]).status == 200).then_some(()));
    assert_eq!(writer.post(&format!("{}/walls", sessions[0]), WALL).0, 200);
    assert_eq!(request(&writer.address, "DELETE", &sessions[1], &[], b"").unwrap().status, 204);
    signal(&reader.child, "CONT");
    assert_eq!(streams[0].event()["version"], 1);
    assert_eq!(streams[1].event()["reason"], "deleted");
}

/// A session whose one move the store has lost, and a stream that has seen that move.
fn followed_after_losing_a_move(redis: &Redis, server: &Server) -> (String, RawConnection) {
    let session = server.session(r#"{"walls":[]}"#);
    redis.run::<()>(&["COPY", &key_of(&session), "snapshot"]);
    server.post(&format!("{session}/walls"), WALL);
    let stream = server.follow(&session);
    redis.run::<()>(&["RENAME", "snapshot", &key_of(&session)]);
    (session, stream)
}

#[test]
#[ignore = "needs redis-server"]
fn a_stream_follows_a_store_that_lost_moves() {
    let redis = Redis::start();
    let server = redis.replica();
    let (_, mut stream) = followed_after_losing_a_move(&redis, &server);
    redis.run::<()>(&["CLIENT", "KILL", "TYPE", "pubsub"]);
    assert_eq!(stream.event()["version"], 0);
}

#[test]
#[ignore = "needs redis-server"]
fn the_tag_of_a_lost_move_does_not_name_the_move_that_took_its_place() {
    let redis = Redis::start();
    let server = redis.replica();
    let session = server.session(r#"{"walls":[]}"#);
    let walls = format!("{session}/walls");
    redis.run::<()>(&["COPY", &key_of(&session), "snapshot"]);
    let lost = request(&server.address, "POST", &walls, &[], WALL).unwrap();
    redis.run::<()>(&["RENAME", "snapshot", &key_of(&session)]);
    server.post(&walls, br#"{"row":0,"col":1}"#);

    let poll =
        request(&server.address, "GET", &session, &[("if-none-match", lost.header("etag"))], b"").unwrap();
    assert_eq!(poll.status, 200);
    assert_eq!(poll.json()["version"], lost.json()["session"]["version"]);
    let blind_move = request(&server.address, "POST", &walls, &[("if-match", lost.header("etag"))], WALL);
    blind_move.unwrap().assert_problem(412, "version_mismatch");
}

#[test]
#[ignore = "needs redis-server"]
fn the_documented_acl_is_enough_and_a_lacking_one_is_named() {
    let redis = Redis::start();
    let server = redis.server_as_documented_user(&[]);
    let session = server.session(r#"{"walls":[]}"#);
    let mut stream = server.follow(&session);
    server.post(&format!("{session}/walls"), WALL);
    assert_eq!(stream.event()["version"], 1);
    assert!(redis.server_as_documented_user(&["-publish"]).next_log().contains("NOPERM, when publishing"));
}

#[test]
#[ignore = "needs redis-server"]
fn a_stream_notices_what_the_store_loses_without_a_word() {
    let redis = Redis::start();
    let server = redis.replica();
    let (session, mut stream) = followed_after_losing_a_move(&redis, &server);

    server.post(&format!("{session}/walls"), br#"{"row":0,"col":1}"#);
    let other_first_move =
        std::iter::repeat_with(|| stream.event()).find(|state| state["version"] == 1).unwrap();
    assert_eq!(other_first_move["walls"][0]["col"], 1);

    redis.run::<()>(&["DEL", &key_of(&session)]);
    assert_eq!(stream.event()["reason"], "deleted");
}

#[test]
#[ignore = "needs redis-server"]
fn a_cluster_node_is_named_whether_or_not_it_has_slots() {
    let redis = Redis::start_with(&["--cluster-enabled", "yes"]);
    for has_slots in [false, true] {
        if has_slots {
            let slots: Vec<String> = (0..16384).map(|slot: u16| slot.to_string()).collect();
            let mut add_slots = vec!["CLUSTER", "ADDSLOTS"];
            add_slots.extend(slots.iter().map(String::as_str));
            redis.run::<()>(&add_slots);
            eventually(|| {
                redis.run::<String>(&["CLUSTER", "INFO"]).contains("cluster_state:ok").then_some(())
            });
        }
        let server = redis.replica();
        server.await_log("Redis Cluster");
        let (status, problem) = server.post("/cat/sessions", b"");
        assert!(status == 503 && problem.contains("Redis Cluster"), "{problem}");
        assert_eq!(server.metric("nimcat_store_up"), Some(0.0));
    }
}

#[test]
#[ignore = "needs redis-server"]
fn sessions_that_the_store_has_dropped_free_their_places() {
    let redis = Redis::start();
    let server = Server::start(&["--store", &redis.url(), "--max-sessions", "300"]);
    let sessions: Vec<String> = (0..270).map(|_| server.session("")).collect();
    assert!(server.post("/cat/sessions", b"").1.contains("too_many_sessions"));
    for session in &sessions[..240] {
        redis.run::<()>(&["DEL", &key_of(session)]);
    }
    server.await_metric("nimcat_sessions", 30.0);
    server.session("");
}

#[test]
#[ignore = "needs redis-server"]
fn reading_the_metrics_gives_the_store_no_work_and_a_refused_session_only_a_little() {
    let redis = Redis::start();
    let server = Server::start(&["--store", &redis.url(), "--max-sessions", "5"]);
    for _ in 0..5 {
        server.session("");
    }
    server.await_metric("nimcat_sessions", 5.0);

    let reading = count_scripts(&redis, || assert_eq!(server.metric("nimcat_sessions"), Some(5.0)));
    assert!(reading.all <= reading.max_background, "{reading:?}");

    let refused = count_scripts(&redis, || assert_eq!(server.post("/cat/sessions", b"").0, 503));
    assert!((REQUESTS..=REQUESTS + refused.max_background).contains(&refused.all), "{refused:?}");
}

const REQUESTS: u64 = 200;

#[derive(Debug)]
struct ScriptCount {
    all: u64,
    /// How many of them the server may have run without any request.
    max_background: u64,
}

/// Makes `request` [`REQUESTS`] times, and counts the scripts that Redis runs meanwhile.
fn count_scripts(redis: &Redis, request: impl Fn()) -> ScriptCount {
    /// The heartbeat and the sweep each run twice a second.
    const BACKGROUND_SCRIPTS_PER_SECOND: u64 = 4;

    let started = Instant::now();
    redis.run::<()>(&["CONFIG", "RESETSTAT"]);
    for _ in 0..REQUESTS {
        request();
    }
    let stats = redis.run::<String>(&["INFO", "commandstats"]);

    // Redis lists no line for a command that has not run.
    let all = match stats.split_once("cmdstat_evalsha:calls=") {
        Some((_, rest)) => rest.split(',').next().unwrap().parse().unwrap(),
        None => 0,
    };
    ScriptCount { all, max_background: BACKGROUND_SCRIPTS_PER_SECOND * (started.elapsed().as_secs() + 1) }
}

/// Forwards bytes from one socket to another, each piece `delay` late.
fn forward_with_delay(mut from: TcpStream, mut to: TcpStream, delay: Duration) {
    use std::io::{Read, Write};
    let (sender, pieces) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        let mut buffer = [0; 1 << 16];
        while let Ok(length @ 1..) = from.read(&mut buffer) {
            sender.send((Instant::now() + delay, buffer[..length].to_vec())).ok();
        }
    });
    std::thread::spawn(move || {
        for (due, piece) in pieces {
            std::thread::sleep(due.saturating_duration_since(Instant::now()));
            if to.write_all(&piece).is_err() {
                break;
            }
        }
    });
}

#[test]
#[ignore = "needs redis-server"]
fn a_store_at_the_end_of_a_slow_link_is_reached() {
    let redis = Redis::start();
    let link = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("redis://:{PASSWORD}@{}", link.local_addr().unwrap());
    let port = redis.port;
    std::thread::spawn(move || {
        for near in link.incoming().flatten() {
            let far = TcpStream::connect(("127.0.0.1", port)).unwrap();
            let delay = Duration::from_millis(260);
            forward_with_delay(near.try_clone().unwrap(), far.try_clone().unwrap(), delay);
            forward_with_delay(far, near, delay);
        }
    });
    let server = Server::start(&["--store", &url]);
    until_up(&server, true);
    assert_eq!(server.post(&format!("{}/walls", server.session(r#"{"walls":[]}"#)), WALL).0, 200);
}
