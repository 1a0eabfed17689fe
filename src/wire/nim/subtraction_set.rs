//! A subtraction set as text: reading it in any usual spelling, and writing it in the standard one.

use std::collections::BTreeSet;
use std::{fmt, iter};

use itertools::Itertools;

use super::rule_numbers::{read_constant, read_take};
use crate::games::nim::MAX_COUNT;
use crate::games::nim::values::{EndlessSet, Formula, Rule, RuleKind, TableRule};
use crate::wire::input::InputError;
use crate::wire::input::text::excerpt;

/// The most numbers, ranges and endless sets in a subtraction set.
pub(super) const MAX_SET_ENTRIES: usize = 1000;
/// The most stones that an entry of a subtraction set may take. A set that is written as a single range may take more,
/// because its values come from a formula and need no table.
pub(super) const MAX_TAKE_IN_SET: u64 = 1_000_000;

/// The endless sets that have a fixed name.
const NAMED_SETS: [EndlessSet; 3] = [EndlessSet::Primes, EndlessSet::Squares, EndlessSet::Fibonacci];
/// The start of the name of every other endless set.
const POWERS_OF: &str = "powers-of-";
/// The names of the endless sets, for messages and the spec.
pub(super) const ENDLESS_SET_FORMS: &str =
    "`primes`, `squares`, `fibonacci` or `powers-of-K`, such as `powers-of-2`";

/// A range of takes in a subtraction set. A single number is a range whose ends are equal.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct TakeRange {
    min_take: u64,
    max_take: u64,
}

impl fmt::Display for TakeRange {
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

impl fmt::Display for EndlessSet {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Primes => formatter.write_str("primes"),
            Self::Squares => formatter.write_str("squares"),
            Self::Fibonacci => formatter.write_str("fibonacci"),
            Self::PowersOf(base) => write!(formatter, "{POWERS_OF}{base}"),
        }
    }
}

/// The entries of a subtraction set, without repeats.
#[derive(Default)]
struct SetEntries {
    ranges: BTreeSet<TakeRange>,
    endless_sets: BTreeSet<EndlessSet>,
}

/// Reads the `1,3,4` of `subtraction:1,3,4`.
pub(super) fn read_subtraction_set(argument: &str) -> Result<Rule, InputError> {
    let SetEntries { ranges, endless_sets } = read_set_entries(argument)?;

    // The name stays close to what was written: only ranges that overlap are merged, so `1,2,3` is not turned into
    // `1-3`.
    let without_overlaps = merge_ranges(ranges, 0);
    let range_names = without_overlaps.iter().map(TakeRange::to_string);
    let mut entry_names = range_names.chain(endless_sets.iter().map(EndlessSet::to_string));
    let name = format!("subtraction:{}", entry_names.join(","));

    // For computing values, adjacent ranges are merged too, because a set that is one range has a formula.
    let ranges = merge_ranges(without_overlaps, 1);
    let takes = ranges.iter().map(|range| range.min_take..=range.max_take);
    let kind = if !endless_sets.is_empty() {
        RuleKind::Table(TableRule::endless_subtraction(takes, endless_sets.into_iter().collect()))
    } else if let [only] = ranges[..] {
        RuleKind::Formula(Formula::take_range(only.min_take, only.max_take))
    } else {
        RuleKind::Table(TableRule::subtraction(takes))
    };
    Ok(Rule { name, kind })
}

/// Reads at least one entry. The list may be in brackets, and may use any common dash and separator.
fn read_set_entries(list: &str) -> Result<SetEntries, InputError> {
    const DASHES: [char; 5] = ['-', '–', '—', '−', '~'];
    const SEPARATORS: [char; 5] = [',', '、', ' ', '\n', '\r'];

    let list = list.trim_start_matches(['{', '[']).trim_end_matches(['}', ']']);
    // A space separates entries, so the spaces around a dash must be removed before the list is split.
    let list = list.split(DASHES).map(str::trim).join("-");
    let list = list.replace("powers of ", POWERS_OF);
    let mut texts = list.split(SEPARATORS).filter(|text| !text.is_empty()).peekable();

    // An empty list is read as one empty entry, which is refused.
    let first_text = texts.next().unwrap_or_default();
    let is_one_range = first_text.contains('-') && texts.peek().is_none();
    let max_take = if is_one_range { MAX_COUNT } else { MAX_TAKE_IN_SET };

    let mut entries = SetEntries::default();
    for text in iter::once(first_text).chain(texts) {
        if text.starts_with(|first: char| first.is_ascii_alphabetic()) {
            entries.endless_sets.insert(read_endless_set(text)?);
        } else {
            entries.ranges.insert(read_range(text, max_take)?);
        }
        if entries.ranges.len() + entries.endless_sets.len() > MAX_SET_ENTRIES {
            let detail = format!("the set has too many entries. The most is {MAX_SET_ENTRIES}");
            return Err(InputError::too_big(detail));
        }
    }
    Ok(entries)
}

/// Reads an entry such as `primes` or `powers-of-2`.
fn read_endless_set(text: &str) -> Result<EndlessSet, InputError> {
    if let Some(named) = NAMED_SETS.into_iter().find(|set| set.to_string() == text) {
        return Ok(named);
    }
    let Some(base) = text.strip_prefix(POWERS_OF) else {
        return Err(InputError::invalid(format!(
            "there is no set `{}`. Give a number of stones, a range such as `2-200`, or {ENDLESS_SET_FORMS}",
            excerpt(text)
        )));
    };
    read_constant(base, 2, POWERS_OF).map(EndlessSet::PowersOf)
}

/// Reads an entry such as `5` or `2-200`, in which no number may be above `limit`.
fn read_range(text: &str, limit: u64) -> Result<TakeRange, InputError> {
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
    Ok(TakeRange { min_take, max_take })
}

/// Merges each range into the previous range if it starts at most `max_distance` after the previous range's end. So 0
/// merges ranges that overlap, and 1 also merges adjacent ranges. `ranges` must be in ascending order.
fn merge_ranges(ranges: impl IntoIterator<Item = TakeRange>, max_distance: u64) -> Vec<TakeRange> {
    let mut merged: Vec<TakeRange> = Vec::new();
    for range in ranges {
        match merged.last_mut() {
            Some(previous) if range.min_take <= previous.max_take + max_distance => {
                previous.max_take = previous.max_take.max(range.max_take);
            }
            _ => merged.push(range),
        }
    }
    merged
}
