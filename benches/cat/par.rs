//! Par against each cat.

use std::ops::Range;

use serde_json::{Value, json};

use crate::sample::{Sample, dealt_position};
use crate::support::Connection;

/// The weights of the beam were chosen on boards with low seeds, so it is measured on others.
const UNTUNED_SEEDS: Range<u64> = 1000..1050;

pub fn run(connection: &mut Connection) {
    let default = json!({});
    let winnable = json!({"deal": "winnable"});
    let large = json!({"rows": 21, "cols": 21, "wall_count": 30});
    let empty = json!({"wall_count": 0});

    time_par(connection, &default, "shortest_path", "trapped", 0..300);
    time_par(connection, &default, "shortest_path", "enclosed", 0..50);
    time_par(connection, &default, "wall_follower", "trapped", 0..300);
    time_par(connection, &default, "two_distance", "trapped", UNTUNED_SEEDS);
    time_par(connection, &winnable, "perfect", "trapped", UNTUNED_SEEDS);
    time_par(connection, &large, "shortest_path", "trapped", 0..20);
    time_par(connection, &large, "two_distance", "trapped", 1000..1010);
    time_par(connection, &large, "perfect", "trapped", 1000..1010);
    time_par(connection, &empty, "shortest_path", "trapped", 0..1);
}

/// Times par on the board that each of `seeds` deals with the options in `start`.
fn time_par(connection: &mut Connection, start: &Value, opponent: &str, rule: &str, seeds: Range<u64>) {
    let mut sample = Sample::default();
    let mut win_lengths = Vec::new();
    let mut gaps_between_bounds = Vec::new();
    for seed in seeds {
        let mut options = start.clone();
        options["seed"] = json!(seed);
        let mut game = dealt_position(connection, options);
        game["opponent"] = json!(opponent);
        game["win_rule"] = json!(rule);

        let reply = sample.post(connection, "/cat/par", &game);
        if let Some(at_most) = reply["at_most"].as_f64() {
            let at_least = reply["at_least"].as_f64().expect("a win has a lower bound");
            win_lengths.push(at_most);
            gaps_between_bounds.push(at_most - at_least);
        }
    }

    sample.report(&format!("par on {start}: {opponent}, {rule}"));
    println!(
        "  {} wins found, of {:.2} walls; mean gap {:.2}",
        win_lengths.len(),
        mean(&win_lengths),
        mean(&gaps_between_bounds)
    );
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}
