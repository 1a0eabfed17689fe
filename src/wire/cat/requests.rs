//! The request bodies that describe a game.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;
use utoipa::ToSchema;

use super::clock::ClockInput;
use super::inputs::{CellInput, Diagram, MoveInput};
use super::results::Ending;
use super::session::PlayAs;
use crate::games::cat::deal::{Deal, MAX_SEED};
use crate::games::cat::strategy::Strategy;
use crate::games::cat::{Direction, Side, WinRule};
use crate::wire::input::text::decode;
use crate::wire::input::{ErrorKind, InputError, Integer, Whole, json};

/// The maximum size of a body that describes a game.
pub(crate) const MAX_GAME_BODY_BYTES: usize = 256 << 10;

/// A request body that describes a game, perhaps with further fields of its own.
pub trait DescribesGame: DeserializeOwned {
    /// A copy of the fields that describe the game.
    fn game_body(&self) -> GameBody;

    /// Reads the body from JSON. A reply that shows a session looks much like a request body, and is easily posted by
    /// mistake. That mistake gets its own message.
    fn read(bytes: &[u8]) -> Result<Self, InputError> {
        json::from_body(bytes).map_err(|error| {
            if error.kind != ErrorKind::Invalid || !shows_session(bytes) {
                return error;
            }
            let detail = "This is a session as the server shows it, and not a position. Post its record, from \
                          `GET /cat/sessions/{id}/record`.";
            InputError { detail: detail.to_owned(), ..error }
        })
    }
}

/// Whether a body is a session, or the reply to a move, which holds a session.
fn shows_session(bytes: &[u8]) -> bool {
    let Some(text) = decode(bytes) else { return false };
    let Ok(body) = serde_json::from_str::<Value>(&text) else { return false };
    let is_session = |value: &Value| value["id"].is_string() && value["status"].is_string();
    is_session(&body) || is_session(&body["session"])
}

/// Declares a body that has the fields of a position and of a record, followed by fields of its own.
///
/// Serde's `flatten` cannot do this job, because it would accept unknown fields and round large numbers.
macro_rules! game_body {
    ($(#[$meta:meta])* $vis:vis struct $name:ident { $($own:tt)* }) => {
        $(#[$meta])*
        #[derive(Clone, Default, Deserialize, ToSchema)]
        #[serde(deny_unknown_fields)]
        $vis struct $name {
            /// 3 to 31. The default is 11.
            pub(crate) rows: Option<Integer>,
            /// 3 to 31. The default is 11.
            pub(crate) cols: Option<Integer>,
            /// The default is the centre: `rows / 2`, `cols / 2`.
            pub(crate) cat: Option<CellInput>,
            /// Repeated walls merge.
            pub(crate) walls: Option<Vec<CellInput>>,
            /// A diagram, in place of `rows`, `cols`, `cat` and `walls`. `.` or `-` is open, `#` or `x` is a wall, and
            /// `C` is the cat. Indent either all odd rows or none. Other spaces and blank lines are ignored.
            /// A diagram may also be a single line. Then groups of marks that have the same length are its rows, and
            /// n² evenly spaced marks are a square board.
            pub(crate) board: Option<Diagram>,
            /// Who moves first from this position. The default is `catcher`.
            pub(crate) to_move: Option<Side>,
            /// Both sides' moves, to replay from the position. Only their legality is checked.
            pub(crate) moves: Option<Vec<MoveInput>>,
            /// How the game ended after `moves`, if it was by resignation or on time. A new session is then over from
            /// the start. The routes that ask about a position ignore this field.
            pub(crate) ending: Option<Ending>,
            /// The default is `trapped`.
            pub(crate) win_rule: Option<WinRule>,
            /// 1 to 8, and only with the `trapped` rule. A catcher who has placed this many walls without winning has
            /// lost. They count from the position, before `moves`. By default there is no limit.
            pub(crate) max_walls: Option<Integer>,
            /// The client's side. The default is `catcher`. In a session the server plays the other side. If the
            /// server's side moves first, it moves at once.
            pub(crate) play_as: Option<PlayAs>,
            /// The server's strategy. The default is `shortest_path`, or `greedy` when the client plays the cat. This
            /// field is refused if `play_as` is `both`.
            pub(crate) opponent: Option<Strategy>,
            /// 0 to 2^53 − 1. It determines a new session's random walls, unless `walls` or `board` is given. It also
            /// determines the moves of the strategy `random`, which uses 0 if there is no seed.
            #[schema(value_type = Option<Integer>)]
            pub(crate) seed: Option<Whole<{ MAX_SEED }>>,
            /// The version of the record format, which is 1.
            pub(crate) format: Option<Integer>,
            $($own)*
        }

        impl DescribesGame for $name {
            fn game_body(&self) -> GameBody {
                GameBody {
                    walls: self.walls.clone(),
                    board: self.board.clone(),
                    moves: self.moves.clone(),
                    ending: self.ending,
                    rows: self.rows,
                    cols: self.cols,
                    cat: self.cat,
                    to_move: self.to_move,
                    win_rule: self.win_rule,
                    max_walls: self.max_walls,
                    play_as: self.play_as,
                    opponent: self.opponent,
                    seed: self.seed,
                    format: self.format,
                }
            }
        }
    };
}

game_body! {
    /// A position or a record. A record stands for the position after its moves. The game may already be over.
    pub struct GameBody {}
}

impl GameBody {
    /// Whether the body says where the walls are.
    pub(crate) fn has_walls(&self) -> bool {
        self.walls.is_some() || self.board.is_some()
    }

    pub(crate) fn play_as(&self) -> PlayAs {
        self.play_as.unwrap_or(PlayAs::Catcher)
    }

    pub(crate) fn seed(&self) -> Option<u64> {
        self.seed.map(|seed| seed.0)
    }

    pub fn win_rule(&self) -> WinRule {
        self.win_rule.unwrap_or(WinRule::Trapped)
    }
}

game_body! {
    /// A position and the options of a game, or a record. Without `walls` or `board`, the server deals random walls.
    pub struct NewSession {
        /// The number of random walls. The default is 8, or a quarter of the cells if that is fewer. A puzzle's default
        /// is a number that nearly always gives one. Refused together with `walls` or `board`.
        pub(crate) wall_count: Option<Integer>,
        /// The default is `random`. The other deals need a board of at most 11×11, and `easy`, `medium` and `hard` need
        /// the client to play the catcher and to move first. Refused together with `walls` or `board`.
        ///
        /// With `only_move` and `trap`, `opponent` defaults to `perfect`. With `only_move`, `to_move` defaults to the
        /// client's side. `trap` needs the `trapped` rule, refuses a weaker cat, and sets `max_walls` to `depth`.
        pub(crate) deal: Option<Deal>,
        /// Only for the deal `trap`: the number of walls that the fastest trap takes, from 2 to 8. The default is 4.
        pub(crate) depth: Option<Integer>,
        /// If true, the reply has `keys`, and a request needs one of those keys to change the session. The id alone is
        /// still enough to read and watch the session. The default is false.
        pub(crate) keys: Option<bool>,
        /// If true, the session has keys, and `moves`, `ending`, undo and restart are refused. Every question to the
        /// solver about the session is also refused until the game is over. The default is true with `clock` or
        /// `invite`, and otherwise false.
        pub(crate) ranked: Option<bool>,
        /// A side that runs out of time loses. A game with a clock is always ranked.
        pub(crate) clock: Option<ClockInput>,
        /// The side to keep open for an invited player. It needs `play_as` set to `both`. The session has no owner, and
        /// in place of `keys` the reply has the creator's `seat` and the `invitation`.
        pub(crate) invite: Option<Side>,
    }
}

game_body! {
    /// A position or a record, and a strategy. The default of `to_move` is the side that makes the first of `moves`.
    /// If there are no moves, the default is the strategy's side.
    pub struct MoveRequest {
        /// The default is `perfect`.
        pub(crate) strategy: Option<Strategy>,
        /// For `wall_follower`: the direction of the cat's last step. The default is the direction of its last step in
        /// `moves`, or `se` if it has made none.
        pub(crate) heading: Option<Direction>,
    }
}

game_body! {
    /// A position or a record, and optionally the `ring` of the previous enclosure.
    pub struct EnclosureRequest {
        /// The reply keeps this ring for as long as the catcher can keep the cat off it.
        pub(crate) ring: Option<Vec<CellInput>>,
    }
}
