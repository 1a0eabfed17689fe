//! A cat that never looks further than its own neighbours. Its play is fixed: clients rely on it.

use crate::games::cat::Direction::{self, E, Ne, Nw, Se, Sw, W};
use crate::games::cat::{Cell, Position};

const ORDER: [Direction; 6] = [Sw, Se, E, Ne, Nw, W];

/// The first open direction, starting two before its last one but never before the first, and wrapping round.
pub fn step(position: &Position, heading: Option<Direction>) -> Option<Cell> {
    let last = ORDER.iter().position(|&direction| direction == heading.unwrap_or(Se))?;
    let tried = ORDER.iter().cycle().skip(last.saturating_sub(2)).take(ORDER.len());
    tried.map(|&direction| position.cat().toward(direction)).find(|&cell| position.is_open(cell))
}
