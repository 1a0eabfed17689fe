//! The must-play rule, which builds escapes out of threats.
//!
//! A *threat* is a way for the cat to win if it were to move: a step, and an escape from there. A threat works as long
//! as its cells stay open, so the catcher must play a wall that lies in every threat at once. When there is no such
//! wall, the cat has won, and the threats together are an escape.

use super::bits::Bits;
use super::reasons::Reason;

/// This is added to a threat's count of new cells, so that threats that add no cell are still ranked by the number of
/// walls that they beat.
const BASE_COST: f32 = 0.1;

/// Joins `threats` into one escape, and reorders them on the way. No cell of `wallable` may lie in all of them.
///
/// The escape has as few cells as can easily be found, because a smaller escape serves more positions and leaves the
/// catcher fewer walls to try.
#[inline(always)]
pub(crate) fn join<const W: usize>(threats: &mut [Reason<W>], wallable: Bits<W>) -> Reason<W> {
    debug_assert!(!threats.is_empty(), "an escape needs a threat");
    debug_assert!(common_cells(threats, wallable).is_empty(), "one wall stops all the threats");
    let picked_count = pick_cheap_threats(threats, wallable);
    join_needed_threats(&threats[..picked_count], wallable)
}

/// Moves threats to the front until together they beat every wall, and returns how many were moved. Each pick is
/// greedy: it takes the threat with the lowest ratio of added cells to newly beaten walls.
#[inline(always)]
fn pick_cheap_threats<const W: usize>(threats: &mut [Reason<W>], wallable: Bits<W>) -> usize {
    let mut unbeaten_walls = wallable;
    let mut picked_cells = Bits::NONE;
    let mut picked_count = 0;

    while picked_count == 0 || !unbeaten_walls.is_empty() {
        let mut best_cost = f32::INFINITY;
        let mut best_index = picked_count;
        for (index, threat) in threats.iter().enumerate().skip(picked_count) {
            // The first pick is simply the smallest threat.
            let beaten_walls = if picked_count == 0 { 1 } else { (unbeaten_walls - threat.cells).len() };
            let new_cells = (threat.cells - picked_cells).len();
            let cost = (new_cells as f32 + BASE_COST) / beaten_walls as f32;
            if cost < best_cost {
                best_cost = cost;
                best_index = index;
            }
        }

        threats.swap(picked_count, best_index);
        unbeaten_walls &= threats[picked_count].cells;
        picked_cells |= threats[picked_count].cells;
        picked_count += 1;
    }
    picked_count
}

/// Joins the `picked` threats, but leaves out each one that later picks have made needless.
#[inline(always)]
fn join_needed_threats<const W: usize>(picked: &[Reason<W>], wallable: Bits<W>) -> Reason<W> {
    let mut escape = Reason { cells: Bits::NONE, steps: 0 };
    let mut unbeaten_walls = wallable;

    for (index, threat) in picked.iter().enumerate() {
        let later = &picked[index + 1..];
        let unbeaten_without_it = common_cells(later, unbeaten_walls);
        if later.is_empty() || !unbeaten_without_it.is_empty() {
            unbeaten_walls &= threat.cells;
            escape.cells |= threat.cells;
            escape.steps = escape.steps.max(threat.steps);
        }
    }
    debug_assert!(unbeaten_walls.is_empty(), "a threat that the escape needs was left out");
    escape
}

/// The cells of `among` that lie in every one of `threats`.
#[inline(always)]
fn common_cells<const W: usize>(threats: &[Reason<W>], among: Bits<W>) -> Bits<W> {
    threats.iter().fold(among, |common, threat| common & threat.cells)
}
