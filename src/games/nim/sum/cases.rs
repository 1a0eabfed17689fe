//! Judging the cases of a contest file: many sums under one rule. The sums share the rule's values and one misère
//! search.

use super::position::{Heap, SumError};
use super::referee::Referee;
use crate::games::nim::values::{Resources, Rule};

/// Whether the player to move wins each case. An error comes with the index of the case that caused it.
///
/// The result may be shorter than `cases`. Every case is entitled to a whole budget, but only the first case gets the
/// budget in `resources` unspent. So if the work on a later case fails, the result ends before that case, and the
/// caller should pass the remaining cases again with a new budget.
pub(crate) fn winners(
    rule: &Rule,
    misere: bool,
    cases: &[&[u64]],
    resources: &Resources,
) -> Result<Vec<bool>, (usize, SumError)> {
    let to_heap = |&size: &u64| Heap { rule: 0, size };

    // The referee gets only the largest heap of each case, so a heap's index in an error is also its case's index.
    let largest_heaps = cases.iter().map(|sizes| to_heap(sizes.iter().max().unwrap_or(&0)));
    let referee = match Referee::new(vec![rule.clone()], misere, largest_heaps, resources) {
        Ok(referee) => referee,
        Err(error @ SumError::HeapOutOfReach { index, .. }) => return Err((index, error)),
        Err(error) => return Err((0, error)),
    };

    let mut wins = Vec::with_capacity(cases.len());
    for sizes in cases {
        let heaps = sizes.iter().map(to_heap);
        let values = referee.values_of(heaps.clone());
        match values.and_then(|values| referee.decide(heaps, &values)) {
            Ok(decision) => wins.push(decision.first_wins),
            Err(error) if wins.is_empty() => return Err((0, error)),
            Err(_) => break,
        }
    }
    Ok(wins)
}
