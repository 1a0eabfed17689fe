//! The horizon rule: a cat that cannot even walk to an exit in the steps that it has left cannot force its way there.
//! The walls that bound its walk are then a trap.

use super::arena::Arena;
use super::bits::Bits;
use super::reasons::{Reason, StepCount};

/// What a cat would find if the catcher placed no more walls.
pub(crate) enum Horizon<const W: usize> {
    /// The nearest open exit is this many steps away.
    ExitAt(usize),
    /// This trap, which has no gaps, keeps every exit beyond the limit.
    Trapped(Reason<W>),
}

/// Looks for an exit within `limit` steps of the cat, by a breadth-first search of the `open` cells.
#[inline(always)]
pub(crate) fn look<const W: usize>(
    arena: &Arena<W>,
    cat: usize,
    open: Bits<W>,
    limit: StepCount,
) -> Horizon<W> {
    let mut seen = Bits::of(cat);
    let mut frontier = Bits::of(cat);
    let mut walls = Bits::NONE;

    for walked in 1..=usize::from(limit) {
        // A cell that would be too far from the exits even without walls is of no use to the cat. The walk skips such a
        // cell, and the trap leaves it out.
        let useful = arena.within(usize::from(limit) - walked);
        let next = (arena.grow(frontier) & useful) - seen;
        seen |= next;
        frontier = next & open;
        walls |= next - open;

        if frontier.meets(arena.exits) {
            return Horizon::ExitAt(walked);
        }
        if frontier.is_empty() {
            break;
        }
    }
    debug_assert!(frontier.is_empty(), "the walk ended with open cells left, so its walls do not bound it");
    Horizon::Trapped(Reason { cells: walls, steps: limit })
}
