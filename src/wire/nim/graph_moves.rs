//! Reads and writes the moves of a graph as JSON. Each move is a node, or a list of nodes.

use std::borrow::Cow;
use std::fmt;

use serde::de::value::{BytesDeserializer, StrDeserializer};
use serde::de::{DeserializeSeed, Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use utoipa::openapi::extensions::Extensions;
use utoipa::openapi::schema::{ObjectBuilder, SchemaType};
use utoipa::openapi::{RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use super::counts::{MAX_POSITION_ITEMS, Node};
use crate::games::nim::graph::{GraphMoves, Target};
use crate::wire::input::{Whole, too_big};

impl Serialize for Target<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Node(node) => node.serialize(serializer),
            Self::Split(nodes) => nodes.serialize(serializer),
        }
    }
}

/// The schema names no type, and only says what a list holds. With `oneOf`, or with two types, OpenAPI Generator would
/// wrap every node in a class of its own.
impl PartialSchema for Target<'_> {
    fn schema() -> RefOr<Schema> {
        let description = "Either an integer, which is the node that a token moves to, or an array of nodes. With an \
                           array, the token is replaced by one on each node, or by none if the array is empty.";
        // utoipa has `items` only for a schema of the type array.
        let mut items = Extensions::default();
        items.insert("items".to_owned(), serde_json::json!(u32::schema()));
        let any_type = ObjectBuilder::new().schema_type(SchemaType::AnyValue);
        any_type.minimum(Some(0)).extensions(Some(items)).description(Some(description)).into()
    }
}

impl ToSchema for Target<'_> {
    fn name() -> Cow<'static, str> {
        "GraphTarget".into()
    }
}

impl Serialize for GraphMoves {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let nodes = 0..self.node_count() as u32;
        serializer.collect_seq(nodes.map(|node| self.of(node).collect::<Vec<_>>()))
    }
}

impl<'de> Deserialize<'de> for GraphMoves {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(GraphReader)
    }
}

fn graph_too_large<E: Error>() -> E {
    too_big(format!(
        "there are too many nodes or moves. The most is {MAX_POSITION_ITEMS} of each, where each node in a list \
         counts as a move"
    ))
}

/// Reads the moves of every node, and stops as soon as the graph is too large.
struct GraphReader;

impl<'de> Visitor<'de> for GraphReader {
    type Value = GraphMoves;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a list for each node, such as [[1, 2], [2], []]")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut nodes: A) -> Result<GraphMoves, A::Error> {
        let mut moves = GraphMoves::default();
        let mut move_count = 0;
        while let Some(targets) = nodes.next_element_seed(NodeReader { move_count: &mut move_count })? {
            moves.push(&targets);
            if moves.node_count() > MAX_POSITION_ITEMS || move_count > MAX_POSITION_ITEMS {
                return Err(graph_too_large());
            }
        }
        Ok(moves)
    }
}

/// Reads the moves of one node, and adds them to the count of the graph's moves. It stops once that count is past the
/// limit, and leaves the error to its caller.
struct NodeReader<'a> {
    move_count: &'a mut usize,
}

impl<'de> DeserializeSeed<'de> for NodeReader<'_> {
    type Value = Vec<Target<'static>>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'de> Visitor<'de> for NodeReader<'_> {
    type Value = Vec<Target<'static>>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a list")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
        let mut targets = Vec::new();
        while *self.move_count <= MAX_POSITION_ITEMS
            && let Some(target) = entries.next_element_seed(TargetReader { is_inside_list: false })?
        {
            // An empty list is a move too.
            *self.move_count += target.nodes().len().max(1);
            targets.push(target);
        }
        Ok(targets)
    }
}

/// Reads one move, or one node of a move that is a list.
struct TargetReader {
    is_inside_list: bool,
}

impl<'de> DeserializeSeed<'de> for TargetReader {
    type Value = Target<'static>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Self::Value, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for TargetReader {
    type Value = Target<'static>;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(if self.is_inside_list { "a node" } else { "a node, or a list of nodes" })
    }

    /// A JSON number arrives as the bytes that spell it.
    fn visit_bytes<E: Error>(self, digits: &[u8]) -> Result<Self::Value, E> {
        let Whole(node) = Node::deserialize(BytesDeserializer::<E>::new(digits))?;
        Ok(Target::Node(node as u32))
    }

    fn visit_str<E: Error>(self, digits: &str) -> Result<Self::Value, E> {
        let Whole(node) = Node::deserialize(StrDeserializer::<E>::new(digits))?;
        Ok(Target::Node(node as u32))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut entries: A) -> Result<Self::Value, A::Error> {
        if self.is_inside_list {
            return Err(A::Error::custom(
                "a list is nested too deep. A move is a node or one list of nodes, such as [1, 2]",
            ));
        }
        let mut nodes = Vec::new();
        // One node more than the limit is enough for the graph to be refused.
        while nodes.len() <= MAX_POSITION_ITEMS
            && let Some(node) = entries.next_element_seed(Self { is_inside_list: true })?
        {
            nodes.extend_from_slice(node.nodes());
        }
        Ok(Target::Split(nodes.into()))
    }
}
