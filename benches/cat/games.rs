//! Whole games from dealt boards, and the deals themselves.

use serde_json::{Value, json};

use crate::proofs::ProofStats;
use crate::sample::{Sample, dealt_position, time_each};
use crate::support::Connection;

pub fn run(connection: &mut Connection) {
    time_games(connection, "default", (0..300).map(|seed| json!({"seed": seed})));
    time_games(connection, "21×21, 22 to 44 walls", (0..100).map(large_start));

    let boards = (0..2000).map(|seed| dealt_position(connection, off_centre_start(seed))).collect();
    time_each(connection, "11×11, cat anywhere, 0 to 5 walls: analysis", "/cat/analysis", boards);

    let deals = [("winnable", 8), ("easy", 8), ("medium", 8), ("hard", 8), ("winnable", 2), ("easy", 3)];
    for (deal, walls) in deals {
        let bodies = (0..20).map(|seed| json!({"seed": seed, "deal": deal, "wall_count": walls})).collect();
        time_each(connection, &format!("deal {deal}, {walls} walls"), "/cat/sessions", bodies);
    }
}

fn large_start(seed: u64) -> Value {
    json!({"seed": seed, "rows": 21, "cols": 21, "wall_count": 22 + seed % 23, "to_move": "cat"})
}

/// An 11×11 board with the cat on any of its 9×9 inner cells, 0 to 5 walls, and either side to move.
fn off_centre_start(seed: u64) -> Value {
    // The factor shares no divisor with 81, so consecutive seeds visit every cell.
    let cell_index = seed * 37 % 81;
    let cat = json!({"row": 1 + cell_index / 9, "col": 1 + cell_index % 9});
    let to_move = if seed.is_multiple_of(2) { "cat" } else { "catcher" };
    json!({"cat": cat, "wall_count": seed / 2 % 6, "seed": seed, "to_move": to_move})
}

/// Plays `perfect` on both sides from each start, and reports the time of every question on the way.
fn time_games(connection: &mut Connection, name: &str, starts: impl Iterator<Item = Value>) {
    let mut samples = GameSamples::default();
    for start in starts {
        let game = dealt_position(connection, start);
        samples.play(connection, game);
    }
    samples.report(name);
}

/// The times of each kind of question in a set of games.
#[derive(Default)]
struct GameSamples {
    first_verdicts: Sample,
    analyses: Sample,
    first_walls: Sample,
    later_walls: Sample,
    steps: Sample,
    later_verdicts: Sample,
    enclosures: Sample,
    reviews: Sample,
    proofs: ProofStats,
}

impl GameSamples {
    fn play(&mut self, connection: &mut Connection, mut game: Value) {
        self.proofs.time_and_check_verdict(&mut self.first_verdicts, connection, &game);
        self.analyses.post(connection, "/cat/analysis", &game);
        self.enclosures.post(connection, "/cat/enclosure", &game);

        // The catcher has the even turns, so a game that the cat starts begins at turn 1.
        let first_turn = usize::from(game["to_move"] == "cat");
        for turn in first_turn.. {
            let sample = match turn {
                0 => &mut self.first_walls,
                _ if turn % 2 == 0 => &mut self.later_walls,
                _ => &mut self.steps,
            };
            let cell = sample.post(connection, "/cat/move", &game)["move"].take();
            if cell.is_null() {
                break;
            }
            game["moves"].as_array_mut().expect("a list").push(cell);
            self.proofs.time_and_check_verdict(&mut self.later_verdicts, connection, &game);
        }

        self.reviews.post(connection, "/cat/review", &game);
    }

    fn report(self, name: &str) {
        let samples = [
            ("verdict", self.first_verdicts),
            ("analysis", self.analyses),
            ("first wall", self.first_walls),
            ("later walls", self.later_walls),
            ("the cat's steps", self.steps),
            ("verdicts in play", self.later_verdicts),
            ("enclosure", self.enclosures),
            ("review", self.reviews),
        ];
        for (question, sample) in samples {
            if !sample.times.is_empty() {
                sample.report(&format!("{name}: {question}"));
            }
        }
        self.proofs.report(name);
    }
}
