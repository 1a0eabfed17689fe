//! An analysis, with only the work that the client's choice of fields needs.

use super::coaching::measure;
use super::setup::{self, FromBody};
use crate::games::budget::Budget;
use crate::games::cat::coach::{Fact, analyse_only};
use crate::games::cat::{CellSet, Game};
use crate::service::ServiceError;
use crate::service::sessions::Session;
use crate::wire::cat::GameBody;
use crate::wire::cat::analysis::{Analysis, AnalysisField, AnalysisFields};
use crate::wire::input::InputError;

pub struct AnalysisInput {
    pub(crate) game: Game,
    pub(crate) fields: AnalysisFields,
}

impl FromBody for AnalysisInput {
    type Body = GameBody;

    fn from_body(body: &GameBody) -> Result<Self, InputError> {
        Ok(Self { game: setup::game(body)?, fields: AnalysisFields::default() })
    }
}

impl From<&Session> for AnalysisInput {
    fn from(session: &Session) -> Self {
        Self { game: session.game().clone(), fields: AnalysisFields::default() }
    }
}

pub(crate) fn analysis(input: &AnalysisInput, budget: Budget) -> Result<Analysis, ServiceError> {
    let AnalysisInput { game, fields } = input;
    let position = game.position();
    let facts: Vec<Fact> = fields.iter().filter_map(fact_shown_by).collect();
    let (found, search) = measure(budget, |solver| analyse_only(solver, &position, game.rule(), &facts));

    let listed = |cells: CellSet| cells.iter().collect();
    Ok(Analysis {
        winner: fields.keep(AnalysisField::Winner, found.winner.into()),
        proved: found.proved,
        search: fields.keep(AnalysisField::Search, search),
        best_move: fields.keep(AnalysisField::BestMove, found.best_move),
        winning_moves: fields.keep(AnalysisField::WinningMoves, listed(found.moves.winning)),
        unknown_moves: fields.keep(AnalysisField::UnknownMoves, listed(found.moves.unknown)),
        fastest_moves: fields.keep(AnalysisField::FastestMoves, found.fastest_moves.map(listed)),
        escape_in: fields.keep(AnalysisField::EscapeIn, found.escape_in),
        trap_in: fields.keep(AnalysisField::TrapIn, found.trap_in),
        tolerance: fields.keep(AnalysisField::Tolerance, found.tolerance),
        line: fields.keep(AnalysisField::Line, found.line),
        position: fields.keep(AnalysisField::Position, (&position).into()),
    })
}

/// Returns `None` for a field that takes no search.
fn fact_shown_by(field: AnalysisField) -> Option<Fact> {
    match field {
        AnalysisField::Winner => Some(Fact::Winner),
        AnalysisField::BestMove => Some(Fact::BestMove),
        AnalysisField::WinningMoves | AnalysisField::UnknownMoves => Some(Fact::ProvedMoves),
        AnalysisField::FastestMoves => Some(Fact::FastestMoves),
        AnalysisField::EscapeIn => Some(Fact::EscapeIn),
        AnalysisField::TrapIn => Some(Fact::TrapIn),
        AnalysisField::Tolerance => Some(Fact::Tolerance),
        AnalysisField::Line => Some(Fact::Line),
        AnalysisField::Proved | AnalysisField::Search | AnalysisField::Position => None,
    }
}
