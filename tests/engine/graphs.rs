//! Compares tokens on graphs and Hackenbush with plain searches of their game trees.

use itertools::Itertools;
use nimcat::games::nim::ImpartialGame;
use nimcat::games::nim::graph::Graph;
use nimcat::games::nim::hackenbush::{Hackenbush, HackenbushPosition};
use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::seeded;
use crate::tree::{Moves, Tree, verdict_on};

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

/// Removes every move that does not lead to a higher node, which leaves a graph without cycles.
fn remove_cycles(moves: &mut [Vec<u64>]) {
    for (node, targets) in (0..).zip(moves) {
        targets.retain(|&to| to > node);
    }
}

/// The verdict on a graph with a single token, which stands on `node`.
fn one_token_verdict(moves: &[Vec<u64>], node: u64) -> Value {
    verdict_on::<Graph>(&json!({"moves": moves, "tokens": [node]}), 100)
}

/// Whether the player to move from `node` can force a win within `length` moves.
fn wins_within(moves: &[Vec<u64>], node: u64, length: u64) -> bool {
    moves[node as usize].iter().any(|&to| length > 0 && loses_within(moves, to, length - 1))
}

/// Whether the player to move from `node` can be forced to lose within `length` moves.
fn loses_within(moves: &[Vec<u64>], node: u64, length: u64) -> bool {
    moves[node as usize].iter().all(|&to| length > 0 && wins_within(moves, to, length - 1))
}

/// The length of the game from `node` with best play, or `None` for a draw. Such a game visits no node twice.
fn game_length(moves: &[Vec<u64>], node: u64) -> Option<u64> {
    (0..=moves.len() as u64).find(|&length| {
        if length % 2 == 1 { wins_within(moves, node, length) } else { loses_within(moves, node, length) }
    })
}

/// A [`Tree`] needs a position to be a list of numbers, so an edge is written as a number of two digits.
fn encode_edge((one, other): (u64, u64)) -> u64 {
    10 * one + other
}

fn decode_edge(edge: u64) -> [u64; 2] {
    [edge / 10, edge % 10]
}

/// The encoded edges that are connected to the ground.
fn standing_edges(edges: &[u64], ground: &[u64]) -> Vec<u64> {
    let touches = |nodes: &[u64], edge: u64| decode_edge(edge).iter().any(|end| nodes.contains(end));
    let mut reached = ground.to_vec();
    // Each round reaches at least one more edge, until none is left to reach.
    for _round in 0..edges.len() {
        for &edge in edges {
            if touches(&reached, edge) {
                reached.extend(decode_edge(edge));
            }
        }
    }
    edges.iter().copied().filter(|&edge| touches(&reached, edge)).collect()
}

fn hackenbush_moves(edges: &[u64], ground: &[u64]) -> Moves {
    let mut moves = Vec::new();
    for edge in 0..edges.len() {
        let mut others = edges.to_vec();
        others.remove(edge);
        moves.push((json!({"edge": edge}), standing_edges(&others, ground)));
    }
    moves
}

fn hackenbush_body(edges: &[u64], ground: &[u64]) -> Value {
    // Nodes 5 and 6 get very large numbers, which the game looks up in another way than small numbers.
    let name = |node: u64| if node < 5 { node } else { node << 28 };
    json!({
        "edges": edges.iter().map(|&edge| decode_edge(edge).map(name)).collect_vec(),
        "ground": ground.iter().copied().map(name).collect_vec(),
    })
}

/// Generates pictures with long cycles that share stretches, and with branches on them.
fn large_picture() -> impl Strategy<Value = HackenbushPosition> {
    // For each edge, a percentage chooses its kind, and a second number chooses its nodes.
    let edge_choices = vec((0..100_u32, 0..1000_u32), 1..120);
    let cycle_percentages = 2..30_u32;
    (edge_choices, cycle_percentages).prop_map(|(edge_choices, cycle_percentage)| {
        let mut edges = Vec::new();
        let mut newest_node = 0;
        for (percentage, pick) in edge_choices {
            if percentage < cycle_percentage {
                // Close a cycle, from one of the three newest nodes to any node.
                let recent_node = newest_node - (pick % 3).min(newest_node);
                edges.push([recent_node, pick % (newest_node + 1)]);
            } else {
                // Add a node, which mostly extends the newest path and sometimes starts a branch.
                let parent = if percentage > 80 { pick % (newest_node + 1) } else { newest_node };
                newest_node += 1;
                edges.push([parent, newest_node]);
            }
        }
        HackenbushPosition { edges, ground: vec![0] }
    })
}

/// Adds a path of `height` edges that stands on node 0. The value of such a stalk is its height.
fn add_stalk(position: &mut HackenbushPosition, height: u32) {
    const FIRST_UNUSED_NODE: u32 = 1000;
    let mut top = 0;
    for node in FIRST_UNUSED_NODE..FIRST_UNUSED_NODE + height {
        position.edges.push([top, node]);
        top = node;
    }
}

fn value_after_cutting(position: &HackenbushPosition, edge: usize) -> u32 {
    let after = position.clone().after_cutting(edge);
    Hackenbush::new(after).unwrap().value()
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn tokens_agree_with_the_game_tree(mut moves in vec(vec(0..7_u64, 0..5), 7), tokens in vec(0..7_u64, 0..4)) {
        remove_cycles(&mut moves);
        let mut tree = Tree::new(|tokens: &[u64]| token_moves(&moves, tokens), false);
        tree.assert_agrees::<Graph>(&tokens, |tokens| json!({"moves": moves, "tokens": tokens}));
    }

    #[test]
    fn one_token_among_cycles_hurries_delays_or_draws(mut moves in vec(vec(0..7_u64, 0..3), 7)) {
        // A loop on the token's node makes sure that a cycle is within reach.
        moves[0].push(0);
        let verdict = one_token_verdict(&moves, 0);

        let length = game_length(&moves, 0);
        let winner = match length {
            Some(length) if length % 2 == 1 => "first",
            Some(_) => "second",
            None => "draw",
        };
        prop_assert_eq!(&verdict["winner"], winner);
        prop_assert_eq!(&verdict["verdict"], winner);
        prop_assert_eq!(&verdict["moves_left"], &json!(length));

        let best_target = verdict["best_move"]["to"].as_u64().unwrap();
        let length_with_best_move = game_length(&moves, best_target).map(|rest| rest + 1);
        prop_assert_eq!(length_with_best_move, length);

        let is_lost = |node: u64| game_length(&moves, node).is_some_and(|length| length % 2 == 0);
        let winning = token_moves(&moves, &[0]).into_iter().filter(|(_, tokens)| is_lost(tokens[0]));
        let winning: Value = winning.map(|(chosen, _)| chosen).collect();
        prop_assert_eq!(&verdict["winning_moves"], &winning);
    }

    /// Only node 0 is on a cycle, so most of the game is played where no cycle is within reach.
    #[test]
    fn a_token_that_follows_its_best_moves_takes_the_moves_left(mut moves in vec(vec(0..9_u64, 0..4), 9)) {
        remove_cycles(&mut moves);
        moves[0].push(0);
        let verdict = one_token_verdict(&moves, 0);
        let Some(moves_left) = verdict["moves_left"].as_u64() else {
            // The only way to keep a draw is to stay on the cycle.
            prop_assert_eq!(&verdict["winner"], "draw");
            prop_assert_eq!(&verdict["best_move"]["to"], 0);
            return Ok(());
        };

        let mut node = 0;
        for _ in 0..moves_left {
            let best_target = one_token_verdict(&moves, node)["best_move"]["to"].as_u64();
            node = best_target.expect("the game is not over yet");
        }
        prop_assert_eq!(&one_token_verdict(&moves, node)["best_move"], &Value::Null);
    }

    #[test]
    fn hackenbush_agrees_with_the_game_tree(
        ends in vec((0..7_u64, 0..7_u64), 0..11),
        ground in vec(0..7_u64, 1..3),
    ) {
        let all_edges = ends.into_iter().map(encode_edge).collect_vec();
        let edges = standing_edges(&all_edges, &ground);
        let mut tree = Tree::new(|edges: &[u64]| hackenbush_moves(edges, &ground), false);
        tree.assert_agrees::<Hackenbush>(&edges, |edges| hackenbush_body(edges, &ground));
    }

    /// These pictures are too large to search, so this test trusts the values, which the test above checks.
    #[test]
    fn the_winning_cuts_of_a_large_picture_are_those_that_leave_0(mut position in large_picture(), pick: usize) {
        // Make a random cut a winning one, by adding a stalk that cancels the value that the cut leaves.
        let picked_edge = pick % position.edges.len();
        let value_to_cancel = value_after_cutting(&position, picked_edge);
        add_stalk(&mut position, value_to_cancel);

        let all_edges = 0..position.edges.len();
        let winning = all_edges.filter(|&edge| value_after_cutting(&position, edge) == 0).collect_vec();
        prop_assert!(winning.contains(&picked_edge));

        let game = Hackenbush::new(position).unwrap();
        let listed = game.winning_moves().map(|cut| cut.edge as usize).collect_vec();
        prop_assert_eq!(listed, winning);
    }
}
