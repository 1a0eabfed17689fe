//! Timing requests.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::support::{Connection, quantile_ms};

/// The times of one kind of request, and how many of its replies were not proved.
#[derive(Default)]
pub struct Sample {
    pub times: Vec<Duration>,
    unproved: usize,
}

impl Sample {
    pub fn post(&mut self, connection: &mut Connection, path: &str, body: &Value) -> Value {
        let (body, started) = (body.to_string(), Instant::now());
        let (_, reply) = connection.post(path, &[body.as_bytes()]).expect("a reply");
        self.times.push(started.elapsed());
        let reply: Value = serde_json::from_str(&reply).expect("JSON");
        self.unproved += usize::from(reply["proved"] == false);
        reply
    }

    pub fn report(mut self, name: &str) {
        let [median, tail, slowest] = [0.5, 0.99, 1.0].map(|share| quantile_ms(&mut self.times, share));
        let (count, unproved) = (self.times.len(), self.unproved);
        println!(
            "{name:<44} {count:>5} asked, {unproved:>2} unproved; ms: median {median:.2}, p99 {tail:.1}, slowest {slowest:.1}"
        );
    }
}

/// The position that a body for a new session gives.
pub fn position(connection: &mut Connection, mut body: Value) -> Value {
    body["play_as"] = json!("both");
    let session = Sample::default().post(connection, "/cat/sessions", &body);
    json!({"board": session["board"], "to_move": session["to_move"], "win_rule": "enclosed", "moves": []})
}

pub fn ask_each(connection: &mut Connection, name: &str, path: &str, bodies: Vec<Value>) {
    let mut sample = Sample::default();
    bodies.iter().for_each(|body| drop(sample.post(connection, path, body)));
    sample.report(name);
}
