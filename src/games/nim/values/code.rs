//! Take-and-break games: for each number of stones taken, how many heaps may be left.

/// One digit of an octal code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    pub take: u64,
    /// Bit `i` is set if the move may leave `i` heaps.
    digit: u8,
}

impl Step {
    /// What is left of `heap`, if this step may leave it in one piece or take it all.
    pub fn unbroken(self, heap: u64) -> Option<u64> {
        heap.checked_sub(self.take).filter(|&left| self.digit & (if left == 0 { 1 } else { 2 }) != 0)
    }

    pub fn splits(self) -> bool {
        self.digit & 4 != 0
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Code {
    /// By the stones taken, and without those that allow nothing.
    pub steps: Vec<Step>,
    /// The two parts of a split must differ, as in Grundy's game, which is no octal game.
    pub unequal: bool,
}

/// The ways to break `total` stones in two: the smaller part runs from 1 to `most`.
#[derive(Clone, Copy)]
pub struct Splits {
    pub total: u64,
    pub most: u64,
}

impl Code {
    /// The first digit is for taking no stones.
    pub fn octal(digits: &[u8]) -> Self {
        let steps = digits.iter().zip(0..).map(|(&digit, take)| Step { take, digit });
        Self { steps: steps.filter(|step| step.digit != 0).collect(), unequal: false }
    }

    /// `takes` must ascend.
    pub fn subtraction(takes: impl IntoIterator<Item = u64>) -> Self {
        Self { steps: takes.into_iter().map(|take| Step { take, digit: 3 }).collect(), unequal: false }
    }

    pub fn grundy() -> Self {
        Self { unequal: true, ..Self::octal(&[4]) }
    }

    pub fn most_taken(&self) -> u64 {
        self.steps.last().map_or(0, |step| step.take)
    }

    /// `None` if the step cannot split this heap.
    pub fn splits(&self, step: Step, heap: u64) -> Option<Splits> {
        let total = heap.checked_sub(step.take).filter(|_| step.splits())?;
        let most = total.saturating_sub(u64::from(self.unequal)) / 2;
        (most > 0).then_some(Splits { total, most })
    }

    /// What the move that takes the fewest stones leaves.
    pub fn smallest_move(&self, heap: u64) -> Option<Vec<u64>> {
        self.steps.iter().find_map(|&step| {
            step.unbroken(heap)
                .map(single)
                .or_else(|| self.splits(step, heap).map(|splits| vec![1, splits.total - 1]))
        })
    }
}

/// One heap as a list, which leaves out an empty one.
pub fn single(heap: u64) -> Vec<u64> {
    Vec::from_iter((heap > 0).then_some(heap))
}
