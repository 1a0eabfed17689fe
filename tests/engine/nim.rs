//! Each game against a plain search of its game tree, which knows the rules and no theory.

use std::collections::HashMap;

use nimcat::input::json::from_body;
use nimcat::nim::calendar::Calendar;
use nimcat::nim::classic::Classic;
use nimcat::nim::matrix::Matrix;
use nimcat::nim::misere::Misere;
use nimcat::nim::staircase::Staircase;
use nimcat::nim::{Game, solve};
use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::seeded;

/// Every legal move in index order, as the API prints it, with the counts that it leaves.
type Moves = Vec<(Value, Vec<u64>)>;

struct Tree<R> {
    rules: R,
    stuck_player_wins: bool,
    known: HashMap<Vec<u64>, bool>,
}

impl<R: Fn(&[u64]) -> Moves> Tree<R> {
    fn new(rules: R, stuck_player_wins: bool) -> Self {
        Self { rules, stuck_player_wins, known: HashMap::new() }
    }

    fn mover_wins(&mut self, counts: &[u64]) -> bool {
        if let Some(&known) = self.known.get(counts) {
            return known;
        }
        let moves = (self.rules)(counts);
        let wins = if moves.is_empty() {
            self.stuck_player_wins
        } else {
            moves.iter().any(|(_, next)| !self.mover_wins(next))
        };
        self.known.insert(counts.to_vec(), wins);
        wins
    }

    /// Checks everything but the list of winning moves, and gives that list from the game and from the tree.
    fn compare<G: Game>(
        &mut self,
        counts: &[u64],
        body: impl Fn(&[u64]) -> Value,
    ) -> (Vec<Value>, Vec<Value>) {
        let position = from_body(body(counts).to_string().as_bytes()).unwrap();
        let verdict = serde_json::to_value(solve::<G>(position, 1000, true).unwrap()).unwrap();
        let (moves, wins) = ((self.rules)(counts), self.mover_wins(counts));
        assert_eq!(verdict["winner"], if wins { "first" } else { "second" });
        assert_eq!((&verdict["terminal"], &verdict["complete"]), (&json!(moves.is_empty()), &json!(true)));
        if !moves.is_empty() {
            let (_, next) =
                moves.iter().find(|(legal, _)| *legal == verdict["best_move"]).expect("a legal best move");
            assert_eq!(verdict["after"], body(next));
            assert_eq!(self.mover_wins(next), !wins);
        }
        let winning = moves.into_iter().filter(|(_, next)| !self.mover_wins(next)).map(|(legal, _)| legal);
        (verdict["winning_moves"].as_array().unwrap().clone(), winning.collect())
    }
}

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
