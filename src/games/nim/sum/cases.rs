//! Many sums under one rule, which share its values and its search.

use super::position::{Heap, SumError};
use super::referee::Referee;
use crate::games::nim::counts::xor;
use crate::games::nim::values::{Resources, Rule};

/// Whether the player to move wins each case, or the index of one that could not be judged. Each case is owed the whole
/// budget, so if a search fails on any but the first, the list just ends before it.
pub fn winners(
    rule: &Rule,
    misere: bool,
    cases: &[&[u64]],
    resources: &Resources,
) -> Result<Vec<bool>, (usize, SumError)> {
    let heap = |&size: &u64| Heap { rule: 0, size };
    let largest = cases.iter().map(|case| heap(case.iter().max().unwrap_or(&0)));
    let referee = Referee::new(vec![rule.clone()], misere, largest, resources)
        .map_err(|error| (if let SumError::Heap(index, _) = error { index } else { 0 }, error))?;
    let mut wins = Vec::with_capacity(cases.len());
    for case in cases {
        let nim_sum = xor(case.iter().map(|size| referee.value(heap(size))));
        match referee.decide(case.iter().map(heap), nim_sum) {
            Ok((_, first_wins)) => wins.push(first_wins),
            Err(error) if wins.is_empty() => return Err((0, error)),
            Err(_) => break,
        }
    }
    Ok(wins)
}
