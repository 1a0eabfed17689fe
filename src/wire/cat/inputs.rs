//! Cells, moves and diagrams as clients send them, before they are checked against a board.

use std::fmt;

use serde::de::{SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use utoipa::openapi::schema::{ArrayBuilder, OneOfBuilder};
use utoipa::openapi::{RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use crate::games::cat::Side;
use crate::wire::input::Integer;

/// A cell. Row 0 is at the top, and odd rows sit half a cell to the right.
#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct CellInput {
    pub row: Integer,
    pub col: Integer,
}

/// A wall, or the cell that the cat steps to.
#[derive(Clone, Copy, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub(crate) struct MoveInput {
    /// Defaults to the side whose turn it is.
    pub side: Option<Side>,
    pub row: Integer,
    pub col: Integer,
}

/// A diagram, sent as one string or as a list of lines.
#[derive(Clone)]
pub(crate) struct Diagram(pub String);

impl<'de> Deserialize<'de> for Diagram {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(DiagramReader)
    }
}

/// Reads either form of a [`Diagram`] into one string.
struct DiagramReader;

impl<'de> Visitor<'de> for DiagramReader {
    type Value = Diagram;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a string or a list of strings")
    }

    fn visit_str<E>(self, text: &str) -> Result<Diagram, E> {
        Ok(Diagram(text.to_owned()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut lines: A) -> Result<Diagram, A::Error> {
        let mut text = String::new();
        while let Some(line) = lines.next_element::<String>()? {
            text.push_str(line.trim_end());
            text.push('\n');
        }
        Ok(Diagram(text))
    }
}

impl PartialSchema for Diagram {
    fn schema() -> RefOr<Schema> {
        let list_of_lines = ArrayBuilder::new().items(String::schema());
        OneOfBuilder::new().item(String::schema()).item(list_of_lines).into()
    }
}

impl ToSchema for Diagram {}
