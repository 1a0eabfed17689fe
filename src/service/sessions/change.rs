//! What a client can ask of a session.

use serde::{Deserialize, Serialize};

use crate::games::cat::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    Play { side: Side, row: i64, col: i64 },
    Undo,
    Restart,
}

/// The versions that a client is willing to change.
#[derive(Clone, Debug, Default)]
pub enum ExpectedVersion {
    #[default]
    Any,
    OneOf(Vec<u64>),
}

impl ExpectedVersion {
    pub fn includes(&self, version: u64) -> bool {
        match self {
            Self::Any => true,
            Self::OneOf(versions) => versions.contains(&version),
        }
    }
}
