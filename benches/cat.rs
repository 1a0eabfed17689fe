//! The cat routes that search, over HTTP: how long they take, what they prove, and how they behave under load.

mod support;

use std::time::{Duration, Instant};

use serde_json::{Value, json};
use support::{Connection, Server, quantile_ms};

/// The times of one kind of request, and how many of its replies were not proved.
#[derive(Default)]
struct Sample {
    times: Vec<Duration>,
    unproved: usize,
}

impl Sample {
    fn post(&mut self, connection: &mut Connection, path: &str, body: &Value) -> Value {
        let (body, started) = (body.to_string(), Instant::now());
        let (_, reply) = connection.post(path, &[body.as_bytes()]).expect("a reply");
        self.times.push(started.elapsed());
        let reply: Value = serde_json::from_str(&reply).expect("JSON");
        self.unproved += usize::from(reply["proved"] == false);
        reply
    }

    fn report(mut self, name: &str) {
        let [median, tail, slowest] = [0.5, 0.99, 1.0].map(|share| quantile_ms(&mut self.times, share));
        let (count, unproved) = (self.times.len(), self.unproved);
        println!(
            "{name:<44} {count:>5} asked, {unproved:>2} unproved; ms: median {median:.2}, p99 {tail:.1}, slowest {slowest:.1}"
        );
    }
}

/// The position that a body for a new session gives.
fn position(connection: &mut Connection, mut body: Value) -> Value {
    body["play_as"] = json!("both");
    let session = Sample::default().post(connection, "/cat/sessions", &body);
    json!({"board": session["board"], "to_move": session["to_move"], "win_rule": "enclosed", "moves": []})
}

/// Plays `perfect` on both sides from each start, and times every question on the way.
fn games(connection: &mut Connection, name: &str, starts: impl Iterator<Item = Value>) {
    let mut samples: [Sample; 8] = Default::default();
    for start in starts {
        let mut game = position(connection, start);
        samples[0].post(connection, "/cat/verdict", &game);
        samples[1].post(connection, "/cat/analysis", &game);
        samples[6].post(connection, "/cat/enclosure", &game);
        for turn in usize::from(game["to_move"] == "cat").. {
            let cell = samples[if turn == 0 { 2 } else { 3 + turn % 2 }].post(connection, "/cat/move", &game)
                ["move"]
                .take();
            if cell.is_null() {
                break;
            }
            game["moves"].as_array_mut().expect("a list").push(cell);
            samples[5].post(connection, "/cat/verdict", &game);
        }
        samples[7].post(connection, "/cat/review", &game);
    }
    let questions = [
        "verdict",
        "analysis",
        "first wall",
        "later walls",
        "the cat's steps",
        "verdicts in play",
        "enclosure",
        "review",
    ];
    for (sample, question) in
        samples.into_iter().zip(questions).filter(|(sample, _)| !sample.times.is_empty())
    {
        sample.report(&format!("{name}: {question}"));
    }
}

fn ask_each(connection: &mut Connection, name: &str, path: &str, bodies: Vec<Value>) {
    let mut sample = Sample::default();
    bodies.iter().for_each(|body| drop(sample.post(connection, path, body)));
    sample.report(name);
}

/// `count` boards with the cat anywhere inside and up to `most_walls` walls.
fn scattered(connection: &mut Connection, side: u64, most_walls: u64, count: u64) -> Vec<Value> {
    let inner = side - 2;
    let start = |seed: u64| {
        let (cell, to_move) =
            (seed * 37 % (inner * inner), if seed.is_multiple_of(2) { "cat" } else { "catcher" });
        let cat = json!({"row": 1 + cell / inner, "col": 1 + cell % inner});
        json!({"rows": side, "cols": side, "cat": cat, "wall_count": seed / 2 % (most_walls + 1), "seed": seed, "to_move": to_move})
    };
    (0..count).map(|seed| position(connection, start(seed))).collect()
}

/// Times light requests while eight clients keep the pool full of searches that run out their budget.
fn saturated(flags: &[&str]) {
    let server = Server::start(flags).expect("a server");
    let (mut connection, idle) =
        (server.connect().expect("a connection"), server.peak_mib().expect("memory"));
    let endless = json!({"rows": 31, "cols": 31, "cat": {"row": 9, "col": 25}, "to_move": "cat"});
    let (mut nim, mut walls) = (Sample::default(), Sample::default());
    std::thread::scope(|scope| {
        let hog = || {
            Sample::default().post(
                &mut server.connect().expect("a connection"),
                "/cat/verdict?budget_ms=3000",
                &endless,
            )
        };
        let hogs = [(); 8].map(|()| scope.spawn(hog));
        while hogs.iter().any(|hog| !hog.is_finished()) {
            nim.post(&mut connection, "/nim/classic", &json!({"heaps": [3, 4, 5]}));
            let id =
                Sample::default().post(&mut connection, "/cat/sessions", &json!({"walls": []}))["id"].take();
            let path = format!("/cat/sessions/{}/walls", id.as_str().expect("an id"));
            walls.post(&mut connection, &path, &json!({"row": 0, "col": 0}));
            std::thread::sleep(Duration::from_millis(5));
        }
    });
    println!(
        "pool full, flags {flags:?}: the server grew by {:.0} MiB",
        server.peak_mib().expect("memory") - idle
    );
    nim.report("pool full: a Nim verdict");
    walls.report("pool full: a wall against shortest_path");
}

fn main() {
    let server = Server::start(&[]).expect("a server");
    let connection = &mut server.connect().expect("a connection");
    games(connection, "default", (0..300).map(|seed| json!({"seed": seed})));
    let large = |seed: u64| json!({"seed": seed, "rows": 21, "cols": 21, "wall_count": 22 + seed % 23, "to_move": "cat"});
    games(connection, "21×21, 22 to 44 walls", (0..100).map(large));

    let boards = scattered(connection, 11, 5, 2000);
    ask_each(connection, "11×11, cat anywhere, 0 to 5 walls: analysis", "/cat/analysis", boards);
    let boards = scattered(connection, 31, 60, 200);
    ask_each(connection, "31×31, cat anywhere, 0 to 60 walls: verdict", "/cat/verdict", boards);
    let boards = (13..=31).map(|side| json!({"rows": side, "cols": side})).collect();
    ask_each(connection, "empty 13×13 to 31×31: verdict", "/cat/verdict", boards);
    for (deal, walls) in
        [("winnable", 8), ("easy", 8), ("medium", 8), ("hard", 8), ("winnable", 2), ("easy", 3)]
    {
        let bodies = (0..20).map(|seed| json!({"seed": seed, "deal": deal, "wall_count": walls})).collect();
        ask_each(connection, &format!("deal {deal}, {walls} walls"), "/cat/sessions", bodies);
    }
    saturated(&[]);
    saturated(&["--solver-memory-mib", "32"]);
}
