//! Heap values, periods and sums, against their definitions.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Instant;

use itertools::Itertools;
use nimcat::games::budget::Budget;
use nimcat::games::nim::sum::Sum;
use nimcat::games::nim::values::{Period, Tables, Values};
use nimcat::games::nim::{MAX_COUNT, Means, solve};
use nimcat::wire::input::json::from_body;
use proptest::collection::{btree_set, vec};
use proptest::prelude::*;
use serde_json::json;

use crate::seeded;
use crate::tree::{Moves, Tree};

/// Calls `visit` with the two parts that each move leaves, in the API's order. An empty part is 0.
fn each_move(rule: &str, heap: u64, mut visit: impl FnMut(u64, u64)) {
    let takes: Vec<u64> = match rule.split_once(':') {
        None if rule == "grundy" => return (1..heap.div_ceil(2)).for_each(|part| visit(part, heap - part)),
        None if rule == "nim" => (1..=heap).collect(),
        Some(("bash", most)) => (1..=most.parse().unwrap()).collect(),
        Some((_, set)) => set.split(',').map(|take| take.parse().unwrap()).collect(),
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
    Values::up_to(&rule.parse().unwrap(), last, &Means::default()).unwrap()
}

fn keeping(bytes: usize) -> Means {
    Means { tables: Arc::new(Tables::new(bytes)), ..Means::default() }
}

fn out_of_time(means: &Means) -> Means {
    Means { budget: Budget { deadline: Some(Instant::now()), ..Budget::unlimited() }, ..means.clone() }
}

fn rules() -> impl Strategy<Value = String> {
    let octal = (prop::sample::select(vec![0, 0, 0, 4]), vec(0..8, 1..5))
        .prop_map(|(first, digits)| format!("{first}.{}", digits.iter().join("")));
    let set = btree_set(1..12, 1..5).prop_map(|set| format!("subtraction:{}", set.iter().join(",")));
    let others = prop::sample::select(vec!["nim", "grundy", "bash:1", "bash:4"]).prop_map(str::to_owned);
    prop_oneof![4 => octal, 1 => set, 1 => others]
}

/// A count stands for a heap of `count / 2` stones, under the first rule if it is even and otherwise the second.
fn sum_moves(rules: &[String; 2], counts: &[u64]) -> Moves {
    let mut moves = Vec::new();
    for (heap, &count) in counts.iter().enumerate() {
        each_move(&rules[count as usize % 2], count / 2, |one, other| {
            let (leave, mut next): (Vec<u64>, _) =
                ([one, other].into_iter().filter(|&part| part > 0).collect(), counts.to_vec());
            next.splice(heap..=heap, leave.iter().map(|part| 2 * part + count % 2));
            moves.push((json!({"heap": heap, "leave": leave}), next));
        });
    }
    moves
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn sums_agree_with_the_game_tree(rules in [rules(), rules()], counts in vec(0..16_u64, 0..4)) {
        let heap = |count: &u64| json!({"rule": rules[*count as usize % 2], "size": count / 2});
        let body = |counts: &[u64]| json!({"heaps": counts.iter().map(heap).collect::<Vec<_>>()});
        let (listed, winning) = Tree::new(|counts: &[u64]| sum_moves(&rules, counts), false).compare::<Sum>(&counts, body);
        prop_assert_eq!(listed, winning);
    }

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
    ] {
        let mut values = computed(rule, 0);
        values.seek_period(&Means::default());
        assert_eq!(values.period(), Some(Period { start, length }), "{rule}");
    }
}

#[test]
fn work_is_kept_and_continued_within_the_limit_on_memory() {
    let (means, [first, second]) = (keeping(30_000), ["0.6", "grundy"].map(|rule| rule.parse().unwrap()));
    Values::up_to(&first, 3000, &means).unwrap();
    assert!(Values::up_to(&first, 3000, &out_of_time(&means)).is_ok());
    let refusal = Values::up_to(&first, 10_000, &out_of_time(&means)).err().unwrap();
    assert!(refusal.detail.contains("computed only to heap 3000"), "{refusal}");
    let (continued, fresh) = (Values::up_to(&first, 10_000, &means).unwrap(), computed("0.6", 10_000));
    assert!((0..=10_000).all(|heap| continued.at(heap) == fresh.at(heap)));

    Values::up_to(&second, 10_000, &means).unwrap();
    assert!((20_000..=30_000).contains(&means.tables.bytes()));
    assert!(Values::up_to(&first, 1, &out_of_time(&means)).is_err());
    assert!(Values::up_to(&second, 10_000, &out_of_time(&means)).is_ok());
}

#[test]
fn a_sum_out_of_time_still_gives_a_winning_move_and_says_that_the_list_is_short() {
    let heaps = [1, 3, 3, 3].map(|size| json!({"rule": "kayles", "size": size}));
    let (means, body) = (keeping(1 << 20), json!({"heaps": heaps}).to_string());
    let judge = |means: &Means| solve::<Sum>(from_body(body.as_bytes()).unwrap(), 100, false, means).unwrap();
    let (whole, short) = (judge(&means), judge(&out_of_time(&means)));
    assert!(whole.complete && !short.complete && short.winning_moves.len() < whole.winning_moves.len());
    assert!(whole.winning_moves.contains(&short.best_move.unwrap()));
}

#[test]
fn the_tables_of_one_sum_must_fit_its_memory() {
    let heaps = ["0.6", "grundy"].map(|rule| json!({"rule": rule, "size": 4000}));
    let means = Means { budget: Budget { memory: 10_000, ..Budget::unlimited() }, ..Means::default() };
    let position = from_body(json!({"heaps": heaps}).to_string().as_bytes()).unwrap();
    assert!(solve::<Sum>(position, 0, false, &means).err().unwrap().detail.contains("do not fit"));
}
