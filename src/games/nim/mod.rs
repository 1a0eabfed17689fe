//! Nim and its relatives: who wins a position, by which moves, and why.
//!
//! A game is one file that implements [`Game`], declared here and listed in [`each_game`].

pub mod calendar;
pub mod classic;
mod counts;
mod explain;
pub mod fibonacci;
mod heaps;
pub mod judge;
pub mod matrix;
pub mod misere;
pub mod moore;
pub mod staircase;
pub mod sum;
pub mod values;
mod verdict;
pub mod wythoff;

use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;
use utoipa::ToSchema;

pub use counts::{Count, MAX_COUNT, MAX_COUNTS};
pub use heaps::Heaps;
pub use verdict::{Player, Verdict, solve};

use crate::games::budget::Budget;
use crate::wire::input::InputError;

/// The one list of games. The routes, the spec and `GET /nim` all come from it.
pub fn each_game(visitor: &mut impl GameVisitor) {
    visitor.visit::<classic::Classic>();
    visitor.visit::<misere::Misere>();
    visitor.visit::<matrix::Matrix>();
    visitor.visit::<calendar::Calendar>();
    visitor.visit::<staircase::Staircase>();
    visitor.visit::<wythoff::Wythoff>();
    visitor.visit::<moore::Moore>();
    visitor.visit::<fibonacci::Fibonacci>();
    visitor.visit::<sum::Sum>();
}

pub trait GameVisitor {
    fn visit<G: Game>(&mut self);
}

/// What a game may draw on if no formula gives its answer.
#[derive(Clone)]
pub struct Means {
    pub tables: Arc<values::Tables>,
    pub budget: Budget,
}

impl Default for Means {
    /// All the time that it takes, and nothing kept.
    fn default() -> Self {
        Self { tables: Arc::new(values::Tables::new(0)), budget: Budget::unlimited() }
    }
}

/// An impartial game. A value is the theory of one position: whatever the game works out once and then
/// answers every question from.
///
/// In positions and moves, counts of stones are `u64` and indices are `u32`. That is how `?numbers=string`
/// tells them apart.
pub trait Game: Sized + 'static {
    /// The request body.
    type Position: DeserializeOwned + Serialize + ToSchema + Send;
    type Move: Clone + Serialize + ToSchema + Send;

    /// The last part of the route.
    const NAME: &str;
    const TITLE: &str;
    const RULES: &str;
    /// A request body, as JSON.
    const EXAMPLE: &str;
    /// The judge's words for a win by the player to move, and by the other.
    const WORDS: [&str; 2] = ["first", "second"];
    /// The contest problem whose input files this game reads, if any.
    const CONTEST: Option<judge::Contest> = None;
    /// The game computes tables of values. Its route then takes a budget, and runs in the solver's pool.
    const TABULATES: bool = false;

    /// Studies a position, or refuses it for a rule that its type cannot express.
    fn study(position: Self::Position, means: &Means) -> Result<Self, InputError>;

    fn first_wins(&self) -> bool;

    /// The xor of the heaps that count, where the game has one.
    fn nim_sum(&self) -> Option<u64> {
        None
    }

    /// Each heap's Sprague–Grundy value, in a game that tabulates them.
    fn values(&self) -> Option<Vec<u64>> {
        None
    }

    /// Every winning move, in index order unless the game has a [`sort`](Self::sort).
    fn winning_moves(&self) -> impl Iterator<Item = Self::Move>;

    /// Puts the listed moves in index order, in a game that cannot find them that way.
    fn sort(_: &mut [Self::Move]) {}

    /// Whether [`winning_moves`](Self::winning_moves), once it has ended, had the time to find them all.
    fn listed_all(&self) -> bool {
        true
    }

    /// The fewest stones allowed, from the largest heap or cell that has a move. `None` only if no move exists.
    fn smallest_move(&self) -> Option<Self::Move>;

    /// Reasoning that a student can check, given the first winning move if there is one.
    fn explain(&self, winning: Option<&Self::Move>) -> String;

    /// How many numbers it takes to print a move.
    fn numbers_in(chosen: &Self::Move) -> usize;

    /// The position that a legal move leaves.
    fn play(self, chosen: &Self::Move) -> Self::Position;
}
