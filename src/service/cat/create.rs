//! Starting a session, or only dealing its start.

use super::new_game::NewGame;
use super::{setup, terms};
use crate::games::cat::Status;
use crate::limits::Caller;
use crate::service::sessions::{Created, SessionSetup};
use crate::service::{DEFAULT_BUDGET, ServiceError, Services};
use crate::wire::cat::{NewSession, Record};
use crate::wire::input::InputError;

pub(crate) async fn create_session(
    services: &Services,
    caller: &Caller,
    request: NewSession,
) -> Result<Created, ServiceError> {
    let mut new_game = NewGame::read(&request)?;
    new_game.options.clock = terms::time_control(&request)?;
    let protection = terms::protection(&request, &new_game.options)?;
    new_game.deal(&services.scheduler, caller).await?;

    let NewGame { body, start, options, .. } = new_game;
    let game = setup::replay(&body, start)?;
    if body.ending.is_some() && game.status() != Status::Playing {
        let detail = "The `moves` already end the game on the board. Remove `ending`, or the last move.";
        return Err(InputError::invalid(detail).at("/ending").into());
    }

    let setup = SessionSetup { game, options, protection, ending: body.ending };
    Ok(services.sessions.create(caller, setup, DEFAULT_BUDGET).await?)
}

/// The record of the start that [`create_session`] would give `request`. Nothing is stored.
pub(crate) async fn deal_record(
    services: &Services,
    caller: &Caller,
    request: NewSession,
) -> Result<Record, ServiceError> {
    refuse_session_fields(&request)?;
    let mut new_game = NewGame::read(&request)?;
    new_game.deal(&services.scheduler, caller).await?;
    Ok(new_game.record())
}

/// Refuses the fields that are about playing a game, and so mean nothing to a deal alone.
fn refuse_session_fields(request: &NewSession) -> Result<(), InputError> {
    let fields = [
        ("moves", request.moves.is_some()),
        ("ending", request.ending.is_some()),
        ("keys", request.keys.is_some()),
        ("ranked", request.ranked.is_some()),
        ("clock", request.clock.is_some()),
        ("invite", request.invite.is_some()),
    ];
    for (field, is_given) in fields {
        if is_given {
            let detail =
                format!("A deal starts no game. Remove `{field}`, or post the body to `/cat/sessions`.");
            return Err(InputError::invalid(detail).at(format!("/{field}")));
        }
    }
    Ok(())
}
