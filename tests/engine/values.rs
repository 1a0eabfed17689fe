//! Heap values, periods and sums, against their definitions.

use std::collections::BTreeSet;
use std::sync::Arc;

use nimcat::games::budget::Budget;
use nimcat::games::nim::MAX_COUNT;
use nimcat::games::nim::sum::Sum;
use nimcat::games::nim::values::{Period, Resources, Shortfall, TableRule, Tables, ValueTable, Values};
use nimcat::service::nim::solve;
use nimcat::wire::input::json::from_body;
use proptest::prelude::*;
use serde_json::json;

use crate::heap_rules::{each_move, rules};
use crate::seeded;

fn by_definition(rule: &str, count: u64) -> Vec<u64> {
    let mut values: Vec<u64> = Vec::new();
    for heap in 0..count {
        let mut reached = [false; 4096];
        each_move(rule, heap, |one, other| {
            reached[(values[one as usize] ^ values[other as usize]) as usize] = true
        });
        values.push(reached.iter().position(|reached| !reached).unwrap() as u64);
    }
    values
}

fn computed(rule: &str, last: u64) -> Values {
    Values::up_to(&rule.parse().unwrap(), last, &Resources::default()).unwrap()
}

fn keeping(bytes: usize) -> Resources {
    Resources { tables: Arc::new(Tables::new(bytes)), ..Resources::default() }
}

fn out_of_time(resources: &Resources) -> Resources {
    Resources { budget: Budget::new(usize::MAX, |_| true), ..resources.clone() }
}

proptest! {
    #![proptest_config(seeded(300))]

    /// A period is proved from the first 600 values, and checked on 2,000.
    #[test]
    fn values_periods_and_moves_agree_with_the_definition(rule in rules(), heap in 0..2000_u64, pick in 0..2000_usize) {
        let (truth, mut values) = (by_definition(&rule, 2000), computed(&rule, 600));
        if let Some(Period { start, length }) = values.period() {
            let (start, length) = (start as usize, length as usize);
            let repeats = |start: usize, length: usize| (start..2000 - length).all(|n| truth[n] == truth[n + length]);
            prop_assert!(repeats(start, length));
            prop_assert!(start == 0 || !repeats(start - 1, length));
            prop_assert!((1..length).all(|shorter| !repeats(start, shorter)));
        } else {
            values = computed(&rule, 1999);
        }
        prop_assert_eq!(&(0..2000).map(|heap| values.at(heap)).collect::<Vec<_>>(), &truth);

        let (wanted, mut expected) = (truth[pick] ^ pick as u64 & 1, Vec::new());
        each_move(&rule, heap, |one, other| {
            if truth[one as usize] ^ truth[other as usize] == wanted {
                expected.push([one, other].into_iter().filter(|&part| part > 0).collect::<Vec<_>>());
            }
        });
        prop_assert_eq!(values.moves_to(heap, wanted).collect::<Vec<_>>(), expected);
    }

    #[test]
    fn a_huge_heap_has_a_legal_move_to_each_smaller_value(heap in MAX_COUNT / 2..=MAX_COUNT, rule in 0..3_usize) {
        let (rule, takes) = [("kayles", [1, 2, 2]), ("dawson", [2, 3, 3]), ("subtraction:2,5,7", [2, 5, 7])][rule];
        let values = computed(rule, heap);
        for wanted in 0..=values.at(heap) {
            let moves: BTreeSet<Vec<u64>> = values.moves_to(heap, wanted).take(50).collect();
            prop_assert_eq!(moves.is_empty(), wanted == values.at(heap));
            for leave in moves {
                prop_assert!(takes.contains(&(heap - leave.iter().sum::<u64>())));
                prop_assert_eq!(leave.iter().fold(0, |sum, &part| sum ^ values.at(part)), wanted);
            }
        }
    }

    /// The move to some smaller heap is one of those listed for that heap's value, and all that are listed are right.
    #[test]
    fn the_formulas_find_their_moves_in_huge_heaps(heap in MAX_COUNT / 2..=MAX_COUNT, take in 1..MAX_COUNT / 4, rule in 0..4_usize) {
        let (rule, least, most) = [
            ("half", 1, heap / 2),
            ("lasker", 1, heap),
            ("subtraction:1000-250000000000000000", 1000, MAX_COUNT / 4),
            ("subtraction:3-7", 3, 7),
        ][rule];
        let (values, left) = (computed(rule, heap), heap - take.clamp(least, most));
        let moves = || values.moves_to(heap, values.at(left)).take(3000);
        prop_assert!(rule == "lasker" || moves().any(|leave| leave == [left]));
        prop_assert!(values.moves_to(heap, values.at(heap)).next().is_none());
        let split = values.at(take) ^ values.at(heap - take);
        let splits: Vec<Vec<u64>> = values.moves_to(heap, split).take(50).filter(|leave| leave.len() == 2).collect();
        prop_assert_eq!(splits.first().is_some_and(|leave| leave[0] <= take), rule == "lasker");
        for (leave, wanted) in moves().map(|leave| (leave, values.at(left))).chain(splits.into_iter().map(|leave| (leave, split))) {
            let taken = heap - leave.iter().sum::<u64>();
            let is_legal = if leave.len() == 2 { taken == 0 } else { (least..=most).contains(&taken) };
            prop_assert!(is_legal);
            prop_assert_eq!(leave.iter().fold(0, |sum, &part| sum ^ values.at(part)), wanted);
        }
    }
}

/// Its values pass 16 bits, and its table is continued in the middle of both windows.
#[test]
fn wide_ranges_have_large_values() {
    let (rule, resources) = ("subtraction:1-70000,70002-90000".parse().unwrap(), keeping(1 << 24));
    Values::up_to(&rule, 80_000, &resources).unwrap();
    let values = Values::up_to(&rule, 300_000, &resources).unwrap();
    assert_eq!(values.at(70_000), 70_000);
    for heap in (69_990..300_000).step_by(2311) {
        let mut reached = vec![false; 90_001];
        each_move(&rule.name, heap, |_, left| reached[values.at(left) as usize] = true);
        assert_eq!(reached.iter().position(|reached| !reached), Some(values.at(heap) as usize), "{heap}");
    }
}

/// The figures are from Tomek Czajka's octal-games. The search has too little memory, and borrows the cache's.
#[test]
fn a_late_period_is_proved_in_borrowed_memory() {
    let small =
        |cache: usize| Resources { budget: Budget::unlimited().with_memory(16 << 20), ..keeping(cache) };
    let (rule, resources) = ("0.376".parse().unwrap(), small(64 << 20));
    let mut values = Values::up_to(&rule, 0, &resources).unwrap();
    values.seek_period(true, &resources);
    assert_eq!(values.period(), Some(Period { start: 2_268_248, length: 4 }));

    let refusal =
        Values::up_to(&"subtraction:2,999999,1000000".parse().unwrap(), MAX_COUNT, &small(16 << 20));
    assert!(matches!(refusal.err().unwrap().shortfall, Shortfall::Memory));
}

/// These run long enough for the rare-value method to take over. 0.104 and 0.142 count a heap's parity as a bit.
#[test]
fn rare_values_change_no_value() {
    for rule in ["grundy", "0.6", "0.16", "0.56", "0.104", "0.142", "0.127", "0.007"] {
        let values = computed(rule, 24_999);
        assert!((0..25_000).map(|heap| values.at(heap)).eq(by_definition(rule, 25_000)), "{rule}");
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
        values.seek_period(false, &Resources::default());
        assert_eq!(values.period(), Some(Period { start, length }), "{rule}");
    }
}

#[test]
fn work_is_kept_and_continued_within_the_limit_on_memory() {
    let (resources, [first, second]) = (keeping(30_000), ["0.6", "grundy"].map(|rule| rule.parse().unwrap()));
    Values::up_to(&first, 3000, &resources).unwrap();
    assert!(Values::up_to(&first, 3000, &out_of_time(&resources)).is_ok());
    let refusal = Values::up_to(&first, 10_000, &out_of_time(&resources)).err().unwrap();
    assert!(refusal.reached == 3000, "{refusal:?}");
    let (continued, fresh) = (Values::up_to(&first, 10_000, &resources).unwrap(), computed("0.6", 10_000));
    assert!((0..=10_000).all(|heap| continued.at(heap) == fresh.at(heap)));

    Values::up_to(&second, 10_000, &resources).unwrap();
    assert!((20_000..=30_000).contains(&resources.tables.bytes()));
    assert!(Values::up_to(&first, 1, &out_of_time(&resources)).is_err());
    assert!(Values::up_to(&second, 10_000, &out_of_time(&resources)).is_ok());
}

#[test]
fn a_sum_out_of_time_still_gives_a_winning_move_and_says_that_the_list_is_short() {
    let heaps = [1, 3, 3, 3].map(|size| json!({"rule": "kayles", "size": size}));
    let (resources, body) = (keeping(1 << 20), json!({"heaps": heaps}).to_string());
    let judge = |resources: &Resources| {
        solve::<Sum>(from_body(body.as_bytes()).unwrap(), 100, false, resources).unwrap()
    };
    let (whole, short) = (judge(&resources), judge(&out_of_time(&resources)));
    assert!(whole.complete && !short.complete && short.winning_moves.len() < whole.winning_moves.len());
    assert!(whole.winning_moves.contains(&short.best_move.unwrap()));
}

#[test]
fn the_tables_of_one_sum_must_fit_its_memory() {
    let heaps = ["0.6", "grundy"].map(|rule| json!({"rule": rule, "size": 4000}));
    let resources = Resources { budget: Budget::unlimited().with_memory(10_000), ..Resources::default() };
    let position = from_body(json!({"heaps": heaps}).to_string().as_bytes()).unwrap();
    assert!(solve::<Sum>(position, 0, false, &resources).err().unwrap().detail.contains("do not fit"));
}

/// The values are made up: the next heap splits into every value below `count`.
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
    assert!(matches!(table.extend(last + 1, u64::MAX, &Budget::unlimited()), Err(Shortfall::Overflow)));
    assert_eq!(table.last_heap(), last);
}
