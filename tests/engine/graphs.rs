//! Tokens on graphs and Hackenbush, against their game trees.

use itertools::Itertools;
use nimcat::games::nim::Game;
use nimcat::games::nim::graph::Graph;
use nimcat::games::nim::hackenbush::{Hackenbush, HackenbushPosition};
use nimcat::service::nim::solve;
use nimcat::wire::input::json::from_body;
use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::seeded;
use crate::tree::{Moves, Tree};

fn token_moves(moves: &[Vec<u64>], tokens: &[u64]) -> Moves {
    let mut all = Vec::new();
    for (token, &from) in tokens.iter().enumerate() {
        for &to in moves[from as usize].iter().sorted().dedup() {
            let mut next = tokens.to_vec();
            next[token] = to;
            all.push((json!({"token": token, "to": to}), next));
        }
    }
    all
}

/// Whether the player to move can force the game to end, with himself as the winner or the loser, within `length` moves.
fn ends_within(moves: &[Vec<u64>], node: u64, length: u64, as_winner: bool) -> bool {
    let mut next =
        moves[node as usize].iter().map(|&to| length > 0 && ends_within(moves, to, length - 1, !as_winner));
    if as_winner { next.any(|lost| lost) } else { next.all(|won| won) }
}

/// The edges that reach the ground. Each is a number with its two nodes as its two last digits.
fn standing(edges: &[u64], ground: &[u64]) -> Vec<u64> {
    let mut reached = ground.to_vec();
    let touches =
        |reached: &[u64], edge: u64| reached.contains(&(edge / 10)) || reached.contains(&(edge % 10));
    for &edge in edges.iter().cycle().take(edges.len() * edges.len()) {
        if touches(&reached, edge) {
            reached.extend([edge / 10, edge % 10]);
        }
    }
    edges.iter().copied().filter(|&edge| touches(&reached, edge)).collect()
}

/// Long cycles that share stretches, with branches on them: each edge either grows from a late node or closes a cycle.
fn picture() -> impl Strategy<Value = HackenbushPosition> {
    (vec((0..100_u32, 0..1000_u32), 1..120), 2..30_u32).prop_map(|(picks, closing)| {
        let mut last = 0;
        let edge = |(kind, pick): (u32, u32)| {
            if kind < closing {
                return [last - (pick % 3).min(last), pick % (last + 1)];
            }
            last += 1;
            [if kind > 80 { pick % last } else { last - 1 }, last]
        };
        HackenbushPosition { edges: picks.into_iter().map(edge).collect(), ground: vec![0] }
    })
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn tokens_agree_with_the_game_tree(picks in vec(vec(0..7_u64, 0..5), 7), tokens in vec(0..7_u64, 0..4)) {
        let moves: Vec<Vec<u64>> = (0..).zip(picks).map(|(node, picks)| picks.into_iter().filter(|&to| to > node).collect()).collect();
        let body = |tokens: &[u64]| json!({"moves": moves, "tokens": tokens});
        let (listed, winning) = Tree::new(|tokens: &[u64]| token_moves(&moves, tokens), false).compare::<Graph>(&tokens, body);
        prop_assert_eq!(listed, winning);
    }

    #[test]
    fn one_token_among_cycles_hurries_delays_or_draws(mut moves in vec(vec(0..7_u64, 0..3), 7)) {
        moves[0].push(0);
        let length = |node: u64| (0..=7).find(|length| ends_within(&moves, node, *length, length % 2 == 1));
        let body = from_body(json!({"moves": moves, "tokens": [0]}).to_string().as_bytes()).unwrap();
        let verdict = json!(solve::<Graph>(body, 100, false, &Default::default()).unwrap());
        let winner = length(0).map_or("draw", |length| ["second", "first"][length as usize % 2]);
        prop_assert_eq!(json!([verdict["winner"], verdict["verdict"], verdict["moves_left"]]), json!([winner, winner, length(0)]));
        prop_assert_eq!(length(verdict["best_move"]["to"].as_u64().unwrap()).map(|rest| rest + 1), length(0));
        let wins = token_moves(&moves, &[0]).into_iter().filter(|(_, next)| length(next[0]).is_some_and(|rest| rest % 2 == 0));
        prop_assert_eq!(&verdict["winning_moves"], &wins.map(|(chosen, _)| chosen).collect::<Value>());
    }

    #[test]
    fn a_token_that_follows_its_best_moves_takes_the_moves_left(mut moves in vec(vec(0..9_u64, 0..4), 9)) {
        // Only node 0 is on a cycle.
        (0..).zip(&mut moves).for_each(|(node, list)| list.retain(|&to| to > node));
        moves[0].push(0);
        let verdict = |node: &Value| {
            let body = from_body(json!({"moves": moves, "tokens": [node]}).to_string().as_bytes()).unwrap();
            json!(solve::<Graph>(body, 100, false, &Default::default()).unwrap())
        };
        if let Some(moves_left) = verdict(&json!(0))["moves_left"].as_u64() {
            let game = std::iter::successors(Some(json!(0)), |node| verdict(node)["best_move"].get("to").cloned());
            prop_assert_eq!(game.count() as u64, moves_left + 1);
        }
    }

    #[test]
    fn hackenbush_agrees_with_the_game_tree(ends in vec((0..7_u64, 0..7_u64), 0..11), ground in vec(0..7_u64, 1..3)) {
        let edges = standing(&ends.iter().map(|(one, other)| 10 * one + other).collect_vec(), &ground);
        let cuts = |edges: &[u64]| -> Moves {
            (0..edges.len()).map(|edge| (json!({"edge": edge}), standing(&[&edges[..edge], &edges[edge + 1..]].concat(), &ground))).collect()
        };
        // Nodes 5 and 6 get numbers far from the rest.
        let name = |node: u64| if node < 5 { node } else { node << 28 };
        let body = |edges: &[u64]| json!({
            "edges": edges.iter().map(|edge| [name(edge / 10), name(edge % 10)]).collect_vec(),
            "ground": ground.iter().copied().map(name).collect_vec(),
        });
        let (listed, winning) = Tree::new(cuts, false).compare::<Hackenbush>(&edges, body);
        prop_assert_eq!(listed, winning);
    }

    /// The test above holds the values to the tree. A stalk beside the picture makes some cut of it a winning one.
    #[test]
    fn the_winning_cuts_of_a_large_picture_are_those_that_leave_0(mut position in picture(), pick: usize) {
        let value_after = |position: &HackenbushPosition, edge: usize| Hackenbush::new(position.clone().after_cutting(edge)).unwrap().value();
        let stalk = value_after(&position, pick % position.edges.len());
        position.edges.extend((0..stalk).map(|height| [if height == 0 { 0 } else { 999 + height }, 1000 + height]));
        let winning = (0..position.edges.len()).filter(|&edge| value_after(&position, edge) == 0).collect_vec();
        let game = Hackenbush::new(position).unwrap();
        prop_assert!(!winning.is_empty());
        prop_assert_eq!(game.winning_moves().map(|cut| cut.edge as usize).collect_vec(), winning);
    }
}
