//! Who wins a position of tokens on a graph, and by which moves.

use std::collections::HashMap;

use itertools::Itertools;

use super::moves::Target;
use super::position::{GraphError, GraphPosition};
use super::retrograde::{NodeValues, Retrograde, is_winning_length};
use crate::games::nim::ImpartialGame;
use crate::games::nim::counts::xor;

pub struct Graph {
    pub(crate) position: GraphPosition,
    pub(crate) analysis: GraphAnalysis,
    /// The move to recommend if there is a single token and no split. See [`best_move_by_length`].
    best_move: Option<GraphMove>,
}

/// What is known about each node. The entries of nodes that no token can reach mean nothing.
pub(crate) enum GraphAnalysis {
    /// The tokens cannot reach a cycle. This holds each node's Sprague–Grundy value.
    Values(NodeValues),
    /// The single token can reach a cycle. This holds the number of moves that the game lasts from each node with best
    /// play, or `None` for a draw. The player to move wins if that number is odd.
    Lengths(Vec<Option<u32>>),
}

/// A move of one token.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GraphMove {
    /// The index of the token.
    pub(crate) token: u32,
    pub(crate) to: Target<'static>,
}

impl Graph {
    pub(crate) fn new(position: GraphPosition) -> Result<Self, GraphError> {
        position.check_nodes_exist()?;
        // Only the nodes that the tokens can reach are worked out, so a cycle elsewhere does no harm.
        let retrograde = Retrograde::new(&position.moves, position.reachable_nodes());
        let first_split = position.moves.first_split();

        // A single token's best move is chosen by the length of the game, even if no cycle is within reach. Otherwise
        // the strategy would change once the token had left the cycles behind, and the game would not last as long as
        // an earlier reply announced.
        let mut lengths = None;
        let mut best_move = None;
        if position.tokens.len() == 1 && first_split.is_none() {
            let game_lengths = retrograde.game_lengths();
            best_move = best_move_by_length(&position, &game_lengths);
            lengths = Some(game_lengths);
        }

        let values = retrograde.values();
        let analysis = match (retrograde.move_on_a_cycle(&values), lengths, first_split) {
            (None, _, _) => GraphAnalysis::Values(values),
            (Some(_), Some(lengths), _) => GraphAnalysis::Lengths(lengths),
            (Some(on_cycle), None, Some(split)) => {
                return Err(GraphError::CycleWithSplit { split, on_cycle });
            }
            (Some(on_cycle), None, None) => {
                return Err(GraphError::CycleWithSeveralTokens { node: on_cycle.node });
            }
        };
        Ok(Self { position, analysis, best_move })
    }

    /// The Sprague–Grundy value of each token, or `None` if a cycle is within reach.
    pub(crate) fn token_values(&self) -> Option<impl Iterator<Item = u64> + Clone> {
        let GraphAnalysis::Values(values) = &self.analysis else { return None };
        Some(self.position.tokens.iter().map(|&node| u64::from(values.of(node))))
    }

    /// The Sprague–Grundy value of every node, whether or not a token can reach it. A node that can reach a cycle has
    /// `None`.
    pub(crate) fn values_of_all_nodes(&self) -> impl Iterator<Item = Option<u32>> {
        let nodes = 0..self.position.moves.node_count() as u32;
        let values = Retrograde::new(&self.position.moves, nodes.clone().collect()).values();
        nodes.map(move |node| values.get(node))
    }

    /// The number of moves that the game lasts with best play, if a cycle is within reach and the game is not a draw.
    pub(crate) fn game_length(&self) -> Option<u32> {
        let GraphAnalysis::Lengths(lengths) = &self.analysis else { return None };
        lengths[self.position.tokens[0] as usize]
    }

    pub(crate) fn reaches_a_cycle(&self) -> bool {
        matches!(self.analysis, GraphAnalysis::Lengths(_))
    }

    /// The winning moves of a token on `from`, in ascending order and without repeats. `nim_sum` is the xor of the
    /// tokens' values, and is ignored if a cycle is within reach.
    fn winning_targets(&self, from: u32, nim_sum: u32) -> Vec<Target<'_>> {
        let leaves_a_loss = |target: &Target<'_>| match &self.analysis {
            GraphAnalysis::Values(values) => values.left_by(target) == values.of(from) ^ nim_sum,
            GraphAnalysis::Lengths(lengths) => {
                let to = target.nodes()[0];
                lengths[to as usize].is_some_and(|length| !is_winning_length(length))
            }
        };
        self.position.moves.of(from).filter(leaves_a_loss).sorted_unstable().dedup().collect()
    }
}

/// The move by which the single token wins soonest, loses latest, or keeps a draw. Such a move leads to a node whose
/// game is one move shorter, or from one drawn node to another. Among equally good moves, the one to the
/// lowest-numbered node is chosen.
fn best_move_by_length(position: &GraphPosition, lengths: &[Option<u32>]) -> Option<GraphMove> {
    let from = position.tokens[0];
    let is_best = |to: u32| {
        let length_with_this_move = lengths[to as usize].map(|length| length + 1);
        length_with_this_move == lengths[from as usize]
    };
    let to = position.moves.successors().of(from).iter().copied().filter(|&to| is_best(to)).min()?;
    Some(GraphMove { token: 0, to: Target::Node(to) })
}

impl ImpartialGame for Graph {
    type Position = GraphPosition;
    type Move = GraphMove;

    fn first_wins(&self) -> bool {
        match self.token_values() {
            Some(values) => xor(values) != 0,
            None => self.game_length().is_some_and(is_winning_length),
        }
    }

    fn is_draw(&self) -> bool {
        self.reaches_a_cycle() && self.game_length().is_none()
    }

    fn winning_moves(&self) -> impl Iterator<Item = GraphMove> {
        let nim_sum = self.token_values().map_or(0, xor) as u32;
        // Many tokens may stand on one node that has many moves, so each node is examined only once. To save memory,
        // the cache leaves out the nodes that have no winning move.
        let mut is_examined = vec![false; self.position.moves.node_count()];
        let mut cache: HashMap<u32, Vec<Target<'_>>> = HashMap::new();

        self.position.tokens.iter().zip(0..).flat_map(move |(&from, token)| {
            if !is_examined[from as usize] {
                is_examined[from as usize] = true;
                let targets = self.winning_targets(from, nim_sum);
                if !targets.is_empty() {
                    cache.insert(from, targets);
                }
            }
            let targets = cache.get(&from).cloned().unwrap_or_default();
            targets.into_iter().map(move |to| GraphMove { token, to: to.into_owned() })
        })
    }

    fn best_move(&self) -> Option<GraphMove> {
        self.best_move.clone()
    }

    /// Moves the first token that can move, by the move that sorts first.
    fn smallest_move(&self) -> Option<GraphMove> {
        for (&from, token) in self.position.tokens.iter().zip(0..) {
            if let Some(to) = self.position.moves.of(from).min() {
                return Some(GraphMove { token, to: to.into_owned() });
            }
        }
        None
    }

    fn play(mut self, chosen: &GraphMove) -> GraphPosition {
        let index = chosen.token as usize;
        self.position.tokens.splice(index..=index, chosen.to.nodes().iter().copied());
        self.position
    }
}
