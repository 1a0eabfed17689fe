//! A plain search of a Nim-like game's tree, which knows the rules and no theory.

use std::collections::HashMap;

use nimcat::service::nim::solve;
use nimcat::wire::input::json::from_body;
use nimcat::wire::nim::WireGame;
use serde_json::{Value, json};

/// Every legal move in index order, as the API prints it, with the counts that it leaves.
pub type Moves = Vec<(Value, Vec<u64>)>;

pub struct Tree<R> {
    rules: R,
    stuck_player_wins: bool,
    known: HashMap<Vec<u64>, bool>,
}

impl<R: Fn(&[u64]) -> Moves> Tree<R> {
    pub fn new(rules: R, stuck_player_wins: bool) -> Self {
        Self { rules, stuck_player_wins, known: HashMap::new() }
    }

    fn mover_wins(&mut self, counts: &[u64]) -> bool {
        if let Some(&known) = self.known.get(counts) {
            return known;
        }
        let moves = (self.rules)(counts);
        let wins = if moves.is_empty() {
            self.stuck_player_wins
        } else {
            moves.iter().any(|(_, next)| !self.mover_wins(next))
        };
        self.known.insert(counts.to_vec(), wins);
        wins
    }

    /// Checks everything but the list of winning moves, and gives that list from the game and from the tree.
    pub fn compare<G: WireGame>(
        &mut self,
        counts: &[u64],
        body: impl Fn(&[u64]) -> Value,
    ) -> (Vec<Value>, Vec<Value>) {
        let position = from_body(body(counts).to_string().as_bytes()).unwrap();
        let verdict =
            serde_json::to_value(solve::<G>(position, 1000, true, &Default::default()).unwrap()).unwrap();
        let (moves, wins) = ((self.rules)(counts), self.mover_wins(counts));
        assert_eq!(verdict["winner"], if wins { "first" } else { "second" });
        assert_eq!((&verdict["terminal"], &verdict["complete"]), (&json!(moves.is_empty()), &json!(true)));
        if !moves.is_empty() {
            let (_, next) =
                moves.iter().find(|(legal, _)| *legal == verdict["best_move"]).expect("a legal best move");
            assert_eq!(verdict["after"], body(next));
            assert_eq!(self.mover_wins(next), !wins);
        }
        let winning = moves.into_iter().filter(|(_, next)| !self.mover_wins(next)).map(|(legal, _)| legal);
        (verdict["winning_moves"].as_array().unwrap().clone(), winning.collect())
    }
}
