//! The moves of a graph. A move replaces a token by one other token, or by a list of them.

use std::borrow::Cow;
use std::slice;

use crate::games::nim::adjacency::AdjacencyLists;

/// The length that [`GraphMoves`] records for a move that is a single node and not a list.
const NOT_A_LIST: u32 = u32::MAX;

/// Where a move takes its token. Single nodes sort before lists.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Target<'a> {
    Node(u32),
    /// The token is replaced by one on each of these nodes. If there are none, it is taken off the graph.
    Split(Cow<'a, [u32]>),
}

impl Target<'_> {
    /// The nodes on which the move leaves a token.
    pub(crate) fn nodes(&self) -> &[u32] {
        match self {
            Self::Node(node) => slice::from_ref(node),
            Self::Split(nodes) => nodes,
        }
    }

    pub(crate) fn into_owned(self) -> Target<'static> {
        match self {
            Self::Node(node) => Target::Node(node),
            Self::Split(nodes) => Target::Split(nodes.into_owned().into()),
        }
    }
}

/// The place of one move: the node that has it, and its index among that node's moves.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MovePlace {
    pub node: u32,
    pub index: usize,
}

/// The moves of every node.
#[derive(Clone, Debug, Default)]
pub(crate) struct GraphMoves {
    /// For each node, the nodes of all its moves, end to end.
    successors: AdjacencyLists,
    /// For each node, the length of the list of each of its moves, or [`NOT_A_LIST`].
    lengths: AdjacencyLists,
    /// The first move that is a list, if there is one.
    first_split: Option<MovePlace>,
}

impl GraphMoves {
    /// Adds a node, with its moves.
    pub(crate) fn push(&mut self, targets: &[Target<'_>]) {
        if self.first_split.is_none() {
            let node = self.node_count() as u32;
            let index = targets.iter().position(|target| matches!(target, Target::Split(_)));
            self.first_split = index.map(|index| MovePlace { node, index });
        }
        self.successors.push(targets.iter().flat_map(Target::nodes).copied());
        self.lengths.push(targets.iter().map(|target| match target {
            Target::Node(_) => NOT_A_LIST,
            Target::Split(nodes) => nodes.len() as u32,
        }));
    }

    pub(crate) fn node_count(&self) -> usize {
        self.successors.node_count()
    }

    pub(crate) fn first_split(&self) -> Option<MovePlace> {
        self.first_split
    }

    /// For each node, every node on which one of its moves leaves a token.
    pub(crate) fn successors(&self) -> &AdjacencyLists {
        &self.successors
    }

    /// The moves of one node, in the order in which they were given.
    pub(crate) fn of(&self, node: u32) -> impl ExactSizeIterator<Item = Target<'_>> + Clone {
        let mut remaining = self.successors.of(node);
        self.lengths.of(node).iter().map(move |&length| {
            if length == NOT_A_LIST {
                let to = remaining.split_off_first().expect("the move has a node");
                return Target::Node(*to);
            }
            let nodes = remaining.split_off(..length as usize).expect("the list has its nodes");
            Target::Split(nodes.into())
        })
    }
}
