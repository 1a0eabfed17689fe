//! The trait that a Nim game implements in order to be offered to clients.

use serde::Serialize;
use serde::de::DeserializeOwned;
use utoipa::ToSchema;

use super::contest::Contest;
use crate::games::nim::ImpartialGame;
use crate::games::nim::values::{Resources, Rule};
use crate::wire::input::InputError;
use crate::wire::names::named_enum;

/// The usual [`GameInfo::words`], for a game whose contest problem has no words of its own.
pub(crate) const FIRST_OR_SECOND: [&str; 2] = ["first", "second"];

/// A game's description, as `GET /nim` and the OpenAPI spec give it.
pub struct GameInfo {
    /// The last part of the game's route, as in `/nim/classic`.
    pub name: &'static str,
    pub(crate) title: &'static str,
    pub(crate) rules: &'static str,
    /// An example of a request body, as JSON.
    pub example: &'static str,
    /// What the game's contest problem prints when the player to move wins, and when the other player wins.
    pub words: [&'static str; 2],
    /// The contest problem whose input files this game reads, if any.
    pub contest: Option<Contest>,
}

/// Settings from the query or the command line, which apply to each position of the game `sum` that leaves them out.
#[derive(Clone, Debug, Default)]
pub struct SumDefaults {
    pub(crate) rule: Option<Rule>,
    pub(crate) misere: bool,
}

named_enum! {
    /// What decides a sum under misère play. It is absent under normal play. `tame` rules play like misère Nim on the
    /// heaps' values, `kayles` follows the theorem of Sibert and Conway, and any other sum needs a `search`.
    pub enum MisereTheory {
        Tame = "tame",
        Kayles = "kayles",
        Search = "search",
    }
}

/// A game's description, its JSON, and the words that explain its verdicts.
///
/// In bodies and moves, counts of stones must be `u64` and indices must be `u32`. `?numbers=string` relies on that,
/// since it puts only `u64` values in quotes.
pub trait WireGame: ImpartialGame<Move: Serialize + ToSchema + Send> + 'static {
    /// A position, as a client posts it and as a verdict's `after` returns it.
    type Body: From<Self::Position> + DeserializeOwned + Serialize + ToSchema;

    const INFO: GameInfo;
    /// Whether the game computes tables of values. Such a game takes a time budget, and is scheduled as a search.
    const USES_TABLES: bool = false;
    /// Whether the game can go on for ever. Its verdicts may then be draws, and may have `moves_left`.
    const CAN_DRAW: bool = false;
    /// Whether the game is played on numbered nodes, whose values a client may ask for.
    const HAS_NODES: bool = false;
    /// Whether a position may ask for misère play. Its verdict then has `misere_theory`.
    const HAS_MISERE_PLAY: bool = false;
    /// How many numbers one move is assumed to hold, when the cost of a reply is estimated in advance. See
    /// [`numbers_in`](Self::numbers_in).
    const ESTIMATED_NUMBERS_IN_MOVE: usize = 3;
    /// The spec's description of the verdict's field `complete`.
    const COMPLETE: &str = "Whether `winning_moves` holds every winning move.";
    /// The spec's description of the verdict's field `values`, or `None` if the game's verdicts never have it.
    const VALUES: Option<&str> = None;

    /// Copies from `defaults` each setting that `body` leaves out. Only a game that has rules to choose from needs
    /// this.
    fn apply_defaults(_body: &mut Self::Body, _defaults: &SumDefaults) {}

    /// Builds the game from a request body. It makes the checks that deserialising the body could not.
    fn read(body: Self::Body, resources: &Resources) -> Result<Self, InputError>;

    /// Explains the verdict so that a student can check it. `winning` is the first winning move, if there is one.
    fn explain(&self, winning: Option<&Self::Move>) -> String;

    /// How many numbers the JSON of a move holds. This is used to limit the size of a list of moves.
    fn numbers_in(chosen: &Self::Move) -> usize;

    /// The verdict's `nim_sum`, in a game that is decided by a xor.
    fn nim_sum(&self) -> Option<u64> {
        None
    }

    /// The verdict's `values`: the Sprague–Grundy value of each heap, token or other part of the position.
    fn values(&self) -> Option<Vec<u64>> {
        None
    }

    /// The verdict's `misere_theory`.
    fn misere_theory(&self) -> Option<MisereTheory> {
        None
    }

    /// The verdict's `node_values`, in a game that [has nodes](Self::HAS_NODES).
    fn node_values(&self) -> Option<Vec<Option<u64>>> {
        None
    }

    /// The verdict's `moves_left`, which is the game's length with best play. `None` leaves the field out, and
    /// `Some(None)` stands for a draw.
    fn moves_left(&self) -> Option<Option<u32>> {
        None
    }

    /// Sorts the listed moves by their indices. Only a game that finds its moves in another order needs this.
    fn sort(_moves: &mut [Self::Move]) {}

    /// Whether [`ImpartialGame::winning_moves`] gave every winning move. That iterator may end early if the time budget
    /// runs out, so call this only after it has ended.
    fn listed_all(&self) -> bool {
        true
    }
}
