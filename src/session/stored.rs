//! A session as plain data, for a store outside the process. It is checked against the rules on the way back in.

use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::{Options, PlayAs, Session};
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
}

impl From<Session> for Stored {
    fn from(Session { game, options, version, expires_at }: Session) -> Self {
        let (start, pair) = (game.start(), |cell: Cell| (cell.row, cell.col));
        let Options { play_as, opponent, seed, deal } = options;
        Self {
            size: (start.size().rows(), start.size().cols()),
            cat: pair(start.cat()),
            walls: start.walls().iter().map(pair).collect(),
            to_move: start.to_move(),
            win_rule: game.rule(),
            moves: game.moves().map(|played| pair(played.cell())).collect(),
            play_as,
            opponent,
            seed,
            deal,
            version,
            expires_at,
        }
    }
}

impl TryFrom<Stored> for Session {
    type Error = Box<dyn std::error::Error>;

    fn try_from(stored: Stored) -> Result<Self, Self::Error> {
        let Stored { play_as, opponent, seed, deal, version, expires_at, .. } = stored;
        let cell = |(row, col): Pair| Cell::new(row, col);
        let size = Size::new(stored.size.0, stored.size.1).ok_or("the board's size is out of range")?;
        let start =
            Position::new(size, cell(stored.cat), stored.walls.into_iter().map(cell), stored.to_move)?;
        let mut game = Game::new(start, stored.win_rule);
        for (row, col) in stored.moves {
            game.play(game.position().to_move(), row.into(), col.into())?;
        }
        Ok(Self { game, options: Options { play_as, opponent, seed, deal }, version, expires_at })
    }
}
