//! Who wins a position of tokens on a graph, and by which moves.

use std::collections::HashMap;

use super::position::{GraphError, GraphPosition};
use super::retrograde::{CycleFound, Retrograde, is_winning_length};
use crate::games::nim::ImpartialGame;
use crate::games::nim::counts::xor;

pub struct Graph {
    pub(crate) position: GraphPosition,
    pub(crate) analysis: GraphAnalysis,
    /// The move to recommend if there is a single token. See [`best_move_by_length`].
    best_move: Option<GraphMove>,
}

/// What is known about each node. The entries of nodes that no token can reach mean nothing.
pub(crate) enum GraphAnalysis {
    /// The tokens cannot reach a cycle. This holds each node's Sprague–Grundy value.
    Values(Vec<u32>),
    /// The single token can reach a cycle. This holds the number of moves that the game lasts from each node with best
    /// play, or `None` for a draw. The player to move wins if that number is odd.
    Lengths(Vec<Option<u32>>),
}

/// A move of one token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GraphMove {
    /// The index of the token.
    pub(crate) token: u32,
    /// The node that the token moves to.
    pub(crate) to: u32,
}

impl Graph {
    pub(crate) fn new(position: GraphPosition) -> Result<Self, GraphError> {
        position.check_nodes_exist()?;
        let retrograde = Retrograde::new(&position);

        // A single token's best move is chosen by the length of the game, even if no cycle is within reach. Otherwise
        // the strategy would change once the token had left the cycles behind, and the game would not last as long as
        // an earlier reply announced.
        let mut lengths = None;
        let mut best_move = None;
        if position.tokens.len() == 1 {
            let game_lengths = retrograde.game_lengths();
            best_move = best_move_by_length(&position, &game_lengths);
            lengths = Some(game_lengths);
        }

        let analysis = match (retrograde.values(), lengths) {
            (Ok(values), _) => GraphAnalysis::Values(values),
            (Err(_), Some(lengths)) => GraphAnalysis::Lengths(lengths),
            (Err(CycleFound { node }), None) => return Err(GraphError::CycleWithSeveralTokens { node }),
        };
        Ok(Self { position, analysis, best_move })
    }

    /// The Sprague–Grundy value of each token, or `None` if a cycle is within reach.
    pub(crate) fn token_values(&self) -> Option<impl Iterator<Item = u64> + Clone> {
        let GraphAnalysis::Values(values) = &self.analysis else { return None };
        Some(self.position.tokens.iter().map(|&node| u64::from(values[node as usize])))
    }

    /// The number of moves that the game lasts with best play, if a cycle is within reach and the game is not a draw.
    pub(crate) fn game_length(&self) -> Option<u32> {
        let GraphAnalysis::Lengths(lengths) = &self.analysis else { return None };
        lengths[self.position.tokens[0] as usize]
    }

    pub(crate) fn reaches_a_cycle(&self) -> bool {
        matches!(self.analysis, GraphAnalysis::Lengths(_))
    }

    /// The nodes to which a token on `from` has a winning move, in ascending order and without repeats. `nim_sum` is
    /// the xor of the tokens' values, and is ignored if a cycle is within reach.
    fn winning_targets(&self, from: u32, nim_sum: u32) -> Vec<u32> {
        let leaves_a_loss = |to: u32| match &self.analysis {
            GraphAnalysis::Values(values) => values[to as usize] == values[from as usize] ^ nim_sum,
            GraphAnalysis::Lengths(lengths) => {
                lengths[to as usize].is_some_and(|length| !is_winning_length(length))
            }
        };
        let all_targets = self.position.moves.of(from);
        let mut targets: Vec<u32> = all_targets.iter().copied().filter(|&to| leaves_a_loss(to)).collect();
        targets.sort_unstable();
        targets.dedup();
        targets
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
    let to = position.moves.of(from).iter().copied().filter(|&to| is_best(to)).min()?;
    Some(GraphMove { token: 0, to })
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
        let mut cache: HashMap<u32, Vec<u32>> = HashMap::new();

        self.position.tokens.iter().zip(0..).flat_map(move |(&from, token)| {
            if !is_examined[from as usize] {
                is_examined[from as usize] = true;
                let targets = self.winning_targets(from, nim_sum);
                if !targets.is_empty() {
                    cache.insert(from, targets);
                }
            }
            let targets = cache.get(&from).cloned().unwrap_or_default();
            targets.into_iter().map(move |to| GraphMove { token, to })
        })
    }

    fn best_move(&self) -> Option<GraphMove> {
        self.best_move
    }

    /// Moves the first token that can move, to the lowest-numbered node that it can go to.
    fn smallest_move(&self) -> Option<GraphMove> {
        for (&from, token) in self.position.tokens.iter().zip(0..) {
            if let Some(&to) = self.position.moves.of(from).iter().min() {
                return Some(GraphMove { token, to });
            }
        }
        None
    }

    fn play(mut self, chosen: &GraphMove) -> GraphPosition {
        self.position.tokens[chosen.token as usize] = chosen.to;
        self.position
    }
}
