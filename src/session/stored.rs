//! A session as plain data, for a store outside the process. It is checked against the rules on the way back in.

use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::receipt::Receipt;
use super::{Change, Options, PlayAs, Session};
use crate::cat::deal::Deal;
use crate::cat::strategy::Strategy;
use crate::cat::{Cell, Game, Position, Side, Size, WinRule};

type Pair = (u8, u8);

#[derive(Serialize, Deserialize)]
pub(super) struct Stored {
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
    expires_at: SystemTime,
    revision: u64,
    receipts: Vec<StoredReceipt>,
}

#[derive(Serialize, Deserialize)]
struct StoredReceipt {
    key: String,
    change: Change,
    moves: Vec<Pair>,
    version: u64,
    expires_at: SystemTime,
    moves_before: usize,
}

impl From<Session> for Stored {
    fn from(Session { game, options, version, expires_at, revision, receipts }: Session) -> Self {
        let (start, pair) = (game.start(), |cell: Cell| (cell.row, cell.col));
        let moves = |game: &Game| game.moves().map(|played| pair(played.cell())).collect();
        let receipt = |Receipt { key, change, game, version, expires_at, moves_before }| StoredReceipt {
            key,
            change,
            moves: moves(&game),
            version,
            expires_at,
            moves_before,
        };
        let Options { play_as, opponent, seed, deal } = options;
        Self {
            size: (start.size().rows(), start.size().cols()),
            cat: pair(start.cat()),
            walls: start.walls().iter().map(pair).collect(),
            to_move: start.to_move(),
            win_rule: game.rule(),
            moves: moves(&game),
            play_as,
            opponent,
            seed,
            deal,
            version,
            expires_at,
            revision,
            receipts: receipts.into_iter().map(receipt).collect(),
        }
    }
}

impl TryFrom<Stored> for Session {
    type Error = Box<dyn std::error::Error>;

    fn try_from(stored: Stored) -> Result<Self, Self::Error> {
        let Stored { play_as, opponent, seed, deal, version, expires_at, revision, win_rule, .. } = stored;
        let cell = |(row, col): Pair| Cell::new(row, col);
        let size = Size::new(stored.size.0, stored.size.1).ok_or("the board's size is out of range")?;
        let start =
            Position::new(size, cell(stored.cat), stored.walls.into_iter().map(cell), stored.to_move)?;
        let replay = |moves: Vec<Pair>| {
            moves.into_iter().try_fold(Game::new(start, win_rule), |mut game, played| {
                game.play_next(cell(played)).map(|_| game)
            })
        };
        let receipt = |StoredReceipt { key, change, moves, version, expires_at, moves_before }| {
            replay(moves).map(|game| Receipt { key, change, game, version, expires_at, moves_before })
        };
        let receipts = stored.receipts.into_iter().map(receipt).collect::<Result<_, _>>()?;
        let options = Options { play_as, opponent, seed, deal };
        Ok(Self { game: replay(stored.moves)?, options, version, expires_at, revision, receipts })
    }
}
