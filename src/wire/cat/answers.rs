//! The replies to questions about a game.

use std::borrow::Cow;

use serde::Serialize;
use utoipa::openapi::schema::{AllOfBuilder, ObjectBuilder, Type};
use utoipa::openapi::{Ref, RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use crate::games::cat::{Cell, Side};
use crate::wire::names::named_enum;

named_enum! {
    /// Who wins with best play, or `unknown` if that was not proved in time.
    pub enum Winner {
        Cat = "cat",
        Catcher = "catcher",
        Unknown = "unknown",
    }
}

impl From<Option<Side>> for Winner {
    fn from(side: Option<Side>) -> Self {
        match side {
            Some(Side::Cat) => Self::Cat,
            Some(Side::Catcher) => Self::Catcher,
            None => Self::Unknown,
        }
    }
}

/// What a search cost.
#[derive(Clone, Copy, Serialize, ToSchema)]
#[schema(as = Search)]
pub(crate) struct SearchStats {
    /// The positions searched.
    pub nodes: u64,
    pub micros: u64,
}

#[derive(Serialize, ToSchema)]
#[schema(as = CatVerdict)]
pub struct Verdict {
    pub(crate) winner: Winner,
    /// Whether the search finished.
    pub proved: bool,
    pub(crate) search: SearchStats,
}

#[derive(Serialize, ToSchema)]
pub struct ChosenMove {
    /// `null` if the game is over.
    #[schema(required)]
    pub(crate) r#move: Option<Cell>,
    /// Whether a finished search chose the move. It is false for a strategy that does not search. Once the game is
    /// over, it is true for every strategy.
    pub(crate) proved: bool,
}

#[derive(Serialize, ToSchema)]
pub(crate) struct Hint {
    /// `null` if the game is over.
    #[schema(required)]
    pub r#move: Option<Cell>,
    pub winner: Winner,
    /// Whether the search finished. If not, `move` is the best found in time.
    pub proved: bool,
}

#[derive(Serialize, ToSchema)]
pub struct Enclosure {
    /// A closed loop around the cat, in order, with no acute corner. Empty when the cat stands on the edge.
    pub ring: Vec<Cell>,
    /// The ring's open cells.
    pub(crate) gaps: Vec<Cell>,
    /// Whether the catcher can keep the cat off the ring. `null` if that was not settled in time.
    #[schema(required)]
    pub holds: Option<bool>,
    /// Whether walls on the ring alone are enough to keep the cat off it. `null` if that was not settled, as can happen
    /// with wide rings on boards larger than 11×11.
    #[schema(required)]
    pub ring_only: Option<bool>,
    /// A wall after which `holds` and `ring_only` stay true if they are true now. `null` unless the catcher is to move.
    #[schema(required)]
    pub best_move: Option<Cell>,
    /// Whether the search finished.
    pub proved: bool,
}

#[derive(Serialize, ToSchema)]
pub struct Review {
    pub winner_at_start: Winner,
    pub moves: Vec<ReviewedMove>,
    /// Whether the search finished. If it did, no field is `null` or `unknown` for lack of time.
    pub proved: bool,
}

#[derive(Serialize, ToSchema)]
pub struct ReviewedMove {
    pub(crate) side: Side,
    pub(crate) row: u8,
    pub(crate) col: u8,
    pub winner_after: Winner,
    /// Whether the move gave away a forced win. `null` if that was not settled in time.
    #[schema(required)]
    pub mistake: Option<bool>,
    /// After a mistake, a move that would have kept the win.
    #[schema(required)]
    pub better: Option<Cell>,
    /// As in an analysis of the position after the move. Unless the review is `proved`,
    /// `null` may also mean that time ran out.
    #[schema(required)]
    pub escape_in: Option<u16>,
    /// As in an analysis of the position after the move. Unless the review is `proved`,
    /// `null` may also mean that time ran out.
    #[schema(required)]
    pub(crate) trap_in: Option<usize>,
}

/// Bounds on par, which is the fewest walls that beat one given strategy of the cat.
#[derive(Serialize, ToSchema)]
pub struct Par {
    /// No win takes fewer walls. `null` if the cat is proved unbeatable.
    #[schema(required)]
    pub at_least: Option<usize>,
    /// The number of `walls`. `null` if no win was found.
    #[schema(required)]
    pub(crate) at_most: Option<usize>,
    /// Whether the two bounds meet, or the cat is proved unbeatable.
    pub(crate) proved: bool,
    /// The shortest win that was found. Posted in order, these walls beat the given strategy.
    pub walls: Vec<Cell>,
}

/// An answer, and the version of the session that it is about.
#[derive(Serialize)]
pub(crate) struct OfSession<A> {
    #[serde(flatten)]
    pub answer: A,
    pub version: u64,
}

impl<A: ToSchema> PartialSchema for OfSession<A> {
    fn schema() -> RefOr<Schema> {
        let version = ObjectBuilder::new()
            .schema_type(Type::Integer)
            .description(Some("The session's `version` when the question was asked."));
        let own = ObjectBuilder::new().property("version", version).required("version");
        AllOfBuilder::new().item(Ref::from_schema_name(A::name())).item(own).into()
    }
}

impl<A: ToSchema> ToSchema for OfSession<A> {
    fn name() -> Cow<'static, str> {
        format!("Session{}", A::name()).into()
    }

    fn schemas(schemas: &mut Vec<(String, RefOr<Schema>)>) {
        schemas.push((A::name().into(), A::schema()));
        A::schemas(schemas);
    }
}
