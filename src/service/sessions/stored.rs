//! A session as JSON, for a store outside the process. It is checked against the rules on the way back in.
//!
//! Every release must read every earlier format, and refuses a later one. To change the format, give the new one the
//! next number, keep a reader for the old ones in [`decode`], and add a fixture to `tests/data`.

use std::error::Error;
use std::sync::Arc;

use humantime::{format_rfc3339_nanos, parse_rfc3339};
use serde::{Deserialize, Serialize};

use super::idempotency::{Difference, Receipt, Receipts};
use super::keys::Access;
use super::{Change, Options, Outage, Seat, Session, StoreError};
use crate::games::cat::deal::Deal;
use crate::games::cat::strategy::Strategy;
use crate::games::cat::{Cell, Game, Position, Side, Size, WinRule};
use crate::wire::cat::PlayAs;

/// The format of a session without keys, which every release can serve.
const PLAIN: u32 = 1;
/// It adds `access`, and `seat` to a receipt. A release that knows no keys must refuse it, or it would let anyone play.
const KEYED: u32 = 2;

type Pair = (u8, u8);

#[derive(Serialize, Deserialize)]
struct Stored {
    format: u32,
    size: Pair,
    cat: Pair,
    walls: Vec<Pair>,
    to_move: Side,
    win_rule: WinRule,
    moves: Vec<Pair>,
    play_as: PlayAs,
    opponent: Option<Strategy>,
    seed: Option<u64>,
    deal: Option<Deal>,
    version: u64,
    expires_at: String,
    revision: u64,
    receipts: Vec<StoredReceipt>,
    #[serde(skip_serializing_if = "Option::is_none")]
    access: Option<Access>,
}

#[derive(Serialize, Deserialize)]
struct StoredReceipt {
    key: Box<str>,
    #[serde(default, skip_serializing_if = "Seat::is_owner")]
    seat: Seat,
    change: Change,
    /// The receipt's game is this many of the session's moves, and then `undone`.
    shared: usize,
    undone: Vec<Pair>,
    version: u64,
    expires_at: String,
    moves_before: u16,
}

pub fn encode(session: &Session) -> Vec<u8> {
    let game = &session.game;
    let (start, pair) = (game.start(), |cell: Cell| (cell.row, cell.col));
    let pairs = |cells: &[Cell]| cells.iter().copied().map(pair).collect();
    let receipt = |(receipt, moves): (&Receipt, Vec<Cell>)| {
        let Difference { shared, undone } = Difference::of(&moves, game.cells());
        StoredReceipt {
            key: receipt.key.clone(),
            seat: receipt.seat,
            change: receipt.change,
            shared,
            undone: pairs(&undone),
            version: receipt.version,
            expires_at: format_rfc3339_nanos(receipt.expires_at).to_string(),
            moves_before: receipt.moves_before,
        }
    };
    let Options { play_as, opponent, seed, deal } = session.options;
    let stored = Stored {
        format: if session.is_keyed() { KEYED } else { PLAIN },
        size: (start.size().rows(), start.size().cols()),
        cat: pair(start.cat()),
        walls: start.walls().iter().map(pair).collect(),
        to_move: start.to_move(),
        win_rule: game.rule(),
        moves: pairs(game.cells()),
        play_as,
        opponent,
        seed,
        deal,
        version: session.version,
        expires_at: format_rfc3339_nanos(session.expires_at).to_string(),
        revision: session.revision,
        receipts: session.receipts.with_moves(game.cells()).into_iter().map(receipt).collect(),
        access: session.access.as_deref().cloned(),
    };
    serde_json::to_vec(&stored).expect("a session is plain data")
}

pub fn decode(bytes: &[u8]) -> Result<Session, StoreError> {
    #[derive(Deserialize)]
    struct Label {
        format: u32,
    }

    let damaged = |error: Box<dyn Error>| StoreError::Damaged(error.to_string());
    match serde_json::from_slice::<Label>(bytes).map_err(|error| damaged(error.into()))?.format {
        PLAIN | KEYED => rebuild(bytes).map_err(damaged),
        other => Err(StoreError::Unavailable(Outage::LaterFormat(other))),
    }
}

fn rebuild(bytes: &[u8]) -> Result<Session, Box<dyn Error>> {
    let stored: Stored = serde_json::from_slice(bytes)?;
    if stored.access.is_some() != (stored.format == KEYED) {
        return Err("its keys do not fit its format".into());
    }
    let Stored { play_as, opponent, seed, deal, version, revision, .. } = stored;
    let cell = |(row, col): Pair| Cell::new(row, col);
    let size = Size::new(stored.size.0, stored.size.1).ok_or("the board's size is out of range")?;
    let start = Position::new(size, cell(stored.cat), stored.walls.into_iter().map(cell), stored.to_move)?;
    let game = Game::new(start, stored.win_rule).continued(stored.moves.into_iter().map(cell))?;
    let receipt = |receipt: StoredReceipt| -> Result<(Receipt, Vec<Cell>), Box<dyn Error>> {
        let StoredReceipt { key, seat, change, shared, undone, version, expires_at, moves_before } = receipt;
        let mut then = game.clone();
        then.truncate(shared);
        let then = then.continued(undone.into_iter().map(cell))?;
        let expires_at = parse_rfc3339(&expires_at)?;
        Ok((Receipt { key, seat, change, version, expires_at, moves_before }, then.cells().to_vec()))
    };
    let receipts = stored.receipts.into_iter().map(receipt).collect::<Result<_, _>>()?;
    let receipts = Receipts::new(receipts, game.cells());
    let (options, expires_at) =
        (Options { play_as, opponent, seed, deal }, parse_rfc3339(&stored.expires_at)?);
    Ok(Session {
        game,
        options,
        version,
        expires_at,
        revision,
        receipts,
        access: stored.access.map(Arc::new),
    })
}
