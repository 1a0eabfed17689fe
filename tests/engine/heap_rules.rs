//! The rules of heap games written out move by move, with none of the code under test, and a generator of random rules.

use itertools::Itertools;
use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use proptest::sample::select;

/// Calls `visit` with the smaller and the larger part that each move leaves, in the API's order. A missing part is 0.
pub fn each_move(rule: &str, heap: u64, mut visit: impl FnMut(u64, u64)) {
    let takes: Vec<u64> = match rule.split_once(':').unwrap_or((rule, "")) {
        ("nim", _) => (1..=heap).collect(),
        ("half", _) => (1..=heap / 2).collect(),
        ("bash", max_take) => (1..=max_take.parse().unwrap()).collect(),
        ("subtraction", set) => takes_in_set(set),
        ("lasker", _) => {
            for part in 1..=heap / 2 {
                visit(part, heap - part);
            }
            (1..=heap).collect()
        }
        ("grundy", _) => {
            for part in 1..heap.div_ceil(2) {
                visit(part, heap - part);
            }
            Vec::new()
        }
        ("kayles", _) => return each_octal_move("0.77", heap, visit),
        (code, _) => return each_octal_move(code, heap, visit),
    };
    for take in takes {
        if take <= heap {
            visit(0, heap - take);
        }
    }
}

fn takes_in_set(set: &str) -> Vec<u64> {
    let mut takes = Vec::new();
    for entry in set.split(',') {
        let (min_take, max_take) = entry.split_once('-').unwrap_or((entry, entry));
        takes.extend(min_take.parse::<u64>().unwrap()..=max_take.parse().unwrap());
    }
    takes
}

fn each_octal_move(code: &str, heap: u64, mut visit: impl FnMut(u64, u64)) {
    let digits = code.chars().filter(|&c| c != '.').map(|digit| digit.to_digit(8).unwrap());
    for (take, digit) in (0..=heap).zip(digits) {
        let left = heap - take;
        let may_leave_nothing = digit & 1 != 0;
        let may_leave_one_heap = digit & 2 != 0;
        let may_leave_two_heaps = digit & 4 != 0;
        if (may_leave_nothing && left == 0) || (may_leave_one_heap && left > 0) {
            visit(0, left);
        }
        if may_leave_two_heaps {
            for part in 1..=left / 2 {
                visit(part, left - part);
            }
        }
    }
}

/// A move from [`each_move`] as the API writes it, without empty parts.
pub fn nonempty_parts(smaller: u64, larger: u64) -> Vec<u64> {
    [smaller, larger].into_iter().filter(|&part| part > 0).collect()
}

/// Random rules of every kind, as text.
pub fn rules() -> impl Strategy<Value = String> {
    let octal = (select(vec![0, 0, 0, 4]), vec(0..8, 1..5))
        .prop_map(|(first, digits)| format!("{first}.{}", digits.iter().join("")));
    let single_takes = btree_set(1..12, 1..5).prop_map(|set| format!("subtraction:{}", set.iter().join(",")));
    let ranges = btree_set(1..14_u64, 1..6).prop_map(|ends| {
        let ends = Vec::from_iter(ends);
        let mut entries = ends.chunks(2).map(|pair| pair.iter().join("-"));
        format!("subtraction:{}", entries.join(","))
    });
    let named =
        select(vec!["nim", "grundy", "bash:1", "bash:4", "half", "lasker", "kayles"]).prop_map(str::to_owned);
    prop_oneof![4 => octal, 1 => single_takes, 2 => ranges, 3 => named]
}
