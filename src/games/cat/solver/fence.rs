//! The shapes of the sub-games that stand in for a board too large to search whole.
//!
//! - A *fence* is a ring around the cat that is treated as the edge. That can only help the cat, so a catcher who wins
//!   inside a fence also wins on the board. An exit of a fence that is not on the real edge is a *false exit*.
//! - A *pen* is a part of the board with the rest walled up. That can only help the catcher, so if the cat wins inside
//!   a pen, it wins on the board.
//!
//! In a *chase* the cat runs along the edge, and the catcher must wall it off step by step. No fixed fence fits a
//! chase, so the solver widens its fence wherever the cat breaks through. The *depth* of a cell is its distance from
//! the edge.

use super::engine::Escape;
use super::sub_game::SubGame;
use crate::games::cat::{CellSet, Position, Size};

/// The radius of the widest hexagon that fits a bitboard of 128 bits.
pub(crate) const NARROW_RADIUS: u8 = 5;
/// The catcher wins an empty hexagon of this radius, so wider fences are needed only near the real edge.
pub(crate) const WIDE_RADIUS: u8 = 7;
/// A chase is expected to stay on cells whose depth is less than this.
const CHASE_DEPTH: u8 = 5;
/// A widened fence takes in the false exits that the cat broke through, and the cells up to this many steps from them.
const WIDENING_STEPS: u8 = 1;
/// Replaces [`WIDENING_STEPS`] near the edge, where a chase is likely to go on.
const CHASE_WIDENING_STEPS: u8 = 4;

/// Whether `position` should be solved through fences and pens, instead of on the whole board at once.
pub(crate) fn is_worthwhile(position: &Position) -> bool {
    let size = position.size();
    size.area() > Size::DEFAULT.area() && !size.on_edge(position.cat())
}

/// The fence whose exits are `radius` steps from the cat, or on the real edge where that is nearer.
pub(crate) fn hexagon(position: &Position, radius: u8) -> SubGame {
    let inner = grow(CellSet::of(position.cat()), radius - 1, position.size().inner());
    SubGame::around(inner)
}

/// The false exits that an escape from `fence` uses. If there are none, it is an escape from the board too.
pub(crate) fn breach(escape: &Escape, fence: &SubGame, size: Size) -> CellSet {
    let false_exits = fence.exits - size.edge();
    escape.cells & false_exits
}

/// The fence, moved outward around the false exits in `breach`.
pub(crate) fn widen(fence: &SubGame, breach: CellSet, size: Size) -> SubGame {
    let around_breach = grow(breach, WIDENING_STEPS, size.inner());
    let chase_strip = strip(size, CHASE_DEPTH);
    let along_edge = grow(breach & chase_strip, CHASE_WIDENING_STEPS, chase_strip);
    SubGame::around(fence.inner | around_breach | along_edge)
}

/// The pens to try: two narrow strips all round the edge, or none if the cat is too deep for a chase. Nearly every
/// escape that the hexagons miss lies within one of these strips.
pub(crate) fn pens(position: &Position) -> Vec<SubGame> {
    let size = position.size();
    let cat_depth = size.depth(position.cat());
    if cat_depth > CHASE_DEPTH {
        return Vec::new();
    }

    let pen = |width: u8| SubGame { inner: strip(size, width), ..SubGame::board(size) };
    let min_width = CHASE_DEPTH.max(cat_depth + 1);
    vec![pen(min_width), pen(min_width + 1)]
}

/// The board's inner cells whose depth is less than `width`.
fn strip(size: Size, width: u8) -> CellSet {
    let middle_of = |length: u8| {
        let end = length.saturating_sub(width);
        width..end.max(width)
    };
    size.inner() - CellSet::block(middle_of(size.rows()), middle_of(size.cols()))
}

/// `cells`, and every cell that a walk of up to `steps` steps through `allowed` reaches from them.
fn grow(mut cells: CellSet, steps: u8, allowed: CellSet) -> CellSet {
    for _ in 0..steps {
        cells = cells | (cells.neighbours() & allowed);
    }
    cells
}
