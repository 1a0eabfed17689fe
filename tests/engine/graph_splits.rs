//! Compares graphs whose moves split tokens with a plain search of their game trees.

use itertools::Itertools;
use nimcat::games::nim::graph::Graph;
use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::json;

use crate::seeded;
use crate::tree::{Moves, Tree, verdict_on};

const NODE_COUNT: u64 = 5;

/// A move as a client gives it. The variants are in the order of the API's lists of moves.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(untagged)]
enum Target {
    Node(u64),
    List(Vec<u64>),
}

impl Target {
    fn nodes(&self) -> Vec<u64> {
        match self {
            Self::Node(node) => vec![*node],
            Self::List(nodes) => nodes.clone(),
        }
    }
}

/// Generates graphs, which may have cycles.
fn graphs() -> impl Strategy<Value = Vec<Vec<Target>>> {
    let target =
        prop_oneof![(0..NODE_COUNT).prop_map(Target::Node), vec(0..NODE_COUNT, 0..3).prop_map(Target::List)];
    vec(vec(target, 0..6), NODE_COUNT as usize)
}

fn token_moves(graph: &[Vec<Target>], tokens: &[u64]) -> Moves {
    let mut moves = Vec::new();
    for (token, &from) in tokens.iter().enumerate() {
        for to in graph[from as usize].iter().sorted().dedup() {
            let mut next = tokens.to_vec();
            next.splice(token..=token, to.nodes());
            moves.push((json!({"token": token, "to": to}), next));
        }
    }
    moves
}

/// The value of `node`, or `None` if some path from it has more than `max_depth` moves, as a path round a cycle does.
fn value_by_definition(graph: &[Vec<Target>], node: u64, max_depth: u64) -> Option<u64> {
    let mut values_left = Vec::new();
    for target in &graph[node as usize] {
        let mut xor = 0;
        for to in target.nodes() {
            xor ^= value_by_definition(graph, to, max_depth.checked_sub(1)?)?;
        }
        values_left.push(xor);
    }
    (0..).find(|value| !values_left.contains(value))
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn splitting_tokens_agree_with_the_game_tree(mut graph in graphs(), tokens in vec(0..NODE_COUNT, 0..3)) {
        // Keeping only the moves to lower nodes leaves no cycle.
        for (node, targets) in (0..).zip(&mut graph) {
            targets.retain(|target| target.nodes().iter().all(|&to| to < node));
        }
        let mut tree = Tree::new(|tokens: &[u64]| token_moves(&graph, tokens), false);
        tree.assert_agrees::<Graph>(&tokens, |tokens| json!({"moves": graph, "tokens": tokens}));
    }

    #[test]
    fn every_node_has_its_value_unless_it_reaches_a_cycle(mut graph in graphs(), kept_move_count in 1..6_usize) {
        graph.iter_mut().for_each(|targets| targets.truncate(kept_move_count));
        let expected = (0..NODE_COUNT).map(|node| value_by_definition(&graph, node, NODE_COUNT)).collect_vec();
        let verdict = verdict_on::<Graph>(&json!({"moves": graph, "tokens": []}), 0);
        prop_assert_eq!(&verdict["node_values"], &json!(expected));
    }
}
