//! Matrix Nim. A move can lower a row's total to anything smaller, so each row is one Nim heap.

use std::cmp::Reverse;

use serde::Serialize;
use utoipa::ToSchema;

use super::counts::{Count, MAX_COUNT, Rows, largest, xor};
use super::judge::{Contest, Layout, Place, Tally};
use super::{Game, Means, explain};
use crate::wire::input::InputError;

pub struct Matrix {
    position: Rows,
    totals: Vec<u64>,
    nim_sum: u64,
}

/// Take stones from the cells of one row.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct MatrixMove {
    pub row: u32,
    /// The stones taken in all.
    #[schema(value_type = Count)]
    pub take: u64,
    /// One way to split them, over as few cells as can be.
    pub cells: Vec<CellTake>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct CellTake {
    pub col: u32,
    #[schema(value_type = Count)]
    pub take: u64,
}

/// A total that stays above [`MAX_COUNT`] once it has passed it.
fn total(start: u64, cells: &[u64]) -> u64 {
    cells.iter().fold(start, |sum, &cell| sum.saturating_add(cell))
}

fn row_too_large(row: u64) -> InputError {
    InputError::too_big(format!("Row {row} holds more than {MAX_COUNT} stones in all. Lower its total."))
}

impl Matrix {
    /// Takes from the fullest cells first.
    fn split(&self, row: usize, take: u64) -> MatrixMove {
        let grid = &self.position.rows;
        let stones = &grid.cells[row * grid.cols..][..grid.cols];
        let mut cols: Vec<usize> = (0..grid.cols).collect();
        cols.sort_by_key(|&col| Reverse(stones[col]));
        let mut owed = take;
        let mut cells: Vec<CellTake> = cols
            .into_iter()
            .map_while(|col| {
                let take = owed.min(stones[col]);
                owed -= take;
                (take > 0).then_some(CellTake { col: col as u32, take })
            })
            .collect();
        cells.sort_by_key(|cell| cell.col);
        MatrixMove { row: row as u32, take, cells }
    }
}

impl Game for Matrix {
    type Position = Rows;
    type Move = MatrixMove;

    const NAME: &str = "matrix";
    const TITLE: &str = "Matrix Nim";
    const RULES: &str = "Choose a row and take any stones from any of its cells, at least one. Whoever takes the last stone wins.";
    const EXAMPLE: &str = r#"{"rows":[[2,3,8],[5,2,7]]}"#;
    const WORDS: [&str; 2] = ["Alice", "Bob"];
    const CONTEST: Option<Contest> =
        Some(Contest::new::<RowXor>("LightOJ 1247", "2\n1 3\n4 0 9\n2 2\n1 6\n3 4\n"));

    fn study(position: Rows, _: &Means) -> Result<Self, InputError> {
        let totals: Vec<u64> = position.rows.rows().map(|row| total(0, row)).collect();
        match totals.iter().position(|&total| total > MAX_COUNT) {
            Some(row) => Err(row_too_large(row as u64).at(format!("/rows/{row}"))),
            None => Ok(Self { nim_sum: xor(totals.iter().copied()), totals, position }),
        }
    }

    fn first_wins(&self) -> bool {
        self.nim_sum != 0
    }

    fn nim_sum(&self) -> Option<u64> {
        Some(self.nim_sum)
    }

    fn winning_moves(&self) -> impl Iterator<Item = MatrixMove> {
        self.totals.iter().enumerate().filter_map(|(row, &total)| {
            let left = total ^ self.nim_sum;
            (left < total).then(|| self.split(row, total - left))
        })
    }

    fn smallest_move(&self) -> Option<MatrixMove> {
        let grid = &self.position.rows;
        largest(&grid.cells).map(|cell| self.split(cell / grid.cols, 1))
    }

    fn explain(&self, winning: Option<&MatrixMove>) -> String {
        let outcome = match winning {
            Some(&MatrixMove { row, take, .. }) => {
                let action = format!("take {take} from row {row}");
                explain::won(&action, "in the row", self.totals[row as usize], self.nim_sum)
            }
            None if largest(&self.totals).is_none() => return explain::NO_MOVE.to_owned(),
            None => explain::LOST.to_owned(),
        };
        let sum = explain::xor_of(self.totals.iter().copied(), "row totals");
        format!("Each row acts as one Nim heap, the size of its total. {sum} {outcome}")
    }

    fn numbers_in(chosen: &MatrixMove) -> usize {
        2 + 2 * chosen.cells.len()
    }

    fn play(mut self, chosen: &MatrixMove) -> Rows {
        let grid = &mut self.position.rows;
        for cell in &chosen.cells {
            grid.cells[chosen.row as usize * grid.cols + cell.col as usize] -= cell.take;
        }
        self.position
    }
}

#[derive(Default)]
struct RowXor {
    earlier_rows: u64,
    row: u64,
    row_total: u64,
}

impl Tally for RowXor {
    const LAYOUT: Layout = Layout::Grid;
    const NUMBERED: bool = true;

    fn add(&mut self, place: Place, counts: &[u64]) {
        if place.col == 0 {
            *self = Self { earlier_rows: self.earlier_rows ^ self.row_total, row: place.row, row_total: 0 };
        }
        self.row_total = total(self.row_total, counts);
    }

    fn check(&self) -> Result<(), InputError> {
        if self.row_total > MAX_COUNT { Err(row_too_large(self.row)) } else { Ok(()) }
    }

    fn first_wins(&self) -> bool {
        self.earlier_rows != self.row_total
    }
}
