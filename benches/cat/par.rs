//! Par against each cat.

use serde_json::{Value, json};

use crate::sample::{Sample, dealt_position};
use crate::support::Connection;

pub fn run(connection: &mut Connection) {
    let default = json!({});
    let large = json!({"rows": 21, "cols": 21, "wall_count": 30});
    let empty = json!({"wall_count": 0});

    time_par(connection, &default, "shortest_path", "trapped", 300);
    time_par(connection, &default, "shortest_path", "enclosed", 50);
    time_par(connection, &default, "wall_follower", "trapped", 300);
    time_par(connection, &default, "two_distance", "trapped", 10);
    time_par(connection, &default, "perfect", "trapped", 10);
    time_par(connection, &large, "shortest_path", "trapped", 20);
    time_par(connection, &empty, "shortest_path", "trapped", 1);
}

/// Times par on `board_count` boards, each dealt with the options in `start` and a seed of its own.
fn time_par(connection: &mut Connection, start: &Value, opponent: &str, rule: &str, board_count: u64) {
    let mut sample = Sample::default();
    let mut win_lengths = Vec::new();
    let mut gaps_between_bounds = Vec::new();
    for seed in 0..board_count {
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
