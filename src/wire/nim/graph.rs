//! Tokens on a graph, as clients write it and read about it.

use std::fmt;

use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use utoipa::ToSchema;

use super::counts::{MAX_COUNTS, Node, read_nodes};
use super::explain;
use super::game::{FIRST_OR_SECOND, Info, WireGame};
use crate::games::nim::Game;
use crate::games::nim::adjacency::AdjacencyLists;
use crate::games::nim::counts::xor;
use crate::games::nim::graph::{Graph, GraphAnalysis, GraphError, GraphMove, GraphPosition};
use crate::games::nim::values::Resources;
use crate::wire::input::text::counted;
use crate::wire::input::{InputError, List, too_big};
use crate::wire::json_form::json_form;

/// A directed graph, and the tokens on it.
#[derive(Clone, Debug, Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct TokenGraph {
    /// For each node from 0 on, the nodes that a token on it may go to. Up to 1,000,000 nodes, and as many moves in all.
    #[schema(value_type = Vec<Vec<u32>>)]
    moves: AdjacencyLists,
    /// The node that each token stands on. They may share one. If they can reach a cycle, there must be only one token.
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
        /// Its index in `tokens`.
        token: u32,
        to: u32,
    }
}

impl WireGame for Graph {
    type Body = TokenGraph;

    const INFO: Info = Info {
        name: "graph",
        title: "Tokens on a graph",
        rules: "Move one token along an arrow. Whoever cannot move loses. A graph with cycles takes one token, and can be a draw.",
        example: r#"{"moves":[[1,2],[],[3],[]],"tokens":[0,2]}"#,
        words: FIRST_OR_SECOND,
        contest: None,
    };
    const VALUES: Option<&str> =
        Some("Without a cycle: each token's Sprague–Grundy value. `nim_sum` is their xor.");
    const CAN_DRAW: bool = true;

    fn read(TokenGraph { moves, tokens }: TokenGraph, _: &Resources) -> Result<Self, InputError> {
        let has = format!(
            "`moves` has {}, numbered from 0. Give every node a list, even an empty one.",
            counted(moves.nodes() as u64, "node")
        );
        Self::new(GraphPosition { moves, tokens }).map_err(|error| match error {
            GraphError::Move { node, index, to } => {
                InputError::invalid(format!("Node {node} has a move to node {to}, but {has}")).at(format!("/moves/{node}/{index}"))
            }
            GraphError::Token { index, node } => {
                InputError::invalid(format!("Token {index} stands on node {node}, but {has}")).at(format!("/tokens/{index}"))
            }
            GraphError::Cycle(node) => {
                let detail = format!("The tokens can reach a cycle through node {node}. Give only one token, or break the cycle.");
                InputError::invalid(detail).at("/tokens")
            }
        })
    }

    fn nim_sum(&self) -> Option<u64> {
        Graph::values(self).map(xor)
    }

    fn values(&self) -> Option<Vec<u64>> {
        Graph::values(self).map(Iterator::collect)
    }

    fn moves_left(&self) -> Option<Option<u32>> {
        self.length()
    }

    fn explain(&self, winning: Option<&GraphMove>) -> String {
        match (&self.analysis, self.best_move()) {
            (GraphAnalysis::Values(_), _) if self.smallest_move().is_none() => explain::NO_MOVE.to_owned(),
            (GraphAnalysis::Values(values), best) => {
                by_values(self, values, winning.map(|first| best.unwrap_or(*first)))
            }
            (GraphAnalysis::Lengths(_), best) => {
                by_lengths(self, best.expect("a token that reaches a cycle has a move").to)
            }
        }
    }

    fn numbers_in(_: &GraphMove) -> usize {
        2
    }
}

fn by_values(graph: &Graph, values: &[u32], winning: Option<GraphMove>) -> String {
    let terms = graph.position.tokens.iter().map(|&node| u64::from(values[node as usize]));
    let outcome = winning.map_or_else(
        || explain::LOST.to_owned(),
        |GraphMove { token, to }| {
            let value = values[graph.position.tokens[token as usize] as usize];
            explain::won(
                format!("move token {token} to node {to}"),
                "as its value",
                value.into(),
                xor(terms.clone()),
            )
        },
    );
    let nodes = match values.len() {
        0..=explain::MAX_TERMS => {
            let shown =
                graph.reached().into_iter().map(|node| format!("node {node} has {}", values[node as usize]));
            format!(" Here {}.", explain::joined(shown, ", "))
        }
        _ => String::new(),
    };
    format!(
        "A node's value is the least that none of its moves leads to, and a token plays like a Nim heap of its node's value.{nodes} {} {outcome}",
        explain::xor_of(terms, "values")
    )
}

fn by_lengths(graph: &Graph, to: u32) -> String {
    let from = graph.position.tokens[0];
    let outcome = match graph.length().flatten().map(|length| (length % 2, counted(length.into(), "move"))) {
        Some((1, length)) => {
            format!("Node {from} is won in {length}: go to node {to}, which is lost soonest.")
        }
        Some((_, length)) => format!(
            "Node {from} is lost in {length}: all its moves lead to won nodes, and node {to} holds out longest."
        ),
        None => format!(
            "Node {from} is a draw: none of its moves leads to a lost node, and node {to} is a draw too."
        ),
    };
    format!(
        "The token can reach a cycle, so work backward. A node is lost if all its moves lead to won nodes, or it has none. \
         It is won if one leads to a lost node, and a draw if it never becomes either. {outcome}"
    )
}

impl Serialize for AdjacencyLists {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'de> Deserialize<'de> for AdjacencyLists {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(ListsReader)
    }
}

struct ListsReader;

impl<'de> Visitor<'de> for ListsReader {
    type Value = AdjacencyLists;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a list for each node, such as [[1, 2], [2], []]")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut nodes: A) -> Result<AdjacencyLists, A::Error> {
        let mut lists = AdjacencyLists::default();
        while let Some(List(list)) = nodes.next_element::<List<Node, MAX_COUNTS>>()? {
            lists.push(list.into_iter().map(|node| node.0 as u32));
            if lists.nodes().max(lists.items()) > MAX_COUNTS {
                return Err(too_big(format!(
                    "there are too many nodes or moves. The most is {MAX_COUNTS} of each"
                )));
            }
        }
        Ok(lists)
    }
}
