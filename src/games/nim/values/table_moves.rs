//! Finding the moves that leave a given value, for a rule that has a table.

use std::iter;
use std::ops::Range;

use itertools::Either;

use super::moves::{Splits, leave_one_heap};
use super::table::ValueTable;

/// The moves from `heap` that leave the value `wanted`, in the order of [`Rule::moves`](super::Rule::moves).
pub(crate) fn moves_to(table: &ValueTable, heap: u64, wanted: u64) -> impl Iterator<Item = Vec<u64>> {
    table.rule.removals_up_to(heap).flat_map(move |removal| {
        let sizes_left = removal.sizes_left(heap).filter(move |&size| table.at(size) == wanted);
        let splits = table.rule.splits(removal, heap).into_iter().flat_map(move |splits| {
            smaller_parts(table, splits, wanted).map(move |part| splits.with_smaller_part(part))
        });
        sizes_left.map(leave_one_heap).chain(splits)
    })
}

/// The smaller part of each split whose two values have the xor `wanted`, ascending.
///
/// A huge heap has too many splits to try. But once the smaller part has reached the start of the period, so has the
/// larger one, and the splits that are found in one period repeat in every later one.
fn smaller_parts(table: &ValueTable, splits: Splits, wanted: u64) -> impl Iterator<Item = u64> {
    let Splits { total, max_smaller_part } = splits;
    let has_wanted_value = move |&part: &u64| table.at(part) ^ table.at(total - part) == wanted;

    let Some(first_period) = first_period_within(table, max_smaller_part) else {
        return Either::Left((1..max_smaller_part + 1).filter(has_wanted_value));
    };
    let early_parts = (1..first_period.end).filter(has_wanted_value);

    // Most callers stop after a few moves, so the later parts are worked out only if they are reached.
    let later_parts = iter::once_with(move || {
        let length = first_period.end - first_period.start;
        let parts_in_first_period = first_period.filter(has_wanted_value).collect();
        repeat_in_later_periods(parts_in_first_period, length)
    });
    let later_parts = later_parts.flatten().take_while(move |&part| part <= max_smaller_part);
    Either::Right(early_parts.chain(later_parts))
}

/// The heap sizes of the first whole period that does not include the empty heap. The result is `None` if no period is
/// proved, or if those sizes are not all below `max_heap`.
fn first_period_within(table: &ValueTable, max_heap: u64) -> Option<Range<u64>> {
    let period = table.period()?;
    let start = period.start.max(1);
    let end = start + period.length;
    (end <= max_heap).then_some(start..end)
}

/// Gives `parts` with `length` added to each, then with twice `length` added, and so on without end.
fn repeat_in_later_periods(parts: Vec<u64>, length: u64) -> impl Iterator<Item = u64> {
    let count = parts.len() as u64;
    let indices = if parts.is_empty() { 0..0 } else { 0..u64::MAX };
    indices.map(move |index| {
        let periods_later = index / count + 1;
        parts[(index % count) as usize] + periods_later * length
    })
}
