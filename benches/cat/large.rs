//! Verdicts on large, sparse boards.

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};
use serde_json::{Value, json};

use crate::proofs::ProofStats;
use crate::sample::{Sample, dealt_position};
use crate::support::Connection;

pub fn run(connection: &mut Connection) {
    let random = (0..2000).map(|seed| dealt_position(connection, random_start(seed))).collect();
    time_verdicts(connection, "random 17×17 to 31×31", random);

    let position_in = |line: &str| serde_json::from_str::<Value>(line).expect("JSON")["position"].take();
    let hard = include_str!("../../tests/data/large-boards.jsonl").lines().map(position_in).collect();
    time_verdicts(connection, "known hard ones", hard);

    let empty = (13..=31).map(|side| json!({"rows": side, "cols": side})).collect();
    time_verdicts(connection, "empty 13×13 to 31×31", empty);
}

/// A square board from 17×17 to 31×31, with the cat on any inner cell and walls on up to 4% of the cells.
fn random_start(seed: u64) -> Value {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut random_below = |limit: u64| random.next_u64() % limit;

    let side = 17 + random_below(15);
    let row = 1 + random_below(side - 2);
    let col = 1 + random_below(side - 2);
    let max_walls = side * side / 25;
    let walls = random_below(max_walls + 1);
    let to_move = if random_below(2) == 0 { "cat" } else { "catcher" };

    let cat = json!({"row": row, "col": col});
    json!({"rows": side, "cols": side, "cat": cat, "wall_count": walls, "to_move": to_move, "seed": seed})
}

fn time_verdicts(connection: &mut Connection, name: &str, bodies: Vec<Value>) {
    let mut sample = Sample::default();
    let mut proofs = ProofStats::default();
    for body in &bodies {
        proofs.time_and_check_verdict(&mut sample, connection, body);
    }
    sample.report(&format!("{name}: verdict"));
    proofs.report(name);
}
