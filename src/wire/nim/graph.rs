//! Tokens on a graph for clients: its description, its JSON, and the explanation of its verdicts.
//! The theory is in `games/nim/graph/`.

use std::fmt;

use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use utoipa::ToSchema;

use super::counts::{MAX_POSITION_ITEMS, Node, read_nodes};
use super::explain;
use super::game::{FIRST_OR_SECOND, GameInfo, WireGame};
use crate::games::nim::ImpartialGame;
use crate::games::nim::adjacency::AdjacencyLists;
use crate::games::nim::counts::xor;
use crate::games::nim::graph::{Graph, GraphAnalysis, GraphError, GraphMove, GraphPosition};
use crate::games::nim::values::Resources;
use crate::wire::input::text::counted;
use crate::wire::input::{InputError, List, Whole, too_big};
use crate::wire::json_form::json_form;

/// A directed graph, and the tokens on it.
#[derive(Clone, Debug, Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct TokenGraph {
    /// `moves[n]` lists the nodes that a token on node n may move to. Nodes are numbered from 0. A graph may have up to
    /// 1,000,000 nodes, and up to 1,000,000 moves in all.
    #[schema(value_type = Vec<Vec<u32>>)]
    moves: AdjacencyLists,
    /// The node that each token stands on. Several tokens may share a node. If a token can reach a cycle, it must be
    /// the only token.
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
        /// The node that the token moves to.
        to: u32,
    }
}

impl WireGame for Graph {
    type Body = TokenGraph;

    const INFO: GameInfo = GameInfo {
        name: "graph",
        title: "Tokens on a graph",
        rules: "Move one token along an arrow. Whoever cannot move loses. A graph with cycles takes one token, \
                and can be a draw.",
        example: r#"{"moves":[[1,2],[],[3],[]],"tokens":[0,2]}"#,
        words: FIRST_OR_SECOND,
        contest: None,
    };
    const VALUES: Option<&str> =
        Some("The Sprague–Grundy value of each token, if no cycle is within reach. `nim_sum` is their xor.");
    const CAN_DRAW: bool = true;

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

    fn moves_left(&self) -> Option<Option<u32>> {
        if self.reaches_a_cycle() { Some(self.game_length()) } else { None }
    }

    fn explain(&self, winning: Option<&GraphMove>) -> String {
        match &self.analysis {
            GraphAnalysis::Values(_) if self.smallest_move().is_none() => explain::NO_MOVE.to_owned(),
            GraphAnalysis::Values(values) => {
                // The explanation must name the move that the verdict recommends.
                let winning = winning.map(|&first| self.best_move().unwrap_or(first));
                explain_by_values(self, values, winning)
            }
            GraphAnalysis::Lengths(_) => explain_by_lengths(self),
        }
    }

    fn numbers_in(_: &GraphMove) -> usize {
        2
    }
}

/// Tells the client what is wrong with a graph of `node_count` nodes, and where in the body.
fn to_input_error(error: GraphError, node_count: usize) -> InputError {
    let nodes = counted(node_count as u64, "node");
    let existing_nodes =
        format!("`moves` has {nodes}, numbered from 0. Give every node a list, even an empty one.");
    match error {
        GraphError::MoveToMissingNode { node, index, to } => {
            let detail = format!("Node {node} has a move to node {to}, but {existing_nodes}");
            InputError::invalid(detail).at(format!("/moves/{node}/{index}"))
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
    }
}

/// Explains a position without a cycle. `values` holds the Sprague–Grundy value of each node.
fn explain_by_values(graph: &Graph, values: &[u32], winning: Option<GraphMove>) -> String {
    let tokens = &graph.position.tokens;
    let value_of = |node: u32| u64::from(values[node as usize]);
    let token_values = tokens.iter().map(|&node| value_of(node));

    let mut node_values = String::new();
    if values.len() <= explain::MAX_TERMS {
        let mut nodes = graph.position.reachable_nodes();
        nodes.sort_unstable();
        let phrases = nodes.iter().map(|&node| format!("node {node} has {}", value_of(node)));
        node_values = format!(" Here {}.", explain::joined(phrases, ", "));
    }

    let outcome = match winning {
        Some(GraphMove { token, to }) => {
            let action = format!("move token {token} to node {to}");
            let value = value_of(tokens[token as usize]);
            explain::won(action, "as its value", value, xor(token_values.clone()))
        }
        None => explain::LOST.to_owned(),
    };
    let sum = explain::xor_of(token_values, "values");
    format!(
        "A node's value is the least that none of its moves leads to, and a token plays like a Nim heap of its node's \
         value.{node_values} {sum} {outcome}"
    )
}

/// Explains a position whose single token can reach a cycle.
fn explain_by_lengths(graph: &Graph) -> String {
    let from = graph.position.tokens[0];
    let to = graph.best_move().expect("a token that reaches a cycle has a move").to;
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

impl Serialize for AdjacencyLists {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'de> Deserialize<'de> for AdjacencyLists {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(AdjacencyVisitor)
    }
}

/// Reads the list of moves from each node, and stops as soon as the graph is too large.
struct AdjacencyVisitor;

impl<'de> Visitor<'de> for AdjacencyVisitor {
    type Value = AdjacencyLists;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a list for each node, such as [[1, 2], [2], []]")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut nodes: A) -> Result<AdjacencyLists, A::Error> {
        let mut lists = AdjacencyLists::default();
        while let Some(List(list)) = nodes.next_element::<List<Node, MAX_POSITION_ITEMS>>()? {
            lists.push(list.into_iter().map(|Whole(node)| node as u32));
            if lists.node_count() > MAX_POSITION_ITEMS || lists.item_count() > MAX_POSITION_ITEMS {
                return Err(too_big(format!(
                    "there are too many nodes or moves. The most is {MAX_POSITION_ITEMS} of each"
                )));
            }
        }
        Ok(lists)
    }
}
