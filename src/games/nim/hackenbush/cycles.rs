//! Finds the winning cuts among the Hackenbush edges that lie on cycles. Such a cut undoes part of a fusion.
//!
//! Edges that lie on exactly the same cycles form a ring, called a *necklace*. The part of the picture between one of
//! its edges and the next is a *bead*. Cutting one edge of a necklace turns all its other edges into bridges, and no
//! edge outside the necklace becomes a bridge. What remains is two chains of beads, which both stand on the bead
//! nearest the ground:
//!
//! ```text
//!    B --- C          B     C       The cut between B and C leaves
//!    |     |          |     |       the chain A, B and the chain D, C.
//!    A     D    =>    A     D
//!     \   /            \   /
//!    ground            ground
//! ```
//!
//! In the [depth-first tree](super::tree), the tree edges of a necklace lie on one path from the ground, and the same
//! back edges cover them all. If there is only one such back edge, it belongs to the necklace too. A node's *tree edge*
//! is the edge to its parent.

use super::chains::ChainEvaluator;
use super::tree::{DepthFirstTree, NONE};
use crate::games::nim::adjacency::AdjacencyLists;

/// What is known about a picture. Each slice has an entry for every node of `tree`.
pub(crate) struct CycleCuts<'a> {
    pub tree: &'a DepthFirstTree,
    /// How many back edges cover the node's tree edge.
    pub cover_counts: &'a [u32],
    /// The xor of the values of the loops and bridges that lie in the node's subtree and stand on the node's
    /// *component*, which is the set of nodes that it is fused with.
    pub subtree_values: &'a [u32],
    /// The number that the value of that component must be xored with, for a cut to win.
    pub needed_changes: &'a [u32],
}

/// The edges of a necklace, in order round the ring.
struct Necklace {
    edges: Vec<u32>,
    /// The value of the bead between each edge and the next. The bead nearest the ground is left out, since no cut of
    /// the necklace changes its value.
    beads: Vec<u32>,
}

impl CycleCuts<'_> {
    /// Sets the entry of `is_winning` for each edge that lies on a cycle.
    pub(crate) fn mark_winning(&self, is_winning: &mut [bool]) {
        let has_cycles = self.tree.back_edges().next().is_some();
        if !has_cycles {
            return;
        }

        // Cutting a back edge that is a necklace by itself only removes one loop, which xors its component's value
        // with 1. Every back edge is first judged that way, and those in larger necklaces are corrected below.
        for (edge, ends) in self.tree.back_edges() {
            is_winning[edge as usize] = self.needed_changes[ends.ancestor as usize] == 1;
        }

        let nearest_covers = self.nearest_covers();
        let successors = self.successors_in_necklaces(&nearest_covers);
        let mut has_predecessor = vec![false; self.tree.node_count()];
        for &successor in &successors {
            if successor != NONE {
                has_predecessor[successor as usize] = true;
            }
        }

        let mut evaluator = ChainEvaluator::default();
        for (node, &needed_change) in self.needed_changes.iter().enumerate().skip(1) {
            let starts_a_necklace = self.cover_counts[node] > 0 && !has_predecessor[node];
            if starts_a_necklace && needed_change != 0 {
                let necklace = self.necklace_from(node, &successors, &nearest_covers);
                necklace.mark_winning(needed_change, &mut evaluator, is_winning);
            }
        }
    }

    /// The necklace that starts with the tree edge of the node `first`, and leads away from the ground.
    fn necklace_from(&self, first: usize, successors: &[u32], nearest_covers: &[u32]) -> Necklace {
        let mut edges = vec![self.tree.parents[first].edge];
        let mut beads = Vec::new();
        let mut node = first;
        while successors[node] != NONE {
            let next = successors[node] as usize;
            edges.push(self.tree.parents[next].edge);
            // The bead is the subtree of `node`, less two things: the subtree of `next`, and the tree edge of `next`,
            // which fusion has made a loop of value 1.
            beads.push(self.subtree_values[node] ^ self.subtree_values[next] ^ 1);
            node = next;
        }

        // A single covering back edge closes the ring, and the last subtree is one more bead. With two back edges or
        // more, the last subtree stays fused to the bead nearest the ground, whichever edge of the necklace is cut.
        if self.cover_counts[first] == 1 {
            edges.push(nearest_covers[first]);
            beads.push(self.subtree_values[node]);
        }
        Necklace { edges, beads }
    }

    /// For each node, its *nearest cover*: of the back edges that cover its tree edge, the one that ends at the nearest
    /// ancestor. The entry is [`NONE`] for a bridge.
    fn nearest_covers(&self) -> Vec<u32> {
        let node_count = self.tree.node_count();
        let ancestor_edge_pairs = self.tree.back_edges().map(|(edge, ends)| (ends.ancestor, edge));
        let back_edges_to = AdjacencyLists::from_pairs(node_count, ancestor_edge_pairs);

        let mut nearest_covers = vec![NONE; node_count];
        // Following `shortcuts` from a node leads toward the ground, past the nodes that already have their cover.
        // The links are shortened as they are used, as in a union-find structure.
        let mut shortcuts: Vec<u32> = (0..node_count as u32).collect();

        // Ancestors far from the ground come first, so the first back edge to cover a node is its nearest cover.
        for ancestor in (0..node_count as u32).rev() {
            for &edge in back_edges_to.of(ancestor) {
                let mut node = self.tree.ends[edge as usize].descendant as usize;
                while node > ancestor as usize {
                    if nearest_covers[node] == NONE {
                        nearest_covers[node] = edge;
                        shortcuts[node] = self.tree.parents[node].node;
                    }
                    shortcuts[node] = shortcuts[shortcuts[node] as usize];
                    node = shortcuts[node] as usize;
                }
            }
        }
        nearest_covers
    }

    /// For each node, the nearest descendant whose tree edge is in the same necklace, or [`NONE`].
    ///
    /// Two tree edges on one path are in the same necklace if they have equally many covers, and every cover of the
    /// further edge also covers the edge nearer the ground. It is enough to test the further edge's nearest cover.
    fn successors_in_necklaces(&self, nearest_covers: &[u32]) -> Vec<u32> {
        let mut successors = vec![NONE; self.tree.node_count()];
        // For each number of covers, the last node on the path from the ground that has that many.
        let mut last_with_count = vec![NONE; self.tree.ends.len() + 1];
        // Each node on that path, with the entry of `last_with_count` that it replaced.
        let mut path: Vec<(u32, u32)> = Vec::new();

        for (node, parent) in self.tree.parents.iter().enumerate().skip(1) {
            // Shorten the path until it ends at this node's parent.
            while let Some(&(last, replaced)) = path.last()
                && last != parent.node
            {
                path.pop();
                let count = self.cover_counts[last as usize] as usize;
                last_with_count[count] = replaced;
            }

            let count = self.cover_counts[node] as usize;
            let candidate = last_with_count[count];
            last_with_count[count] = node as u32;
            path.push((node as u32, candidate));

            if count > 0 && candidate != NONE {
                let nearest_cover = self.tree.ends[nearest_covers[node] as usize];
                let covers_candidate = nearest_cover.ancestor < candidate;
                if covers_candidate {
                    successors[candidate as usize] = node as u32;
                }
            }
        }
        successors
    }
}

impl Necklace {
    /// Sets the entry of `is_winning` for each edge. A cut wins if the necklace's value before the cut, xored with its
    /// value after the cut, is `needed_change`.
    fn mark_winning(mut self, needed_change: u32, evaluator: &mut ChainEvaluator, is_winning: &mut [bool]) {
        // Before the cut all beads are fused, and each edge is a loop of value 1.
        let value_of_loops = self.edges.len() as u32 % 2;
        let value_before = self.beads.iter().fold(value_of_loops, |value, bead| value ^ bead);

        let forward_chains = evaluator.prefix_values(&self.beads);
        self.beads.reverse();
        let backward_chains = evaluator.prefix_values(&self.beads);

        for (beads_before, &edge) in self.edges.iter().enumerate() {
            let beads_after = self.beads.len() - beads_before;
            let value_after = forward_chains[beads_before] ^ backward_chains[beads_after];
            is_winning[edge as usize] = value_before ^ value_after == needed_change;
        }
    }
}
