//! Turning a session into its stored form.

use std::time::SystemTime;

use super::format::{StoredAccess, StoredCell, StoredChange, StoredKeyHash, StoredReceipt, StoredSession};
use super::migrations::LATEST_FORMAT;
use crate::games::cat::Cell;
use crate::service::sessions::idempotency::{MoveDiff, Receipt};
use crate::service::sessions::keys::Access;
use crate::service::sessions::{Change, Session};

pub(crate) fn session(session: &Session) -> StoredSession {
    let game = session.game();
    let start = game.start();

    let mut receipts = Vec::new();
    for (remembered, moves) in session.receipts.with_moves(game.cells()) {
        receipts.push(receipt(remembered, &MoveDiff::of(&moves, game.cells())));
    }

    StoredSession {
        format: LATEST_FORMAT,
        size: (start.size().rows(), start.size().cols()),
        cat: cell(start.cat()),
        walls: start.walls().iter().map(cell).collect(),
        to_move: start.to_move().into(),
        win_rule: game.rule().into(),
        moves: cells(game.cells()),
        play_as: session.options.play_as.into(),
        opponent: session.options.opponent.map(Into::into),
        seed: session.options.seed,
        deal: session.options.deal.map(Into::into),
        version: session.state.version,
        expires_at: time(session.state.expires_at),
        revision: session.revision,
        receipts,
        access: session.access.as_deref().map(access),
    }
}

/// `moves` is the difference between the receipt's moves and the session's moves. (In memory, the base is the next
/// receipt's moves instead.)
fn receipt(receipt: &Receipt, moves: &MoveDiff) -> StoredReceipt {
    StoredReceipt {
        key: receipt.key.clone(),
        seat: receipt.seat.into(),
        change: change(receipt.change),
        shared: moves.shared,
        undone: cells(&moves.undone),
        version: receipt.state.version,
        expires_at: time(receipt.state.expires_at),
        moves_before: receipt.moves_before,
    }
}

fn change(change: Change) -> StoredChange {
    match change {
        Change::Play { side, row, col } => StoredChange::Play { side: side.into(), row, col },
        Change::Undo => StoredChange::Undo,
        Change::Restart => StoredChange::Restart,
    }
}

fn access(access: &Access) -> StoredAccess {
    let key_hashes = access.key_hashes.iter().map(|&(seat, hash)| (seat.into(), StoredKeyHash(hash.0)));
    StoredAccess { ranked: access.ranked, key_hashes: key_hashes.collect() }
}

fn cell(cell: Cell) -> StoredCell {
    (cell.row, cell.col)
}

fn cells(cells: &[Cell]) -> Vec<StoredCell> {
    cells.iter().copied().map(cell).collect()
}

fn time(time: SystemTime) -> String {
    humantime::format_rfc3339_nanos(time).to_string()
}
