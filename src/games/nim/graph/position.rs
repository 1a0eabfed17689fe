//! A directed graph with tokens on it, and the ways in which it can be invalid.

use itertools::Itertools;

use super::moves::{GraphMoves, MovePlace, Target};

pub struct GraphPosition {
    pub(crate) moves: GraphMoves,
    /// The node that each token stands on.
    pub(crate) tokens: Vec<u32>,
}

#[derive(Debug)]
pub(crate) enum GraphError {
    /// A move leads to the node `to`, which does not exist. If the move is a list, `index_in_list` says where `to` is.
    MoveToMissingNode { place: MovePlace, index_in_list: Option<usize>, to: u32 },
    /// The token at `index` stands on `node`, which does not exist.
    TokenOnMissingNode { index: usize, node: u32 },
    /// There are several tokens, and they can reach a cycle through `node`.
    CycleWithSeveralTokens { node: u32 },
    /// The move at `split` is a list, and a token can reach a cycle that has the move at `on_cycle`.
    CycleWithSplit { split: MovePlace, on_cycle: MovePlace },
}

impl GraphPosition {
    /// Checks that every move and every token names a node that exists.
    pub(super) fn check_nodes_exist(&self) -> Result<(), GraphError> {
        let node_count = self.moves.node_count();
        let first_missing =
            |nodes: &[u32]| nodes.iter().copied().find_position(|&node| node as usize >= node_count);

        for node in 0..node_count as u32 {
            for (index, target) in self.moves.of(node).enumerate() {
                if let Some((index_in_list, to)) = first_missing(target.nodes()) {
                    let place = MovePlace { node, index };
                    let index_in_list = matches!(target, Target::Split(_)).then_some(index_in_list);
                    return Err(GraphError::MoveToMissingNode { place, index_in_list, to });
                }
            }
        }
        if let Some((index, node)) = first_missing(&self.tokens) {
            return Err(GraphError::TokenOnMissingNode { index, node });
        }
        Ok(())
    }

    /// The nodes that the tokens stand on or can reach, in breadth-first order.
    pub(crate) fn reachable_nodes(&self) -> Vec<u32> {
        let mut reachable = Vec::new();
        let mut is_seen = vec![false; self.moves.node_count()];
        let mut append_unseen = |nodes: &[u32], reachable: &mut Vec<u32>| {
            for &node in nodes {
                if !is_seen[node as usize] {
                    is_seen[node as usize] = true;
                    reachable.push(node);
                }
            }
        };

        append_unseen(&self.tokens, &mut reachable);
        // The list is also the queue of the search.
        let mut next_index = 0;
        while let Some(&node) = reachable.get(next_index) {
            append_unseen(self.moves.successors().of(node), &mut reachable);
            next_index += 1;
        }
        reachable
    }
}
