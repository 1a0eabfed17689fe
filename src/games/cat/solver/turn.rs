//! One position under search, and how the traps after each of the cat's steps add up to a trap before them.

use super::arena::Arena;
use super::bits::Bits;
use super::reasons::{Reason, StepCount, UNLIMITED_STEPS};

/// What is known about one step of the cat.
#[derive(Clone, Copy)]
pub struct CatStep<const W: usize> {
    pub cell: usize,
    /// The walls after which this step loses: every wall, if `trap` is set.
    pub answers: Bits<W>,
    /// A trap at `cell` that the catcher can complete with his next wall alone.
    pub trap: Option<Reason<W>>,
    pub worth: f32,
}

/// One position with the catcher to move, while it is being searched.
pub struct Turn<const W: usize> {
    pub cat: usize,
    pub open: Bits<W>,
    /// The open cells after any step. A fastest escape never enters a cell that the cat could have taken earlier,
    /// so the cat's other neighbours count as walls from there on. On a large board, those that the catcher may
    /// not wall do so for one step only: traps then hold no trail of the cat's, and serve many more positions.
    pub ahead: Bits<W>,
    pub limit: StepCount,
    /// The walls that no known threat beats. Until there is a threat, the cat's own cell stands for a pass.
    pub must_play: Bits<W>,
    pub steps: [CatStep<W>; 6],
    pub step_count: usize,
    /// Where this turn's entries start in the three stacks.
    pub first_threat: usize,
    pub first_near_trap: usize,
    pub first_wall: usize,
}

impl<const W: usize> Turn<W> {
    #[inline(always)]
    pub fn steps(&self) -> &[CatStep<W>] {
        &self.steps[..self.step_count]
    }

    /// Takes in a trap at the cell of step `index`. With one open cell, the catcher's next wall completes it
    /// whatever he plays now. With two, either of them answers the step.
    #[inline(always)]
    pub fn learn(&mut self, index: usize, trap: Reason<W>, near_traps: &mut Vec<(usize, Reason<W>)>) {
        let (step, gaps) = (&mut self.steps[index], trap.cells & self.ahead);
        match gaps.len() {
            0 | 1 if step.trap.is_none_or(|known| trap.cells.len() < known.cells.len()) => {
                (step.trap, step.answers) = (Some(trap), Bits::ALL);
            }
            2 if (gaps - step.answers).meets(self.must_play) => {
                step.answers |= gaps;
                near_traps.push((index, trap));
            }
            _ => {}
        }
    }

    /// The trap that `wall` completes, once it is known to answer every step.
    #[inline(always)]
    pub fn trap(&self, arena: &Arena<W>, near_traps: &[(usize, Reason<W>)], wall: usize) -> Reason<W> {
        let near = arena.near(self.cat);
        let (behind, wall_bit) = (near | Bits::of(self.cat), Bits::of(wall));
        let mut cells = near & arena.within(usize::from(self.limit) - 1);
        let mut steps = if cells == near { UNLIMITED_STEPS } else { self.limit };
        cells = cells - (self.open & arena.inner);
        let mut complete = [Bits::NONE; 6];
        for (index, step) in self.steps().iter().enumerate() {
            let mut best = step.trap;
            if best.is_none() && step.cell != wall {
                for &(of, trap) in &near_traps[self.first_near_trap..] {
                    if of == index
                        && trap.cells.has(wall)
                        && best.is_none_or(|best| trap.cells.len() < best.cells.len())
                    {
                        best = Some(trap);
                    }
                }
            }
            let Some(trap) = best else {
                cells |= wall_bit;
                continue;
            };
            steps = steps.min(trap.steps.saturating_add(1));
            // The catcher's next wall supplies one cell of each trap, so that cell need not be shut now.
            match (trap.cells & self.ahead).len() {
                0 => complete[index] = trap.cells - behind,
                1 => cells |= trap.cells - behind - self.ahead,
                _ => cells |= (trap.cells - behind - self.ahead) | wall_bit,
            }
        }
        for needed in &complete[..self.step_count] {
            let spared = ((*needed - cells) & arena.wallable).first();
            cells |= spared.map_or(*needed, |cell| *needed - Bits::of(cell));
        }
        Reason { cells, steps }
    }
}
