//! Reads and writes a grid of stones as JSON. Such a grid is the position in matrix Nim and in the calendar game.

use std::fmt;

use serde::de::{DeserializeSeed, Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use utoipa::ToSchema;

use super::counts::{MAX_POSITION_ITEMS, read_counts};
use crate::games::nim::counts::{Grid, MAX_COUNT, RowTooLarge};
use crate::wire::input::text::counted;
use crate::wire::input::{InputError, Integer, too_big};

/// A grid of stones.
#[derive(Clone, Debug, Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Rows {
    /// The stones in each cell, row by row. The rows must be of equal length, with up to 1,000,000 cells in all. A cell
    /// may hold up to 10^18 stones in a request. In a reply, the position `after` a move may have more.
    #[schema(value_type = Vec<Vec<Integer>>)]
    pub(crate) rows: Grid,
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
        deserializer.deserialize_any(GridVisitor)
    }
}

/// Reads the rows straight into one [`Grid`], and stops as soon as there are too many cells.
struct GridVisitor;

impl<'de> Visitor<'de> for GridVisitor {
    type Value = Grid;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a list of rows, such as [[1, 2], [3, 4]]")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut rows: A) -> Result<Grid, A::Error> {
        let mut grid = Grid::default();
        let mut row_count = 0;
        // Each call appends one row to `grid`.
        while let Some(()) = rows.next_element_seed(RowAppender { grid: &mut grid, index: row_count })? {
            row_count += 1;
            let cell_count = grid.cells.len();
            if cell_count > MAX_POSITION_ITEMS {
                return Err(too_big(format!(
                    "the rows have too many cells in all: the first {row_count} have {cell_count}, and the most is \
                     {MAX_POSITION_ITEMS}"
                )));
            }
        }
        Ok(grid)
    }
}

/// Reads the row with this `index`, checks its length, and appends it to `grid`.
struct RowAppender<'a> {
    grid: &'a mut Grid,
    index: usize,
}

impl<'de> DeserializeSeed<'de> for RowAppender<'_> {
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
