//! Heap values, periods and sums, against their definitions.

use std::collections::BTreeSet;
use std::sync::Arc;

use nimcat::games::budget::Budget;
use nimcat::games::nim::MAX_COUNT;
use nimcat::games::nim::sum::Sum;
use nimcat::games::nim::values::{
    Period, Resources, Rule, Shortfall, TableCache, TableRule, ValueTable, Values,
};
use nimcat::service::nim::{VerdictParts, solve};
use nimcat::wire::input::json::from_body;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::json;

use crate::heap_rules::{each_move, nonempty_parts, rules};
use crate::seeded;

/// The values of the first `count` heaps, each as the least value that no move leaves.
pub fn by_definition(rule: &str, count: u64) -> Vec<u64> {
    let mut values: Vec<u64> = Vec::new();
    for heap in 0..count {
        let mut reached = [false; 4096];
        each_move(rule, heap, |smaller, larger| {
            let value = values[smaller as usize] ^ values[larger as usize];
            reached[value as usize] = true;
        });
        values.push(least_unreached(&reached));
    }
    values
}

fn least_unreached(reached: &[bool]) -> u64 {
    reached.iter().position(|reached| !reached).unwrap() as u64
}

pub fn parse(rule: &str) -> Rule {
    rule.parse().unwrap()
}

pub fn computed(rule: &str, last_heap: u64) -> Values {
    Values::up_to(&parse(rule), last_heap, &Resources::default()).unwrap()
}

/// The xor of the values of the heaps that a move leaves.
fn value_left(values: &Values, leave: &[u64]) -> u64 {
    leave.iter().fold(0, |xor, &part| xor ^ values.at(part).unwrap())
}

fn stones_taken(heap: u64, leave: &[u64]) -> u64 {
    heap - leave.iter().sum::<u64>()
}

pub fn with_cache(capacity_bytes: usize) -> Resources {
    Resources { tables: Arc::new(TableCache::new(capacity_bytes)), ..Resources::default() }
}

/// The same cache, with a budget that is already spent.
pub fn out_of_time(resources: &Resources) -> Resources {
    Resources { budget: Budget::new(usize::MAX, |_| true), ..resources.clone() }
}

fn repeats(values: &[u64], start: u64, length: u64) -> bool {
    let length = length as usize;
    (start as usize..values.len() - length).all(|heap| values[heap] == values[heap + length])
}

proptest! {
    #![proptest_config(seeded(300))]

    /// A period is proved from the first 600 values, and checked on 2,000.
    #[test]
    fn values_periods_and_moves_agree_with_the_definition(
        rule in rules(),
        heap in 0..2000_u64,
        other_heap in 0..2000_usize,
    ) {
        let truth = by_definition(&rule, 2000);
        let mut values = computed(&rule, 600);
        if let Some(Period { start, length }) = values.period() {
            prop_assert!(repeats(&truth, start, length));
            prop_assert!(start == 0 || !repeats(&truth, start - 1, length));
            prop_assert!((1..length).all(|shorter| !repeats(&truth, start, shorter)));
        } else {
            values = computed(&rule, 1999);
        }
        let all_values: Vec<u64> = (0..2000).map(|heap| values.at(heap).unwrap()).collect();
        prop_assert_eq!(&all_values, &truth);

        // Half of the time the lowest bit is flipped, so that a value which no heap has is sometimes wanted too.
        let wanted = truth[other_heap] ^ (other_heap as u64 % 2);
        let mut expected = Vec::new();
        each_move(&rule, heap, |smaller, larger| {
            if truth[smaller as usize] ^ truth[larger as usize] == wanted {
                expected.push(nonempty_parts(smaller, larger));
            }
        });
        prop_assert_eq!(values.moves_to(heap, wanted).unwrap().collect::<Vec<_>>(), expected);
    }

    #[test]
    fn a_huge_heap_has_a_legal_move_to_each_smaller_value(
        heap in MAX_COUNT / 2..=MAX_COUNT,
        (rule, takes) in select(vec![
            ("kayles", vec![1, 2]),
            ("dawson", vec![2, 3]),
            ("subtraction:2,5,7", vec![2, 5, 7]),
        ]),
    ) {
        let values = computed(rule, heap);
        for wanted in 0..=values.at(heap).unwrap() {
            let moves: BTreeSet<Vec<u64>> = values.moves_to(heap, wanted).unwrap().take(50).collect();
            prop_assert_eq!(moves.is_empty(), wanted == values.at(heap).unwrap());
            for leave in moves {
                prop_assert!(takes.contains(&stones_taken(heap, &leave)));
                prop_assert_eq!(value_left(&values, &leave), wanted);
            }
        }
    }

    /// Picks a move, and checks that it is among those listed for the value that it leaves, and that all of those are
    /// right.
    #[test]
    fn the_formulas_find_their_moves_in_huge_heaps(
        heap in MAX_COUNT / 2..=MAX_COUNT,
        stones in 1..MAX_COUNT / 4,
        rule_index in 0..4_usize,
    ) {
        let (rule, min_take, max_take) = [
            ("half", 1, heap / 2),
            ("lasker", 1, heap),
            ("subtraction:1000-250000000000000000", 1000, MAX_COUNT / 4),
            ("subtraction:3-7", 3, 7),
        ][rule_index];
        let values = computed(rule, heap);
        let is_legal = |leave: &[u64]| match leave.len() {
            2 => stones_taken(heap, leave) == 0,
            _ => (min_take..=max_take).contains(&stones_taken(heap, leave)),
        };
        prop_assert!(values.moves_to(heap, values.at(heap).unwrap()).unwrap().next().is_none());

        // A move that takes stones. Lasker's Nim lists its splits first, and may have too many to get past.
        let size_left = heap - stones.clamp(min_take, max_take);
        let moves: Vec<Vec<u64>> = values.moves_to(heap, values.at(size_left).unwrap()).unwrap().take(3000).collect();
        prop_assert!(rule == "lasker" || moves.contains(&vec![size_left]));
        for leave in moves {
            prop_assert!(is_legal(&leave));
            prop_assert_eq!(value_left(&values, &leave), values.at(size_left).unwrap());
        }

        // A split, which only Lasker's Nim allows. The first that is listed has the smallest part.
        let split_value = value_left(&values, &[stones, heap - stones]);
        let first_moves = values.moves_to(heap, split_value).unwrap().take(50);
        let splits: Vec<Vec<u64>> = first_moves.filter(|leave| leave.len() == 2).collect();
        prop_assert_eq!(splits.first().is_some_and(|leave| leave[0] <= stones), rule == "lasker");
        for leave in splits {
            prop_assert!(is_legal(&leave));
            prop_assert_eq!(value_left(&values, &leave), split_value);
        }
    }
}

/// The values of this set need more than 16 bits. Its table is computed in two goes, and the second starts in the middle
/// of both ranges.
#[test]
fn wide_ranges_have_large_values() {
    let rule = parse("subtraction:1-70000,70002-90000");
    let resources = with_cache(1 << 24);
    Values::up_to(&rule, 80_000, &resources).unwrap();
    let values = Values::up_to(&rule, 300_000, &resources).unwrap();

    assert_eq!(values.at(70_000).unwrap(), 70_000);
    for heap in (69_990..300_000).step_by(2311) {
        let mut reached = vec![false; 90_001];
        each_move(&rule.name, heap, |_, left| reached[values.at(left).unwrap() as usize] = true);
        assert_eq!(values.at(heap).unwrap(), least_unreached(&reached), "{heap}");
    }
}

/// A budget with too little memory for a large table, beside a cache of this size.
fn with_small_budget(cache_bytes: usize) -> Resources {
    Resources { budget: Budget::unlimited().with_memory(16 << 20), ..with_cache(cache_bytes) }
}

/// The figures are from Tomek Czajka's octal-games.
#[test]
fn a_late_period_is_proved_in_borrowed_memory() {
    let resources = with_small_budget(64 << 20);
    let mut values = Values::up_to(&parse("0.376"), 0, &resources).unwrap();
    values.search_for_period(true, &resources);
    assert_eq!(values.period(), Some(Period { start: 2_268_248, length: 4 }));
}

#[test]
fn a_large_table_is_refused_if_the_cache_cannot_lend_its_memory() {
    let rule = parse("subtraction:2,999999,1000000");
    let error = Values::up_to(&rule, MAX_COUNT, &with_small_budget(16 << 20)).err().unwrap();
    assert!(matches!(error.shortfall, Shortfall::Memory), "{error:?}");
}

/// These tables are long enough for the rare-value method to take over. In 0.104 and 0.142 the best mask includes the
/// parity of the heap.
#[test]
fn rare_values_change_no_value() {
    for rule in ["grundy", "0.6", "0.16", "0.56", "0.104", "0.142", "0.127", "0.007"] {
        let values = computed(rule, 24_999);
        assert!((0..25_000).map(|heap| values.at(heap).unwrap()).eq(by_definition(rule, 25_000)), "{rule}");
    }
}

/// The figures for octal games are from Tomek Czajka's octal-games, and from OEIS A002187.
#[test]
fn known_periods_are_proved() {
    for (rule, start, length) in [
        ("0.112", 1, 6),
        ("0.4", 54, 34),
        ("4.0", 1, 2),
        ("kayles", 71, 12),
        ("dawson", 52, 34),
        ("0.055", 259, 148),
        ("0.165", 5181, 1550),
        ("0.127", 46_578, 4),
        ("0.16", 105_351, 149_459),
        ("0.56", 326_640, 144),
        ("subtraction:2,5,7", 0, 22),
        ("subtraction:10000", 0, 20_000),
        ("subtraction:1,20000", 0, 20_001),
        ("subtraction:2-200", 0, 202),
    ] {
        let mut values = computed(rule, 0);
        values.search_for_period(false, &Resources::default());
        assert_eq!(values.period(), Some(Period { start, length }), "{rule}");
    }
}

#[test]
fn work_is_kept_and_continued_within_the_limit_on_memory() {
    // The cache has room for one table of 10,000 values, but not for two.
    let resources = with_cache(30_000);
    let spent = out_of_time(&resources);
    let first = parse("0.6");
    let second = parse("grundy");

    // With no time, exactly what is cached can be had.
    Values::up_to(&first, 3000, &resources).unwrap();
    assert!(Values::up_to(&first, 3000, &spent).is_ok());
    let error = Values::up_to(&first, 10_000, &spent).err().unwrap();
    assert_eq!(error.reached, 3000, "{error:?}");

    let continued = Values::up_to(&first, 10_000, &resources).unwrap();
    let fresh = computed("0.6", 10_000);
    assert!((0..=10_000).all(|heap| continued.at(heap).unwrap() == fresh.at(heap).unwrap()));

    // The second table evicts the first.
    Values::up_to(&second, 10_000, &resources).unwrap();
    assert!((20_000..=30_000).contains(&resources.tables.bytes()));
    assert!(Values::up_to(&first, 1, &spent).is_err());
    assert!(Values::up_to(&second, 10_000, &spent).is_ok());
}

#[test]
fn a_sum_out_of_time_still_gives_a_winning_move_and_says_that_the_list_is_short() {
    let heaps = [1, 3, 3, 3].map(|size| json!({"rule": "kayles", "size": size}));
    let body = json!({"heaps": heaps}).to_string();
    let judge = |resources: &Resources| {
        let position = from_body(body.as_bytes()).unwrap();
        solve::<Sum>(position, VerdictParts::default(), resources).unwrap()
    };

    // The first verdict also caches the table that the second needs.
    let resources = with_cache(1 << 20);
    let in_time = judge(&resources);
    let late = judge(&out_of_time(&resources));
    assert!(in_time.complete);
    assert!(!late.complete);
    assert!(late.winning_moves.len() < in_time.winning_moves.len());
    assert!(in_time.winning_moves.contains(&late.best_move.unwrap()));
}

#[test]
fn the_tables_of_one_sum_must_fit_its_memory() {
    let heaps = ["0.6", "grundy"].map(|rule| json!({"rule": rule, "size": 4000}));
    let resources = Resources { budget: Budget::unlimited().with_memory(10_000), ..Resources::default() };
    let position = from_body(json!({"heaps": heaps}).to_string().as_bytes()).unwrap();
    let error = solve::<Sum>(position, VerdictParts::default(), &resources).err().unwrap();
    assert!(error.detail.contains("do not fit"), "{error}");
}

/// A table of made-up values, chosen so that the splits of the next heap have every value below `count`.
fn table_whose_next_value_is(count: usize) -> ValueTable {
    let mut values = vec![0];
    values.extend((0..=u16::MAX).take(count));
    values.resize(2 * count + 1, 0);
    ValueTable::with_values(TableRule::octal(&[4]), values)
}

#[test]
fn the_largest_value_is_kept() {
    let mut table = table_whose_next_value_is(65_535);
    let next = table.last_heap() + 1;
    table.extend(next, u64::MAX, &Budget::unlimited()).unwrap();
    assert_eq!(table.at(next), 65_535);
}

#[test]
fn a_value_too_large_ends_the_table() {
    let mut table = table_whose_next_value_is(65_536);
    let last = table.last_heap();
    let outcome = table.extend(last + 1, u64::MAX, &Budget::unlimited());
    assert!(matches!(outcome, Err(Shortfall::Overflow)), "{outcome:?}");
    assert_eq!(table.last_heap(), last);
}
