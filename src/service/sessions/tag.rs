//! Naming one state of a session, for `ETag` and `If-Match`.

use std::fmt;

use ring::digest::{SHA256, digest};

use crate::games::cat::Game;

/// A version, and a hash of the game at that version. A store that has lost a move gives its version out again, so the
/// version alone can name two boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StateTag {
    pub version: u64,
    pub hash: u32,
}

impl StateTag {
    /// Every replica gives the same tag for the same game.
    pub(super) fn of(version: u64, game: &Game) -> Self {
        let start = game.start();
        let cells = start.walls().iter().chain([start.cat()]).chain(game.cells().iter().copied());
        let bytes: Vec<u8> = cells.flat_map(|cell| [cell.row, cell.col]).collect();
        let hash = *digest(&SHA256, &bytes).as_ref().first_chunk().expect("a digest has 32 bytes");
        Self { version, hash: u32::from_be_bytes(hash) }
    }
}

impl fmt::Display for StateTag {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}-{:08x}", self.version, self.hash)
    }
}

/// A state as a client names it. Without a hash, it is any state of that version.
#[derive(Clone, Copy, Debug)]
pub struct NamedState {
    pub version: u64,
    pub hash: Option<u32>,
}

/// The states that a client has seen.
#[derive(Clone, Debug, Default)]
pub enum ExpectedState {
    #[default]
    Any,
    OneOf(Vec<NamedState>),
}

impl ExpectedState {
    pub fn includes(&self, tag: StateTag) -> bool {
        let names_it = |state: &NamedState| {
            state.version == tag.version && state.hash.is_none_or(|hash| hash == tag.hash)
        };
        match self {
            Self::Any => true,
            Self::OneOf(states) => states.iter().any(names_it),
        }
    }
}
