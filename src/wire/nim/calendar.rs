//! The calendar game for clients: its description, its JSON, and the explanation of its verdicts.
//! The theory is in `games/nim/calendar.rs`.

use super::contest::{CaseShape, Contest};
use super::counts::Count;
use super::explain;
use super::game::{GameInfo, WireGame};
use super::grid::Rows;
use crate::games::nim::ImpartialGame;
use crate::games::nim::calendar::{Calendar, CalendarMove, GridCell, OddCellXor};
use crate::games::nim::test_cases::PlainGame;
use crate::games::nim::values::Resources;
use crate::wire::input::InputError;
use crate::wire::json_form::json_form;

json_form! {
    /// Push stones from one cell to the next cell right or down.
    struct CalendarMove {
        from: GridCell,
        to: GridCell,
        #[schema(value_type = Count)]
        count: u64,
    }
}

json_form! {
    /// A cell of the grid. Rows and columns are numbered from 0, starting at the top left.
    struct GridCell {
        row: u32,
        col: u32,
    }
}

impl WireGame for Calendar {
    type Body = Rows;

    const INFO: GameInfo = GameInfo {
        name: "calendar",
        title: "The calendar game",
        rules: "Push any number of stones from one cell to the next cell right or down. \
                Whoever cannot move loses.",
        example: r#"{"rows":[[1,1],[1,1]]}"#,
        words: ["win", "lose"],
        contest: Some(
            Contest::new::<OddCellXor>(
                PlainGame::Calendar,
                "LightOJ 1393",
                CaseShape::Grid,
                "2\n2 2\n0 3\n1 9\n1 3\n5 0 2\n",
            )
            .numbered(),
        ),
    };

    fn read(body: Rows, _: &Resources) -> Result<Self, InputError> {
        Ok(Self::new(body.rows))
    }

    fn nim_sum(&self) -> Option<u64> {
        Some(self.nim_sum)
    }

    fn explain(&self, winning: Option<&CalendarMove>) -> String {
        let name = |cell: GridCell| format!("({}, {})", cell.row, cell.col);
        let outcome = match winning {
            Some(chosen) => {
                let action =
                    format!("push {} from {} to {}", chosen.count, name(chosen.from), name(chosen.to));
                let (odd_cell, stones) = self.odd_cell_of(chosen);
                let location = format!("at {}", name(odd_cell));
                explain::won(action, &location, stones, self.nim_sum)
            }
            None if self.smallest_move().is_none() => return explain::NO_MOVE.to_owned(),
            None => explain::LOST.to_owned(),
        };
        let sum = explain::xor_of(self.odd_cells(), "such cells");
        format!(
            "Only cells an odd number of steps from the bottom right corner count, because stones pushed into \
             one can be pushed straight out again. {sum} {outcome}"
        )
    }

    fn numbers_in(_: &CalendarMove) -> usize {
        5
    }
}
