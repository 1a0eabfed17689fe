//! A position in a reply.

use serde::Serialize;
use utoipa::ToSchema;

use crate::games::cat::{Cell, Position, Side};

/// A position, in a form that can be posted as the body of a request.
#[derive(Serialize, ToSchema)]
#[schema(as = Position)]
pub(crate) struct PositionView {
    rows: u8,
    cols: u8,
    cat: Cell,
    walls: Vec<Cell>,
    to_move: Side,
    /// The walls that the catcher has left. Present only if the game limits them. It is 0 once they are used up,
    /// and such a position cannot be posted.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    max_walls: Option<u8>,
}

impl From<&Position> for PositionView {
    fn from(position: &Position) -> Self {
        Self {
            rows: position.size().rows(),
            cols: position.size().cols(),
            cat: position.cat(),
            walls: position.walls().iter().collect(),
            to_move: position.to_move(),
            max_walls: position.walls_left(),
        }
    }
}
