//! The rules of heap games, move by move, and random ones.

use itertools::Itertools;
use proptest::collection::{btree_set, vec};
use proptest::prelude::*;

/// Calls `visit` with the two parts that each move leaves, in the API's order. An empty part is 0.
pub fn each_move(rule: &str, heap: u64, mut visit: impl FnMut(u64, u64)) {
    let takes: Vec<u64> = match rule.split_once(':') {
        None if rule == "grundy" => return (1..heap.div_ceil(2)).for_each(|part| visit(part, heap - part)),
        None if rule == "nim" => (1..=heap).collect(),
        None if rule == "half" => (1..=heap / 2).collect(),
        None if rule == "lasker" => {
            (1..=heap / 2).for_each(|part| visit(part, heap - part));
            (1..=heap).collect()
        }
        None if rule == "kayles" => return each_move("0.77", heap, visit),
        Some(("bash", most)) => (1..=most.parse().unwrap()).collect(),
        Some((_, set)) => {
            let ends = set.split(',').map(|entry| entry.split_once('-').unwrap_or((entry, entry)));
            ends.flat_map(|(least, most)| least.parse().unwrap()..=most.parse().unwrap()).collect()
        }
        None => {
            for (digit, left) in rule.chars().filter_map(|digit| digit.to_digit(8)).zip((0..=heap).rev()) {
                if (digit & 1 != 0 && left == 0) || (digit & 2 != 0 && left > 0) {
                    visit(0, left);
                }
                (1..=left / 2).filter(|_| digit & 4 != 0).for_each(|part| visit(part, left - part));
            }
            return;
        }
    };
    takes.into_iter().filter(|&take| take <= heap).for_each(|take| visit(0, heap - take));
}

pub fn rules() -> impl Strategy<Value = String> {
    let octal = (prop::sample::select(vec![0, 0, 0, 4]), vec(0..8, 1..5))
        .prop_map(|(first, digits)| format!("{first}.{}", digits.iter().join("")));
    let set = btree_set(1..12, 1..5).prop_map(|set| format!("subtraction:{}", set.iter().join(",")));
    let range = |ends: &[u64]| ends.iter().join("-");
    let ranges = btree_set(1..14_u64, 1..6)
        .prop_map(move |ends| format!("subtraction:{}", Vec::from_iter(ends).chunks(2).map(range).join(",")));
    let others = prop::sample::select(vec!["nim", "grundy", "bash:1", "bash:4", "half", "lasker", "kayles"])
        .prop_map(str::to_owned);
    prop_oneof![4 => octal, 1 => set, 2 => ranges, 3 => others]
}
