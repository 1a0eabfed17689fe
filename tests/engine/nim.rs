//! Compares each named Nim game with a plain search of its game tree. The functions named `*_moves` give the rules.

use itertools::Itertools;
use nimcat::games::nim::MAX_COUNT;
use nimcat::games::nim::calendar::Calendar;
use nimcat::games::nim::classic::Classic;
use nimcat::games::nim::euclid::Euclid;
use nimcat::games::nim::fibonacci::Fibonacci;
use nimcat::games::nim::matrix::Matrix;
use nimcat::games::nim::misere::Misere;
use nimcat::games::nim::moore::Moore;
use nimcat::games::nim::staircase::Staircase;
use nimcat::games::nim::wythoff::Wythoff;
use nimcat::wire::nim::WireGame;
use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::seeded;
use crate::tree::{Moves, Tree, verdict_on};

/// The counts after taking `take` stones from the count at `index`.
fn after_taking(counts: &[u64], index: usize, take: u64) -> Vec<u64> {
    let mut next = counts.to_vec();
    next[index] -= take;
    next
}

/// The counts after moving `count` stones from one index to another.
fn after_pushing(counts: &[u64], from: usize, to: usize, count: u64) -> Vec<u64> {
    let mut next = after_taking(counts, from, count);
    next[to] += count;
    next
}

fn heap_moves(heaps: &[u64]) -> Moves {
    let mut moves = Vec::new();
    for (heap, &size) in heaps.iter().enumerate() {
        for take in 1..=size {
            moves.push((json!({"heap": heap, "take": take}), after_taking(heaps, heap, take)));
        }
    }
    moves
}

fn staircase_moves(steps: &[u64]) -> Moves {
    let mut moves = Vec::new();
    for from in 1..steps.len() {
        let to = from - 1;
        for count in 1..=steps[from] {
            moves.push((
                json!({"from": from, "to": to, "count": count}),
                after_pushing(steps, from, to, count),
            ));
        }
    }
    moves
}

fn calendar_moves(cells: &[u64], cols: usize) -> Moves {
    let name = |index: usize| json!({"row": index / cols, "col": index % cols});
    let mut moves = Vec::new();
    for from in 0..cells.len() {
        let right = (from % cols + 1 < cols).then_some(from + 1);
        let below = (from + cols < cells.len()).then_some(from + cols);
        for to in right.into_iter().chain(below) {
            for count in 1..=cells[from] {
                let chosen = json!({"from": name(from), "to": name(to), "count": count});
                moves.push((chosen, after_pushing(cells, from, to, count)));
            }
        }
    }
    moves
}

/// Every way to take stones from some of `heaps`, as the number taken from each. At least one stone is taken.
fn all_takes(heaps: &[u64]) -> impl Iterator<Item = Vec<u64>> {
    let takes = heaps.iter().map(|&size| 0..=size).multi_cartesian_product();
    takes.filter(|take| take.iter().any(|&stones| stones > 0))
}

/// The index and the amount of each entry of `take` that is not 0.
fn parts_of(take: &[u64]) -> Vec<(usize, u64)> {
    take.iter().copied().enumerate().filter(|&(_, stones)| stones > 0).collect()
}

fn matrix_moves(cells: &[u64], cols: usize) -> Moves {
    let mut moves = Vec::new();
    for (row, row_cells) in cells.chunks(cols).enumerate() {
        for take in all_takes(row_cells) {
            let mut next = cells.to_vec();
            let mut parts = Vec::new();
            for (col, stones) in parts_of(&take) {
                next[row * cols + col] -= stones;
                parts.push(json!({"col": col, "take": stones}));
            }
            let total: u64 = take.iter().sum();
            moves.push((json!({"row": row, "take": total, "cells": parts}), next));
        }
    }
    moves
}

fn wythoff_moves(heaps: &[u64]) -> Moves {
    let from_first = (1..=heaps[0]).map(|stones| [stones, 0]);
    let from_second = (1..=heaps[1]).map(|stones| [0, stones]);
    let from_both = (1..=heaps[0].min(heaps[1])).map(|stones| [stones, stones]);
    let takes = from_first.chain(from_second).chain(from_both);
    takes.map(|take| (json!({"take": take}), subtract(heaps, &take))).collect()
}

fn moore_moves(heaps: &[u64], max_heaps: usize) -> Moves {
    let legal = all_takes(heaps).filter(|take| parts_of(take).len() <= max_heaps);
    let in_order = legal.sorted_by_key(|take| parts_of(take));
    in_order.map(|take| (json!({"take": take}), subtract(heaps, &take))).collect()
}

/// The two counts are the heap, and the most stones that may be taken.
fn fibonacci_moves(counts: &[u64]) -> Moves {
    let heap = counts[0];
    let max_take = counts[1].min(heap);
    (1..=max_take).map(|take| (json!({"take": take}), vec![heap - take, 2 * take])).collect()
}

fn euclid_moves(heaps: &[u64]) -> Moves {
    let smaller = heaps[0].min(heaps[1]);
    let larger = heaps[0].max(heaps[1]);
    let mut moves = heap_moves(heaps);
    moves.retain(|(chosen, _)| {
        let heap = chosen["heap"].as_u64().unwrap() as usize;
        let take = chosen["take"].as_u64().unwrap();
        heaps[heap] == larger && take.is_multiple_of(smaller)
    });
    moves
}

fn subtract(heaps: &[u64], take: &[u64]) -> Vec<u64> {
    heaps.iter().zip_eq(take).map(|(size, stones)| size - stones).collect()
}

fn heaps_body(heaps: &[u64]) -> Value {
    json!({"heaps": heaps})
}

fn grid_body(cells: &[u64], cols: usize) -> Value {
    json!({"rows": cells.chunks(cols).collect_vec()})
}

#[test]
fn wythoff() {
    let mut tree = Tree::new(wythoff_moves, false);
    for (first, second) in (0..40).cartesian_product(0..40) {
        tree.assert_agrees::<Wythoff>(&[first, second], heaps_body);
    }
}

#[test]
fn euclid() {
    let mut tree = Tree::new(euclid_moves, false);
    for (first, second) in (0..45).cartesian_product(0..45) {
        tree.assert_agrees::<Euclid>(&[first, second], heaps_body);
    }
}

#[test]
fn fibonacci() {
    let mut tree = Tree::new(fibonacci_moves, false);
    let to_body = |counts: &[u64]| json!({"heap": counts[0], "max_take": counts[1]});
    for (heap, max_take) in (0..60).cartesian_product(0..62) {
        tree.assert_agrees::<Fibonacci>(&[heap, max_take], to_body);
    }
}

#[test]
fn a_long_list_of_moores_moves_is_whole_and_in_order() {
    let mut tree = Tree::new(|heaps: &[u64]| moore_moves(heaps, 3), false);
    let move_count = tree.assert_agrees::<Moore>(&[3; 6], |heaps| json!({"heaps": heaps, "max_heaps": 3}));
    assert!(move_count > 100, "{move_count}");
}

/// Checks a position that is too large to search. It must list winning moves exactly if it is won, and each of them
/// must leave a lost position. `play` gives the body that is left by a move with this `take`.
fn assert_winning_moves_leave_losses<G: WireGame>(body: Value, play: impl Fn(&Value) -> Value) {
    const MAX_MOVES_CHECKED: usize = 20;
    let verdict = verdict_on::<G>(&body, MAX_MOVES_CHECKED);
    let moves = verdict["winning_moves"].as_array().unwrap();
    assert_eq!(verdict["winner"] == "second", moves.is_empty());
    assert!(moves.iter().all_unique());

    for chosen in moves {
        let next = verdict_on::<G>(&play(&chosen["take"]), MAX_MOVES_CHECKED);
        assert_eq!(next["winner"], "second");
        assert_eq!(next["winning_moves"], json!([]));
    }
}

fn numbers(list: &Value) -> Vec<u64> {
    serde_json::from_value(list.clone()).unwrap()
}

/// Generates the number of columns and the cells of a grid.
fn grid(max_rows: usize, max_cols: usize, max_stones: u64) -> impl Strategy<Value = (usize, Vec<u64>)> {
    let sizes = (1..=max_rows, 1..=max_cols);
    sizes.prop_flat_map(move |(rows, cols)| (Just(cols), vec(0..=max_stones, rows * cols)))
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn classic(heaps in vec(0..8_u64, 0..5)) {
        Tree::new(heap_moves, false).assert_agrees::<Classic>(&heaps, heaps_body);
    }

    #[test]
    fn misere(heaps in vec(prop_oneof![0..2_u64, 0..6_u64], 0..6)) {
        Tree::new(heap_moves, true).assert_agrees::<Misere>(&heaps, heaps_body);
    }

    #[test]
    fn staircase(steps in vec(0..4_u64, 0..6)) {
        Tree::new(staircase_moves, false).assert_agrees::<Staircase>(&steps, |steps| json!({"steps": steps}));
    }

    #[test]
    fn calendar((cols, cells) in prop_oneof![grid(2, 3, 2), grid(3, 2, 2), grid(3, 3, 1), grid(2, 2, 5)]) {
        let mut tree = Tree::new(|cells: &[u64]| calendar_moves(cells, cols), false);
        tree.assert_agrees::<Calendar>(&cells, |cells| grid_body(cells, cols));
    }

    #[test]
    fn moore(
        heaps in prop_oneof![vec(0..8_u64, 0..4), vec(0..4_u64, 4), vec(0..3_u64, 5)],
        max_heaps in 1..5_usize,
    ) {
        let mut tree = Tree::new(|heaps: &[u64]| moore_moves(heaps, max_heaps), false);
        tree.assert_agrees::<Moore>(&heaps, |heaps| json!({"heaps": heaps, "max_heaps": max_heaps}));
    }

    /// The verdict lists only one way to take each winning amount from each row.
    #[test]
    fn matrix((cols, cells) in prop_oneof![grid(3, 2, 2), grid(2, 3, 3)]) {
        let mut tree = Tree::new(|cells: &[u64]| matrix_moves(cells, cols), false);
        let (listed, winning) = tree.compare::<Matrix>(&cells, |cells| grid_body(cells, cols));
        prop_assert!(listed.iter().all(|chosen| winning.contains(chosen)));

        let row_and_amount = |chosen: &Value| json!([chosen["row"], chosen["take"]]);
        let listed_amounts = listed.iter().map(row_and_amount).collect_vec();
        let winning_amounts = winning.iter().map(row_and_amount).dedup().collect_vec();
        prop_assert_eq!(listed_amounts, winning_amounts);
    }

    #[test]
    fn huge_positions(heaps in vec(0..=MAX_COUNT, 2..9), max_heaps in 1..9_usize) {
        let pair = &heaps[..2];
        let play_wythoff = |take: &Value| heaps_body(&subtract(pair, &numbers(take)));
        assert_winning_moves_leave_losses::<Wythoff>(heaps_body(pair), play_wythoff);

        let play_moore = |take: &Value| {
            let take = numbers(take);
            assert!(parts_of(&take).len() <= max_heaps);
            json!({"heaps": subtract(&heaps, &take), "max_heaps": max_heaps})
        };
        assert_winning_moves_leave_losses::<Moore>(json!({"heaps": heaps, "max_heaps": max_heaps}), play_moore);

        let play_fibonacci = |take: &Value| {
            let take = take.as_u64().unwrap();
            json!({"heap": heaps[0] - take, "max_take": 2 * take})
        };
        assert_winning_moves_leave_losses::<Fibonacci>(json!({"heap": heaps[0]}), play_fibonacci);
    }
}
