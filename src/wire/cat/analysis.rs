//! The reply to an analysis, and the client's choice of its fields.

use serde::de::IntoDeserializer;
use serde::{Deserialize, Deserializer, Serialize};
use utoipa::ToSchema;

use super::answers::{SearchStats, Winner};
use super::position::PositionView;
use crate::games::cat::{Cell, Move};
use crate::wire::input::text::fold_to_ascii;
use crate::wire::names::{Named, named_enum};

/// The reply has every field but `position`, unless the query names the `fields` that it wants.
#[derive(Serialize, ToSchema)]
pub struct Analysis {
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub(crate) winner: Option<Winner>,
    /// Whether the search finished. If it did, no field is `null` or `unknown` for lack of time.
    pub(crate) proved: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub(crate) search: Option<SearchStats>,
    /// The move that the strategy `perfect` plays. `null` if the game is over.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) best_move: Option<Option<Cell>>,
    /// Every move proved to win for the side to move, in row order.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub(crate) winning_moves: Option<Vec<Cell>>,
    /// The moves that were not settled in time.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub(crate) unknown_moves: Option<Vec<Cell>>,
    /// Every move of the winner that keeps to `trap_in` or `escape_in`, in row order. `null` if neither is known, if
    /// the loser is to move, or if the game is over.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) fastest_moves: Option<Option<Vec<Cell>>>,
    /// The fewest steps in which the cat can force its way out. `null` if it cannot, or not before the catcher has
    /// placed the last of `max_walls`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) escape_in: Option<Option<u16>>,
    /// The fewest walls with which the catcher can leave the cat without a step, however the cat plays. This number is
    /// known when it is at most 8, or when the cat is shut into at most 16 cells. Otherwise, or if the cat wins, it is
    /// `null`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) trap_in: Option<Option<usize>>,
    /// The most steps that the cat could take unanswered, with the catcher then moving and still winning.
    /// `null` if the cat wins or has no way out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) tolerance: Option<Option<u16>>,
    /// The moves that follow if `perfect` plays both sides, until the cat has escaped or has no way out. With
    /// `max_walls`, they run to the end of the game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) line: Option<Option<Vec<Move>>>,
    /// The position that was analysed, which is the one after `moves`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub(crate) position: Option<PositionView>,
}

named_enum! {
    /// A field of an analysis.
    pub(crate) enum AnalysisField {
        Winner = "winner",
        Proved = "proved",
        Search = "search",
        BestMove = "best_move",
        WinningMoves = "winning_moves",
        UnknownMoves = "unknown_moves",
        FastestMoves = "fastest_moves",
        EscapeIn = "escape_in",
        TrapIn = "trap_in",
        Tolerance = "tolerance",
        Line = "line",
        Position = "position",
    }
}

/// The fields that a reply is to have. It is read from their names, with commas between them.
#[derive(Clone)]
pub(crate) struct AnalysisFields(Vec<AnalysisField>);

impl AnalysisFields {
    pub(crate) fn iter(&self) -> impl Iterator<Item = AnalysisField> {
        self.0.iter().copied()
    }

    /// `value`, if the reply is to have `field`.
    pub(crate) fn keep<T>(&self, field: AnalysisField, value: T) -> Option<T> {
        self.0.contains(&field).then_some(value)
    }
}

impl Default for AnalysisFields {
    fn default() -> Self {
        let all = AnalysisField::VARIANTS.iter().copied();
        Self(all.filter(|&field| field != AnalysisField::Position).collect())
    }
}

impl<'de> Deserialize<'de> for AnalysisFields {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let given = String::deserialize(deserializer)?;
        let names: String = given.chars().map(fold_to_ascii).collect();

        let mut fields = Vec::new();
        for name in names.trim().trim_end_matches(',').split(',') {
            fields.push(AnalysisField::deserialize(name.into_deserializer())?);
        }
        // Without `unknown_moves`, a client would take the moves that were not settled in time for losing ones.
        if fields.contains(&AnalysisField::WinningMoves) {
            fields.push(AnalysisField::UnknownMoves);
        }
        Ok(Self(fields))
    }
}
