//! The start of a new game, either on the walls that the request gives or on walls that are dealt from a seed.

use super::deal::DealInput;
use super::questions::DEAL;
use super::{puzzle, setup};
use crate::games::cat::{Game, Position, Status};
use crate::limits::Caller;
use crate::service::scheduler::Scheduler;
use crate::service::sessions::{SessionOptions, views};
use crate::service::{DEFAULT_BUDGET, ServiceError};
use crate::wire::cat::{GameBody, NewSession, Record};
use crate::wire::input::InputError;

/// A game before its first move.
pub struct NewGame {
    pub(super) body: GameBody,
    pub(super) options: SessionOptions,
    /// It has no walls while a deal is pending.
    pub(super) start: Position,
    pending_deal: Option<DealInput>,
}

impl NewGame {
    /// Checks `request`, and deals nothing yet. A start in which the game is already over is refused.
    pub fn read(request: &NewSession) -> Result<Self, ServiceError> {
        let body = puzzle::game_body(request)?;
        let start = setup::start(&body)?;
        let mut options = setup::options(&body)?;
        refuse_if_over(&start, &body)?;
        if body.has_walls() {
            refuse_dealing(request)?;
            return Ok(Self { body, options, start, pending_deal: None });
        }

        let input = DealInput::new(request, start, body.win_rule(), &options)?;
        options.seed = Some(input.seed);
        options.deal = Some(input.deal);
        Ok(Self { body, options, start, pending_deal: Some(input) })
    }

    /// Deals the walls, if the request gave none, when the scheduler gives `caller` a turn.
    pub(super) async fn deal(&mut self, scheduler: &Scheduler, caller: &Caller) -> Result<(), ServiceError> {
        if let Some(input) = self.pending_deal.take() {
            self.start = DEAL.ask(scheduler, caller, input, DEFAULT_BUDGET).await?;
        }
        Ok(())
    }

    /// Deals the walls, if the request gave none, and blocks the calling thread meanwhile.
    pub fn deal_directly(&mut self) -> Result<(), ServiceError> {
        if let Some(input) = self.pending_deal.take() {
            self.start = DEAL.ask_directly(&input, DEFAULT_BUDGET)?;
        }
        Ok(())
    }

    pub(crate) fn game(&self) -> Game {
        Game::new(self.start, self.body.win_rule())
    }

    pub fn record(&self) -> Record {
        views::game_record(&self.game(), &self.options)
    }
}

/// Refuses the fields that ask for random walls. This is for a request that gives its own walls.
fn refuse_dealing(request: &NewSession) -> Result<(), InputError> {
    let field = match (request.wall_count, request.deal) {
        (None, None) => return Ok(()),
        (Some(_), _) => "wall_count",
        (None, Some(_)) => "deal",
    };
    let detail = format!("`{field}` asks for random walls, but `walls` or `board` gives them. Remove one.");
    Err(InputError::invalid(detail).at(format!("/{field}")))
}

fn refuse_if_over(start: &Position, body: &GameBody) -> Result<(), InputError> {
    let (detail, field) = match start.status(body.win_rule()) {
        // A game starts with at least one wall to place.
        Status::Playing | Status::OutOfWalls => return Ok(()),
        Status::Escaped => ("The cat starts on the edge, so it has already won. Put it further in.", "/cat"),
        Status::Trapped => {
            ("The cat starts without a step, so it has already lost. Open a cell next to it.", "/walls")
        }
        Status::Enclosed => {
            ("The cat starts without a way out, so it has already lost. Remove a wall.", "/walls")
        }
    };
    let pointer = if body.board.is_some() { "/board" } else { field };
    Err(InputError::invalid(detail).at(pointer))
}
