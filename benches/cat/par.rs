//! Par against each cat.

use serde_json::{Value, json};

use crate::sample::{Sample, position};
use crate::support::Connection;

/// Par on `count` boards, each dealt from `start` with a seed of its own.
fn par(connection: &mut Connection, start: &Value, opponent: &str, rule: &str, count: u64) {
    let (mut sample, mut gaps, mut walls) = (Sample::default(), Vec::new(), Vec::new());
    for seed in 0..count {
        let mut body = start.clone();
        body["seed"] = json!(seed);
        let mut game = position(connection, body);
        (game["opponent"], game["win_rule"]) = (json!(opponent), json!(rule));
        let reply = sample.post(connection, "/cat/par", &game);
        if let (Some(least), Some(most)) = (reply["at_least"].as_f64(), reply["at_most"].as_f64()) {
            gaps.push(most - least);
            walls.push(most);
        }
    }
    sample.report(&format!("par on {start}: {opponent}, {rule}"));
    let mean = |values: &[f64]| values.iter().sum::<f64>() / values.len() as f64;
    println!("  {} wins found, of {:.2} walls; mean gap {:.2}", walls.len(), mean(&walls), mean(&gaps));
}

pub fn run(connection: &mut Connection) {
    let (default, large) = (json!({}), json!({"rows": 21, "cols": 21, "wall_count": 30}));
    par(connection, &default, "shortest_path", "trapped", 300);
    par(connection, &default, "shortest_path", "enclosed", 50);
    par(connection, &default, "wall_follower", "trapped", 300);
    par(connection, &default, "two_distance", "trapped", 10);
    par(connection, &default, "perfect", "trapped", 10);
    par(connection, &large, "shortest_path", "trapped", 20);
    par(connection, &json!({"wall_count": 0}), "shortest_path", "trapped", 1);
}
