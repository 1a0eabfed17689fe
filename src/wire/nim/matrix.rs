//! Matrix Nim for clients: its description, its JSON, and the explanation of its verdicts.
//! The theory is in `games/nim/matrix.rs`.

use super::contest::{CaseShape, Contest};
use super::counts::Count;
use super::explain;
use super::game::{GameInfo, WireGame};
use super::grid::Rows;
use crate::games::nim::matrix::{CellTake, Matrix, MatrixMove, RowXor};
use crate::games::nim::test_cases::PlainGame;
use crate::games::nim::values::Resources;
use crate::wire::input::InputError;
use crate::wire::json_form::json_form;

json_form! {
    /// Take stones from the cells of one row.
    struct MatrixMove {
        row: u32,
        /// The stones taken in all.
        #[schema(value_type = Count)]
        take: u64,
        /// One way to take those stones from as few cells as possible.
        cells: Vec<CellTake>,
    }
}

json_form! {
    /// The stones that a move takes from one cell of its row.
    struct CellTake {
        col: u32,
        #[schema(value_type = Count)]
        take: u64,
    }
}

impl WireGame for Matrix {
    type Body = Rows;

    const INFO: GameInfo = GameInfo {
        name: "matrix",
        title: "Matrix Nim",
        rules: "Choose a row and take any stones from any of its cells, at least one. Whoever takes the \
                last stone wins.",
        example: r#"{"rows":[[2,3,8],[5,2,7]]}"#,
        words: ["Alice", "Bob"],
        contest: Some(
            Contest::new::<RowXor>(
                PlainGame::Matrix,
                "LightOJ 1247",
                CaseShape::Grid,
                "2\n1 3\n4 0 9\n2 2\n1 6\n3 4\n",
            )
            .numbered(),
        ),
    };
    const COMPLETE: &str = "Whether `winning_moves` holds one move for each row and amount that wins. Any other way \
                            to take that amount from that row wins too, and is not listed.";

    fn read(body: Rows, _: &Resources) -> Result<Self, InputError> {
        Self::new(body.rows).map_err(|too_large| {
            let pointer = format!("/rows/{}", too_large.0);
            InputError::from(too_large).at(pointer)
        })
    }

    fn nim_sum(&self) -> Option<u64> {
        Some(self.nim_sum)
    }

    fn explain(&self, winning: Option<&MatrixMove>) -> String {
        let outcome = match winning {
            Some(&MatrixMove { row, take, .. }) => {
                let action = format!("take {take} from row {row}");
                explain::won(action, "in the row", self.totals[row as usize], self.nim_sum)
            }
            None if self.totals.iter().all(|&total| total == 0) => return explain::NO_MOVE.to_owned(),
            None => explain::LOST.to_owned(),
        };
        let sum = explain::xor_of(self.totals.iter().copied(), "row totals");
        format!("Each row acts as one Nim heap, the size of its total. {sum} {outcome}")
    }

    fn numbers_in(chosen: &MatrixMove) -> usize {
        // The row and the total, and then a column and an amount for each cell.
        2 + 2 * chosen.cells.len()
    }
}
