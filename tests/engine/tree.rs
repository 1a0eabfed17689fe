//! A plain search of a Nim-like game's tree, which knows the rules and no theory. Tests compare verdicts with it.
//!
//! Here a position is a list of numbers, called its counts. Each test decides what the numbers mean.

use std::collections::HashMap;

use nimcat::games::nim::values::Resources;
use nimcat::service::nim::{VerdictParts, solve};
use nimcat::wire::input::json::from_body;
use nimcat::wire::nim::WireGame;
use serde_json::{Value, json};

/// More winning moves than any position in these tests has.
const MAX_LISTED_MOVES: usize = 1000;

/// Every legal move in index order, as the API prints it, with the counts that it leaves.
pub type Moves = Vec<(Value, Vec<u64>)>;

/// The verdict on `body` as JSON, with `after`, with any `node_values`, and with up to `limit` winning moves.
pub fn verdict_on<G: WireGame>(body: &Value, limit: usize) -> Value {
    let position = from_body(body.to_string().as_bytes()).unwrap();
    let parts = VerdictParts { limit, after: true, nodes: true };
    let verdict = solve::<G>(position, parts, &Resources::default()).unwrap();
    serde_json::to_value(verdict).unwrap()
}

pub struct Tree<R> {
    legal_moves: R,
    /// Whether a player who cannot move wins, as under misère play.
    stuck_player_wins: bool,
    /// For each position that has been searched, whether the player to move wins.
    cache: HashMap<Vec<u64>, bool>,
}

impl<R: Fn(&[u64]) -> Moves> Tree<R> {
    pub fn new(legal_moves: R, stuck_player_wins: bool) -> Self {
        Self { legal_moves, stuck_player_wins, cache: HashMap::new() }
    }

    fn mover_wins(&mut self, counts: &[u64]) -> bool {
        if let Some(&wins) = self.cache.get(counts) {
            return wins;
        }
        let moves = (self.legal_moves)(counts);
        let wins = if moves.is_empty() {
            self.stuck_player_wins
        } else {
            moves.iter().any(|(_, next)| !self.mover_wins(next))
        };
        self.cache.insert(counts.to_vec(), wins);
        wins
    }

    /// Checks the verdict of the game `G` on `counts`, except for its list of winning moves. Returns that list, and
    /// then the winning moves that the search found. `to_body` writes counts as a request body.
    pub fn compare<G: WireGame>(
        &mut self,
        counts: &[u64],
        to_body: impl Fn(&[u64]) -> Value,
    ) -> (Vec<Value>, Vec<Value>) {
        let verdict = verdict_on::<G>(&to_body(counts), MAX_LISTED_MOVES);
        let moves = (self.legal_moves)(counts);
        let wins = self.mover_wins(counts);
        assert_eq!(verdict["winner"], if wins { "first" } else { "second" });
        assert_eq!(verdict["terminal"], json!(moves.is_empty()));
        assert_eq!(verdict["complete"], true);

        if !moves.is_empty() {
            let best = moves.iter().find(|(legal, _)| *legal == verdict["best_move"]);
            let (_, next) = best.expect("the best move is legal");
            assert_eq!(verdict["after"], to_body(next));
            assert_eq!(self.mover_wins(next), !wins);
        }

        let mut winning = Vec::new();
        for (legal, next) in moves {
            if !self.mover_wins(&next) {
                winning.push(legal);
            }
        }
        let listed = verdict["winning_moves"].as_array().unwrap().clone();
        (listed, winning)
    }

    /// Checks the whole verdict of the game `G` on `counts`, and returns the number of winning moves.
    pub fn assert_agrees<G: WireGame>(&mut self, counts: &[u64], to_body: impl Fn(&[u64]) -> Value) -> usize {
        let (listed, winning) = self.compare::<G>(counts, to_body);
        assert_eq!(listed, winning, "{counts:?}");
        winning.len()
    }
}
