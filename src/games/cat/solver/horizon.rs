//! The horizon rule: a cat that cannot walk to an exit in the steps that it has left cannot force its way there.

use super::arena::Arena;
use super::bits::Bits;
use super::reasons::{Reason, StepCount, UNLIMITED_STEPS};

/// The cat's distance from the nearest open exit, or the trap that keeps every exit more than `limit` steps away.
#[inline(always)]
pub fn distance<const W: usize>(
    arena: &Arena<W>,
    cat: usize,
    open: Bits<W>,
    limit: StepCount,
) -> Result<usize, Reason<W>> {
    let (mut seen, mut layer, mut walls) = (Bits::of(cat), Bits::of(cat), Bits::NONE);
    for walked in 1..=usize::from(limit) {
        // A cell that is too far from the exits even on the empty field need not be shut, nor be walked through.
        let next = (arena.grow(layer) & arena.within(usize::from(limit) - walked)) - seen;
        (seen, layer, walls) = (seen | next, next & open, walls | (next - open));
        if layer.meets(arena.exits) {
            return Ok(walked);
        }
        if layer.is_empty() {
            break;
        }
    }
    Err(Reason { cells: walls, steps: limit })
}

/// The limit after one step.
#[inline(always)]
pub fn less_one(limit: StepCount) -> StepCount {
    if limit == UNLIMITED_STEPS { UNLIMITED_STEPS } else { limit - 1 }
}
