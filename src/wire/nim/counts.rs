//! Counts of stones as JSON: alone, as a list of heaps, or as a grid.

use std::borrow::Cow;
use std::fmt;

use serde::de::{DeserializeSeed, Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use utoipa::openapi::{RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use crate::games::nim::counts::{Grid, MAX_COUNT, RowTooLarge};
use crate::games::nim::heaps::HeapMove;
use crate::wire::input::text::counted;
use crate::wire::input::{InputError, Integer, List, Whole, too_big};
use crate::wire::json_form::json_form;

/// The most counts in one position.
pub const MAX_COUNTS: usize = 1_000_000;

pub type Count = Whole<MAX_COUNT>;

impl PartialSchema for Count {
    fn schema() -> RefOr<Schema> {
        Self::described()
    }
}

impl ToSchema for Count {
    fn name() -> Cow<'static, str> {
        "Count".into()
    }
}

/// Reads a list of counts, for `#[serde(deserialize_with = …)]`.
pub fn read_counts<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<u64>, D::Error> {
    Ok(List::<Count, MAX_COUNTS>::deserialize(deserializer)?.0.into_iter().map(|count| count.0).collect())
}

/// The number of a node.
pub type Node = Whole<{ u32::MAX as u64 }>;

/// Reads a list of nodes, for `#[serde(deserialize_with = …)]`.
pub fn read_nodes<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<u32>, D::Error> {
    Ok(List::<Node, MAX_COUNTS>::deserialize(deserializer)?.0.into_iter().map(|node| node.0 as u32).collect())
}

/// Heaps of stones.
#[derive(Clone, Debug, Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Heaps {
    /// The stones in each heap.
    #[serde(deserialize_with = "read_counts")]
    #[schema(value_type = Vec<Count>, max_items = 1000000)]
    pub heaps: Vec<u64>,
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
    pub heaps: Vec<u64>,
}

impl From<[u64; 2]> for TwoHeaps {
    fn from(heaps: [u64; 2]) -> Self {
        Self { heaps: heaps.into() }
    }
}

impl TwoHeaps {
    /// No heaps at all count as two empty ones.
    pub fn pair(self, game: &str) -> Result<[u64; 2], InputError> {
        match self.heaps[..] {
            [] => Ok([0, 0]),
            [first, second] => Ok([first, second]),
            _ => {
                let given = counted(self.heaps.len() as u64, "heap");
                let detail = format!("{game} has two heaps, but this has {given}. Give two, such as [3, 5].");
                Err(InputError::invalid(detail).at("/heaps"))
            }
        }
    }
}

json_form! {
    /// Take stones from one heap.
    struct HeapMove {
        heap: u32,
        #[schema(value_type = Count)]
        take: u64,
    }
}

/// A grid of stones.
#[derive(Clone, Debug, Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Rows {
    /// Rows of equal length, with up to 1,000,000 counts in all. Each is up to 10^18, but a move can pile up more in
    /// `after`.
    #[schema(value_type = Vec<Vec<Integer>>)]
    pub rows: Grid,
}

impl From<Grid> for Rows {
    fn from(rows: Grid) -> Self {
        Self { rows }
    }
}

impl From<RowTooLarge> for InputError {
    fn from(RowTooLarge(row): RowTooLarge) -> Self {
        Self::too_big(format!("Row {row} holds more than {MAX_COUNT} stones in all. Lower its total."))
    }
}

impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.rows())
    }
}

impl<'de> Deserialize<'de> for Grid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(GridReader)
    }
}

struct GridReader;

impl<'de> Visitor<'de> for GridReader {
    type Value = Grid;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a list of rows, such as [[1, 2], [3, 4]]")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut rows: A) -> Result<Grid, A::Error> {
        let (mut grid, mut index) = (Grid::default(), 0);
        while rows.next_element_seed(RowReader { grid: &mut grid, index })?.is_some() {
            index += 1;
            if grid.cells.len() > MAX_COUNTS {
                return Err(too_big(format!(
                    "the rows have too many cells in all: the first {index} have {}, and the most is {MAX_COUNTS}",
                    grid.cells.len()
                )));
            }
        }
        Ok(grid)
    }
}

struct RowReader<'a> {
    grid: &'a mut Grid,
    index: usize,
}

impl<'de> DeserializeSeed<'de> for RowReader<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        let Self { grid, index } = self;
        let row = read_counts(deserializer)?;
        if index == 0 {
            grid.cols = row.len();
        }
        if row.len() != grid.cols {
            return Err(D::Error::custom(format!(
                "row {index} has {} but row 0 has {}. Make all rows the same length",
                counted(row.len() as u64, "cell"),
                grid.cols
            )));
        }
        grid.cells.extend(row);
        Ok(())
    }
}
