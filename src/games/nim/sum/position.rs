//! The heaps of a sum, and the values of their rules.

use crate::games::nim::values::{OutOfReach, Resources, Rule, Values};

#[derive(Clone, Debug, Default)]
pub struct SumPosition {
    pub rules: Vec<Rule>,
    /// The last rule is that of the heaps that name none of their own.
    pub has_default: bool,
    pub heaps: Vec<Heap>,
    /// Whoever moves last loses.
    pub misere: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Heap {
    /// An index into the rules.
    pub rule: usize,
    pub size: u64,
}

#[derive(Debug)]
pub enum SumError {
    /// The value of the heap with this index could not be had.
    Heap(usize, OutOfReach),
    /// The tables of the rules do not fit the budget's memory together.
    Memory,
    /// No theory covers this misère sum, and it is too large for a search, or for its memory.
    TooLargeToSearch,
    SearchStopped,
}

/// The values of each of `rules`, as far as its largest heap.
pub fn values_of(
    rules: &[Rule],
    heaps: impl Iterator<Item = Heap>,
    resources: &Resources,
) -> Result<Vec<Values>, SumError> {
    let mut largest = vec![(0, 0); rules.len()];
    for (index, Heap { rule, size }) in heaps.enumerate() {
        if size > largest[rule].1 {
            largest[rule] = (index, size);
        }
    }
    let (mut bytes, mut tables) = (0, 0);
    let values = |(rule, (index, size)): (&Rule, (usize, u64))| {
        let values = Values::up_to(rule, size, resources).map_err(|cause| SumError::Heap(index, cause))?;
        bytes += values.bytes();
        // A table that is alone has found room already, perhaps in the cache's memory.
        tables += usize::from(values.bytes() > 0);
        if tables > 1 && bytes > resources.budget.usable_memory() {
            return Err(SumError::Memory);
        }
        // A refusal shows at the next check, and until then tables that are at hand cost nothing.
        let _ = resources.budget.claim(bytes);
        Ok(values)
    };
    rules.iter().zip(largest).map(values).collect()
}
