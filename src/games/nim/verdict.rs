//! The answer for a position, assembled the same way for every game.

use serde::Serialize;

use super::{Game, Means};
use crate::wire::input::{InputError, choices};

/// A list of winning moves stops before it holds more numbers than this.
const MAX_LISTED_NUMBERS: usize = 1_000_000;

choices! {
    /// `first` is the player to move.
    pub enum Player {
        First = "first",
        Second = "second",
    }
}

#[derive(Serialize)]
#[serde(bound = "")]
pub struct Verdict<G: Game> {
    pub game: &'static str,
    pub winner: Player,
    pub verdict: &'static str,
    pub terminal: bool,
    pub nim_sum: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub values: Option<Vec<u64>>,
    pub best_move: Option<G::Move>,
    pub winning_moves: Vec<G::Move>,
    pub complete: bool,
    pub explanation: String,
    /// Absent unless asked for, and then `null` if there is no move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<Option<G::Position>>,
}

/// Judges a position, listing up to `limit` winning moves and, if `with_after`, what the best move leaves.
pub fn solve<G: Game>(
    position: G::Position,
    limit: usize,
    with_after: bool,
    means: &Means,
) -> Result<Verdict<G>, InputError> {
    let game = G::study(position, means)?;
    let winner = if game.first_wins() { Player::First } else { Player::Second };
    let mut moves = game.winning_moves().peekable();
    let winning = moves.peek().cloned();
    let (mut winning_moves, ended) = list::<G>(moves, limit);
    G::sort(&mut winning_moves);
    let complete = ended && game.listed_all();
    let explanation = game.explain(winning.as_ref());
    let best_move = winning.or_else(|| game.smallest_move());
    Ok(Verdict {
        game: G::NAME,
        winner,
        verdict: G::WORDS[winner as usize],
        terminal: best_move.is_none(),
        nim_sum: game.nim_sum(),
        values: game.values(),
        after: with_after.then(|| best_move.as_ref().map(|chosen| game.play(chosen))),
        best_move,
        winning_moves,
        complete,
        explanation,
    })
}

/// The first winning moves, and whether they are all of them.
fn list<G: Game>(all: impl Iterator<Item = G::Move>, limit: usize) -> (Vec<G::Move>, bool) {
    let (mut moves, mut numbers) = (Vec::new(), 0);
    for winning in all {
        numbers += G::numbers_in(&winning);
        if moves.len() == limit || numbers > MAX_LISTED_NUMBERS {
            return (moves, false);
        }
        moves.push(winning);
    }
    (moves, true)
}
