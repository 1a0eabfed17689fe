//! What a session remembers of its last keyed requests, so that a repeated one gets the same reply.

use std::time::SystemTime;

use super::{Change, Changed, Session, SessionError};
use crate::games::cat::Game;

/// How many keys a session remembers.
const REMEMBERED: usize = 8;

/// A request that succeeded, and the state that it left.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Receipt {
    pub key: String,
    pub change: Change,
    pub game: Game,
    pub version: u64,
    pub expires_at: SystemTime,
    pub moves_before: usize,
}

impl Session {
    /// The outcome of the earlier request with this key, if there was one.
    pub(super) fn recall(&self, key: &str, change: Change) -> Result<Option<Changed>, SessionError> {
        let Some(receipt) = self.receipts.iter().find(|receipt| receipt.key == key) else { return Ok(None) };
        if receipt.change != change {
            return Err(SessionError::KeyReused);
        }
        let &Receipt { version, expires_at, moves_before, .. } = receipt;
        let session = Self { version, ..Self::new(receipt.game.clone(), self.options, expires_at) };
        Ok(Some(Changed { session, moves_before }))
    }

    /// Notes the present state as the outcome of a keyed request.
    pub(super) fn remember(&mut self, key: &str, change: Change, moves_before: usize) {
        if self.receipts.len() == REMEMBERED {
            self.receipts.remove(0);
        }
        let (game, version, expires_at) = (self.game.clone(), self.version, self.expires_at);
        self.receipts.push(Receipt { key: key.to_owned(), change, game, version, expires_at, moves_before });
    }
}
