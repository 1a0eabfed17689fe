//! What a cut does to the cycles that it is in.
//!
//! Edges that lie on exactly the same cycles form a *necklace*, with a bead of other edges between each and the next.
//! Cutting one of them turns the rest into bridges, and leaves two chains of beads that hang from the part nearest
//! the ground. No other edge changes its kind.

use std::iter::successors;

use super::chains::Chains;
use super::tree::{DepthFirstTree, NONE};
use crate::games::nim::adjacency::AdjacencyLists;

/// For each node, how many back edges lead from it or its descendants to above it.
pub fn covers(tree: &DepthFirstTree) -> Vec<u32> {
    let mut covers = vec![0_u32; tree.parents.len()];
    for (_, [upper, lower]) in tree.back_edges() {
        covers[lower] = covers[lower].wrapping_add(1);
        covers[upper] = covers[upper].wrapping_sub(1);
    }
    (1..covers.len())
        .rev()
        .for_each(|node| covers[tree.parent(node)] = covers[tree.parent(node)].wrapping_add(covers[node]));
    covers
}

pub struct Cycles<'a> {
    pub tree: &'a DepthFirstTree,
    pub covers: &'a [u32],
    pub worth: &'a [u32],
}

impl Cycles<'_> {
    /// Marks each edge of a cycle whose cut changes the worth of its cycles by the xor in `change`.
    pub fn mark_wins(&self, change: &[u32], wins: &mut [bool]) {
        if self.tree.back_edges().next().is_none() {
            return;
        }
        // An edge that is a necklace by itself is one loop less.
        self.tree.back_edges().for_each(|(edge, [upper, _])| wins[edge as usize] = change[upper] == 1);
        let lowest = self.lowest_covers();
        let (below, mut chains) = (self.next_below(&lowest), Chains::default());
        let mut is_top: Vec<bool> =
            (0..below.len()).map(|node| self.covers[node] > 0 && change[node] != 0).collect();
        below.iter().filter(|&&node| node != NONE).for_each(|&node| is_top[node as usize] = false);
        for top in (1..below.len()).filter(|&node| is_top[node]) {
            let nodes: Vec<usize> =
                successors(Some(top), |&node| (below[node] != NONE).then(|| below[node] as usize)).collect();
            let mut edges: Vec<u32> = nodes.iter().map(|&node| self.tree.parents[node].1).collect();
            let mut beads: Vec<u32> =
                nodes.windows(2).map(|two| self.worth[two[0]] ^ self.worth[two[1]] ^ 1).collect();
            // With two back edges or more, the lowest bead stays fused to the top.
            if self.covers[top] == 1 {
                edges.push(lowest[top]);
                beads.push(self.worth[nodes[nodes.len() - 1]]);
            }
            let fused = beads.iter().fold(edges.len() as u32 % 2, |fused, bead| fused ^ bead);
            let left = chains.values(&beads);
            beads.reverse();
            for ((edge, left), right) in
                edges.into_iter().zip(left).zip(chains.values(&beads).into_iter().rev())
            {
                wins[edge as usize] = fused ^ left ^ right == change[top];
            }
        }
    }

    /// For each node, the back edge over it whose upper end is lowest.
    fn lowest_covers(&self) -> Vec<u32> {
        let nodes = self.covers.len();
        let by_upper = AdjacencyLists::group(
            nodes,
            self.tree.back_edges().map(|(edge, [upper, _])| (upper as u32, edge)),
        );
        // `skip` leads from a node to its nearest ancestor that has no cover yet.
        let (mut lowest, mut skip) = (vec![NONE; nodes], (0..nodes as u32).collect::<Vec<_>>());
        for upper in (0..nodes as u32).rev() {
            for &edge in by_upper.of(upper) {
                let mut node = self.tree.ends[edge as usize][1] as usize;
                while node > upper as usize {
                    if lowest[node] == NONE {
                        (lowest[node], skip[node]) = (edge, self.tree.parents[node].0);
                    }
                    skip[node] = skip[skip[node] as usize];
                    node = skip[node] as usize;
                }
            }
        }
        lowest
    }

    /// For each node, the next one down whose edge is in the same necklace. Two edges are if they have as many covers,
    /// and all those of the lower one pass the upper one too.
    fn next_below(&self, lowest: &[u32]) -> Vec<u32> {
        let mut below = vec![NONE; self.covers.len()];
        // For each number of covers, the lowest node of the current path that has it.
        let mut last = vec![NONE; self.tree.ends.len() + 1];
        let mut path: Vec<(u32, u32)> = Vec::new();
        for node in 1..below.len() {
            while let Some((left, before)) = path.pop_if(|(on_path, _)| *on_path != self.tree.parents[node].0)
            {
                last[self.covers[left as usize] as usize] = before;
            }
            let above = std::mem::replace(&mut last[self.covers[node] as usize], node as u32);
            path.push((node as u32, above));
            if self.covers[node] > 0 && above != NONE && self.tree.ends[lowest[node] as usize][0] < above {
                below[above as usize] = node as u32;
            }
        }
        below
    }
}
