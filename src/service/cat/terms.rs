//! The terms on which a new game is played: its keys, whether it is ranked, and whom it invites.

use crate::service::sessions::{Protection, SessionOptions};
use crate::wire::cat::{NewSession, PlayAs};
use crate::wire::input::InputError;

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
