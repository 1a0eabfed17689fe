//! What a client can ask of a session.

use crate::games::cat::Side;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Play { side: Side, row: i64, col: i64 },
    Undo,
    Restart,
}
