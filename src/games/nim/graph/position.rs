//! A directed graph with tokens on it, and the ways in which it can be invalid.

use itertools::Itertools;

use crate::games::nim::adjacency::AdjacencyLists;

pub struct GraphPosition {
    /// For each node, the nodes that a token on it may move to.
    pub(crate) moves: AdjacencyLists,
    /// The node that each token stands on.
    pub(crate) tokens: Vec<u32>,
}

#[derive(Debug)]
pub(crate) enum GraphError {
    /// The move at `index` in the list of `node` leads to the node `to`, which does not exist.
    MoveToMissingNode { node: usize, index: usize, to: u32 },
    /// The token at `index` stands on `node`, which does not exist.
    TokenOnMissingNode { index: usize, node: u32 },
    /// There are several tokens, and they can reach a cycle through `node`.
    CycleWithSeveralTokens { node: u32 },
}

impl GraphPosition {
    /// Checks that every move and every token names a node that exists.
    pub(super) fn check_nodes_exist(&self) -> Result<(), GraphError> {
        let node_count = self.moves.node_count();
        let first_missing =
            |nodes: &[u32]| nodes.iter().copied().find_position(|&node| node as usize >= node_count);

        for (node, targets) in self.moves.iter().enumerate() {
            if let Some((index, to)) = first_missing(targets) {
                return Err(GraphError::MoveToMissingNode { node, index, to });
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
            append_unseen(self.moves.of(node), &mut reachable);
            next_index += 1;
        }
        reachable
    }
}
