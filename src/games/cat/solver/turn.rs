//! The state of one position while it is being searched, and the rule that combines a trap for each of the cat's steps
//! into a trap for the position itself.
//!
//! The catcher places one wall now, the cat steps, and the catcher places another. So a trap at the step's cell may
//! have up to two gaps (open cells), and still be completed before the cat moves again.

use super::arena::Arena;
use super::bits::Bits;
use super::reasons::{Reason, StepCount, UNLIMITED_STEPS};

/// A cell has six neighbours.
pub(crate) const MAX_CAT_STEPS: usize = 6;

/// What is known about one step that the cat could take after the catcher's wall.
#[derive(Clone, Copy)]
pub(crate) struct CatStep<const W: usize> {
    /// The cell that the cat steps to.
    pub cell: usize,
    /// The walls that are known to answer this step: after any of them, the step is impossible or loses.
    pub answers: Bits<W>,
    /// The smallest known trap at `cell` with at most one gap. If there is one, every wall answers the step.
    pub trap: Option<Reason<W>>,
    /// A step with a higher score is searched sooner.
    pub score: f32,
}

impl<const W: usize> CatStep<W> {
    pub(crate) const UNUSED: Self = Self { cell: 0, answers: Bits::NONE, trap: None, score: 0.0 };
}

/// A trap with two gaps at the cell of one of the cat's steps. A wall on either gap answers that step.
#[derive(Clone, Copy)]
pub(crate) struct TwoGapTrap<const W: usize> {
    /// The step's index in [`Turn::steps`].
    step_index: usize,
    trap: Reason<W>,
}

/// One position with the catcher to move, and what the search has learnt about it so far.
pub(crate) struct Turn<const W: usize> {
    pub cat: usize,
    /// The open cells, without the cat's own.
    pub open: Bits<W>,
    /// The cells that count as open after any step. A fastest escape never doubles back, so the cat's present cell and
    /// its neighbours are left out.
    pub ahead: Bits<W>,
    /// The most steps that the cat may take from here. It is at least 1.
    pub limit: StepCount,
    /// The walls that no known threat beats. The cat's own cell stands for a pass, which any threat beats.
    pub must_play: Bits<W>,
    /// The cat's steps to inner cells. Only the first `step_count` entries are in use. A step onto an exit needs no
    /// search, and is not listed.
    pub steps: [CatStep<W>; MAX_CAT_STEPS],
    pub step_count: usize,
    /// Where this turn's entries start in the search's stack of threats.
    pub first_threat: usize,
    /// Where this turn's entries start in the search's stack of traps with two gaps.
    pub first_two_gap_trap: usize,
    /// Where this turn's entries start in the search's stack of wall scores.
    pub first_wall_score: usize,
}

impl<const W: usize> Turn<W> {
    #[inline(always)]
    pub(crate) fn steps(&self) -> &[CatStep<W>] {
        &self.steps[..self.step_count]
    }

    /// The value that stands for a pass wherever a wall is expected. It is the cat's cell, where no wall can go.
    #[inline(always)]
    pub(crate) fn pass(&self) -> usize {
        self.cat
    }

    /// The limit that is left once the cat has stepped.
    #[inline(always)]
    pub(crate) fn limit_after_step(&self) -> StepCount {
        if self.limit == UNLIMITED_STEPS { UNLIMITED_STEPS } else { self.limit - 1 }
    }

    /// A wall that is known to answer every step, and so wins.
    #[inline(always)]
    pub(crate) fn winning_wall(&self) -> Option<usize> {
        let mut walls = self.must_play;
        for step in self.steps() {
            walls &= step.answers;
        }
        walls.first()
    }

    /// The wall or pass that is left, if there is only one.
    #[inline(always)]
    pub(crate) fn only_wall(&self) -> Option<usize> {
        if self.must_play.len() == 1 { self.must_play.first() } else { None }
    }

    /// The wall to try, if neither side has a choice: only this wall is left, and it leaves only one step unanswered.
    #[inline(always)]
    pub(crate) fn forced_wall(&self) -> Option<usize> {
        let wall = self.only_wall()?;
        if wall == self.pass() {
            return None;
        }
        let unanswered = self.steps().iter().filter(|step| !step.answers.has(wall)).count();
        if unanswered == 1 { Some(wall) } else { None }
    }

    /// Takes note of the walls that answer a step, given a trap at that step's cell.
    #[inline(always)]
    pub(crate) fn learn_trap(
        &mut self,
        step_index: usize,
        trap: Reason<W>,
        two_gap_traps: &mut Vec<TwoGapTrap<W>>,
    ) {
        debug_assert!(
            trap.steps >= self.limit_after_step(),
            "the trap does not hold the cat for long enough"
        );
        let step = &mut self.steps[step_index];
        let gaps = trap.cells & self.ahead;
        match gaps.len() {
            // The wall after the step completes the trap, whatever this wall is.
            0 | 1 if is_smaller(trap, step.trap) => {
                step.trap = Some(trap);
                step.answers = Bits::ALL;
            }
            // This wall shuts one gap, and the next wall the other. The trap is worth keeping only if one of its gaps
            // is in `must_play` and was not yet known to answer the step.
            2 if (gaps - step.answers).meets(self.must_play) => {
                step.answers |= gaps;
                two_gap_traps.push(TwoGapTrap { step_index, trap });
            }
            _ => {}
        }
    }

    /// The trap at the cat's cell that `wall` completes. The wall must be known to answer every step.
    ///
    /// The trap consists of the neighbours that the cat must not be able to step to, and of the cells that the trap
    /// after each possible step needs to be shut.
    #[inline(always)]
    pub(crate) fn build_trap(
        &self,
        arena: &Arena<W>,
        two_gap_traps: &[TwoGapTrap<W>],
        wall: usize,
    ) -> Reason<W> {
        debug_assert!(self.must_play.has(wall), "a known threat beats the winning wall");
        let neighbours = arena.near(self.cat);
        // These cells count as shut after any step, so no step's trap needs a real wall on them.
        let behind = neighbours | Bits::of(self.cat);

        // A neighbour that is too far from the exits for this limit need not be shut. But a trap that leaves it out
        // does not hold for a higher limit.
        let useful_neighbours = neighbours & arena.within(usize::from(self.limit) - 1);
        let mut steps = if useful_neighbours == neighbours { UNLIMITED_STEPS } else { self.limit };
        let mut cells = useful_neighbours - (self.open & arena.inner);

        let mut traps_without_gaps = [Bits::NONE; MAX_CAT_STEPS];
        for (step_index, step) in self.steps().iter().enumerate() {
            let Some(trap) = self.trap_after(step_index, step, two_gap_traps, wall) else {
                debug_assert!(
                    step.cell == wall,
                    "the winning wall neither blocks a step nor leaves a trap there"
                );
                cells |= Bits::of(wall);
                continue;
            };
            steps = steps.min(trap.steps.saturating_add(1));

            let gaps = trap.cells & self.ahead;
            debug_assert!(
                gaps.is_subset_of(arena.wallable),
                "the catcher may not wall a gap of a step's trap"
            );
            debug_assert!(
                (gaps - Bits::of(wall)).len() <= 1,
                "one more wall does not complete a step's trap"
            );
            let already_shut = trap.cells - behind - self.ahead;
            match gaps.len() {
                0 => traps_without_gaps[step_index] = already_shut,
                // The catcher's next wall shuts the gap.
                1 => cells |= already_shut,
                // This wall shuts one gap, and the next wall the other.
                _ => cells |= already_shut | Bits::of(wall),
            }
        }

        // If a step's trap has no gaps, the catcher's next wall is not needed to complete it. That wall could shut one
        // of the trap's cells instead, so the new trap can leave one cell out. These traps are handled last, so that
        // the cell left out is one that no step handled so far needs.
        for &needed in &traps_without_gaps[..self.step_count] {
            let optional = (needed - cells) & arena.wallable;
            cells |= match optional.first() {
                Some(supplied) => needed - Bits::of(supplied),
                None => needed,
            };
        }
        debug_assert!(
            (cells & self.open).is_subset_of(Bits::of(wall)),
            "the winning wall does not complete the trap"
        );
        Reason { cells, steps }
    }

    /// The trap by which `wall` answers a step, or `None` if the wall answers it by standing on the step's cell.
    #[inline(always)]
    fn trap_after(
        &self,
        step_index: usize,
        step: &CatStep<W>,
        two_gap_traps: &[TwoGapTrap<W>],
        wall: usize,
    ) -> Option<Reason<W>> {
        if step.trap.is_some() || step.cell == wall {
            return step.trap;
        }
        let mut smallest = None;
        for known in &two_gap_traps[self.first_two_gap_trap..] {
            if known.step_index == step_index
                && known.trap.cells.has(wall)
                && is_smaller(known.trap, smallest)
            {
                smallest = Some(known.trap);
            }
        }
        smallest
    }
}

/// Whether `trap` has fewer cells than `best`, or there is no `best` yet. A smaller trap serves more positions.
#[inline(always)]
fn is_smaller<const W: usize>(trap: Reason<W>, best: Option<Reason<W>>) -> bool {
    match best {
        Some(best) => trap.cells.len() < best.cells.len(),
        None => true,
    }
}
