//! The fence rule: if the catcher wins with a ring around the cat treated as the edge, he wins.
//!
//! A fence makes a large board small. The catcher wins an empty hexagon of radius 7, so wide fences are needed only
//! near the real edge.

use super::{Escape, Field};
use crate::games::cat::{CellSet, Position};

/// The widest hexagons that fit bitboards of 128, 256 and 512 bits.
const RADII: [usize; 3] = [5, 7, 10];
/// A board of up to this many cells is searched whole.
const SMALL_BOARD: usize = 121;

/// Ever wider hexagons around the cat, cut off at the real edge, while they are smaller than the board.
pub fn fences(position: &Position) -> impl Iterator<Item = Field> {
    let (size, cat) = (position.size(), position.cat());
    let wanted = size.area() > SMALL_BOARD && !size.on_edge(cat);
    RADII.into_iter().filter(move |_| wanted).map_while(move |radius| {
        let board = Field::board(size);
        let inner = (1..radius).fold(CellSet::of(cat), |inner, _| (inner | inner.neighbours()) & board.inner);
        (inner != board.inner).then(|| Field::around(inner))
    })
}

/// Whether an escape from a fence is one from the board too: it is if it needs none of the fence's false exits.
pub fn is_real(escape: &Escape, fence: &Field, board: &Field) -> bool {
    (escape.cells & (fence.exits - board.exits)).is_empty()
}

/// The fence with its false exits walled up, if it has real ones. Walls never help the cat, so an escape from the
/// pen is one from the board.
pub fn pen(fence: &Field, board: &Field) -> Option<Field> {
    Some(Field { exits: fence.exits & board.exits, ..*fence }).filter(|pen| !pen.exits.is_empty())
}
