//! Take-and-break games: for each number of stones taken, how many heaps may be left.

/// One digit of an octal code, or one range of a subtraction set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Removal {
    pub min_stones: u64,
    /// The most stones that it takes. Only in a range is that more than `take`.
    pub max_stones: u64,
    /// Bit `i` is set if the move may leave `i` heaps.
    digit: u8,
}

impl Removal {
    /// What is left of `heap`, if this step may leave it in one piece or take it all.
    pub fn unbroken(self, heap: u64) -> Option<u64> {
        heap.checked_sub(self.min_stones).filter(|&left| self.digit & (if left == 0 { 1 } else { 2 }) != 0)
    }

    /// What each of its moves that split nothing leaves of `heap`, the most first.
    pub fn all_unbroken(self, heap: u64) -> impl Iterator<Item = u64> {
        self.unbroken(heap)
            .into_iter()
            .flat_map(move |most| (heap.saturating_sub(self.max_stones)..=most).rev())
    }

    pub fn splits(self) -> bool {
        self.digit & 4 != 0
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TableRule {
    /// By the stones taken, and without those that allow nothing.
    pub removals: Vec<Removal>,
    /// The two parts of a split must differ, as in Grundy's game, which is no octal game.
    pub unequal: bool,
}

/// The ways to break `total` stones in two: the smaller part runs from 1 to `most`.
#[derive(Clone, Copy)]
pub struct Splits {
    pub total: u64,
    pub most: u64,
}

impl TableRule {
    /// The first digit is for taking no stones.
    pub fn octal(digits: &[u8]) -> Self {
        let steps = digits.iter().zip(0..).map(|(&digit, take)| Removal {
            min_stones: take,
            max_stones: take,
            digit,
        });
        Self { removals: steps.filter(|step| step.digit != 0).collect(), unequal: false }
    }

    /// The least and the most stones of each range. They must ascend, and not overlap.
    pub fn subtraction(ranges: impl IntoIterator<Item = (u64, u64)>) -> Self {
        let steps = ranges.into_iter().map(|(take, through)| Removal {
            min_stones: take,
            max_stones: through,
            digit: 3,
        });
        Self { removals: steps.collect(), unequal: false }
    }

    pub fn kayles() -> Self {
        Self::octal(&[0, 7, 7])
    }

    pub fn grundy() -> Self {
        Self { unequal: true, ..Self::octal(&[4]) }
    }

    pub fn most_taken(&self) -> u64 {
        self.removals.last().map_or(0, |step| step.max_stones)
    }

    pub fn only_subtracts(&self) -> bool {
        self.removals.iter().all(|step| step.digit == 3)
    }

    /// `None` if the step cannot split this heap.
    pub fn splits(&self, step: Removal, heap: u64) -> Option<Splits> {
        let total = heap.checked_sub(step.min_stones).filter(|_| step.splits())?;
        let most = total.saturating_sub(u64::from(self.unequal)) / 2;
        (most > 0).then_some(Splits { total, most })
    }

    /// What each move leaves: by the stones taken, and then by the smaller part.
    pub fn moves(&self, heap: u64) -> impl Iterator<Item = Vec<u64>> {
        self.removals.iter().take_while(move |step| step.min_stones <= heap).flat_map(move |&step| {
            let parts = |Splits { total, most }| (1..=most).map(move |part| vec![part, total - part]);
            step.all_unbroken(heap).map(single).chain(self.splits(step, heap).into_iter().flat_map(parts))
        })
    }
}

/// One heap as a list, which leaves out an empty one.
pub fn single(heap: u64) -> Vec<u64> {
    Vec::from_iter((heap > 0).then_some(heap))
}
