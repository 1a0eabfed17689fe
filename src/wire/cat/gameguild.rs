//! The protocol of the competition gameguild-gg/catch-the-cat-ai-competition.
//!
//! A bot is run once for each move, with the position in its arguments. It ends its output with two lines: the
//! microseconds that it took, and its move as `x,y`. These are the column and the row, counted from the centre.

use std::time::Duration;

use super::{CellInput, diagram};
use crate::games::cat::{Cell, Position, Size};
use crate::wire::input::Integer;

/// The rows and columns of the competition's own boards.
pub(crate) const ARENA_SIDE: i64 = 21;

/// Refuses a size that the protocol cannot carry. A side of 4i + 1 puts the centre on an even row, so that the rows
/// that the competition shifts to the right are the odd ones, as they are here.
pub(crate) fn check_size(size: Size) -> Result<(), String> {
    if size.rows() == size.cols() && size.rows() % 4 == 1 {
        return Ok(());
    }
    Err(format!(
        "the gameguild protocol cannot carry {size}. It needs a square of 5, 9, 13, 17, 21, 25 or 29."
    ))
}

/// The arguments that ask a bot for its move in `position`.
pub(crate) fn arguments(position: &Position) -> [String; 7] {
    let turn = position.to_move().to_string();
    let side = position.size().rows().to_string();
    let marks = diagram::draw(position).concat().replace(' ', "");
    ["--headless", "--turn", &turn, "--size", &side, "--board", &marks].map(str::to_owned)
}

/// The output of a bot that has chosen `cell` in this `time`.
pub(crate) fn write_move(size: Size, cell: Cell, time: Duration) -> String {
    let centre = size.centre();
    let x = i32::from(cell.col) - i32::from(centre.col);
    let y = i32::from(cell.row) - i32::from(centre.row);
    format!("{}\n{x},{y}\n", time.as_micros())
}

/// Reads the move from a bot's whole `output`. Returns `None` if the output does not end as the protocol asks.
pub(crate) fn read_move(size: Size, output: &str) -> Option<CellInput> {
    let mut lines = output.lines().map(str::trim).filter(|line| !line.is_empty());
    let (x, y) = lines.next_back()?.split_once(',')?;
    let _microseconds: f64 = lines.next_back()?.parse().ok()?;

    let from_centre = |offset: &str, centre: u8| {
        let offset: i64 = offset.parse().ok()?;
        Some(Integer(offset.saturating_add(centre.into())))
    };
    let centre = size.centre();
    Some(CellInput { row: from_centre(y, centre.row)?, col: from_centre(x, centre.col)? })
}
