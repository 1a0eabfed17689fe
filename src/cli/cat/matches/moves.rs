//! What comes of asking a player for a move, and how a forfeit is put into words.

use std::time::Duration;

use crate::games::cat::{Cell, Game};
use crate::wire::cat::CellInput;

/// A message shows this much of the end of a program's output.
const MAX_QUOTED_CHARS: usize = 200;

#[derive(Clone, Copy)]
pub(super) struct TimeLimits {
    pub for_move: Duration,
    /// This is added for an `exec:` program's first move after each start.
    pub for_start: Duration,
}

/// A legal move.
pub(super) struct TimedMove {
    pub cell: Cell,
    /// `None` for an `exec:` program's first move, whose time includes that of loading the program.
    pub time: Option<Duration>,
}

pub(super) enum Failure {
    /// The player loses this game, for the reason given.
    Forfeit(String),
    /// The program has never run, so the match cannot go on.
    CannotStart(String),
}

impl Failure {
    /// For a program that ran before, and now fails to start with this `error`.
    pub(super) fn of_restart(error: &str) -> Self {
        Self::Forfeit(format!("It could not be run again: {error}"))
    }
}

/// The reason for a forfeit: a sentence that gives the `cause`, and the end of the program's `output`.
pub(super) fn forfeit_reason(cause: &str, output: &[u8]) -> String {
    let output = String::from_utf8_lossy(output);
    let output = output.trim();
    if output.is_empty() {
        return format!("{cause} It printed nothing on standard output for this move.");
    }

    let skipped_chars = output.chars().count().saturating_sub(MAX_QUOTED_CHARS);
    let mut quote = String::from(if skipped_chars > 0 { "…" } else { "" });
    for character in output.chars().skip(skipped_chars) {
        // A control character could move the cursor of the user's terminal, or change its colours.
        if character.is_control() {
            quote.extend(character.escape_debug());
        } else {
            quote.push(character);
        }
    }
    format!("{cause} It printed: {quote}")
}

/// Checks the move that a program has printed. The error is the cause of a forfeit.
pub(super) fn legal_cell(game: &Game, given: CellInput) -> Result<Cell, String> {
    let position = game.position();
    let checked = position.check(game.rule(), position.to_move(), given.row.0, given.col.0);
    checked.map_err(|illegal| format!("Its move is illegal. {illegal}"))
}

/// The cause of a forfeit on time.
pub(super) fn too_slow(limit: Duration) -> String {
    format!("It made no move within {}.", humantime::format_duration(limit))
}
