//! A subtraction set as text: reading it in any usual spelling, and writing it in the standard one.

use std::collections::BTreeSet;
use std::fmt;

use itertools::Itertools;

use crate::games::nim::MAX_COUNT;
use crate::games::nim::values::{Formula, Rule, RuleKind, TableRule};
use crate::wire::input::InputError;
use crate::wire::input::text::excerpt;

/// The most numbers and ranges in a subtraction set.
pub(super) const MAX_SET_ENTRIES: usize = 1000;
/// The most stones that an entry of a subtraction set may take. A set that is written as a single range may take more,
/// because its values come from a formula and need no table.
pub(super) const MAX_TAKE_IN_SET: u64 = 1_000_000;

/// Reads a number of stones, from 1 to `max_take`. An error shows `example` as the right way to write the rule.
pub(super) fn read_take(text: &str, max_take: u64, example: &str) -> Result<u64, InputError> {
    let is_digits = text.bytes().all(|byte| byte.is_ascii_digit());
    let is_empty_or_zero = text.bytes().all(|byte| byte == b'0');
    if !is_digits || is_empty_or_zero {
        let found = if text.is_empty() { "nothing".to_owned() } else { format!("`{}`", excerpt(text)) };
        let detail = format!("expected a number of stones from 1 up, as in {example}, but found {found}");
        return Err(InputError::invalid(detail));
    }

    match text.parse() {
        Ok(take) if take <= max_take => Ok(take),
        _ => Err(InputError::too_big(format!(
            "a take of {} is too large. The most is {max_take}",
            excerpt(text)
        ))),
    }
}

/// One entry of a subtraction set. A single number is a range whose ends are equal.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct SetEntry {
    min_take: u64,
    max_take: u64,
}

impl fmt::Display for SetEntry {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { min_take, max_take } = *self;
        // A take above `MAX_TAKE_IN_SET` is accepted only in a range. It is therefore written as a range even when both
        // ends are equal, so that the rule's name can be parsed again.
        if min_take == max_take && max_take <= MAX_TAKE_IN_SET {
            write!(formatter, "{min_take}")
        } else {
            write!(formatter, "{min_take}-{max_take}")
        }
    }
}

/// Reads the `1,3,4` of `subtraction:1,3,4`.
pub(super) fn read_subtraction_set(argument: &str) -> Result<Rule, InputError> {
    let entries = read_set_entries(argument)?;

    // The name stays close to what was written: only entries that overlap are merged, so `1,2,3` is not turned into
    // `1-3`.
    let without_overlaps = merge_entries(entries, 0);
    let name = format!("subtraction:{}", without_overlaps.iter().join(","));

    // For computing values, adjacent entries are merged too, because a set that is one range has a formula.
    let ranges = merge_entries(without_overlaps, 1);
    let kind = if let [only] = ranges[..] {
        RuleKind::Formula(Formula::take_range(only.min_take, only.max_take))
    } else {
        RuleKind::Table(TableRule::subtraction(ranges.iter().map(|range| range.min_take..=range.max_take)))
    };
    Ok(Rule { name, kind })
}

/// Reads at least one entry. The list may be in brackets, and may use any common dash and separator.
fn read_set_entries(list: &str) -> Result<BTreeSet<SetEntry>, InputError> {
    const DASHES: [char; 5] = ['-', '–', '—', '−', '~'];
    const SEPARATORS: [char; 5] = [',', '、', ' ', '\n', '\r'];

    let list = list.trim_start_matches(['{', '[']).trim_end_matches(['}', ']']);
    // A space separates entries, so the spaces around a dash must be removed before the list is split.
    let list = list.split(DASHES).map(str::trim).join("-");
    let mut texts = list.split(SEPARATORS).filter(|text| !text.is_empty()).peekable();

    // An empty list is read as one empty entry, which is refused.
    let first_text = texts.next().unwrap_or_default();
    let is_one_range = first_text.contains('-') && texts.peek().is_none();
    let max_take = if is_one_range { MAX_COUNT } else { MAX_TAKE_IN_SET };

    let mut entries = BTreeSet::from([read_set_entry(first_text, max_take)?]);
    for text in texts {
        entries.insert(read_set_entry(text, max_take)?);
        if entries.len() > MAX_SET_ENTRIES {
            let detail = format!("the set has too many entries. The most is {MAX_SET_ENTRIES}");
            return Err(InputError::too_big(detail));
        }
    }
    Ok(entries)
}

/// Reads an entry such as `5` or `2-200`, in which no number may be above `limit`.
fn read_set_entry(text: &str, limit: u64) -> Result<SetEntry, InputError> {
    const EXAMPLE: &str = "`subtraction:1,3,4` or `subtraction:2-200`";

    let (min_text, max_text) = match text.split_once('-') {
        Some((before, after)) if !before.is_empty() && !after.is_empty() => (before, after),
        _ => (text, text),
    };
    let min_take = read_take(min_text, limit, EXAMPLE)?;
    let max_take = read_take(max_text, limit, EXAMPLE)?;
    if min_take > max_take {
        let detail = format!("the range {min_take}-{max_take} runs backward. Write {max_take}-{min_take}");
        return Err(InputError::invalid(detail));
    }
    Ok(SetEntry { min_take, max_take })
}

/// Merges each entry into the previous entry if it starts at most `max_distance` after the previous entry's end. So 0
/// merges entries that overlap, and 1 also merges adjacent entries. `entries` must be in ascending order.
fn merge_entries(entries: impl IntoIterator<Item = SetEntry>, max_distance: u64) -> Vec<SetEntry> {
    let mut merged: Vec<SetEntry> = Vec::new();
    for entry in entries {
        match merged.last_mut() {
            Some(previous) if entry.min_take <= previous.max_take + max_distance => {
                previous.max_take = previous.max_take.max(entry.max_take);
            }
            _ => merged.push(entry),
        }
    }
    merged
}
