//! The rules of heap games written out move by move, with none of the code under test, and a generator of random rules.

use std::iter::successors;
use std::sync::LazyLock;

use itertools::Itertools;
use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use proptest::sample::select;

/// Calls `visit` with the smaller and the larger part that each move leaves, in the API's order. A missing part is 0.
pub fn each_move(rule: &str, heap: u64, mut visit: impl FnMut(u64, u64)) {
    let takes: Vec<u64> = match rule.split_once(':').unwrap_or((rule, "")) {
        ("nim", _) => (1..=heap).collect(),
        ("half", _) => (1..=heap / 2).collect(),
        ("fraction", divisor) => (1..=heap / divisor.parse::<u64>().unwrap()).collect(),
        ("bash", max_take) => (1..=max_take.parse().unwrap()).collect(),
        ("subtraction", set) => takes_in_set(set, heap),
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

/// Enough primes for every heap of the tests, found by trial division.
static PRIMES: LazyLock<Vec<u64>> = LazyLock::new(|| {
    let is_prime = |&number: &u64| (2..=number.isqrt()).all(|divisor| number % divisor != 0);
    (2..100_000).filter(is_prime).collect()
});

/// The members of `set` up to `max`, ascending.
fn takes_in_set(set: &str, max: u64) -> Vec<u64> {
    let members = set.split(',').flat_map(|entry| members_of(entry).take_while(|&take| take <= max));
    members.sorted().dedup().collect()
}

fn members_of(entry: &str) -> Box<dyn Iterator<Item = u64>> {
    if let Some(base) = entry.strip_prefix("powers-of-") {
        let base: u64 = base.parse().unwrap();
        return Box::new((0..).map(move |exponent| base.pow(exponent)));
    }
    match entry {
        "primes" => Box::new(PRIMES.iter().copied()),
        "squares" => Box::new((1..).map(|root| root * root)),
        "fibonacci" => {
            Box::new(successors(Some((1, 2)), |&(a, b)| Some((b, a + b))).map(|(number, _)| number))
        }
        _ => {
            let (min_take, max_take) = entry.split_once('-').unwrap_or((entry, entry));
            Box::new(min_take.parse().unwrap()..=max_take.parse().unwrap())
        }
    }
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

/// Random subtraction sets that hold an endless set, alone or beside other entries.
pub fn endless_rules() -> impl Strategy<Value = String> {
    let named = select(vec!["primes", "primes", "squares", "fibonacci"]).prop_map(str::to_owned);
    let powers = (2..8).prop_map(|base| format!("powers-of-{base}"));
    let number = (1..100_u64).prop_map(|take| take.to_string());
    let range = (1..100_u64, 0..40_u64).prop_map(|(min, width)| format!("{min}-{}", min + width));
    (vec(prop_oneof![2 => named, 1 => powers], 1..3), vec(prop_oneof![number, range], 0..2))
        .prop_map(|(endless, listed)| format!("subtraction:{}", endless.iter().chain(&listed).join(",")))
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
    let fractions = (1..8).prop_map(|divisor| format!("fraction:{divisor}"));
    prop_oneof![4 => octal, 1 => single_takes, 2 => ranges, 3 => named, 2 => endless_rules(), 1 => fractions]
}
