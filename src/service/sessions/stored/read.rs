//! Rebuilding a session from its stored form. Every move is checked against the rules on the way.

use std::error::Error;
use std::sync::Arc;

use humantime::parse_rfc3339;

use super::format::{StoredAccess, StoredCell, StoredChange, StoredReceipt, StoredSession};
use crate::games::cat::{Cell, Game, Position, Size};
use crate::service::sessions::idempotency::{Receipt, Receipts};
use crate::service::sessions::keys::Access;
use crate::service::sessions::state::SessionState;
use crate::service::sessions::{Change, KeyHash, Session, SessionOptions};

/// An error says how the stored session is damaged.
pub(crate) fn session(stored: StoredSession) -> Result<Session, Box<dyn Error>> {
    let game = game(&stored)?;

    let mut receipts = Vec::with_capacity(stored.receipts.len());
    for remembered in stored.receipts {
        let moves = moves_of_receipt(&remembered, &game)?;
        receipts.push((receipt(remembered)?, moves));
    }
    let receipts = Receipts::new(receipts, game.cells());

    let options = SessionOptions {
        play_as: stored.play_as.into(),
        opponent: stored.opponent.map(Into::into),
        seed: stored.seed,
        deal: stored.deal.map(Into::into),
    };
    Ok(Session {
        game,
        options,
        state: SessionState { version: stored.version, expires_at: parse_rfc3339(&stored.expires_at)? },
        revision: stored.revision,
        receipts,
        access: stored.access.map(access).map(Arc::new),
    })
}

fn game(stored: &StoredSession) -> Result<Game, Box<dyn Error>> {
    let (rows, cols) = stored.size;
    let size = Size::new(rows, cols).ok_or("the board's size is out of range")?;
    let start = Position::new(size, cell(stored.cat), cells(&stored.walls), stored.to_move.into())?;
    let game = Game::new(start, stored.win_rule.into());
    Ok(game.continued(cells(&stored.moves))?)
}

/// The moves that the game had after the receipt's request.
fn moves_of_receipt(stored: &StoredReceipt, session_game: &Game) -> Result<Vec<Cell>, Box<dyn Error>> {
    let mut shared = session_game.clone();
    shared.truncate(stored.shared);
    let game = shared.continued(cells(&stored.undone))?;
    Ok(game.cells().to_vec())
}

fn receipt(stored: StoredReceipt) -> Result<Receipt, Box<dyn Error>> {
    Ok(Receipt {
        key: stored.key,
        seat: stored.seat.into(),
        change: change(stored.change),
        state: SessionState { version: stored.version, expires_at: parse_rfc3339(&stored.expires_at)? },
        moves_before: stored.moves_before,
    })
}

fn change(stored: StoredChange) -> Change {
    match stored {
        StoredChange::Play { side, row, col } => Change::Play { side: side.into(), row, col },
        StoredChange::Undo => Change::Undo,
        StoredChange::Restart => Change::Restart,
    }
}

fn access(stored: StoredAccess) -> Access {
    let key_hashes = stored.key_hashes.into_iter().map(|(seat, hash)| (seat.into(), KeyHash(hash.0)));
    Access { ranked: stored.ranked, key_hashes: key_hashes.collect() }
}

fn cell((row, col): StoredCell) -> Cell {
    Cell::new(row, col)
}

fn cells(stored: &[StoredCell]) -> impl Iterator<Item = Cell> {
    stored.iter().copied().map(cell)
}
