//! Verdicts on large, sparse boards.

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};
use serde_json::{Value, json};

use crate::proofs::Proofs;
use crate::sample::{Sample, position};
use crate::support::Connection;

/// 17×17 to 31×31, with the cat on any inner cell and up to 4% walls.
fn random(seed: u64) -> Value {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let mut below = |limit: u64| random.next_u64() % limit;
    let side = 17 + below(15);
    let cat = json!({"row": 1 + below(side - 2), "col": 1 + below(side - 2)});
    let (walls, to_move) = (below(side * side / 25 + 1), ["cat", "catcher"][below(2) as usize]);
    json!({"rows": side, "cols": side, "cat": cat, "wall_count": walls, "to_move": to_move, "seed": seed})
}

fn verdicts(connection: &mut Connection, name: &str, bodies: Vec<Value>) {
    let (mut sample, mut proofs) = (Sample::default(), Proofs::default());
    bodies.iter().for_each(|body| proofs.verdict(&mut sample, connection, body));
    sample.report(&format!("{name}: verdict"));
    proofs.report(name);
}

pub fn run(connection: &mut Connection) {
    let boards = (0..2000).map(|seed| position(connection, random(seed))).collect();
    verdicts(connection, "random 17×17 to 31×31", boards);
    let hard = |line: &str| serde_json::from_str::<Value>(line).expect("JSON")["position"].take();
    verdicts(
        connection,
        "known hard ones",
        include_str!("../../tests/data/large-boards.jsonl").lines().map(hard).collect(),
    );
    verdicts(
        connection,
        "empty 13×13 to 31×31",
        (13..=31).map(|side| json!({"rows": side, "cols": side})).collect(),
    );
}
