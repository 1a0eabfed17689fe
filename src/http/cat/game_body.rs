//! The fields that describe a game, which every cat body but a move's starts with.

use std::fmt;

use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use utoipa::openapi::schema::{ArrayBuilder, OneOfBuilder};
use utoipa::openapi::{RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use crate::games::cat::Side;
use crate::wire::input::{Integer, strict_object};

/// A cell. Row 0 is at the top, and odd rows sit half a cell to the right.
#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct CellInput {
    pub row: Integer,
    pub col: Integer,
}
strict_object!(CellInput);

/// A wall, or the cell that the cat steps to.
#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(remote = "Self", deny_unknown_fields)]
pub struct MoveInput {
    /// Defaults to the side whose turn it is.
    pub side: Option<Side>,
    pub row: Integer,
    pub col: Integer,
}
strict_object!(MoveInput);

/// A diagram, sent as one string or as a list of lines.
pub struct Diagram(pub String);

impl<'de> Deserialize<'de> for Diagram {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(DiagramReader)
    }
}

struct DiagramReader;

impl<'de> Visitor<'de> for DiagramReader {
    type Value = Diagram;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a string or a list of strings")
    }

    fn visit_str<E>(self, text: &str) -> Result<Diagram, E> {
        Ok(Diagram(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut lines: A) -> Result<Diagram, A::Error> {
        let mut text = String::new();
        while let Some(line) = lines.next_element::<String>()? {
            text.extend([line.trim_end(), "\n"]);
        }
        Ok(Diagram(text))
    }
}

impl PartialSchema for Diagram {
    fn schema() -> RefOr<Schema> {
        OneOfBuilder::new().item(String::schema()).item(ArrayBuilder::new().items(String::schema())).into()
    }
}

impl ToSchema for Diagram {}

/// Declares a body with the fields of a position and of a record, followed by its own, and a `split` method
/// that hands over the former as a [`GameBody`]. Serde's `flatten` would lose strictness and exact numbers.
macro_rules! game_body {
    ($(#[$meta:meta])* $vis:vis struct $name:ident { $($own:tt)* }) => {
        $(#[$meta])*
        #[derive(serde::Deserialize, utoipa::ToSchema)]
        #[serde(deny_unknown_fields)]
        $vis struct $name {
            /// 3 to 31. The default is 11.
            pub rows: Option<$crate::wire::input::Integer>,
            /// 3 to 31. The default is 11.
            pub cols: Option<$crate::wire::input::Integer>,
            /// The default is the centre: `rows / 2`, `cols / 2`.
            pub cat: Option<$crate::http::cat::game_body::CellInput>,
            /// Repeated walls merge.
            pub walls: Option<Vec<$crate::http::cat::game_body::CellInput>>,
            /// In place of `rows`, `cols`, `cat` and `walls`: `.` or `-` is open, `#` or `x` a wall, and `C` the
            /// cat. Spaces and blank lines are ignored, and one line of n² marks is a square board.
            pub board: Option<$crate::http::cat::game_body::Diagram>,
            /// Who moves first from this position. The default is `catcher`.
            pub to_move: Option<$crate::games::cat::Side>,
            /// Both sides' moves, to replay from the position. Only their legality is checked.
            pub moves: Option<Vec<$crate::http::cat::game_body::MoveInput>>,
            /// The default is `trapped`.
            pub win_rule: Option<$crate::games::cat::WinRule>,
            /// The default is `catcher`. In a session the server plays the other side, at once if that is first.
            pub play_as: Option<$crate::service::sessions::PlayAs>,
            /// The default is `shortest_path`, or `greedy` when the client plays the cat. Refused with `both`.
            pub opponent: Option<$crate::games::cat::strategy::Strategy>,
            /// 0 to 2^53 − 1. It fixes a new session's random walls. Beside `walls` or `board` it is only a label.
            #[schema(value_type = Option<$crate::wire::input::Integer>)]
            pub seed: Option<$crate::wire::input::Whole<{ $crate::games::cat::deal::MAX_SEED }>>,
            /// The version of the record format, which is 1.
            pub format: Option<$crate::wire::input::Integer>,
            $($own)*
        }

        impl $name {
            /// Moves out the fields that all game bodies share.
            #[allow(dead_code, reason = "`GameBody` has no need to split itself")]
            fn split(&mut self) -> $crate::http::cat::game_body::GameBody {
                $crate::http::cat::game_body::GameBody {
                    walls: self.walls.take(),
                    board: self.board.take(),
                    moves: self.moves.take(),
                    rows: self.rows,
                    cols: self.cols,
                    cat: self.cat,
                    to_move: self.to_move,
                    win_rule: self.win_rule,
                    play_as: self.play_as,
                    opponent: self.opponent,
                    seed: self.seed,
                    format: self.format,
                }
            }
        }
    };
}
pub(super) use game_body;

game_body! {
    /// A position, finished or not, or a record, which stands for the position after its moves.
    pub struct GameBody {}
}
