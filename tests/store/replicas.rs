//! Two real replicas on one store.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use serde_json::{Value, json};

use crate::redis::{Redis, key_of};
use crate::server::{eventually, request};

#[test]
#[ignore = "needs redis-server"]
fn any_replica_serves_any_session_and_its_events() {
    let redis = Redis::start();
    let mut first = redis.replica();
    let second = redis.replica();
    let session = first.session(r#"{"walls":[]}"#);
    let mut stream = second.follow(&session);
    let turn: Value =
        serde_json::from_str(&first.post(&format!("{session}/walls"), br#"{"row":0,"col":0}"#).1).unwrap();
    assert_eq!(stream.event(), turn["session"]);

    assert_eq!(first.terminate().0, Some(0));
    let restarted = redis.replica();
    assert_eq!(restarted.get(&session).json(), turn["session"]);
    let expires = redis.run::<u64>(&["HGET", &key_of(&session), "expires"]) / 1000;
    assert!((86_000..=86_400).contains(&(expires - redis.run::<(u64, u64)>(&["TIME"]).0)));
    request(&restarted.address, "DELETE", &session, &[], b"").unwrap();
    assert_eq!(stream.event()["reason"], "deleted");
    assert_eq!(redis.run::<i64>(&["DBSIZE"]), 0);
}

/// Four clients race on each session, by way of both replicas, and repeat a request under its key until it is
/// acknowledged. A lost change would give two of them one version, and a doubled one would leave a version out.
#[test]
#[ignore = "needs redis-server"]
fn no_acknowledged_move_is_lost_or_doubled_when_a_replica_and_the_store_are_killed() {
    const CLIENTS: usize = 4;
    let mut redis = Redis::start();
    let mut doomed = redis.replica();
    let survivor = redis.replica();
    let addresses = [doomed.address.clone(), survivor.address.clone()];
    let acknowledged = AtomicUsize::new(0);
    let failures = AtomicUsize::new(0);
    let done = AtomicBool::new(false);

    // Each client places one wall on each session, so a key is always among its session's last 8.
    let sessions: Vec<String> =
        (0..1000).map(|_| survivor.session(r#"{"rows":21,"cols":21,"walls":[]}"#)).collect();
    let client = |client: usize| -> Vec<Value> {
        let wall = json!({"row": 0, "col": client}).to_string();
        let key = format!("client-{client}");
        let mut replicas = addresses.iter().cycle().skip(client);
        let mut place = |session: &String| {
            eventually(|| {
                let address = replicas.next().unwrap();
                let path = format!("{session}/walls");
                match request(address, "POST", &path, &[("idempotency-key", &key)], wall.as_bytes()) {
                    Ok(reply) if reply.status == 200 => {
                        acknowledged.fetch_add(1, Relaxed);
                        return Some(reply.json()["session"].take());
                    }
                    Ok(reply) => assert_eq!(reply.status, 503, "{}", reply.text),
                    Err(_) => {}
                }
                failures.fetch_add(1, Relaxed);
                None
            })
        };
        sessions.iter().take_while(|_| !done.load(Relaxed)).map(&mut place).collect()
    };
    let after_more_moves = || {
        let goal = acknowledged.load(Relaxed) + 60;
        eventually(|| (acknowledged.load(Relaxed) >= goal).then_some(()));
    };
    let seen: Vec<Vec<Value>> = std::thread::scope(|scope| {
        let clients: Vec<_> = (0..CLIENTS).map(|number| scope.spawn(move || client(number))).collect();
        for round in 0..4 {
            after_more_moves();
            if round == 2 {
                doomed.child.kill().unwrap();
                after_more_moves();
            }
            redis.kill();
            redis.revive();
        }
        after_more_moves();
        done.store(true, Relaxed);
        clients.into_iter().map(|client| client.join().unwrap()).collect()
    });

    assert!(failures.load(Relaxed) > 0);
    for (index, session) in sessions.iter().enumerate() {
        let mut states: Vec<&Value> = seen.iter().filter_map(|states| states.get(index)).collect();
        states.sort_by_key(|state| state["version"].as_u64());
        let last = survivor.get(session).json();
        let moves = last["moves"].as_array().unwrap();
        assert_eq!(last["version"], json!(states.len()));
        assert_eq!(moves.len(), 2 * states.len());
        for (state, version) in states.into_iter().zip(1..) {
            assert_eq!(state["version"], json!(version));
            assert_eq!(state["moves"], json!(moves[..2 * version]));
        }
    }
}
