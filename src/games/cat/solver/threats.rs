//! The must-play rule.
//!
//! A *threat* is a way for the cat to win if it were to move: a step, and an escape from there. It works as long as
//! its cells stay open, so the catcher's wall must lie in every threat at once. When no cell does, the cat has won,
//! and the threats together are an escape.

use super::bits::Bits;
use super::reasons::Reason;

/// Joins threats that have no cell of `wallable` in common into one escape. It uses as few cells as it easily can,
/// because a smaller reason serves more positions and leaves the catcher fewer walls to try.
#[inline(always)]
pub fn join<const W: usize>(threats: &mut [Reason<W>], wallable: Bits<W>) -> Reason<W> {
    // Pick threats to the front, each time the one that adds the fewest cells for each answer that it rules out.
    let (mut answers, mut cells, mut picked) = (wallable, Bits::NONE, 0);
    while picked == 0 || !answers.is_empty() {
        let mut best = (f32::INFINITY, picked);
        for (index, threat) in threats.iter().enumerate().skip(picked) {
            let ruled_out = if picked == 0 { 1 } else { (answers - threat.cells).len() };
            let cost = ((threat.cells - cells).len() as f32 + 0.1) / ruled_out as f32;
            if cost < best.0 {
                best = (cost, index);
            }
        }
        threats.swap(picked, best.1);
        answers &= threats[picked].cells;
        cells |= threats[picked].cells;
        picked += 1;
    }
    // A later pick can make an earlier one needless.
    let mut escape = Reason { cells: Bits::NONE, steps: 0 };
    let mut answers = wallable;
    for index in 0..picked {
        let without =
            threats[index + 1..picked].iter().fold(answers, |answers, threat| answers & threat.cells);
        if index + 1 == picked || !without.is_empty() {
            answers &= threats[index].cells;
            escape = Reason {
                cells: escape.cells | threats[index].cells,
                steps: escape.steps.max(threats[index].steps),
            };
        }
    }
    escape
}
