//! The terms on which a new game is played: its clock, its keys, whether it is ranked, and whom it invites.

use std::ops::RangeInclusive;

use crate::service::sessions::{Protection, SessionOptions, TimeControl};
use crate::wire::cat::{NewSession, PlayAs};
use crate::wire::input::{InputError, Integer};

/// From a second to a day.
const INITIAL_MS: RangeInclusive<u32> = 1000..=86_400_000;
/// Up to an hour.
const INCREMENT_MS: RangeInclusive<u32> = 0..=3_600_000;

pub(super) fn time_control(request: &NewSession) -> Result<Option<TimeControl>, InputError> {
    let Some(clock) = request.clock else { return Ok(None) };
    let initial_ms = milliseconds(clock.initial_ms, INITIAL_MS, "initial_ms")?;
    let increment_ms = milliseconds(clock.increment_ms.unwrap_or(Integer(0)), INCREMENT_MS, "increment_ms")?;
    Ok(Some(TimeControl { initial_ms, increment_ms }))
}

/// Checks the time that the clock gives in `field`.
fn milliseconds(given: Integer, range: RangeInclusive<u32>, field: &str) -> Result<u32, InputError> {
    given.within(range.clone()).map_err(|kind| {
        let (min, max) = range.into_inner();
        let detail = format!("`{field}` is out of range. Give {min} to {max} milliseconds.");
        InputError::new(kind, detail).at(format!("/clock/{field}"))
    })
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
    if request.ranked == Some(false) && request.clock.is_some() {
        let detail = "A game with a clock is always ranked. Remove `ranked`, or `clock`.";
        return Err(InputError::invalid(detail).at("/ranked"));
    }
    let is_ranked_by_default = request.clock.is_some() || request.invite.is_some();
    if !request.ranked.unwrap_or(is_ranked_by_default) {
        return Ok(false);
    }

    let field = if request.moves.as_ref().is_some_and(|moves| !moves.is_empty()) {
        "moves"
    } else if request.ending.is_some() {
        "ending"
    } else {
        return Ok(true);
    };
    let way_to_unrank = if request.clock.is_some() {
        "remove `clock` and set `ranked` to false"
    } else {
        "set `ranked` to false"
    };
    let detail = format!("A ranked game is played from its start. Remove `{field}`, or {way_to_unrank}.");
    Err(InputError::invalid(detail).at(format!("/{field}")))
}
