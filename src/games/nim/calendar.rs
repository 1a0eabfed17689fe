//! The calendar game. Every push takes stones one step nearer the bottom right corner. Stones an even number
//! of steps from it do not matter, for whoever pushes them sees them pushed on. The other cells are Nim heaps.

use serde::Serialize;
use utoipa::ToSchema;

use super::counts::{Count, Rows, largest, xor};
use super::judge::{Contest, Layout, Place, Tally};
use super::staircase::winning_push;
use super::{Game, Means, explain};
use crate::wire::input::InputError;

pub struct Calendar {
    position: Rows,
    nim_sum: u64,
}

/// Push stones from one cell to the next one right or down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct CalendarMove {
    pub from: GridCell,
    pub to: GridCell,
    #[schema(value_type = Count)]
    pub count: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct GridCell {
    pub row: u32,
    pub col: u32,
}

/// Whether a cell is an odd number of steps from the corner.
fn counts(place: Place) -> bool {
    (place.rows ^ place.cols ^ place.row ^ place.col) & 1 == 1
}

impl Calendar {
    fn cells(&self) -> &[u64] {
        &self.position.rows.cells
    }

    fn cell(&self, index: usize) -> GridCell {
        let cols = self.position.rows.cols;
        GridCell { row: (index / cols) as u32, col: (index % cols) as u32 }
    }

    fn index(&self, cell: GridCell) -> usize {
        cell.row as usize * self.position.rows.cols + cell.col as usize
    }

    fn is_counted(&self, index: usize) -> bool {
        let (grid, GridCell { row, col }) = (&self.position.rows, self.cell(index));
        counts(Place {
            rows: grid.rows().len() as u64,
            cols: grid.cols as u64,
            row: row.into(),
            col: col.into(),
        })
    }

    fn counted(&self) -> impl Iterator<Item = u64> + Clone {
        (0..self.cells().len()).filter(|&index| self.is_counted(index)).map(|index| self.cells()[index])
    }

    /// The cells that `from` can push to: right, then down.
    fn targets(&self, from: usize) -> impl Iterator<Item = usize> + use<> {
        let cols = self.position.rows.cols;
        let right = Some(from + 1).filter(|to| to % cols != 0);
        let down = Some(from + cols).filter(|&to| to < self.cells().len());
        right.into_iter().chain(down)
    }

    fn push(&self, from: usize, to: usize, count: u64) -> CalendarMove {
        CalendarMove { from: self.cell(from), to: self.cell(to), count }
    }
}

impl Game for Calendar {
    type Position = Rows;
    type Move = CalendarMove;

    const NAME: &str = "calendar";
    const TITLE: &str = "The calendar game";
    const RULES: &str = "Push any number of stones from one cell to the next cell right or down. \
                         Whoever cannot move loses.";
    const EXAMPLE: &str = r#"{"rows":[[1,1],[1,1]]}"#;
    const WORDS: [&str; 2] = ["win", "lose"];
    const CONTEST: Option<Contest> =
        Some(Contest::new::<OddCellXor>("LightOJ 1393", "2\n2 2\n0 3\n1 9\n1 3\n5 0 2\n"));

    fn study(position: Rows, _: &Means) -> Result<Self, InputError> {
        let game = Self { position, nim_sum: 0 };
        Ok(Self { nim_sum: xor(game.counted()), ..game })
    }

    fn first_wins(&self) -> bool {
        self.nim_sum != 0
    }

    fn nim_sum(&self) -> Option<u64> {
        Some(self.nim_sum)
    }

    fn winning_moves(&self) -> impl Iterator<Item = CalendarMove> {
        (0..self.cells().len()).flat_map(move |from| {
            self.targets(from).filter_map(move |to| {
                let count =
                    winning_push(self.cells()[from], self.cells()[to], self.is_counted(from), self.nim_sum)?;
                Some(self.push(from, to, count))
            })
        })
    }

    fn smallest_move(&self) -> Option<CalendarMove> {
        let (_corner, movable) = self.cells().split_last()?;
        let from = largest(movable)?;
        Some(self.push(from, self.targets(from).next()?, 1))
    }

    fn explain(&self, winning: Option<&CalendarMove>) -> String {
        let outcome = match winning {
            Some(&CalendarMove { from, to, count }) => {
                let name = |cell: GridCell| format!("({}, {})", cell.row, cell.col);
                let heap = if self.is_counted(self.index(from)) { from } else { to };
                let action = format!("push {count} from {} to {}", name(from), name(to));
                explain::won(
                    &action,
                    &format!("at {}", name(heap)),
                    self.cells()[self.index(heap)],
                    self.nim_sum,
                )
            }
            None if self.smallest_move().is_none() => return explain::NO_MOVE.to_owned(),
            None => explain::LOST.to_owned(),
        };
        format!(
            "Only cells an odd number of steps from the bottom right corner count, because stones pushed into \
             one can be pushed straight out again. {} {outcome}",
            explain::xor_of(self.counted(), "such cells")
        )
    }

    fn numbers_in(_: &CalendarMove) -> usize {
        5
    }

    fn play(mut self, chosen: &CalendarMove) -> Rows {
        let (from, to) = (self.index(chosen.from), self.index(chosen.to));
        self.position.rows.cells[from] -= chosen.count;
        self.position.rows.cells[to] += chosen.count;
        self.position
    }
}

#[derive(Default)]
struct OddCellXor(u64);

impl Tally for OddCellXor {
    const LAYOUT: Layout = Layout::Grid;
    const NUMBERED: bool = true;

    fn add(&mut self, place: Place, cells: &[u64]) {
        self.0 ^= xor(cells.iter().copied().skip(usize::from(!counts(place))).step_by(2));
    }

    fn first_wins(&self) -> bool {
        self.0 != 0
    }
}
