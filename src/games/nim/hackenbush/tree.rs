//! A depth-first tree of a picture, in which the whole ground is one node.

use std::collections::HashMap;

use crate::games::nim::adjacency::AdjacencyLists;

#[derive(Clone, Debug)]
pub struct HackenbushPosition {
    pub edges: Vec<[u32; 2]>,
    pub ground: Vec<u32>,
}

impl HackenbushPosition {
    /// Without this edge, and without all that no longer reaches the ground.
    pub fn after_cutting(mut self, edge: usize) -> Self {
        self.edges.remove(edge);
        let mut ends = DepthFirstTree::new(&self).ends.into_iter();
        self.edges.retain(|_| ends.next().is_some_and(|[upper, _]| upper != NONE));
        self
    }
}

/// No node, or no edge.
pub const NONE: u32 = u32::MAX;

/// Nodes are numbered in the order that they are reached, from 0 for the ground. So a node's descendants follow it,
/// and every edge joins a node to one of its ancestors.
pub struct DepthFirstTree {
    /// For each node, its parent and the edge to it.
    pub parents: Vec<(u32, u32)>,
    /// For each edge, its upper node and its lower one. Both are [`NONE`] if it does not reach the ground.
    pub ends: Vec<[u32; 2]>,
}

impl DepthFirstTree {
    pub fn new(position: &HackenbushPosition) -> Self {
        let (nodes, mut ends) = renumbered(position);
        let sides = ends.iter().zip(0..).flat_map(|(ends, edge)| ends.map(|end| (end, edge)));
        let edges = AdjacencyLists::group(nodes, sides);
        let (mut order, mut parents) = (vec![NONE; nodes], vec![(NONE, NONE)]);
        order[0] = 0;
        // Each node of the current path, and how many of its edges have been tried.
        let mut path = vec![(0, 0_u32)];
        while let Some((node, tried)) = path.pop() {
            let Some(&edge) = edges.of(node).get(tried as usize) else { continue };
            path.push((node, tried + 1));
            let other = ends[edge as usize][0] ^ ends[edge as usize][1] ^ node;
            if order[other as usize] == NONE {
                order[other as usize] = parents.len() as u32;
                parents.push((order[node as usize], edge));
                path.push((other, 0));
            }
        }
        for pair in &mut ends {
            let [one, other] = pair.map(|end| order[end as usize]);
            *pair = [one.min(other), one.max(other)];
        }
        Self { parents, ends }
    }

    pub fn parent(&self, node: usize) -> usize {
        self.parents[node].0 as usize
    }

    /// Each edge that is not part of the tree, with its upper and its lower node. Loops are among them.
    pub fn back_edges(&self) -> impl Iterator<Item = (u32, [usize; 2])> + Clone {
        let edges =
            (0..).zip(&self.ends).filter(|&(edge, &[_, lower])| self.parents[lower as usize].1 != edge);
        edges.map(|(edge, ends)| (edge, ends.map(|end| end as usize)))
    }
}

/// The number of nodes, and the edges with their nodes numbered from 0, which is the ground.
fn renumbered(HackenbushPosition { edges, ground }: &HackenbushPosition) -> (usize, Vec<[u32; 2]>) {
    // Most pictures number their nodes closely, and then the map stays empty.
    let (mut close, mut far) = (vec![NONE; 2 * edges.len() + 2], HashMap::new());
    let mut number = |node: u32, new: u32| {
        let slot = close.get_mut(node as usize).unwrap_or_else(|| far.entry(node).or_insert(NONE));
        *slot = if *slot == NONE { new } else { *slot };
        *slot
    };
    ground.iter().for_each(|&node| _ = number(node, 0));
    let mut count = 1;
    let mut renumber = |node: u32| {
        let given = number(node, count);
        count += u32::from(given == count);
        given
    };
    let edges = edges.iter().map(|ends| ends.map(&mut renumber)).collect();
    (count as usize, edges)
}
