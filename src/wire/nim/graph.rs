//! Tokens on a graph for clients: its description, its JSON, and the explanation of its verdicts.
//! The theory is in `games/nim/graph/`.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::counts::{MAX_POSITION_ITEMS, read_nodes};
use super::explain;
use super::game::{FIRST_OR_SECOND, GameInfo, WireGame};
use crate::games::nim::ImpartialGame;
use crate::games::nim::counts::xor;
use crate::games::nim::graph::{
    Graph, GraphAnalysis, GraphError, GraphMove, GraphMoves, GraphPosition, MovePlace, NodeValues, Target,
};
use crate::games::nim::values::Resources;
use crate::wire::input::InputError;
use crate::wire::input::text::counted;
use crate::wire::json_form::json_form;

/// A directed graph, and the tokens on it.
#[derive(Clone, Debug, Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct TokenGraph {
    /// `moves[n]` lists the moves of a token on node n. Nodes are numbered from 0. A graph may have up to 1,000,000
    /// nodes, and up to 1,000,000 moves in all. Each node in a list counts as a move, and so does an empty list.
    #[schema(value_type = Vec<Vec<Target>>)]
    moves: GraphMoves,
    /// The node that each token stands on. Several tokens may share a node. If a token can reach a cycle, it must be
    /// the only token, and no move may be a list. In a verdict's `after`, the tokens that a move leaves stand in the
    /// place of the token that moved.
    #[serde(deserialize_with = "read_nodes")]
    #[schema(max_items = 1000000)]
    tokens: Vec<u32>,
}

impl From<GraphPosition> for TokenGraph {
    fn from(GraphPosition { moves, tokens }: GraphPosition) -> Self {
        Self { moves, tokens }
    }
}

json_form! {
    /// Move one token.
    struct GraphMove {
        /// The index of the token in `tokens`.
        token: u32,
        #[schema(value_type = Target)]
        to: Target<'static>,
    }
}

impl WireGame for Graph {
    type Body = TokenGraph;

    const INFO: GameInfo = GameInfo {
        name: "graph",
        title: "Tokens on a graph",
        rules: "Move one token along an arrow, or split it into a token on each node of a list. Whoever cannot \
                move loses. A graph with cycles takes one token and no lists, and can be a draw.",
        example: r#"{"moves":[[1,2],[],[3],[]],"tokens":[0,2]}"#,
        words: FIRST_OR_SECOND,
        contest: None,
    };
    const VALUES: Option<&str> =
        Some("The Sprague–Grundy value of each token, if no cycle is within reach. `nim_sum` is their xor.");
    const CAN_DRAW: bool = true;
    const HAS_NODES: bool = true;
    const ESTIMATED_NUMBERS_IN_MOVE: usize = MAX_POSITION_ITEMS;

    fn read(body: TokenGraph, _: &Resources) -> Result<Self, InputError> {
        let node_count = body.moves.node_count();
        let position = GraphPosition { moves: body.moves, tokens: body.tokens };
        Self::new(position).map_err(|error| to_input_error(error, node_count))
    }

    fn nim_sum(&self) -> Option<u64> {
        self.token_values().map(xor)
    }

    fn values(&self) -> Option<Vec<u64>> {
        self.token_values().map(Iterator::collect)
    }

    fn node_values(&self) -> Option<Vec<Option<u64>>> {
        Some(self.values_of_all_nodes().map(|value| value.map(u64::from)).collect())
    }

    fn moves_left(&self) -> Option<Option<u32>> {
        if self.reaches_a_cycle() { Some(self.game_length()) } else { None }
    }

    fn explain(&self, winning: Option<&GraphMove>) -> String {
        match &self.analysis {
            GraphAnalysis::Values(_) if self.smallest_move().is_none() => explain::NO_MOVE.to_owned(),
            GraphAnalysis::Values(values) => {
                // The explanation must name the move that the verdict recommends.
                let winning = winning.map(|first| self.best_move().unwrap_or_else(|| first.clone()));
                explain_by_values(self, values, winning)
            }
            GraphAnalysis::Lengths(_) => explain_by_lengths(self),
        }
    }

    fn numbers_in(chosen: &GraphMove) -> usize {
        1 + chosen.to.nodes().len()
    }
}

/// Tells the client what is wrong with a graph of `node_count` nodes, and where in the body.
fn to_input_error(error: GraphError, node_count: usize) -> InputError {
    let nodes = counted(node_count as u64, "node");
    let existing_nodes =
        format!("`moves` has {nodes}, numbered from 0. Give every node a list, even an empty one.");
    match error {
        GraphError::MoveToMissingNode { place, index_in_list, to } => {
            let detail = format!("Node {} has a move to node {to}, but {existing_nodes}", place.node);
            let pointer = match index_in_list {
                Some(index) => format!("{}/{index}", pointer_to(place)),
                None => pointer_to(place),
            };
            InputError::invalid(detail).at(pointer)
        }
        GraphError::TokenOnMissingNode { index, node } => {
            let detail = format!("Token {index} stands on node {node}, but {existing_nodes}");
            InputError::invalid(detail).at(format!("/tokens/{index}"))
        }
        GraphError::CycleWithSeveralTokens { node } => {
            let detail = format!(
                "The tokens can reach a cycle through node {node}. Give only one token, or break the cycle."
            );
            InputError::invalid(detail).at("/tokens")
        }
        GraphError::CycleWithSplit { split, on_cycle } => {
            let detail = format!(
                "A token can reach a cycle through node {}, but `moves[{}][{}]` is a list, and a graph in which \
                 tokens split may have no cycle within reach. Break the cycle, or use no lists.",
                on_cycle.node, split.node, split.index
            );
            InputError::invalid(detail).at(pointer_to(on_cycle))
        }
    }
}

fn pointer_to(MovePlace { node, index }: MovePlace) -> String {
    format!("/moves/{node}/{index}")
}

/// A move as a clause, such as "move token 0 to node 2".
fn describe_move(GraphMove { token, to }: &GraphMove, values: &NodeValues) -> String {
    match to.nodes() {
        [] => format!("take token {token} off the graph"),
        [node] => format!("move token {token} to node {node}"),
        nodes if nodes.len() > explain::MAX_TERMS => {
            format!("split token {token} into {} tokens", nodes.len())
        }
        nodes @ [others @ .., last] => {
            let terms = explain::joined(nodes.iter().map(|&node| values.of(node)), " xor ");
            let others = explain::joined(others.iter(), ", ");
            format!("split token {token} into tokens on nodes {others} and {last}, worth {terms}")
        }
    }
}

/// Explains a position without a cycle. `values` holds the Sprague–Grundy value of each node.
fn explain_by_values(graph: &Graph, values: &NodeValues, winning: Option<GraphMove>) -> String {
    let tokens = &graph.position.tokens;
    let value_of = |node: u32| u64::from(values.of(node));
    let token_values = tokens.iter().map(|&node| value_of(node));

    let mut node_values = String::new();
    if graph.position.moves.node_count() <= explain::MAX_TERMS {
        let mut nodes = graph.position.reachable_nodes();
        nodes.sort_unstable();
        let phrases = nodes.iter().map(|&node| format!("node {node} has {}", value_of(node)));
        node_values = format!(" Here {}.", explain::joined(phrases, ", "));
    }

    let outcome = match winning {
        Some(chosen) => {
            let action = describe_move(&chosen, values);
            let value = value_of(tokens[chosen.token as usize]);
            explain::won(action, "as its value", value, xor(token_values.clone()))
        }
        None => explain::LOST.to_owned(),
    };
    let sum = explain::xor_of(token_values, "values");
    let splits = match graph.position.moves.first_split() {
        Some(_) => " A move to a list of nodes leads to the xor of their values.",
        None => "",
    };
    format!(
        "A node's value is the least that none of its moves leads to, and a token plays like a Nim heap of its node's \
         value.{splits}{node_values} {sum} {outcome}"
    )
}

/// Explains a position whose single token can reach a cycle.
fn explain_by_lengths(graph: &Graph) -> String {
    let from = graph.position.tokens[0];
    let to = graph.best_move().expect("a token that reaches a cycle has a move").to.nodes()[0];
    let duration = graph.game_length().map(|length| counted(length.into(), "move"));
    let outcome = match duration {
        Some(moves) if graph.first_wins() => {
            format!("Node {from} is won in {moves}: go to node {to}, which is lost soonest.")
        }
        Some(moves) => format!(
            "Node {from} is lost in {moves}: all its moves lead to won nodes, and node {to} holds out longest."
        ),
        None => format!(
            "Node {from} is a draw: none of its moves leads to a lost node, and node {to} is a draw too."
        ),
    };
    format!(
        "The token can reach a cycle, so work backward. A node is lost if all its moves lead to won nodes, or it has \
         none. It is won if one leads to a lost node, and a draw if it never becomes either. {outcome}"
    )
}
