//! Each game against a plain search of its game tree.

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
use nimcat::service::nim::solve;
use nimcat::wire::input::json::from_body;
use nimcat::wire::nim::WireGame;
use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::seeded;
use crate::tree::{Moves, Tree};

fn shifted(counts: &[u64], from: usize, to: Option<usize>, count: u64) -> Vec<u64> {
    let mut next = counts.to_vec();
    next[from] -= count;
    to.into_iter().for_each(|to| next[to] += count);
    next
}

fn heap_moves(heaps: &[u64]) -> Moves {
    let takes = (0..heaps.len()).flat_map(|heap| (1..=heaps[heap]).map(move |take| (heap, take)));
    takes
        .map(|(heap, take)| (json!({"heap": heap, "take": take}), shifted(heaps, heap, None, take)))
        .collect()
}

fn staircase_moves(steps: &[u64]) -> Moves {
    let pushes = (1..steps.len()).flat_map(|from| (1..=steps[from]).map(move |count| (from, count)));
    pushes
        .map(|(from, count)| {
            (
                json!({"from": from, "to": from - 1, "count": count}),
                shifted(steps, from, Some(from - 1), count),
            )
        })
        .collect()
}

fn calendar_moves(cells: &[u64], cols: usize) -> Moves {
    let name = |index: usize| json!({"row": index / cols, "col": index % cols});
    let mut moves = Vec::new();
    for from in 0..cells.len() {
        let right = (from % cols + 1 < cols).then_some(from + 1);
        for to in right.into_iter().chain((from + cols < cells.len()).then_some(from + cols)) {
            for count in 1..=cells[from] {
                moves.push((
                    json!({"from": name(from), "to": name(to), "count": count}),
                    shifted(cells, from, Some(to), count),
                ));
            }
        }
    }
    moves
}

fn matrix_moves(cells: &[u64], cols: usize) -> Moves {
    let mut moves = Vec::new();
    for row in 0..cells.len() / cols {
        let mut splits: Vec<(u64, Vec<Value>, Vec<u64>)> = vec![(0, vec![], cells.to_vec())];
        for col in 0..cols {
            for (total, parts, left) in splits.clone() {
                for take in 1..=left[row * cols + col] {
                    let parts = [parts.clone(), vec![json!({"col": col, "take": take})]].concat();
                    splits.push((total + take, parts, shifted(&left, row * cols + col, None, take)));
                }
            }
        }
        let named = splits.into_iter().skip(1);
        moves.extend(
            named.map(|(take, parts, left)| (json!({"row": row, "take": take, "cells": parts}), left)),
        );
    }
    moves
}

fn wythoff_moves(heaps: &[u64]) -> Moves {
    let (a, b) = (heaps[0], heaps[1]);
    let takes = (1..=a).map(|n| [n, 0]).chain((1..=b).map(|n| [0, n])).chain((1..=a.min(b)).map(|n| [n, n]));
    takes.map(|take| (json!({"take": take}), vec![a - take[0], b - take[1]])).collect()
}

fn moore_moves(heaps: &[u64], most: usize) -> Moves {
    let parts =
        |take: &Vec<u64>| take.iter().copied().enumerate().filter(|&(_, n)| n > 0).collect::<Vec<_>>();
    let takes = heaps.iter().map(|&heap| 0..=heap).multi_cartesian_product();
    takes
        .filter(|take| (1..=most).contains(&parts(take).len()))
        .sorted_by_key(parts)
        .map(|take| {
            (json!({"take": take}), heaps.iter().zip(&take).map(|(heap, take)| heap - take).collect())
        })
        .collect()
}

/// The counts are the heap and the most that may be taken.
fn fibonacci_moves(counts: &[u64]) -> Moves {
    (1..=counts[0].min(counts[1]))
        .map(|take| (json!({"take": take}), vec![counts[0] - take, 2 * take]))
        .collect()
}

#[test]
fn wythoff() {
    let mut tree = Tree::new(wythoff_moves, false);
    for (a, b) in (0..40).cartesian_product(0..40) {
        let (listed, winning) = tree.compare::<Wythoff>(&[a, b], |heaps| json!({"heaps": heaps}));
        assert_eq!(listed, winning);
    }
}

#[test]
fn a_long_list_of_moores_moves_is_whole_and_in_order() {
    let body = |heaps: &[u64]| json!({"heaps": heaps, "max_heaps": 3});
    let (listed, winning) =
        Tree::new(|heaps: &[u64]| moore_moves(heaps, 3), false).compare::<Moore>(&[3; 6], body);
    assert!(listed.len() > 100 && listed == winning, "{}", listed.len());
}

#[test]
fn fibonacci() {
    let mut tree = Tree::new(fibonacci_moves, false);
    for (heap, most) in (0..60).cartesian_product(0..62) {
        let body = |counts: &[u64]| json!({"heap": counts[0], "max_take": counts[1]});
        let (listed, winning) = tree.compare::<Fibonacci>(&[heap, most], body);
        assert_eq!(listed, winning);
    }
}

/// Where no tree can be searched: each listed move must leave a lost position, and a lost one must list none.
fn winning_moves_leave_losses<G: WireGame>(body: Value, play: impl Fn(&Value) -> Value) {
    let judge = |body: &Value| {
        let position = from_body(body.to_string().as_bytes()).unwrap();
        serde_json::to_value(solve::<G>(position, 20, false, &Default::default()).unwrap()).unwrap()
    };
    let verdict = judge(&body);
    let moves = verdict["winning_moves"].as_array().unwrap();
    assert_eq!((verdict["winner"] == "second", moves.iter().all_unique()), (moves.is_empty(), true));
    for next in moves.iter().map(|chosen| judge(&play(&chosen["take"]))) {
        assert_eq!((&next["winner"], &next["winning_moves"]), (&json!("second"), &json!([])));
    }
}

fn less(heaps: &[u64], take: &Value) -> Vec<u64> {
    heaps.iter().enumerate().map(|(index, heap)| heap - take[index].as_u64().unwrap()).collect()
}

fn grid(most_rows: usize, most_cols: usize, most: u64) -> impl Strategy<Value = (usize, Vec<u64>)> {
    (1..=most_rows, 1..=most_cols).prop_flat_map(move |(rows, cols)| (Just(cols), vec(0..=most, rows * cols)))
}

fn rows(cols: usize) -> impl Fn(&[u64]) -> Value {
    move |cells| json!({"rows": cells.chunks(cols).collect::<Vec<_>>()})
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn classic(heaps in vec(0..8_u64, 0..5)) {
        let (listed, winning) = Tree::new(heap_moves, false).compare::<Classic>(&heaps, |heaps| json!({"heaps": heaps}));
        prop_assert_eq!(listed, winning);
    }

    #[test]
    fn misere(heaps in vec(prop_oneof![0..2_u64, 0..6_u64], 0..6)) {
        let (listed, winning) = Tree::new(heap_moves, true).compare::<Misere>(&heaps, |heaps| json!({"heaps": heaps}));
        prop_assert_eq!(listed, winning);
    }

    #[test]
    fn staircase(steps in vec(0..4_u64, 0..6)) {
        let (listed, winning) = Tree::new(staircase_moves, false).compare::<Staircase>(&steps, |steps| json!({"steps": steps}));
        prop_assert_eq!(listed, winning);
    }

    #[test]
    fn calendar((cols, cells) in prop_oneof![grid(2, 3, 2), grid(3, 2, 2), grid(3, 3, 1), grid(2, 2, 5)]) {
        let (listed, winning) = Tree::new(|cells: &[u64]| calendar_moves(cells, cols), false).compare::<Calendar>(&cells, rows(cols));
        prop_assert_eq!(listed, winning);
    }

    #[test]
    fn moore(heaps in prop_oneof![vec(0..8_u64, 0..4), vec(0..4_u64, 4), vec(0..3_u64, 5)], most in 1..5_usize) {
        let body = |heaps: &[u64]| json!({"heaps": heaps, "max_heaps": most});
        let (listed, winning) = Tree::new(|heaps: &[u64]| moore_moves(heaps, most), false).compare::<Moore>(&heaps, body);
        prop_assert_eq!(listed, winning);
    }

    #[test]
    fn huge_positions(heaps in vec(0..=MAX_COUNT, 2..9), most in 1..9_usize) {
        winning_moves_leave_losses::<Wythoff>(json!({"heaps": heaps[..2]}), |take| json!({"heaps": less(&heaps[..2], take)}));
        winning_moves_leave_losses::<Moore>(json!({"heaps": heaps, "max_heaps": most}), |take| {
            assert!(take.as_array().unwrap().iter().filter(|take| **take != 0).count() <= most);
            json!({"heaps": less(&heaps, take), "max_heaps": most})
        });
        winning_moves_leave_losses::<Fibonacci>(json!({"heap": heaps[0]}), |take| {
            json!({"heap": heaps[0] - take.as_u64().unwrap(), "max_take": 2 * take.as_u64().unwrap()})
        });
    }

    /// The list holds one way to split each winning row and amount.
    #[test]
    fn matrix((cols, cells) in prop_oneof![grid(3, 2, 2), grid(2, 3, 3)]) {
        let (listed, winning) = Tree::new(|cells: &[u64]| matrix_moves(cells, cols), false).compare::<Matrix>(&cells, rows(cols));
        prop_assert!(listed.iter().all(|split| winning.contains(split)));
        let amounts = |moves: &[Value]| moves.iter().map(|split| (split["row"].clone(), split["take"].clone())).collect::<Vec<_>>();
        let mut expected = amounts(&winning);
        expected.dedup();
        prop_assert_eq!(amounts(&listed), expected);
    }
}

fn euclid_moves(heaps: &[u64]) -> Moves {
    let (small, large) = (heaps[0].min(heaps[1]), heaps[0].max(heaps[1]));
    let is_legal = |(chosen, _): &(Value, Vec<u64>)| {
        small > 0
            && heaps[chosen["heap"].as_u64().unwrap() as usize] == large
            && chosen["take"].as_u64().unwrap() % small == 0
    };
    heap_moves(heaps).into_iter().filter(is_legal).collect()
}

#[test]
fn euclids_game_agrees_with_the_game_tree() {
    let mut tree = Tree::new(euclid_moves, false);
    for (one, other) in (0..45).cartesian_product(0..45) {
        let (listed, winning) = tree.compare::<Euclid>(&[one, other], |heaps| json!({"heaps": heaps}));
        assert_eq!(listed, winning);
    }
}
