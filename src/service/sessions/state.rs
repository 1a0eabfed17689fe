//! What a session holds.

use std::time::SystemTime;

use super::receipt::Receipt;
use crate::games::cat::deal::Deal;
use crate::games::cat::strategy::Strategy;
use crate::games::cat::{Game, Side};
use crate::wire::input::choices;

choices! {
    /// The side that the client plays. With `both`, two people share the session and the server plays nobody.
    pub enum PlayAs {
        Catcher = "catcher",
        Cat = "cat",
        Both = "both",
    }
}

impl PlayAs {
    pub fn server_side(self) -> Option<Side> {
        match self {
            Self::Catcher => Some(Side::Cat),
            Self::Cat => Some(Side::Catcher),
            Self::Both => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    pub play_as: PlayAs,
    /// `None` exactly when the client plays both sides.
    pub opponent: Option<Strategy>,
    pub seed: Option<u64>,
    /// `None` if the client gave the walls.
    pub deal: Option<Deal>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Session {
    pub game: Game,
    pub options: Options,
    /// 0 at first, and one more with each change.
    pub version: u64,
    pub expires_at: SystemTime,
    /// One more with each write to the store. It runs ahead of `version` when a write only adds a receipt.
    pub revision: u64,
    pub(super) receipts: Vec<Receipt>,
}

impl Session {
    pub fn new(game: Game, options: Options, expires_at: SystemTime) -> Self {
        Self { game, options, version: 0, expires_at, revision: 0, receipts: Vec::new() }
    }

    /// The indices of the client's moves, which are the points that undo goes back to.
    pub(super) fn client_moves(&self) -> impl DoubleEndedIterator<Item = usize> {
        let server = self.options.play_as.server_side();
        self.game
            .moves()
            .enumerate()
            .filter(move |(_, played)| Some(played.side) != server)
            .map(|(index, _)| index)
    }
}
