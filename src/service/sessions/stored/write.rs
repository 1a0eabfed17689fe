//! Turning a session into its stored form.

use super::format::{
    StoredAccess, StoredCell, StoredChange, StoredClock, StoredEnding, StoredKeyHash, StoredReceipt,
    StoredSeat, StoredSession, StoredState,
};
use super::migrations::LATEST_FORMAT;
use crate::games::cat::Cell;
use crate::service::sessions::access::Access;
use crate::service::sessions::idempotency::{MoveDiff, Receipt};
use crate::service::sessions::move_times::MoveTimes;
use crate::service::sessions::state::SessionState;
use crate::service::sessions::{Change, Seat, Session, TimeControl, Timestamp};

pub(crate) fn session(session: &Session) -> StoredSession {
    let game = session.game();
    let start = game.start();

    let session_moves = session.timed_moves();
    let mut receipts = Vec::new();
    for (remembered, moves) in session.receipts.with_moves(&session_moves) {
        receipts.push(receipt(remembered, &MoveDiff::of(&moves, &session_moves)));
    }

    StoredSession {
        format: LATEST_FORMAT,
        size: (start.size().rows(), start.size().cols()),
        cat: cell(start.cat()),
        walls: start.walls().iter().map(cell).collect(),
        to_move: start.to_move().into(),
        win_rule: game.rule().into(),
        max_walls: start.walls_left(),
        moves: game.cells().iter().copied().map(cell).collect(),
        move_times: session.move_times.gaps().collect(),
        created_at: session.created_at.map(Timestamp::millis),
        play_as: session.options.play_as.into(),
        opponent: session.options.opponent.map(Into::into),
        seed: session.options.seed,
        deal: session.options.deal.map(Into::into),
        clock: session.options.clock.map(clock),
        state: state(session.state),
        postponed_until: session.postponed_until.map(Timestamp::millis),
        revision: session.revision,
        receipts,
        access: session.access.as_deref().map(access),
    }
}

/// `moves` is the difference between the receipt's moves and the session's moves. (In memory, the base is the next
/// receipt's moves instead.)
fn receipt(receipt: &Receipt, moves: &MoveDiff) -> StoredReceipt {
    StoredReceipt {
        key_hash: receipt.key.0,
        seat: seat(receipt.seat),
        change: change(receipt.change),
        shared: moves.shared,
        undone: moves.undone.iter().map(|timed| cell(timed.cell)).collect(),
        undone_times: MoveTimes::of(&moves.undone).gaps().collect(),
        state: state(receipt.state),
        moves_before: receipt.moves_before,
    }
}

fn clock(control: TimeControl) -> StoredClock {
    StoredClock { initial_ms: control.initial_ms, increment_ms: control.increment_ms }
}

fn state(state: SessionState) -> StoredState {
    let ending = state.ending.map(|ending| StoredEnding {
        status: ending.status.into(),
        winner: ending.winner.into(),
        at: state.ending_at.map(Timestamp::millis),
    });
    StoredState {
        version: state.version,
        expires_at: state.expires_at.millis(),
        ending,
        rematch_offered_by: state.rematch.offered_by.map(Into::into),
        rematch_id: state.rematch.id,
    }
}

fn change(change: Change) -> StoredChange {
    match change {
        Change::Play { side, row, col } => StoredChange::Play { side: side.into(), row, col },
        Change::Undo => StoredChange::Undo,
        Change::Restart => StoredChange::Restart,
        Change::Resign { side } => StoredChange::Resign { side: side.map(Into::into) },
        Change::OfferRematch => StoredChange::OfferRematch,
        Change::WithdrawRematch => StoredChange::WithdrawRematch,
    }
}

fn seat(seat: Seat) -> StoredSeat {
    match seat {
        Seat::Owner => StoredSeat::Owner,
        Seat::Catcher => StoredSeat::Catcher,
        Seat::Cat => StoredSeat::Cat,
        Seat::Invited(side) => StoredSeat::Invited(side.into()),
    }
}

fn access(access: &Access) -> StoredAccess {
    let key_hashes = access.key_hashes.iter().map(|&(holder, hash)| (seat(holder), StoredKeyHash(hash.0)));
    StoredAccess { ranked: access.ranked, key_hashes: key_hashes.collect() }
}

fn cell(cell: Cell) -> StoredCell {
    (cell.row, cell.col)
}
