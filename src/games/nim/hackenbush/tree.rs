//! A depth-first tree of a Hackenbush picture. Its root is the ground, whose nodes are all merged into one.
//!
//! Nodes are numbered in the order in which the search reaches them, so a node's number is lower than those of its
//! descendants. Every edge of the picture joins a node to one of its ancestors, or to itself. It is either a *tree
//! edge*, which joins a node to its parent, or a *back edge*, which closes a cycle. A back edge *covers* the tree
//! edges on the path between its two ends. A tree edge that no back edge covers is a bridge.

use std::collections::HashMap;

use crate::games::nim::adjacency::AdjacencyLists;

/// Stands for a missing node or edge, in half the memory that an `Option<u32>` would take.
pub(crate) const NONE: u32 = u32::MAX;

/// The number of the root.
pub(crate) const GROUND: usize = 0;

pub(crate) struct DepthFirstTree {
    /// For each node, the link to its parent. Both fields are [`NONE`] for the ground.
    pub parents: Vec<ParentLink>,
    /// The two ends of each edge, in the order of the picture's edges.
    pub ends: Vec<EdgeEnds>,
}

#[derive(Clone, Copy)]
pub(crate) struct ParentLink {
    pub node: u32,
    /// The tree edge that leads to the parent.
    pub edge: u32,
}

/// The two nodes of an edge, by their numbers in the tree. Both are [`NONE`] if the edge is not connected to the
/// ground.
#[derive(Clone, Copy)]
pub(crate) struct EdgeEnds {
    /// The end that is nearer the ground.
    pub ancestor: u32,
    pub descendant: u32,
}

impl EdgeEnds {
    pub(crate) fn reaches_ground(self) -> bool {
        self.ancestor != NONE
    }
}

impl DepthFirstTree {
    /// Builds the tree of a picture, whose nodes may have any numbers. `ground` lists the nodes on the ground.
    pub(crate) fn new(edges: &[[u32; 2]], ground: &[u32]) -> Self {
        let (node_count, edges) = renumber_densely(edges, ground);
        let node_edge_pairs =
            edges.iter().zip(0..).flat_map(|(&[one, other], edge)| [(one, edge), (other, edge)]);
        let edges_at = AdjacencyLists::from_pairs(node_count, node_edge_pairs);

        // The search uses the dense numbers, and gives each node that it reaches its number in the tree.
        let mut tree_numbers = vec![NONE; node_count];
        tree_numbers[GROUND] = GROUND as u32;
        let mut parents = vec![ParentLink { node: NONE, edge: NONE }];
        // The stack holds each node of the current path, and how many of its edges have been tried.
        let mut stack = vec![(GROUND as u32, 0_u32)];
        while let Some((node, tried)) = stack.pop() {
            let Some(&edge) = edges_at.of(node).get(tried as usize) else { continue };
            stack.push((node, tried + 1));

            let [one, other] = edges[edge as usize];
            let neighbour = if one == node { other } else { one };
            if tree_numbers[neighbour as usize] == NONE {
                tree_numbers[neighbour as usize] = parents.len() as u32;
                parents.push(ParentLink { node: tree_numbers[node as usize], edge });
                stack.push((neighbour, 0));
            }
        }

        let ends = edges.into_iter().map(|pair| {
            let [one, other] = pair.map(|node| tree_numbers[node as usize]);
            EdgeEnds { ancestor: one.min(other), descendant: one.max(other) }
        });
        Self { parents, ends: ends.collect() }
    }

    pub(crate) fn node_count(&self) -> usize {
        self.parents.len()
    }

    pub(crate) fn parent(&self, node: usize) -> usize {
        self.parents[node].node as usize
    }

    /// The index and the ends of each back edge. An edge from a node to itself counts as a back edge.
    pub(crate) fn back_edges(&self) -> impl Iterator<Item = (u32, EdgeEnds)> + Clone {
        let edges = (0..).zip(self.ends.iter().copied());
        edges.filter(|&(edge, ends)| self.parents[ends.descendant as usize].edge != edge)
    }

    /// For each node, how many back edges cover the tree edge to its parent.
    pub(crate) fn cover_counts(&self) -> Vec<u32> {
        // Put +1 at the descendant end of each back edge, and −1 at the ancestor end. The sum over a subtree then
        // counts the back edges that leave it. An entry can be negative until it is summed, so the arithmetic wraps.
        let mut counts = vec![0_u32; self.node_count()];
        for (_, ends) in self.back_edges() {
            let descendant = ends.descendant as usize;
            let ancestor = ends.ancestor as usize;
            counts[descendant] = counts[descendant].wrapping_add(1);
            counts[ancestor] = counts[ancestor].wrapping_sub(1);
        }
        for node in (1..self.node_count()).rev() {
            let parent = self.parent(node);
            counts[parent] = counts[parent].wrapping_add(counts[node]);
        }
        counts
    }
}

/// Numbers the nodes from 0 without gaps, and gives all nodes on the ground the number [`GROUND`]. Returns the number
/// of nodes, and the edges in the new numbers.
fn renumber_densely(edges: &[[u32; 2]], ground: &[u32]) -> (usize, Vec<[u32; 2]>) {
    let mut new_numbers = NodeMap::for_edges(edges.len());
    for &node in ground {
        *new_numbers.entry(node) = GROUND as u32;
    }

    let mut node_count = 1;
    let mut renumber = |node: u32| {
        let new_number = new_numbers.entry(node);
        if *new_number == NONE {
            *new_number = node_count;
            node_count += 1;
        }
        *new_number
    };
    let edges = edges.iter().map(|&[one, other]| [renumber(one), renumber(other)]).collect();
    (node_count as usize, edges)
}

/// A map from a picture's node numbers to new ones. Most pictures use only small numbers, which are looked up in a
/// vector because that is faster than hashing.
struct NodeMap {
    small: Vec<u32>,
    large: HashMap<u32, u32>,
}

impl NodeMap {
    fn for_edges(edge_count: usize) -> Self {
        // This covers every picture that numbers its nodes without gaps, from 0 or from 1.
        let small_count = 2 * edge_count + 2;
        Self { small: vec![NONE; small_count], large: HashMap::new() }
    }

    /// The new number of `node`, which is [`NONE`] until it is set.
    fn entry(&mut self, node: u32) -> &mut u32 {
        match self.small.get_mut(node as usize) {
            Some(entry) => entry,
            None => self.large.entry(node).or_insert(NONE),
        }
    }
}
