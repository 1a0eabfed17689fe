//! Checking a proof for each verdict.

use std::time::Instant;

use nimcat::service::cat::check_proof;
use serde_json::{Value, json};

use crate::sample::Sample;
use crate::support::Connection;

#[derive(Default)]
pub struct Proofs {
    /// For each proof of a start, its lemmas, and its time as a multiple of the verdict's.
    lemmas: Vec<usize>,
    ratios: Vec<f64>,
    checked: usize,
    too_large: usize,
}

impl Proofs {
    /// Times a verdict in `sample`, and fails unless a proof bears it out or is past the limit.
    pub fn verdict(&mut self, sample: &mut Sample, connection: &mut Connection, body: &Value) {
        let (verdict, text) = (sample.post(connection, "/cat/verdict", body), body.to_string());
        if verdict["proved"] == false {
            return;
        }
        let started = Instant::now();
        let (_, reply) = connection.post("/cat/proof?budget_ms=30000", &[text.as_bytes()]).expect("a reply");
        let time = started.elapsed();
        if reply.contains("limit_exceeded") {
            return self.too_large += 1;
        }
        let proof = check_proof(reply.as_bytes()).expect("a proof that holds");
        assert_eq!(json!(proof.winner), verdict["winner"], "{body}");
        self.checked += 1;
        if body["moves"][0].is_null() {
            self.lemmas.push(proof.lemmas.len());
            self.ratios.push(time.div_duration_f64(*sample.times.last().expect("it was just timed")));
        }
    }

    pub fn report(mut self, name: &str) {
        self.lemmas.sort_unstable();
        self.ratios.sort_by(f64::total_cmp);
        let (middle, most) = (self.lemmas.len() / 2, self.lemmas.last().expect("a proof"));
        println!(
            "{name}: {} proofs checked, {} too large; of the starts, median {} lemmas, most {most}, in {:.2} times the verdict's time",
            self.checked, self.too_large, self.lemmas[middle], self.ratios[middle]
        );
    }
}
