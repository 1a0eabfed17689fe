//! The rule that takes from one stone up to a K-th of the heap, rounded down.
//!
//! Write q for ⌊n / K⌋. If K divides n, the value of heap n is q. Otherwise it is the value of heap n − q − 1, which is
//! the largest heap that n cannot reach. So the heaps of each value form a *chain* that starts at a multiple of K, and
//! the heaps from n − q to n have each value from 0 to q once.
//!
//! A value is found by walking down a chain, and a move by walking up one. A walk crosses each run of steps of equal
//! length in one jump, which leaves about √n jumps at worst. That can still take seconds, so walks have a budget.

use std::cell::Cell;

use super::moves::leave_one_heap;
use crate::games::budget::Budget;

const JUMPS_BETWEEN_BUDGET_CHECKS: u32 = 1 << 14;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Fraction {
    /// K, which is at least 2.
    pub divisor: u64,
}

impl Fraction {
    /// Every move from `heap`, in the order of [`Rule::moves`](super::Rule::moves).
    pub(crate) fn moves(self, heap: u64) -> impl Iterator<Item = Vec<u64>> {
        (1..=heap / self.divisor).map(move |take| leave_one_heap(heap - take))
    }
}

/// The error for a heap whose value or move was not found before the budget ran out.
#[derive(Clone, Copy, Debug)]
pub struct ValueTooSlow {
    pub(crate) divisor: u64,
    pub(crate) heap: u64,
}

/// The values of a [`Fraction`], each of which is worked out when it is asked for.
#[derive(Clone)]
pub struct FractionValues {
    divisor: u64,
    budget: Budget,
    /// This counts across walks, so that very many short ones notice the budget too.
    jumps_since_check: Cell<u32>,
}

impl FractionValues {
    pub(super) fn new(Fraction { divisor }: Fraction, budget: Budget) -> Self {
        Self { divisor, budget, jumps_since_check: Cell::new(0) }
    }

    pub(super) fn at(&self, heap: u64) -> Result<u64, ValueTooSlow> {
        let mut size = heap;
        loop {
            let quotient = size / self.divisor;
            let remainder = size % self.divisor;
            let step = quotient + 1;
            // The steps keep their length down to the next multiple of K, and either land on it or pass it.
            let distance_left = remainder % step;
            if distance_left == 0 {
                return Ok(quotient);
            }
            let multiple = size - remainder;
            size = multiple + distance_left - step;
            self.count_jump(heap)?;
        }
    }

    /// The next value of a list. `earlier` has the values of consecutive heaps from `first_heap` on. No walk is needed
    /// if the next heap's chain comes from one of those.
    pub(super) fn after(&self, first_heap: u64, earlier: &[u64]) -> Result<u64, ValueTooSlow> {
        let heap = first_heap + earlier.len() as u64;
        let step = heap / self.divisor + 1;
        match (earlier.len() as u64).checked_sub(step) {
            Some(index) if !heap.is_multiple_of(self.divisor) => Ok(earlier[index as usize]),
            _ => self.at(heap),
        }
    }

    /// The move from `heap` that leaves the value `wanted`, if there is one. There is never more than one.
    pub(super) fn move_to(&self, heap: u64, wanted: u64) -> Result<Option<Vec<u64>>, ValueTooSlow> {
        let max_take = heap / self.divisor;
        if wanted > max_take {
            return Ok(None);
        }
        let min_size = heap - max_take;

        // Upward, the step from size n is ⌊n / (K − 1)⌋ + 1.
        let run_length = self.divisor - 1;
        let mut size = wanted * self.divisor;
        while size < min_size {
            let step = size / run_length + 1;
            let end_of_run = min_size.min(step * run_length);
            size += (end_of_run - size).next_multiple_of(step);
            self.count_jump(heap)?;
        }
        Ok((size < heap).then(|| leave_one_heap(size)))
    }

    /// Counts a jump of the walk for `heap`, and checks the budget now and then. A failed check leaves the count as it
    /// is, so every later walk fails at once.
    fn count_jump(&self, heap: u64) -> Result<(), ValueTooSlow> {
        if self.jumps_since_check.get() == JUMPS_BETWEEN_BUDGET_CHECKS {
            self.budget.check().map_err(|_| ValueTooSlow { divisor: self.divisor, heap })?;
            self.jumps_since_check.set(0);
        }
        self.jumps_since_check.update(|jumps| jumps + 1);
        Ok(())
    }
}
