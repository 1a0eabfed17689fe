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
