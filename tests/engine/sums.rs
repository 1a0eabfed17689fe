//! Sums of heap games, under normal and misère play, against their game trees.

use itertools::Itertools;
use nimcat::games::budget::Budget;
use nimcat::games::nim::MAX_COUNT;
use nimcat::games::nim::sum::Sum;
use nimcat::games::nim::values::Resources;
use nimcat::service::nim::{VerdictParts, solve};
use nimcat::wire::input::InputError;
use nimcat::wire::input::json::from_body;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

use crate::heap_rules::{each_move, nonempty_parts, rules};
use crate::seeded;
use crate::tree::{Moves, Tree};
use crate::values::parse;

/// The game tree knows a heap only as one number, so that number holds both the heap's size and which of two rules it
/// follows. This gives the index of the rule, and the size.
fn decode_heap(number: u64) -> (usize, u64) {
    (number as usize % 2, number / 2)
}

fn encode_heap(rule_index: usize, size: u64) -> u64 {
    2 * size + rule_index as u64
}

fn sum_moves(rules: &[String; 2], heaps: &[u64]) -> Moves {
    let mut moves = Vec::new();
    for (index, &heap) in heaps.iter().enumerate() {
        let (rule_index, size) = decode_heap(heap);
        each_move(&rules[rule_index], size, |smaller, larger| {
            let leave = nonempty_parts(smaller, larger);
            let mut heaps_after = heaps.to_vec();
            heaps_after.splice(index..=index, leave.iter().map(|&part| encode_heap(rule_index, part)));
            moves.push((json!({"heap": index, "leave": leave}), heaps_after));
        });
    }
    moves
}

fn sum_body(rules: &[String; 2], heaps: &[u64], misere: bool) -> Value {
    let heap_json = |&heap: &u64| {
        let (rule_index, size) = decode_heap(heap);
        json!({"rule": rules[rule_index], "size": size})
    };
    let heaps: Vec<Value> = heaps.iter().map(heap_json).collect();
    if misere { json!({"misere": true, "heaps": heaps}) } else { json!({"heaps": heaps}) }
}

fn try_verdict(body: &Value, resources: &Resources) -> Result<Value, InputError> {
    let position = from_body(body.to_string().as_bytes()).unwrap();
    let verdict = solve::<Sum>(position, VerdictParts { limit: 1000, after: true, nodes: false }, resources)?;
    Ok(json!(verdict))
}

fn try_misere_verdict(rule: &str, heaps: &[u64], resources: &Resources) -> Result<Value, InputError> {
    try_verdict(&json!({"rule": rule, "misere": true, "heaps": heaps}), resources)
}

fn misere_verdict(rule: &str, heaps: &[u64]) -> Value {
    try_misere_verdict(rule, heaps, &Resources::default()).unwrap()
}

/// The misère verdict that the search gives. To keep any theory from applying, this adds two single stones under the
/// rule 0.1. A pair of single stones never changes the winner.
fn searched_verdict(rule: &str, heaps: &[u64]) -> Value {
    let mut all_heaps: Vec<Value> = heaps.iter().map(|size| json!(size)).collect();
    all_heaps.extend(vec![json!({"rule": "0.1", "size": 1}); 2]);
    let body = json!({"rule": rule, "misere": true, "heaps": all_heaps});
    let verdict = try_verdict(&body, &Resources::default()).unwrap();
    assert!(was_searched(&verdict), "{verdict}");
    verdict
}

fn was_searched(verdict: &Value) -> bool {
    verdict["explanation"].as_str().unwrap().contains("searched")
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn sums_agree_with_the_game_tree(rules in [rules(), rules()], heaps in vec(0..16_u64, 0..4), misere: bool) {
        // `after` has each rule in its standard spelling.
        let rules = rules.map(|rule| parse(&rule).name);
        let mut tree = Tree::new(|heaps: &[u64]| sum_moves(&rules, heaps), misere);
        let (listed, winning) = tree.compare::<Sum>(&heaps, |heaps| sum_body(&rules, heaps, misere));
        prop_assert_eq!(listed, winning);
    }

    /// The test above checks the search against the game tree. This one uses the search to check the theories, on heaps
    /// that are too large for the tree.
    #[test]
    fn the_misere_theories_agree_with_the_search(
        rule in select(vec![
            "kayles", "kayles", "kayles", "half", "fraction:3", "fraction:5",
            "subtraction:2,3,7", "subtraction:3-5,9", "subtraction:primes", "subtraction:squares",
        ]),
        heaps in vec(prop_oneof![1..14_u64, select(vec![1, 4, 5, 9, 12, 17, 20, 25, 27])], 1..5),
    ) {
        prop_assume!(heaps.iter().sum::<u64>() <= 42);
        let by_theory = misere_verdict(rule, &heaps);
        prop_assert!(!was_searched(&by_theory));
        let by_search = searched_verdict(rule, &heaps);
        prop_assert_eq!(&by_theory["winner"], &by_search["winner"]);

        // Moves in the two added stones have no counterpart.
        let mut searched_moves = by_search["winning_moves"].as_array().unwrap().clone();
        searched_moves.retain(|chosen| chosen["heap"].as_u64().unwrap() < heaps.len() as u64);
        prop_assert_eq!(&by_theory["winning_moves"], &json!(searched_moves));
    }

    #[test]
    fn a_huge_misere_sum_is_won_by_a_move_to_a_lost_one(
        rule in select(vec![
            "kayles", "nim", "bash:4", "half", "fraction:7", "subtraction:2,5,7", "subtraction:powers-of-4",
        ]),
        heaps in vec(prop_oneof![0..30_u64, 0..=MAX_COUNT], 1..4),
    ) {
        let verdict = misere_verdict(rule, &heaps);
        prop_assume!(verdict["terminal"] == false);
        let after = try_verdict(&verdict["after"], &Resources::default()).unwrap();
        prop_assert_ne!(&after["winner"], &verdict["winner"]);
    }
}

#[test]
fn an_octal_code_gets_the_misere_theory_of_the_rule_that_it_spells() {
    let heaps = [MAX_COUNT, 7];
    for (code, rule) in [("0.77", "kayles"), ("0.770", "kayles"), ("0.303", "subtraction:1,3")] {
        assert_eq!(
            misere_verdict(code, &heaps)["best_move"],
            misere_verdict(rule, &heaps)["best_move"],
            "{code}"
        );
    }
    for code in ["0.771", "4.77", "0.302"] {
        assert!(was_searched(&misere_verdict(code, &[7])), "{code}");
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
        let is_lost = |&heap: &u64| misere_verdict(rule, &[heap])["winner"] == "second";
        assert_eq!((0..=20).filter(is_lost).collect_vec(), lost, "{rule}");
    }
}

#[test]
fn a_search_reaches_fifty_stones_in_the_least_memory_and_refuses_what_it_cannot() {
    let least_memory =
        Resources { budget: Budget::unlimited().with_memory(16 << 20), ..Resources::default() };
    for rule in ["lasker", "grundy", "dawson", "0.6", "4.7"] {
        let verdict = try_misere_verdict(rule, &[50], &least_memory).unwrap();
        assert_eq!(verdict["complete"], true, "{rule}");
    }

    let error = try_misere_verdict("dawson", &[MAX_COUNT], &least_memory).unwrap_err();
    assert!(error.detail.contains("too large"), "{error}");

    let out_of_time = Resources { budget: Budget::new(1 << 20, |_| true), ..Resources::default() };
    let error = try_misere_verdict("lasker", &[30], &out_of_time).unwrap_err();
    assert!(error.detail.contains("time ran out"), "{error}");
}
