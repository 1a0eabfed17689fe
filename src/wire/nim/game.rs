//! What it takes to offer a Nim game to clients.

use serde::Serialize;
use serde::de::DeserializeOwned;
use utoipa::ToSchema;

use super::contest::Contest;
use crate::games::nim::Game;
use crate::games::nim::values::{Resources, Rule};
use crate::wire::input::InputError;

pub const FIRST_OR_SECOND: [&str; 2] = ["first", "second"];

/// A game's description.
pub struct Info {
    /// The last part of the route.
    pub name: &'static str,
    pub title: &'static str,
    pub rules: &'static str,
    /// A request body, as JSON.
    pub example: &'static str,
    /// The judge's words for a win by the player to move, and by the other.
    pub words: [&'static str; 2],
    /// The contest problem whose input files this game reads, if any.
    pub contest: Option<Contest>,
}

/// What a query or the command line says of sums that do not say it themselves.
#[derive(Clone, Debug, Default)]
pub struct Defaults {
    pub rule: Option<Rule>,
    pub misere: bool,
}

/// A game's description, its JSON, and the words that explain its verdicts.
///
/// In bodies and moves, counts of stones are `u64` and indices are `u32`. That is how `?numbers=string` tells them
/// apart.
pub trait WireGame: Game<Move: Serialize + ToSchema + Send> + 'static {
    /// A position, as it is posted and as `after` gives it.
    type Body: From<Self::Position> + DeserializeOwned + Serialize + ToSchema;

    const INFO: Info;
    /// The game computes tables of values, so it takes a budget and runs as a search.
    const USES_TABLES: bool = false;
    /// The most that [`numbers_in`](Self::numbers_in) gives.
    const MAX_NUMBERS_IN_MOVE: usize = 3;
    /// What a verdict's `complete` promises.
    const COMPLETE: &str = "`winning_moves` holds every winning move.";

    /// What a verdict's `values` are, in a game that can have them.
    const VALUES: Option<&str> = None;
    /// The game can go on for ever, so its verdicts may be draws and have `moves_left`.
    const CAN_DRAW: bool = false;

    /// Applies `defaults`, in a game that has rules to choose from.
    fn fill_in(_body: &mut Self::Body, _defaults: &Defaults) {}

    /// Refuses a position for any rule that its type cannot express.
    fn read(body: Self::Body, resources: &Resources) -> Result<Self, InputError>;

    /// Reasoning that a student can check, given the first winning move if there is one.
    fn explain(&self, winning: Option<&Self::Move>) -> String;

    /// How many numbers it takes to print a move.
    fn numbers_in(chosen: &Self::Move) -> usize;

    /// The xor of the heaps that count, where the game has one.
    fn nim_sum(&self) -> Option<u64> {
        None
    }

    /// Each part's Sprague–Grundy value, where the verdict shows them.
    fn values(&self) -> Option<Vec<u64>> {
        None
    }

    /// Where the game has cycles: its length with best play, or `None` for a draw.
    fn moves_left(&self) -> Option<Option<u32>> {
        None
    }

    /// Puts the listed moves in index order, in a game that does not find them that way.
    fn sort(_: &mut [Self::Move]) {}

    /// Whether the game's winning moves, once they have ended, had the time to be all of them.
    fn listed_all(&self) -> bool {
        true
    }
}
