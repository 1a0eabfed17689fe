//! Starting a game, either on the walls that the request gives or on walls that are dealt from a seed.

use super::deal::DealInput;
use super::questions::DEAL;
use super::{setup, terms};
use crate::games::cat::{Position, Status};
use crate::limits::Caller;
use crate::service::sessions::{Created, SessionSetup};
use crate::service::{DEFAULT_BUDGET, ServiceError, Services};
use crate::wire::cat::{DescribesGame, GameBody, NewSession};
use crate::wire::input::InputError;

pub(crate) async fn create_session(
    services: &Services,
    caller: &Caller,
    request: NewSession,
) -> Result<Created, ServiceError> {
    let body = request.game_body();
    let mut start = setup::start(&body)?;
    let mut options = setup::options(&body)?;
    options.clock = terms::time_control(&request)?;
    let protection = terms::protection(&request, &options)?;
    refuse_if_over(&start, &body)?;

    if body.has_walls() {
        refuse_dealing(&request)?;
    } else {
        let input = DealInput::new(&request, start, body.win_rule(), &options)?;
        options.seed = Some(input.seed);
        options.deal = Some(input.deal);
        start = DEAL.ask(&services.scheduler, caller, input, DEFAULT_BUDGET).await?;
    }

    let game = setup::replay(&body, start)?;
    if body.ending.is_some() && game.status() != Status::Playing {
        let detail = "The `moves` already end the game on the board. Remove `ending`, or the last move.";
        return Err(InputError::invalid(detail).at("/ending").into());
    }

    let setup = SessionSetup { game, options, protection, ending: body.ending };
    Ok(services.sessions.create(caller, setup, DEFAULT_BUDGET).await?)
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
