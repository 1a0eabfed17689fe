//! Dealing puzzles, and the single fields of an analysis.

use serde_json::{Value, json};

use crate::sample::{Sample, time_each};
use crate::support::Connection;

const SEEDS: u64 = 1000;
const GAMES: u64 = 100;

pub fn run(connection: &mut Connection) {
    for depth in 2..=8 {
        time_deals(
            connection,
            &format!("deal trap, depth {depth}"),
            json!({"deal": "trap", "depth": depth}),
            SEEDS,
        );
    }
    for side in ["catcher", "cat"] {
        time_deals(
            connection,
            &format!("deal only_move, {side}"),
            json!({"deal": "only_move", "play_as": side}),
            SEEDS,
        );
    }
    let too_few_walls = json!({"deal": "trap", "depth": 8, "wall_count": 8});
    time_deals(connection, "deal trap, depth 8, 8 walls", too_few_walls, 10);

    let positions: Vec<Value> = (0..GAMES).flat_map(|seed| positions_of_game(connection, seed)).collect();
    for fields in ["trap_in", "winner,winning_moves"] {
        let path = format!("/cat/analysis?fields={fields}");
        time_each(connection, &format!("whole games: {fields}"), &path, positions.clone());
    }
}

fn time_deals(connection: &mut Connection, name: &str, mut body: Value, seeds: u64) {
    let mut sample = Sample::default();
    for seed in 0..seeds {
        body["seed"] = json!(seed);
        sample.post(connection, "/cat/deal", &body);
    }
    sample.report(name);
}

/// Each position before the end of the game that `perfect` plays against itself on a default board, as a record.
fn positions_of_game(connection: &mut Connection, seed: u64) -> Vec<Value> {
    let mut untimed = Sample::default();
    let mut record = untimed.post(connection, "/cat/deal", &json!({"seed": seed}));
    let mut positions = Vec::new();
    loop {
        let cell = untimed.post(connection, "/cat/move", &record)["move"].take();
        if cell.is_null() {
            return positions;
        }
        positions.push(record.clone());
        record["moves"].as_array_mut().expect("a list").push(cell);
    }
}
