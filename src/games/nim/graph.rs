//! Tokens on a directed graph. Everything is worked out backward from the nodes without a move, in linear time.
//!
//! Without a cycle, a token plays like a Nim heap of its node's value. With one, a single token may also draw.

use std::collections::HashMap;

use itertools::Itertools;

use super::Game;
use super::adjacency::AdjacencyLists;
use super::counts::xor;

pub struct GraphPosition {
    /// For each node, where a token on it may go.
    pub moves: AdjacencyLists,
    pub tokens: Vec<u32>,
}

pub struct Graph {
    pub position: GraphPosition,
    pub analysis: GraphAnalysis,
    /// With one token: the move by which the winner hurries, the loser delays, or a draw is kept.
    best: Option<GraphMove>,
}

/// For each node that a token can reach:
pub enum GraphAnalysis {
    /// Its value, where there is no cycle.
    Values(Vec<u32>),
    /// The game's length from there when the winner hurries and the loser delays, or `None` for a draw. The player to
    /// move wins if it is odd.
    Lengths(Vec<Option<u32>>),
}

/// Move one token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GraphMove {
    pub token: u32,
    pub to: u32,
}

#[derive(Debug)]
pub enum GraphError {
    /// The move with this index in this node's list leads nowhere.
    Move {
        node: usize,
        index: usize,
        to: u32,
    },
    Token {
        index: usize,
        node: u32,
    },
    /// There are several tokens, and they can reach a cycle through this node.
    Cycle(u32),
}

impl Graph {
    pub fn new(position: GraphPosition) -> Result<Self, GraphError> {
        let GraphPosition { moves, tokens } = &position;
        let missing =
            |nodes: &[u32]| nodes.iter().copied().find_position(|&node| node as usize >= moves.nodes());
        if let Some((node, (index, to))) =
            moves.iter().enumerate().find_map(|(node, list)| Some((node, missing(list)?)))
        {
            return Err(GraphError::Move { node, index, to });
        }
        if let Some((index, node)) = missing(tokens) {
            return Err(GraphError::Token { index, node });
        }
        let reached = reached(moves, tokens);
        let arrows = reached.iter().flat_map(|&from| moves.of(from).iter().map(move |&to| (to, from)));
        let backward =
            Retrograde { moves, reached: &reached, sources: AdjacencyLists::group(moves.nodes(), arrows) };
        // A token that has left the cycles behind goes on as it began, so a game lasts as long as was said.
        let lengths = (tokens.len() == 1).then(|| backward.lengths());
        let best = lengths.as_ref().and_then(|lengths| by_length(moves, tokens[0], lengths));
        let analysis = match (backward.values(), lengths) {
            (Ok(values), _) => GraphAnalysis::Values(values),
            (Err(_), Some(lengths)) => GraphAnalysis::Lengths(lengths),
            (Err(on_cycle), None) => return Err(GraphError::Cycle(on_cycle)),
        };
        Ok(Self { position, analysis, best })
    }

    /// The nodes that the tokens stand on or can reach, in order.
    pub fn reached(&self) -> Vec<u32> {
        reached(&self.position.moves, &self.position.tokens).into_iter().sorted_unstable().collect()
    }

    /// Each token's value, where there is no cycle.
    pub fn values(&self) -> Option<impl Iterator<Item = u64> + Clone> {
        let GraphAnalysis::Values(values) = &self.analysis else { return None };
        Some(self.position.tokens.iter().map(|&node| values[node as usize].into()))
    }

    /// Where there is a cycle: the game's length, or `None` for a draw.
    pub fn length(&self) -> Option<Option<u32>> {
        let GraphAnalysis::Lengths(lengths) = &self.analysis else { return None };
        Some(lengths[self.position.tokens[0] as usize])
    }
}

impl Game for Graph {
    type Position = GraphPosition;
    type Move = GraphMove;

    fn first_wins(&self) -> bool {
        self.values().is_some_and(|values| xor(values) != 0)
            || self.length().flatten().is_some_and(|length| length % 2 == 1)
    }

    fn is_draw(&self) -> bool {
        self.length() == Some(None)
    }

    fn winning_moves(&self) -> impl Iterator<Item = GraphMove> {
        let GraphPosition { moves, tokens } = &self.position;
        let nim_sum = self.values().map_or(0, xor) as u32;
        let wins = move |from: u32, to: u32| match &self.analysis {
            GraphAnalysis::Values(values) => values[to as usize] == values[from as usize] ^ nim_sum,
            GraphAnalysis::Lengths(lengths) => lengths[to as usize].is_some_and(|length| length % 2 == 0),
        };
        // Many tokens may stand on one node with many moves, so each node is looked at once.
        let (mut seen, mut known) = (vec![false; moves.nodes()], HashMap::<u32, Vec<u32>>::new());
        tokens.iter().zip(0..).flat_map(move |(&from, token)| {
            if !std::mem::replace(&mut seen[from as usize], true) {
                let targets = moves
                    .of(from)
                    .iter()
                    .copied()
                    .filter(|&to| wins(from, to))
                    .sorted_unstable()
                    .dedup()
                    .collect_vec();
                known.extend((!targets.is_empty()).then_some((from, targets)));
            }
            known.get(&from).cloned().into_iter().flatten().map(move |to| GraphMove { token, to })
        })
    }

    fn best_move(&self) -> Option<GraphMove> {
        self.best
    }

    fn smallest_move(&self) -> Option<GraphMove> {
        let GraphPosition { moves, tokens } = &self.position;
        tokens
            .iter()
            .zip(0..)
            .find_map(|(&from, token)| Some(GraphMove { token, to: *moves.of(from).iter().min()? }))
    }

    fn play(mut self, chosen: &GraphMove) -> GraphPosition {
        self.position.tokens[chosen.token as usize] = chosen.to;
        self.position
    }
}

/// The first move of a lone token that makes the game one move shorter, or that keeps it endless.
fn by_length(moves: &AdjacencyLists, from: u32, lengths: &[Option<u32>]) -> Option<GraphMove> {
    let is_next = |&to: &u32| lengths[to as usize].map(|length| length + 1) == lengths[from as usize];
    moves.of(from).iter().copied().filter(is_next).min().map(|to| GraphMove { token: 0, to })
}

/// The nodes that the tokens stand on or can reach.
fn reached(moves: &AdjacencyLists, tokens: &[u32]) -> Vec<u32> {
    let mut seen = vec![false; moves.nodes()];
    let mut is_new = |node: &&u32| !std::mem::replace(&mut seen[**node as usize], true);
    let (mut nodes, mut next): (Vec<u32>, _) = (tokens.iter().filter(&mut is_new).copied().collect(), 0);
    while let Some(&node) = nodes.get(next) {
        nodes.extend(moves.of(node).iter().filter(&mut is_new));
        next += 1;
    }
    nodes
}

struct Retrograde<'a> {
    moves: &'a AdjacencyLists,
    reached: &'a [u32],
    /// For each node, the reached nodes that have a move to it.
    sources: AdjacencyLists,
}

impl Retrograde<'_> {
    /// The reached nodes without a move, and for each node the number of its moves.
    fn start(&self) -> (Vec<u32>, Vec<u32>) {
        let ends = self.reached.iter().copied().filter(|&node| self.moves.of(node).is_empty());
        (ends.collect(), self.moves.iter().map(|list| list.len() as u32).collect())
    }

    /// A node gets its value once all its moves have one. If that leaves any without, it gives a node on a cycle.
    fn values(&self) -> Result<Vec<u32>, u32> {
        let ((mut ready, mut waiting), mut values) = (self.start(), vec![0; self.moves.nodes()]);
        // For each value, the last node that had a move to it.
        let mut left_from = vec![u32::MAX; self.moves.nodes() + 1];
        while let Some(node) = ready.pop() {
            self.moves.of(node).iter().for_each(|&to| left_from[values[to as usize] as usize] = node);
            values[node as usize] = left_from.iter().take_while(|&&from| from == node).count() as u32;
            for &source in self.sources.of(node) {
                waiting[source as usize] -= 1;
                ready.extend((waiting[source as usize] == 0).then_some(source));
            }
        }
        let waits = |node: &&u32| waiting[**node as usize] > 0;
        let Some(mut node) = self.reached.iter().find(waits) else { return Ok(values) };
        // Each waiting node has a move to another, so a walk among them comes back to one.
        let mut seen = vec![false; self.moves.nodes()];
        while !std::mem::replace(&mut seen[*node as usize], true) {
            node = self.moves.of(*node).iter().find(waits).expect("it waits for one of its moves");
        }
        Err(*node)
    }

    /// A node is won as soon as one of its moves is lost, and lost once all are won. Shorter games come first.
    fn lengths(&self) -> Vec<Option<u32>> {
        let ((mut settled, mut waiting), mut lengths) = (self.start(), vec![None; self.moves.nodes()]);
        settled.iter().for_each(|&end| lengths[end as usize] = Some(0));
        let mut next = 0;
        while let Some(&node) = settled.get(next) {
            let length = lengths[node as usize].expect("it is settled");
            for &source in self.sources.of(node) {
                waiting[source as usize] -= 1;
                if lengths[source as usize].is_none() && (length % 2 == 0 || waiting[source as usize] == 0) {
                    lengths[source as usize] = Some(length + 1);
                    settled.push(source);
                }
            }
            next += 1;
        }
        lengths
    }
}
