//! Retrograde analysis: the nodes of a graph are worked out backward, starting from those that have no move.
//!
//! Only the nodes that the tokens can reach are worked out, so a cycle elsewhere in the graph does no harm. Each pass
//! takes linear time, and none uses recursion, so the graph may be of any depth.

use super::position::GraphPosition;
use crate::games::nim::adjacency::AdjacencyLists;

/// Whether the player to move wins a game that lasts `length` moves. Whoever makes the last move wins.
pub(crate) fn is_winning_length(length: u32) -> bool {
    length % 2 == 1
}

/// The error for a graph that has no Sprague–Grundy values, because the tokens can reach a cycle through `node`.
pub(crate) struct CycleFound {
    pub node: u32,
}

pub(crate) struct Retrograde<'a> {
    moves: &'a AdjacencyLists,
    /// The nodes that the tokens stand on or can reach.
    reachable: Vec<u32>,
    /// For each node, the reachable nodes that have a move to it.
    predecessors: AdjacencyLists,
}

impl<'a> Retrograde<'a> {
    pub(crate) fn new(position: &'a GraphPosition) -> Self {
        let moves = &position.moves;
        let reachable = position.reachable_nodes();
        let reversed_moves =
            reachable.iter().flat_map(|&from| moves.of(from).iter().map(move |&to| (to, from)));
        let predecessors = AdjacencyLists::from_pairs(moves.node_count(), reversed_moves);
        Self { moves, reachable, predecessors }
    }

    /// The reachable nodes that have no move.
    fn terminal_nodes(&self) -> Vec<u32> {
        self.reachable.iter().copied().filter(|&node| self.moves.of(node).is_empty()).collect()
    }

    /// The number of moves from each node.
    fn move_counts(&self) -> Vec<u32> {
        self.moves.iter().map(|targets| targets.len() as u32).collect()
    }

    /// The Sprague–Grundy value of each node, which is the smallest value that none of its moves leads to.
    pub(crate) fn values(&self) -> Result<Vec<u32>, CycleFound> {
        // A node is ready once all its moves lead to nodes that have a value. Until then those moves are pending.
        let mut ready = self.terminal_nodes();
        let mut pending_moves = self.move_counts();
        let mut values = vec![0; self.moves.node_count()];
        // For each value, the node that was most recently seen to have a move to that value. Unlike a flag, a node's
        // number needs no clearing before the next node is worked out.
        let mut marked_by = vec![u32::MAX; self.moves.node_count() + 1];

        while let Some(node) = ready.pop() {
            for &to in self.moves.of(node) {
                let value = values[to as usize];
                marked_by[value as usize] = node;
            }
            let first_unmarked = marked_by.iter().take_while(|&&marker| marker == node).count();
            values[node as usize] = first_unmarked as u32;

            for &predecessor in self.predecessors.of(node) {
                pending_moves[predecessor as usize] -= 1;
                if pending_moves[predecessor as usize] == 0 {
                    ready.push(predecessor);
                }
            }
        }

        match self.node_on_a_cycle(&pending_moves) {
            Some(node) => Err(CycleFound { node }),
            None => Ok(values),
        }
    }

    /// Finds a cycle among the nodes that never got a value, if there are any. Each such node has a move to another,
    /// so a walk among them must come back to a node that it has visited.
    fn node_on_a_cycle(&self, pending_moves: &[u32]) -> Option<u32> {
        let first_without_value =
            |nodes: &[u32]| nodes.iter().copied().find(|&node| pending_moves[node as usize] > 0);

        let mut node = first_without_value(&self.reachable)?;
        let mut is_visited = vec![false; self.moves.node_count()];
        while !is_visited[node as usize] {
            is_visited[node as usize] = true;
            node = first_without_value(self.moves.of(node)).expect("the node has a pending move");
        }
        Some(node)
    }

    /// For each node, how many moves a game with one token on that node lasts, if the winner ends it as soon as
    /// possible and the loser as late as possible. A drawn node has `None`.
    ///
    /// A node is won as soon as one of its moves is known to lead to a lost node, and lost once all of them are known
    /// to lead to won nodes. Nodes are settled in order of length, so a won node gets its shortest win, and a lost
    /// node its longest defence.
    pub(crate) fn game_lengths(&self) -> Vec<Option<u32>> {
        // `settled` is a queue of the nodes whose length is known.
        let mut settled = self.terminal_nodes();
        let mut pending_moves = self.move_counts();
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
