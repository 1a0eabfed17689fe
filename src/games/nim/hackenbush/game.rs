//! The value of a Hackenbush picture, and the cuts that make it 0.
//!
//! A *component* is a set of nodes that fusion turns into one node. Bridges join the components to each other.

use super::cycles::CycleCuts;
use super::tree::{DepthFirstTree, GROUND};
use crate::games::nim::ImpartialGame;

#[derive(Clone, Debug)]
pub struct HackenbushPosition {
    /// The two nodes of each edge. Nodes may have any numbers.
    pub edges: Vec<[u32; 2]>,
    /// The nodes that stand on the ground.
    pub ground: Vec<u32>,
}

impl HackenbushPosition {
    /// Removes the edge with this index, and every edge that then no longer reaches the ground.
    pub fn after_cutting(mut self, edge: usize) -> Self {
        self.edges.remove(edge);
        let tree = DepthFirstTree::new(&self.edges, &self.ground);

        let mut kept_count = 0;
        for (index, ends) in tree.ends.iter().enumerate() {
            if ends.reaches_ground() {
                self.edges[kept_count] = self.edges[index];
                kept_count += 1;
            }
        }
        self.edges.truncate(kept_count);
        self
    }
}

/// The error for an edge that is not connected to the ground. The field is the edge's index.
#[derive(Debug)]
pub struct FloatingEdge(pub usize);

pub struct Hackenbush {
    position: HackenbushPosition,
    tree: DepthFirstTree,
    /// For each node, how many back edges cover the edge to its parent. If none does, that edge is a bridge.
    cover_counts: Vec<u32>,
    /// For each node, the xor of the values of the loops and bridges that lie in its subtree and stand on its
    /// component. The entry of a component's node nearest the ground includes everything that stands on the component,
    /// and so is the component's value.
    subtree_values: Vec<u32>,
}

/// A move, which cuts one edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cut {
    /// The index of the edge.
    pub edge: u32,
}

impl Hackenbush {
    pub fn new(position: HackenbushPosition) -> Result<Self, FloatingEdge> {
        let tree = DepthFirstTree::new(&position.edges, &position.ground);
        if let Some(edge) = tree.ends.iter().position(|ends| !ends.reaches_ground()) {
            return Err(FloatingEdge(edge));
        }
        let cover_counts = tree.cover_counts();

        // Each back edge becomes a loop, which is counted at its end nearer the ground.
        let mut subtree_values = vec![0; tree.node_count()];
        for (_, ends) in tree.back_edges() {
            subtree_values[ends.ancestor as usize] ^= 1;
        }
        // Pass each subtree's value to its parent. A bridge is worth 1 more than what stands on it. Any other tree edge
        // becomes a loop, so its value of 1 is xored in.
        for node in (1..tree.node_count()).rev() {
            let is_bridge = cover_counts[node] == 0;
            let value_with_edge = if is_bridge { subtree_values[node] + 1 } else { subtree_values[node] ^ 1 };
            subtree_values[tree.parent(node)] ^= value_with_edge;
        }
        Ok(Self { position, tree, cover_counts, subtree_values })
    }

    pub(crate) fn position(&self) -> &HackenbushPosition {
        &self.position
    }

    /// The Sprague–Grundy value of the whole picture.
    pub fn value(&self) -> u32 {
        self.subtree_values[GROUND]
    }

    /// What stands on the ground after fusion: the number of loops, and the value of each bridge.
    pub(crate) fn on_ground(&self) -> (usize, Vec<u64>) {
        let mut is_fused_to_ground = vec![false; self.tree.node_count()];
        is_fused_to_ground[GROUND] = true;
        let mut bridge_values = Vec::new();
        for node in 1..self.tree.node_count() {
            if !is_fused_to_ground[self.tree.parent(node)] {
                continue;
            }
            if self.stands_on_bridge(node) {
                bridge_values.push(u64::from(self.subtree_values[node] + 1));
            } else {
                is_fused_to_ground[node] = true;
            }
        }

        // If an edge's far end is fused to the ground, so is its near end, and the edge has become a loop.
        let loops = self.tree.ends.iter().filter(|ends| is_fused_to_ground[ends.descendant as usize]);
        (loops.count(), bridge_values)
    }

    /// Whether the edge from `node` to its parent is a bridge.
    fn stands_on_bridge(&self, node: usize) -> bool {
        self.cover_counts[node] == 0
    }

    /// For each edge, whether cutting it makes the picture's value 0.
    fn find_winning_cuts(&self) -> Vec<bool> {
        // For each node, the number that its component's value must be xored with to make the picture's value 0. Every
        // cut changes the value, so an entry of 0 can stand for a component in which no cut wins. The ground's entry is
        // the picture's value, and the loop sets the others.
        let mut needed_changes = vec![self.value(); self.tree.node_count()];
        let mut is_winning = vec![false; self.tree.ends.len()];

        for (node, parent_link) in self.tree.parents.iter().enumerate().skip(1) {
            let change_at_parent = needed_changes[parent_link.node as usize];
            if !self.stands_on_bridge(node) {
                needed_changes[node] = change_at_parent;
                continue;
            }

            let carried_value = self.subtree_values[node];
            let needed_bridge_value = (carried_value + 1) ^ change_at_parent;
            if needed_bridge_value == 0 {
                // Only cutting the bridge itself gives it the value 0.
                is_winning[parent_link.edge as usize] = true;
                needed_changes[node] = 0;
            } else {
                let needed_carried_value = needed_bridge_value - 1;
                needed_changes[node] = carried_value ^ needed_carried_value;
            }
        }

        let cycle_cuts = CycleCuts {
            tree: &self.tree,
            cover_counts: &self.cover_counts,
            subtree_values: &self.subtree_values,
            needed_changes: &needed_changes,
        };
        cycle_cuts.mark_winning(&mut is_winning);
        is_winning
    }
}

impl ImpartialGame for Hackenbush {
    type Position = HackenbushPosition;
    type Move = Cut;

    fn first_wins(&self) -> bool {
        self.value() != 0
    }

    fn winning_moves(&self) -> impl Iterator<Item = Cut> {
        let edges = (0..).zip(self.find_winning_cuts());
        edges.filter(|&(_, is_winning)| is_winning).map(|(edge, _)| Cut { edge })
    }

    /// Cuts the first edge whose loss makes no other edge fall.
    fn smallest_move(&self) -> Option<Cut> {
        let mut carries_an_edge = vec![false; self.tree.node_count()];
        for ends in &self.tree.ends {
            carries_an_edge[ends.ancestor as usize] = true;
        }

        for (edge, ends) in (0..).zip(&self.tree.ends) {
            let far_end = ends.descendant as usize;
            let is_bridge = self.tree.parents[far_end].edge == edge && self.stands_on_bridge(far_end);
            if !is_bridge || !carries_an_edge[far_end] {
                return Some(Cut { edge });
            }
        }
        None
    }

    fn play(self, chosen: &Cut) -> HackenbushPosition {
        self.position.after_cutting(chosen.edge as usize)
    }
}
