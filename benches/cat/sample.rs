//! Timing requests.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::support::{Connection, quantile_ms};

/// The times of one kind of request, and how many of its replies were not proved, or were refusals.
#[derive(Default)]
pub struct Sample {
    pub times: Vec<Duration>,
    unproved: usize,
    refused: usize,
}

impl Sample {
    /// Sends one request, records it, and returns its reply.
    pub fn post(&mut self, connection: &mut Connection, path: &str, body: &Value) -> Value {
        let body = body.to_string();
        let started = Instant::now();
        let (_, reply) = connection.post(path, &[body.as_bytes()]).expect("a reply");
        self.times.push(started.elapsed());

        let reply: Value = serde_json::from_str(&reply).expect("JSON");
        if reply["proved"] == false {
            self.unproved += 1;
        }
        if reply["code"].is_string() {
            self.refused += 1;
        }
        reply
    }

    pub fn report(mut self, name: &str) {
        let count = self.times.len();
        let unproved = self.unproved;
        let refused = self.refused;
        let median = quantile_ms(&mut self.times, 0.5);
        let p99 = quantile_ms(&mut self.times, 0.99);
        let slowest = quantile_ms(&mut self.times, 1.0);
        println!(
            "{name:<44} {count:>5} asked, {unproved:>2} unproved, {refused:>2} refused; \
             ms: median {median:.2}, p99 {p99:.1}, slowest {slowest:.1}"
        );
    }
}

/// Lets the server deal the board for a new session with these `options`, and returns it as the body of a question.
pub fn dealt_position(connection: &mut Connection, mut options: Value) -> Value {
    options["play_as"] = json!("both");
    let session = Sample::default().post(connection, "/cat/sessions", &options);
    json!({"board": session["board"], "to_move": session["to_move"], "win_rule": "enclosed", "moves": []})
}

/// Posts each of `bodies` to `path`, and reports the times under `name`.
pub fn time_each(connection: &mut Connection, name: &str, path: &str, bodies: Vec<Value>) {
    let mut sample = Sample::default();
    for body in &bodies {
        sample.post(connection, path, body);
    }
    sample.report(name);
}
