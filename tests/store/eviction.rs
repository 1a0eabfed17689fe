//! A Redis that fills up, under each policy.

use crate::redis::{Redis, key_of};
use crate::server::{Server, eventually, request};
use crate::support::{count_intact, games};

/// A store with room for about a thousand sessions.
fn small_store(policy: &str) -> Redis {
    let redis = Redis::start_with(&["--appendonly", "no", "--maxmemory-policy", policy]);
    // New sessions stop at four fifths of the limit, which is then 1 MiB more than is used now.
    let limit = (statistic(&redis, "used_memory") + (1 << 20)) * 5 / 4;
    redis.run::<()>(&["CONFIG", "SET", "maxmemory", &limit.to_string()]);
    redis
}

fn statistic(redis: &Redis, name: &str) -> u64 {
    redis.run::<redis::InfoDict>(&["INFO"]).get(name).unwrap()
}

/// Creates sessions until that is refused, and gives them and the refusal's code.
fn flood(server: &Server) -> (Vec<String>, String) {
    let mut sessions = Vec::new();
    loop {
        let reply = request(&server.address, "POST", "/cat/sessions", &[], b"").unwrap();
        if reply.status != 201 {
            return (sessions, reply.json()["code"].as_str().unwrap().to_owned());
        }
        sessions.push(reply.header("location").to_owned());
        assert!(sessions.len() < 10_000, "the store is evicting them");
    }
}

#[test]
#[ignore = "needs redis-server"]
fn new_sessions_are_refused_first_and_live_games_go_on() {
    for policy in ["noeviction", "volatile-lru", "volatile-ttl", "allkeys-lru", "allkeys-random"] {
        let redis = small_store(policy);
        let server = redis.server_as_documented_user(&[]);
        let games = games(&server, 50);
        let (created, code) = flood(&server);
        assert!(created.len() > 100 && code == "too_many_sessions", "{policy}: {} and {code}", created.len());
        server.await_log("four fifths of its maxmemory");
        assert_eq!(count_intact(&server, &games), 50, "{policy}");
        assert_eq!(statistic(&redis, "evicted_keys"), 0, "{policy}");
        for game in &games {
            assert_eq!(server.post(&format!("{game}/walls"), br#"{"row":0,"col":1}"#).0, 200, "{policy}");
        }
    }
}

#[test]
#[ignore = "needs redis-server"]
fn games_that_grow_are_refused_before_any_is_evicted() {
    let redis = small_store("allkeys-lru");
    let server = redis.replica();
    let sessions = flood(&server).0;
    let grow = |(round, session): (usize, &String)| {
        let key = round.to_string().repeat(255);
        request(&server.address, "POST", &format!("{session}/restart"), &[("idempotency-key", &key)], b"")
            .unwrap()
    };
    let changes = (0..8).flat_map(|round| sessions.iter().map(move |session| (round, session)));
    let refusal = changes.map(grow).find(|reply| reply.status != 200).unwrap();
    refusal.assert_problem(503, "store_unavailable");
    assert!(refusal.text.contains("out of memory"), "{}", refusal.text);
    assert_eq!(statistic(&redis, "evicted_keys"), 0);
}

#[test]
#[ignore = "needs redis-server"]
fn a_volatile_policy_evicts_nothing_even_if_the_store_hides_its_memory() {
    let redis = small_store("volatile-lru");
    let server = redis.server_as_documented_user(&["-info"]);
    server.await_log("+info");
    let games = games(&server, 50);
    assert_eq!(flood(&server).1, "store_unavailable");
    assert_eq!(count_intact(&server, &games), 50);
    assert_eq!(statistic(&redis, "evicted_keys"), 0);
}

#[test]
#[ignore = "needs redis-server"]
fn a_session_of_an_earlier_release_keeps_its_time_and_loses_the_expiry_that_made_it_evictable() {
    let redis = Redis::start();
    let session = games(&redis.replica(), 1).remove(0);
    let key = key_of(&session);
    let expires = redis.run::<String>(&["HGET", &key, "expires"]);
    redis.run::<()>(&["HDEL", &key, "expires", "creator"]);
    redis.run::<()>(&["PEXPIREAT", &key, &expires]);

    let server = redis.replica();
    eventually(|| (redis.run::<i64>(&["TTL", &key]) == -1).then_some(()));
    assert_eq!(redis.run::<String>(&["HGET", &key, "expires"]), expires);
    assert_eq!(count_intact(&server, &[session]), 1);
}
