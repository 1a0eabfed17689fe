//! The value of a picture, and the cuts that make it 0.
//!
//! The nodes of a cycle may be fused into one, which turns its edges into loops worth 1 each (the fusion principle).
//! What is left is a tree of *bridges*, and a bridge is worth 1 more than all that it carries (the colon principle).

use super::cycles::{Cycles, covers};
use super::tree::{DepthFirstTree, HackenbushPosition, NONE};
use crate::games::nim::Game;

pub struct Hackenbush {
    position: HackenbushPosition,
    tree: DepthFirstTree,
    /// For each node, how many back edges pass over the edge to its parent. With none, that is a bridge.
    covers: Vec<u32>,
    /// For each node, the xor of the bridges and loops that stand on it and on its descendants in the same cycles.
    worth: Vec<u32>,
}

/// Cut one edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cut {
    pub edge: u32,
}

impl Hackenbush {
    /// Fails with the index of an edge that does not reach the ground.
    pub fn new(position: HackenbushPosition) -> Result<Self, usize> {
        let tree = DepthFirstTree::new(&position);
        if let Some(floating) = tree.ends.iter().position(|&[upper, _]| upper == NONE) {
            return Err(floating);
        }
        let (covers, mut worth) = (covers(&tree), vec![0; tree.parents.len()]);
        tree.back_edges().for_each(|(_, [upper, _])| worth[upper] ^= 1);
        for node in (1..worth.len()).rev() {
            worth[tree.parent(node)] ^= if covers[node] == 0 { worth[node] + 1 } else { worth[node] ^ 1 };
        }
        Ok(Self { position, tree, covers, worth })
    }

    pub fn position(&self) -> &HackenbushPosition {
        &self.position
    }

    pub fn value(&self) -> u32 {
        self.worth[0]
    }

    /// The number of edges that fuse into loops on the ground, and the value of each bridge that stands on it then.
    pub fn on_ground(&self) -> (usize, Vec<u64>) {
        let (mut is_fused, mut bridges) = (vec![true; self.worth.len()], Vec::new());
        for node in 1..self.worth.len() {
            let (stands_on_ground, is_bridge) = (is_fused[self.tree.parent(node)], self.covers[node] == 0);
            is_fused[node] = stands_on_ground && !is_bridge;
            bridges.extend((stands_on_ground && is_bridge).then(|| u64::from(self.worth[node] + 1)));
        }
        (self.tree.ends.iter().filter(|&&[_, lower]| is_fused[lower as usize]).count(), bridges)
    }
}

impl Game for Hackenbush {
    type Position = HackenbushPosition;
    type Move = Cut;

    fn first_wins(&self) -> bool {
        self.value() != 0
    }

    fn winning_moves(&self) -> impl Iterator<Item = Cut> {
        // For each node, by what xor the worth of its cycles must change for the whole to be 0. If that is 0, no cut
        // there wins, since every move changes a value.
        let (mut change, mut wins) =
            (vec![self.value(); self.worth.len()], vec![false; self.tree.ends.len()]);
        for (node, &(parent, edge)) in self.tree.parents.iter().enumerate().skip(1) {
            change[node] = change[parent as usize];
            if self.covers[node] == 0 {
                let wanted = (self.worth[node] + 1) ^ change[node];
                wins[edge as usize] = wanted == 0;
                change[node] = wanted.checked_sub(1).map_or(0, |carried| carried ^ self.worth[node]);
            }
        }
        Cycles { tree: &self.tree, covers: &self.covers, worth: &self.worth }.mark_wins(&change, &mut wins);
        (0..).zip(wins).filter(|&(_, wins)| wins).map(|(edge, _)| Cut { edge })
    }

    /// The first edge that takes no other with it.
    fn smallest_move(&self) -> Option<Cut> {
        let mut carries = vec![false; self.worth.len()];
        self.tree.ends.iter().for_each(|&[upper, _]| carries[upper as usize] = true);
        let falls_alone = |&(edge, &[_, lower]): &(u32, &[u32; 2])| {
            let lower = lower as usize;
            self.tree.parents[lower].1 != edge || self.covers[lower] > 0 || !carries[lower]
        };
        (0..).zip(&self.tree.ends).find(falls_alone).map(|(edge, _)| Cut { edge })
    }

    fn play(self, chosen: &Cut) -> HackenbushPosition {
        self.position.after_cutting(chosen.edge as usize)
    }
}
