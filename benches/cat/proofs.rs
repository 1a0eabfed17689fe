//! Checking a proof for each verdict.

use std::time::Instant;

use nimcat::service::cat::check_proof;
use serde_json::{Value, json};

use crate::sample::Sample;
use crate::support::Connection;

/// What was seen of the proofs in one set of positions.
#[derive(Default)]
pub struct ProofStats {
    checked: usize,
    too_large: usize,
    /// The number of lemmas in each proof of a starting position.
    lemma_counts: Vec<usize>,
    /// The time of each such proof, as a multiple of its verdict's time.
    time_ratios: Vec<f64>,
}

impl ProofStats {
    /// Times a verdict in `sample`. If the verdict is proved, this asks for its proof, and panics unless the proof
    /// confirms the verdict or is refused as too large.
    pub fn time_and_check_verdict(&mut self, sample: &mut Sample, connection: &mut Connection, body: &Value) {
        let verdict = sample.post(connection, "/cat/verdict", body);
        let verdict_time = *sample.times.last().expect("the verdict was just timed");
        if verdict["proved"] == false {
            return;
        }

        let text = body.to_string();
        let started = Instant::now();
        let (_, reply) = connection.post("/cat/proof?budget_ms=30000", &[text.as_bytes()]).expect("a reply");
        let proof_time = started.elapsed();
        if reply.contains("limit_exceeded") {
            self.too_large += 1;
            return;
        }

        let proof = check_proof(reply.as_bytes()).expect("a proof that holds");
        assert_eq!(json!(proof.winner), verdict["winner"], "{body}");
        self.checked += 1;

        let is_start = body["moves"][0].is_null();
        if is_start {
            self.lemma_counts.push(proof.lemmas.len());
            self.time_ratios.push(proof_time.div_duration_f64(verdict_time));
        }
    }

    pub fn report(mut self, name: &str) {
        self.lemma_counts.sort_unstable();
        self.time_ratios.sort_by(f64::total_cmp);
        let middle = self.lemma_counts.len() / 2;
        let max_lemmas = self.lemma_counts.last().expect("a proof");
        println!(
            "{name}: {} proofs checked, {} too large; of the starts, median {} lemmas, most {max_lemmas}, in {:.2} times the verdict's time",
            self.checked, self.too_large, self.lemma_counts[middle], self.time_ratios[middle]
        );
    }
}
