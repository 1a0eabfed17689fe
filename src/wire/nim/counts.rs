//! The JSON that several games share: counts of stones, the numbers that name nodes, and lists of heaps.

use std::borrow::Cow;

use serde::{Deserialize, Deserializer, Serialize};
use utoipa::openapi::{RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use crate::games::nim::counts::MAX_COUNT;
use crate::games::nim::heaps::HeapMove;
use crate::wire::input::text::counted;
use crate::wire::input::{InputError, List, Whole};
use crate::wire::json_form::json_form;

/// The most heaps, cells, nodes or edges in one position. The `max_items` attributes repeat this number, because
/// utoipa takes only literals there.
pub(crate) const MAX_POSITION_ITEMS: usize = 1_000_000;

/// A number of stones, from 0 to [`MAX_COUNT`].
pub type Count = Whole<MAX_COUNT>;

impl PartialSchema for Count {
    fn schema() -> RefOr<Schema> {
        Self::bounded_schema()
    }
}

impl ToSchema for Count {
    fn name() -> Cow<'static, str> {
        "Count".into()
    }
}

/// Reads a list of counts, for `#[serde(deserialize_with = …)]`.
pub(crate) fn read_counts<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<u64>, D::Error> {
    let List(counts) = List::<Count, MAX_POSITION_ITEMS>::deserialize(deserializer)?;
    Ok(counts.into_iter().map(|Whole(count)| count).collect())
}

/// The number that names a node of a graph.
pub(crate) type Node = Whole<{ u32::MAX as u64 }>;

/// Reads a list of nodes, for `#[serde(deserialize_with = …)]`.
pub(crate) fn read_nodes<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<u32>, D::Error> {
    let List(nodes) = List::<Node, MAX_POSITION_ITEMS>::deserialize(deserializer)?;
    Ok(nodes.into_iter().map(|Whole(node)| node as u32).collect())
}

/// Heaps of stones.
#[derive(Clone, Debug, Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Heaps {
    /// The stones in each heap.
    #[serde(deserialize_with = "read_counts")]
    #[schema(value_type = Vec<Count>, max_items = 1000000)]
    pub(crate) heaps: Vec<u64>,
}

impl From<Vec<u64>> for Heaps {
    fn from(heaps: Vec<u64>) -> Self {
        Self { heaps }
    }
}

/// The two heaps of Wythoff's or Euclid's game.
#[derive(Clone, Debug, Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct TwoHeaps {
    /// The stones in each of the two heaps.
    #[serde(deserialize_with = "read_counts")]
    #[schema(value_type = Vec<Count>, max_items = 2)]
    pub(crate) heaps: Vec<u64>,
}

impl From<[u64; 2]> for TwoHeaps {
    fn from(heaps: [u64; 2]) -> Self {
        Self { heaps: heaps.into() }
    }
}

impl TwoHeaps {
    /// Checks that there are two heaps. An empty list counts as two empty heaps. `title` names the game in the error.
    pub(crate) fn into_pair(self, title: &str) -> Result<[u64; 2], InputError> {
        match self.heaps[..] {
            [] => Ok([0, 0]),
            [first, second] => Ok([first, second]),
            _ => {
                let given = counted(self.heaps.len() as u64, "heap");
                let detail =
                    format!("{title} has two heaps, but this has {given}. Give two, such as [3, 5].");
                Err(InputError::invalid(detail).at("/heaps"))
            }
        }
    }
}

json_form! {
    /// Take stones from one heap.
    struct HeapMove {
        /// The index of the heap, from 0.
        heap: u32,
        #[schema(value_type = Count)]
        take: u64,
    }
}
