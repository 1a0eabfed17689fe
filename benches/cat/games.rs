//! Whole games from dealt boards, and the deals themselves.

use serde_json::{Value, json};

use crate::proofs::Proofs;
use crate::sample::{Sample, ask_each, position};
use crate::support::Connection;

/// Plays `perfect` on both sides from each start, and times every question on the way.
fn games(connection: &mut Connection, name: &str, starts: impl Iterator<Item = Value>) {
    let (mut samples, mut proofs): ([Sample; 8], Proofs) = Default::default();
    for start in starts {
        let mut game = position(connection, start);
        proofs.verdict(&mut samples[0], connection, &game);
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
            proofs.verdict(&mut samples[5], connection, &game);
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
    proofs.report(name);
}

pub fn run(connection: &mut Connection) {
    games(connection, "default", (0..300).map(|seed| json!({"seed": seed})));
    let large = |seed: u64| json!({"seed": seed, "rows": 21, "cols": 21, "wall_count": 22 + seed % 23, "to_move": "cat"});
    games(connection, "21×21, 22 to 44 walls", (0..100).map(large));

    let off_centre = |seed: u64| {
        let (cell, to_move) = (seed * 37 % 81, if seed.is_multiple_of(2) { "cat" } else { "catcher" });
        let cat = json!({"row": 1 + cell / 9, "col": 1 + cell % 9});
        json!({"cat": cat, "wall_count": seed / 2 % 6, "seed": seed, "to_move": to_move})
    };
    let boards = (0..2000).map(|seed| position(connection, off_centre(seed))).collect();
    ask_each(connection, "11×11, cat anywhere, 0 to 5 walls: analysis", "/cat/analysis", boards);
    for (deal, walls) in
        [("winnable", 8), ("easy", 8), ("medium", 8), ("hard", 8), ("winnable", 2), ("easy", 3)]
    {
        let bodies = (0..20).map(|seed| json!({"seed": seed, "deal": deal, "wall_count": walls})).collect();
        ask_each(connection, &format!("deal {deal}, {walls} walls"), "/cat/sessions", bodies);
    }
}
