//! Sums of heap games, under normal and misère play, against their game trees.

use itertools::Itertools;
use nimcat::games::budget::Budget;
use nimcat::games::nim::MAX_COUNT;
use nimcat::games::nim::sum::Sum;
use nimcat::games::nim::values::Resources;
use nimcat::service::nim::solve;
use nimcat::wire::input::InputError;
use nimcat::wire::input::json::from_body;
use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::heap_rules::{each_move, rules};
use crate::seeded;
use crate::tree::{Moves, Tree};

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

fn try_verdict(body: &Value, resources: &Resources) -> Result<Value, InputError> {
    solve::<Sum>(from_body(body.to_string().as_bytes()).unwrap(), 1000, true, resources)
        .map(|verdict| json!(verdict))
}

fn misere(rule: &str, heaps: &[u64]) -> Value {
    try_verdict(&json!({"rule": rule, "misere": true, "heaps": heaps}), &Resources::default()).unwrap()
}

/// The same heaps beside two single stones, which change no winner, under a rule that leaves the sum to the search.
fn searched(rule: &str, heaps: &[u64]) -> Value {
    let singles = vec![json!({"rule": "0.1", "size": 1}); 2];
    let all: Vec<Value> = heaps.iter().map(|size| json!(size)).chain(singles).collect();
    try_verdict(&json!({"rule": rule, "misere": true, "heaps": all}), &Resources::default()).unwrap()
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn sums_agree_with_the_game_tree(rules in [rules(), rules()], counts in vec(0..16_u64, 0..4), misere: bool) {
        let heap = |count: &u64| json!({"rule": rules[*count as usize % 2], "size": count / 2});
        let body = |counts: &[u64]| {
            let heaps: Vec<Value> = counts.iter().map(heap).collect();
            if misere { json!({"misere": true, "heaps": heaps}) } else { json!({"heaps": heaps}) }
        };
        let (listed, winning) = Tree::new(|counts: &[u64]| sum_moves(&rules, counts), misere).compare::<Sum>(&counts, body);
        prop_assert_eq!(listed, winning);
    }

    /// The test above holds the search to the tree. Here it holds the theories to heaps that are too large for that.
    #[test]
    fn the_misere_theories_agree_with_the_search(
        rule in prop::sample::select(vec!["kayles", "kayles", "half", "subtraction:2,3,7", "subtraction:3-5,9"]),
        heaps in vec(prop_oneof![1..14_u64, prop::sample::select(vec![1, 4, 5, 9, 12, 17, 20, 25, 27])], 1..5),
    ) {
        prop_assume!(heaps.iter().sum::<u64>() <= 42);
        let (by_theory, by_search) = (misere(rule, &heaps), searched(rule, &heaps));
        let own = by_search["winning_moves"].as_array().unwrap().iter().filter(|chosen| chosen["heap"].as_u64() < Some(heaps.len() as u64));
        prop_assert_eq!(&by_theory["winner"], &by_search["winner"]);
        prop_assert_eq!(&by_theory["winning_moves"], &json!(own.collect_vec()));
    }

    #[test]
    fn a_huge_misere_sum_is_won_by_a_move_to_a_lost_one(
        rule in prop::sample::select(vec!["kayles", "nim", "bash:4", "half", "subtraction:2,5,7"]),
        heaps in vec(prop_oneof![0..30_u64, 0..=MAX_COUNT], 1..4),
    ) {
        let verdict = misere(rule, &heaps);
        prop_assume!(verdict["terminal"] == false);
        let after = try_verdict(&verdict["after"], &Resources::default()).unwrap();
        prop_assert_ne!(&after["winner"], &verdict["winner"]);
    }
}

/// The figures are from Aaron Siegel's CGSuite.
#[test]
fn the_lost_misere_heaps_are_the_published_ones() {
    for (rule, lost) in [
        ("grundy", &[3, 6, 9, 12, 15, 18][..]),
        ("kayles", &[1, 4, 9, 12, 20]),
        ("0.07", &[2, 3, 7, 8, 12, 16, 17]),
        ("subtraction:2,3,7", &[2, 3, 7, 8, 12, 13, 17, 18]),
    ] {
        assert_eq!(
            (0..=20).filter(|&heap| misere(rule, &[heap])["winner"] == "second").collect_vec(),
            lost,
            "{rule}"
        );
    }
}

#[test]
fn a_search_reaches_fifty_stones_in_the_least_memory_and_refuses_what_it_cannot() {
    let least = Resources { budget: Budget::unlimited().with_memory(16 << 20), ..Resources::default() };
    let ask = |rule: &str, heaps: &[u64], resources| {
        try_verdict(&json!({"rule": rule, "misere": true, "heaps": heaps}), resources)
    };
    for rule in ["lasker", "grundy", "dawson", "0.6", "4.7"] {
        assert_eq!(ask(rule, &[50], &least).unwrap()["complete"], true, "{rule}");
    }
    assert!(ask("dawson", &[MAX_COUNT], &least).unwrap_err().detail.contains("too large"));
    let late = Resources { budget: Budget::new(1 << 20, |_| true), ..Resources::default() };
    assert!(ask("lasker", &[30], &late).unwrap_err().detail.contains("time ran out"));
}
