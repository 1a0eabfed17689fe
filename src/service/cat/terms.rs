//! The terms on which a new game is played: its clock, its keys, whether it is ranked, and whom it invites.

use crate::service::sessions::{Protection, SessionOptions, TimeControl};
use crate::wire::cat::{MAX_INITIAL_MS, MIN_INITIAL_MS, NewSession, PlayAs};
use crate::wire::input::InputError;

pub(super) fn time_control(request: &NewSession) -> Result<Option<TimeControl>, InputError> {
    let Some(clock) = request.clock else { return Ok(None) };
    let initial_ms = clock.initial_ms.0;
    let increment_ms = clock.increment_ms.map_or(0, |increment| increment.0);
    if initial_ms < MIN_INITIAL_MS {
        let detail = format!(
            "`initial_ms` is in milliseconds, and {initial_ms} is less than a second. Give {MIN_INITIAL_MS} to \
             {MAX_INITIAL_MS}."
        );
        return Err(InputError::invalid(detail).at("/clock/initial_ms"));
    }
    Ok(Some(TimeControl { initial_ms: initial_ms as u32, increment_ms: increment_ms as u32 }))
}

pub(super) fn protection(request: &NewSession, options: &SessionOptions) -> Result<Protection, InputError> {
    let ranked = is_ranked(request)?;
    match request.invite {
        Some(side) if options.play_as == PlayAs::Both => Ok(Protection::Invitation { side, ranked }),
        Some(_) => {
            let detail =
                "An invitation is for a game of two people. Set `play_as` to `both`, or remove `invite`.";
            Err(InputError::invalid(detail).at("/invite"))
        }
        None if ranked => Ok(Protection::Ranked),
        None if request.keys == Some(true) => Ok(Protection::Keys),
        None => Ok(Protection::None),
    }
}

/// Whether the game is ranked. A ranked game may not bring along any of its play.
fn is_ranked(request: &NewSession) -> Result<bool, InputError> {
    let way_to_unrank = match request.ranked {
        Some(false) if request.clock.is_some() => {
            let detail = "A game with a clock is always ranked. Remove `ranked`, or `clock`.";
            return Err(InputError::invalid(detail).at("/ranked"));
        }
        _ if request.clock.is_some() => "remove `clock`",
        Some(true) => "remove `ranked`",
        None if request.invite.is_some() => "set `ranked` to false",
        Some(false) | None => return Ok(false),
    };

    let field = if request.moves.as_ref().is_some_and(|moves| !moves.is_empty()) {
        "moves"
    } else if request.ending.is_some() {
        "ending"
    } else {
        return Ok(true);
    };
    let detail = format!("A ranked game is played from its start. Remove `{field}`, or {way_to_unrank}.");
    Err(InputError::invalid(detail).at(format!("/{field}")))
}
