//! Naming one state of a session, for the headers `ETag`, `If-Match` and `If-None-Match`.

use std::fmt;

use ring::digest::{SHA256, digest};

use super::{Session, SessionError};
use crate::wire::names::Named;

/// This is enough for what a tag hashes in most games on the default board.
const USUAL_HASHED_BYTES: usize = 128;

/// A version, and a hash of the session at that version. The version alone is not enough: if a store loses a move in a
/// crash, the next move gets the same version, perhaps with a different board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct StateTag {
    pub version: u64,
    pub hash: u32,
}

impl StateTag {
    /// How many hexadecimal digits the hash is written with.
    pub(crate) const HASH_DIGITS: usize = 8;
}

impl fmt::Display for StateTag {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}-{:0digits$x}", self.version, self.hash, digits = Self::HASH_DIGITS)
    }
}

/// A state as a client names it. Without a hash, it stands for any state of that version.
#[derive(Clone, Copy, Debug)]
pub struct NamedState {
    pub(crate) version: u64,
    pub(crate) hash: Option<u32>,
}

impl NamedState {
    fn matches(self, tag: StateTag) -> bool {
        self.version == tag.version && self.hash.is_none_or(|hash| hash == tag.hash)
    }
}

/// The states that a client expects a session to be in.
#[derive(Clone, Debug, Default)]
pub enum ExpectedState {
    #[default]
    Any,
    OneOf(Vec<NamedState>),
}

impl ExpectedState {
    pub(crate) fn includes(&self, tag: StateTag) -> bool {
        match self {
            Self::Any => true,
            Self::OneOf(states) => states.iter().any(|state| state.matches(tag)),
        }
    }
}

impl Session {
    /// Every replica gives the same tag for the same state.
    pub(crate) fn tag(&self) -> StateTag {
        let Self { game, state, .. } = self;
        let start = game.start();
        let mut bytes = Vec::with_capacity(USUAL_HASHED_BYTES);
        for cell in start.walls().iter() {
            bytes.extend([cell.row, cell.col]);
        }
        bytes.extend([start.cat().row, start.cat().col]);
        for cell in game.cells() {
            bytes.extend([cell.row, cell.col]);
        }
        // A field that is empty adds nothing.
        if let Some(side) = self.open_seat() {
            bytes.extend(side.as_str().bytes());
        }
        if let Some(deadline) = self.deadline() {
            bytes.extend(deadline.millis().to_be_bytes());
        }
        if let Some(ending) = state.ending {
            bytes.extend(ending.status.as_str().bytes());
            bytes.extend(ending.winner.as_str().bytes());
        }
        if let Some(side) = state.rematch.offered_by {
            bytes.extend(side.as_str().bytes());
        }
        if let Some(id) = state.rematch.id {
            bytes.extend(id.as_bytes());
        }

        let digest = digest(&SHA256, &bytes);
        let first_bytes = digest.as_ref().first_chunk().expect("SHA-256 has 32 bytes");
        StateTag { version: state.version, hash: u32::from_be_bytes(*first_bytes) }
    }

    /// Refuses a request that expects the session to be in another state.
    pub(super) fn check_expected(&self, expected: &ExpectedState) -> Result<(), SessionError> {
        match expected {
            // Most requests expect nothing, and they need not pay for the tag's hash.
            ExpectedState::Any => Ok(()),
            ExpectedState::OneOf(_) if expected.includes(self.tag()) => Ok(()),
            ExpectedState::OneOf(_) => Err(SessionError::VersionMismatch(self.state.version)),
        }
    }
}
