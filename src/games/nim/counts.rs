//! Counts of stones, in a list or a grid.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::fmt;

use serde::de::{DeserializeSeed, Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use utoipa::openapi::{RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use crate::wire::input::text::counted;
use crate::wire::input::{Integer, List, Whole, too_many};

/// The most stones in one heap, cell or matrix row.
pub const MAX_COUNT: u64 = 1_000_000_000_000_000_000;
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

pub fn xor(counts: impl IntoIterator<Item = u64>) -> u64 {
    counts.into_iter().fold(0, |sum, count| sum ^ count)
}

/// The index of the first largest count, unless all are 0.
pub fn largest(counts: &[u64]) -> Option<usize> {
    (0..counts.len()).filter(|&index| counts[index] > 0).min_by_key(|&index| Reverse(counts[index]))
}

/// Rows of equal length, stored end to end.
#[derive(Clone, Debug, Default)]
pub struct Grid {
    pub cols: usize,
    pub cells: Vec<u64>,
}

impl Grid {
    /// The rows. A grid without columns has none.
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[u64]> {
        self.cells.chunks(self.cols.max(1))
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

impl Serialize for Grid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.rows())
    }
}

impl<'de> Deserialize<'de> for Grid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(GridReader)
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
        if grid.cells.len() + row.len() > MAX_COUNTS {
            return Err(too_many(MAX_COUNTS));
        }
        grid.cells.extend(row);
        Ok(())
    }
}
