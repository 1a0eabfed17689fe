//! Retrograde analysis: the nodes of a graph are worked out backward, starting from those that have no move.
//!
//! Each pass takes linear time, and none uses recursion, so the graph may be of any depth.

use super::moves::{GraphMoves, MovePlace, Target};
use crate::games::nim::adjacency::AdjacencyLists;

/// Whether the player to move wins a game that lasts `length` moves. Whoever makes the last move wins.
pub(crate) fn is_winning_length(length: u32) -> bool {
    length % 2 == 1
}

/// The Sprague–Grundy values of the nodes that have been worked out. The entries of other nodes mean nothing.
pub(crate) struct NodeValues {
    values: Vec<u32>,
    /// For each node, how many of its successors have no value. A node has a value itself if this is 0.
    pending_successors: Vec<u32>,
}

impl NodeValues {
    /// The value of `node`, or `None` if it can reach a cycle.
    pub(crate) fn get(&self, node: u32) -> Option<u32> {
        let has_value = self.pending_successors[node as usize] == 0;
        has_value.then_some(self.values[node as usize])
    }

    /// The value of a node that is known to have one.
    pub(crate) fn of(&self, node: u32) -> u32 {
        self.values[node as usize]
    }

    /// The value that a move leaves, which is the xor of the values of its nodes.
    pub(crate) fn left_by(&self, target: &Target<'_>) -> u32 {
        target.nodes().iter().fold(0, |xor, &node| xor ^ self.of(node))
    }
}

pub(crate) struct Retrograde<'a> {
    moves: &'a GraphMoves,
    /// The nodes to work out.
    nodes: Vec<u32>,
    /// For each node, those of `nodes` that have it as a successor.
    predecessors: AdjacencyLists,
}

impl<'a> Retrograde<'a> {
    /// Prepares to work out `nodes`, which must include every node that they can reach.
    pub(crate) fn new(moves: &'a GraphMoves, nodes: Vec<u32>) -> Self {
        let reversed_arrows =
            nodes.iter().flat_map(|&from| moves.successors().of(from).iter().map(move |&to| (to, from)));
        let predecessors = AdjacencyLists::from_pairs(moves.node_count(), reversed_arrows);
        Self { moves, nodes, predecessors }
    }

    /// Those of the nodes that have no successor.
    fn last_nodes(&self) -> Vec<u32> {
        self.nodes.iter().copied().filter(|&node| self.moves.successors().of(node).is_empty()).collect()
    }

    /// The number of successors of each node.
    fn successor_counts(&self) -> Vec<u32> {
        self.moves.successors().iter().map(|successors| successors.len() as u32).collect()
    }

    /// The Sprague–Grundy value of each node, which is the smallest value that none of its moves leaves.
    pub(crate) fn values(&self) -> NodeValues {
        let mut known = NodeValues {
            values: vec![0; self.moves.node_count()],
            pending_successors: self.successor_counts(),
        };
        // A node is ready once all its successors have a value.
        let mut ready = self.last_nodes();
        let mut is_left = Vec::new();

        while let Some(node) = ready.pop() {
            // A node's value is at most the number of its moves, so larger values need no mark.
            let targets = self.moves.of(node);
            is_left.clear();
            is_left.resize(targets.len(), false);
            for target in targets {
                if let Some(mark) = is_left.get_mut(known.left_by(&target) as usize) {
                    *mark = true;
                }
            }
            known.values[node as usize] = is_left.iter().take_while(|&&mark| mark).count() as u32;

            for &predecessor in self.predecessors.of(node) {
                let pending = &mut known.pending_successors[predecessor as usize];
                *pending -= 1;
                if *pending == 0 {
                    ready.push(predecessor);
                }
            }
        }
        known
    }

    /// Finds a move on a cycle, if some node never got a value. Each such node has a move to another, so a walk among
    /// them must come back to a node that it has visited.
    pub(crate) fn move_on_a_cycle(&self, values: &NodeValues) -> Option<MovePlace> {
        let first_without_value =
            |nodes: &[u32]| nodes.iter().copied().find(|&node| values.get(node).is_none());

        let mut node = first_without_value(&self.nodes)?;
        let mut is_visited = vec![false; self.moves.node_count()];
        while !is_visited[node as usize] {
            is_visited[node as usize] = true;
            node =
                first_without_value(self.moves.successors().of(node)).expect("the node has a pending move");
        }
        let index = self.moves.of(node).position(|target| first_without_value(target.nodes()).is_some());
        Some(MovePlace { node, index: index.expect("the node has a pending move") })
    }

    /// For each node, how many moves a game with one token on that node lasts, if the winner ends it as soon as
    /// possible and the loser as late as possible. A drawn node has `None`. The graph must have no split.
    ///
    /// A node is won as soon as one of its moves is known to lead to a lost node, and lost once all of them are known
    /// to lead to won nodes. Nodes are settled in order of length, so a won node gets its shortest win, and a lost
    /// node its longest defence.
    pub(crate) fn game_lengths(&self) -> Vec<Option<u32>> {
        // `settled` is a queue of the nodes whose length is known.
        let mut settled = self.last_nodes();
        let mut pending_moves = self.successor_counts();
        let mut lengths = vec![None; self.moves.node_count()];
        for &node in &settled {
            lengths[node as usize] = Some(0);
        }

        let mut next_index = 0;
        while let Some(&node) = settled.get(next_index) {
            let length = lengths[node as usize].expect("a settled node has a length");
            let is_lost = !is_winning_length(length);
            for &predecessor in self.predecessors.of(node) {
                let index = predecessor as usize;
                pending_moves[index] -= 1;
                let is_decided = is_lost || pending_moves[index] == 0;
                if lengths[index].is_none() && is_decided {
                    lengths[index] = Some(length + 1);
                    settled.push(predecessor);
                }
            }
            next_index += 1;
        }
        lengths
    }
}
