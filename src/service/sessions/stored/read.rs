//! Rebuilding a session from its stored form. Every move is checked against the rules on the way.

use std::error::Error;
use std::sync::Arc;

use super::format::{
    StoredAccess, StoredCell, StoredChange, StoredClock, StoredReceipt, StoredSeat, StoredSession,
    StoredState,
};
use crate::games::cat::solver::MAX_TRAP_WALLS;
use crate::games::cat::{Cell, Game, Position, Size};
use crate::service::sessions::access::Access;
use crate::service::sessions::idempotency::{IdempotencyHash, Receipt, Receipts};
use crate::service::sessions::move_times::{MoveTimes, TimedMove};
use crate::service::sessions::state::SessionState;
use crate::service::sessions::{Change, KeyHash, Seat, Session, SessionOptions, TimeControl, Timestamp};
use crate::wire::cat::{Ending, Rematch};

/// An error says how the stored session is damaged.
pub(crate) fn session(stored: StoredSession) -> Result<Session, Box<dyn Error>> {
    let game = game(&stored)?;
    let move_times = move_times(&stored.move_times, &stored.moves)?;
    let session_moves = move_times.paired_with(game.cells());

    let mut receipts = Vec::with_capacity(stored.receipts.len());
    for remembered in stored.receipts {
        let moves = moves_of_receipt(&remembered, &game, &session_moves)?;
        receipts.push((receipt(remembered), moves));
    }
    let receipts = Receipts::new(receipts, &session_moves);

    let options = SessionOptions {
        play_as: stored.play_as.into(),
        opponent: stored.opponent.map(Into::into),
        seed: stored.seed,
        deal: stored.deal.map(Into::into),
        clock: stored
            .clock
            .map(|StoredClock { initial_ms, increment_ms }| TimeControl { initial_ms, increment_ms }),
    };
    Ok(Session {
        game,
        move_times,
        created_at: stored.created_at.map(Timestamp::from_millis),
        options,
        state: state(stored.state),
        revision: stored.revision,
        receipts,
        access: stored.access.map(access).map(Arc::new),
        postponed_until: stored.postponed_until.map(Timestamp::from_millis),
    })
}

fn game(stored: &StoredSession) -> Result<Game, Box<dyn Error>> {
    let (rows, cols) = stored.size;
    let size = Size::new(rows, cols).ok_or("the board's size is out of range")?;
    let start = Position::new(size, cell(stored.cat), cells(&stored.walls), stored.to_move.into())?;
    if stored.max_walls.is_some_and(|walls| usize::from(walls) > MAX_TRAP_WALLS) {
        return Err("its limit on walls is out of range".into());
    }
    let game = Game::new(start.with_walls_left(stored.max_walls), stored.win_rule.into());
    Ok(game.continued(cells(&stored.moves))?)
}

fn move_times(gaps: &[u64], moves: &[StoredCell]) -> Result<MoveTimes, &'static str> {
    if gaps.len() > moves.len() {
        return Err("it has more times than moves");
    }
    Ok(MoveTimes::from_gaps(gaps))
}

fn state(stored: StoredState) -> SessionState {
    let ending = stored.ending.as_ref();
    SessionState {
        version: stored.version,
        expires_at: Timestamp::from_millis(stored.expires_at),
        ending: ending.map(|ending| Ending { status: ending.status.into(), winner: ending.winner.into() }),
        ending_at: ending.and_then(|ending| ending.at).map(Timestamp::from_millis),
        rematch: Rematch { offered_by: stored.rematch_offered_by.map(Into::into), id: stored.rematch_id },
    }
}

/// The moves that the game had after the receipt's request.
fn moves_of_receipt(
    stored: &StoredReceipt,
    session_game: &Game,
    session_moves: &[TimedMove],
) -> Result<Vec<TimedMove>, Box<dyn Error>> {
    let shared = session_moves.get(..stored.shared).ok_or("a receipt shares more moves than there are")?;
    let mut shared_game = session_game.clone();
    shared_game.truncate(shared.len());
    let game = shared_game.continued(cells(&stored.undone))?;

    let undone_times = move_times(&stored.undone_times, &stored.undone)?;
    let undone = undone_times.paired_with(&game.cells()[shared.len()..]);
    Ok([shared, &undone].concat())
}

fn receipt(stored: StoredReceipt) -> Receipt {
    Receipt {
        key: IdempotencyHash(stored.key_hash),
        seat: seat(stored.seat),
        change: change(stored.change),
        state: state(stored.state),
        moves_before: stored.moves_before,
    }
}

fn change(stored: StoredChange) -> Change {
    match stored {
        StoredChange::Play { side, row, col } => Change::Play { side: side.into(), row, col },
        StoredChange::Undo => Change::Undo,
        StoredChange::Restart => Change::Restart,
        StoredChange::Resign { side } => Change::Resign { side: side.map(Into::into) },
        StoredChange::OfferRematch => Change::OfferRematch,
        StoredChange::WithdrawRematch => Change::WithdrawRematch,
    }
}

fn seat(stored: StoredSeat) -> Seat {
    match stored {
        StoredSeat::Owner => Seat::Owner,
        StoredSeat::Catcher => Seat::Catcher,
        StoredSeat::Cat => Seat::Cat,
        StoredSeat::Invited(side) => Seat::Invited(side.into()),
    }
}

fn access(stored: StoredAccess) -> Access {
    let key_hashes = stored.key_hashes.into_iter().map(|(holder, hash)| (seat(holder), KeyHash(hash.0)));
    Access { ranked: stored.ranked, key_hashes: key_hashes.collect() }
}

fn cell((row, col): StoredCell) -> Cell {
    Cell::new(row, col)
}

fn cells(stored: &[StoredCell]) -> impl Iterator<Item = Cell> {
    stored.iter().copied().map(cell)
}
