//! The fence rule: if the catcher wins with a ring around the cat treated as the edge, he wins. And the pen rule: if
//! the cat wins with part of the board walled up, it wins. Both make a large board small.

use super::arena::SubGame;
use super::engine::Escape;
use crate::games::cat::{CellSet, Position, Size};

/// The widest hexagon that fits a bitboard of 128 bits.
pub const NARROW: u8 = 5;
/// The catcher wins an empty hexagon of this radius, so wider fences are needed only near the real edge.
pub const WIDE: u8 = 7;
/// A chase along the edge keeps to the cells that are less deep than this.
const CHASE_DEPTH: u8 = 5;
/// How far a fence gives way along the edge at a time. Elsewhere it is two cells.
const CHASE_STRIDE: u8 = 4;

/// Whether fences are worth trying.
pub fn are_wanted(position: &Position) -> bool {
    position.size().area() > Size::DEFAULT.area() && !position.size().on_edge(position.cat())
}

/// A hexagon around the cat, cut off at the real edge.
pub fn hexagon(position: &Position, radius: u8) -> SubGame {
    SubGame::around(grow(CellSet::of(position.cat()), radius - 1, position.size().inner()))
}

/// The false exits that an escape from `fence` needs. If there are none, it is an escape from the board too.
pub fn breach(escape: &Escape, fence: &SubGame, size: Size) -> CellSet {
    escape.cells & (fence.exits - size.edge())
}

/// The fence, moved outward where the cat broke through.
pub fn widen(fence: &SubGame, breach: CellSet, size: Size) -> SubGame {
    let rim = strip(size, CHASE_DEPTH);
    SubGame::around(fence.inner | grow(breach, 1, size.inner()) | grow(breach & rim, CHASE_STRIDE, rim))
}

/// Two narrow strips all round the edge, with the middle of the board walled up, if the cat is near enough to be
/// chased. Nearly every escape that no hexagon shows lies in one.
pub fn pens(position: &Position) -> impl Iterator<Item = SubGame> {
    let size = position.size();
    let depth = size.depth(position.cat());
    let narrowest = CHASE_DEPTH.max(depth + 1);
    let widths = [narrowest, narrowest + 1].into_iter().filter(move |_| depth <= CHASE_DEPTH);
    widths.map(move |width| SubGame { inner: strip(size, width), ..SubGame::board(size) })
}

/// The inner cells that are less than `width` deep.
fn strip(size: Size, width: u8) -> CellSet {
    let middle = |length: u8| width..length.saturating_sub(width).max(width);
    size.inner() - CellSet::block(middle(size.rows()), middle(size.cols()))
}

/// `cells`, and those that lie up to `steps` steps from them through `allowed`.
fn grow(cells: CellSet, steps: u8, allowed: CellSet) -> CellSet {
    (0..steps).fold(cells, |cells, _| cells | (cells.neighbours() & allowed))
}
