//! Drawing and reading boards as text. Each cell is one *mark*: `.` or `-` for an open cell, `#` or `x` for a wall,
//! and `C` for the cat.

use super::one_line;
use crate::games::cat::{Cell, Position, Side, Size};
use crate::wire::input::text::{counted, fold_to_ascii};
use crate::wire::input::{ErrorKind, InputError};

/// Draws a position as one line for each row, with the odd rows indented.
pub fn draw(position: &Position) -> Vec<String> {
    (0..position.size().rows()).map(|row| draw_row(position, row)).collect()
}

fn draw_row(position: &Position, row: u8) -> String {
    let cols = position.size().cols();
    let is_indented = row % 2 == 1;

    let mut line = String::with_capacity(2 * usize::from(cols));
    for col in 0..cols {
        if col > 0 || is_indented {
            line.push(' ');
        }
        let cell = Cell::new(row, col);
        if cell == position.cat() {
            line.push('C');
        } else if position.is_open(cell) {
            line.push('.');
        } else {
            line.push('#');
        }
    }
    line
}

/// Reads a diagram. Each line that is not empty is a row, and blanks between its marks are ignored. A diagram of one
/// line is cut into rows by [`one_line::row_length`].
pub fn read(text: &str, to_move: Side) -> Result<Position, InputError> {
    let rows = read_rows(text)?;
    let size = board_size(&rows)?;
    check_indents(&rows)?;

    let mut cat = None;
    let mut walls = Vec::new();
    for (row_index, row) in (0..).zip(&rows) {
        for (col, mark) in (0..).zip(&row.marks) {
            let cell = Cell::new(row_index, col);
            match mark {
                CellMark::Open => {}
                CellMark::Wall => walls.push(cell),
                CellMark::Cat => {
                    if let Some(first) = cat {
                        let detail = format!("The board has two cats, at {first} and {cell}. Keep one `C`.");
                        return Err(InputError::invalid(detail).on_line(row.line_number));
                    }
                    cat = Some(cell);
                }
            }
        }
    }

    let cat = cat.ok_or_else(|| InputError::invalid("The board has no cat. Mark its cell with `C`."))?;
    Position::new(size, cat, walls, to_move)
        .map_err(|error| InputError::invalid(format!("In the board, {error}.")))
}

#[derive(Clone, Copy)]
enum CellMark {
    Open,
    Wall,
    Cat,
}

/// One row of a board, as it was written.
struct DiagramRow {
    /// The line of the text that holds the row, counted from 1.
    line_number: u64,
    /// The number of blanks before the first mark.
    indent: usize,
    marks: Vec<CellMark>,
}

fn read_rows(text: &str) -> Result<Vec<DiagramRow>, InputError> {
    let text = normalise(text);

    let mut rows = Vec::new();
    for (line_number, line) in (1..).zip(text.split(['\n', '\r'])) {
        let marks = read_marks(line).map_err(|error| error.on_line(line_number))?;
        if !marks.is_empty() {
            let indent = line.len() - line.trim_start().len();
            rows.push(DiagramRow { line_number, indent, marks });
        }
    }

    match rows.as_slice() {
        [only_line] => split_into_rows(only_line, text.trim()),
        _ => Ok(rows),
    }
}

/// Turns full-width characters and unusual spaces into plain ones, drops invisible characters, and turns each `\r\n`
/// into `\n`.
fn normalise(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for character in text.chars() {
        // A tab is kept, because it makes a wider gap than a space in a diagram of one line.
        let folded = if character == '\t' { character } else { fold_to_ascii(character) };
        // `fold_to_ascii` also turns invisible characters into spaces, but they must not count as indentation.
        let is_invisible = folded == ' ' && !character.is_whitespace();
        if !is_invisible {
            plain.push(folded);
        }
    }
    plain.replace("\r\n", "\n")
}

fn read_marks(line: &str) -> Result<Vec<CellMark>, InputError> {
    line.chars().filter(|character| !character.is_whitespace()).map(read_mark).collect()
}

fn read_mark(character: char) -> Result<CellMark, InputError> {
    match character.to_ascii_lowercase() {
        '.' | '-' => Ok(CellMark::Open),
        '#' | 'x' => Ok(CellMark::Wall),
        'c' => Ok(CellMark::Cat),
        _ => Err(InputError::invalid(format!(
            "{character:?} means nothing on a board. Use `.` or `-` for an open cell, `#` or `x` for a wall, \
             and `C` for the cat."
        ))),
    }
}

/// Cuts a diagram of one line into its rows. `text` is that line as it was written, without blanks at its ends.
fn split_into_rows(line: &DiagramRow, text: &str) -> Result<Vec<DiagramRow>, InputError> {
    let line_number = line.line_number;
    let row_length = one_line::row_length(text).map_err(|error| error.on_line(line_number))?;
    let to_row = |marks: &[CellMark]| DiagramRow { line_number, indent: 0, marks: marks.to_vec() };
    Ok(line.marks.chunks(row_length).map(to_row).collect())
}

/// Refuses a diagram in which an even row is indented more than an odd row next to it. On our boards the odd rows sit
/// to the right, so the cells would not have the neighbours that such a diagram shows.
fn check_indents(rows: &[DiagramRow]) -> Result<(), InputError> {
    for lower in 1..rows.len() {
        let upper = lower - 1;
        let even = if upper % 2 == 0 { upper } else { lower };
        let odd = if upper % 2 == 0 { lower } else { upper };
        if rows[even].indent > rows[odd].indent {
            let detail = format!(
                "Row {even} is indented more than row {odd}, but here it is the odd rows (1, 3, …) that sit half a \
                 cell to the right. If your even rows do, mirror the board: reverse the marks of each row, and indent \
                 the odd rows instead. If the indentation means nothing, remove it."
            );
            return Err(InputError::invalid(detail).on_line(rows[even].line_number));
        }
    }
    Ok(())
}

/// The size of the board, if all rows have the same length and the size is allowed.
fn board_size(rows: &[DiagramRow]) -> Result<Size, InputError> {
    let row_count = rows.len();
    let col_count = rows.first().map_or(0, |row| row.marks.len());
    for (index, row) in rows.iter().enumerate() {
        if row.marks.len() != col_count {
            let cells = counted(row.marks.len() as u64, "cell");
            let detail =
                format!("Row {index} has {cells} but row 0 has {col_count}. Make all rows the same length.");
            return Err(InputError::invalid(detail).on_line(row.line_number));
        }
    }

    let saturate = |count: usize| u8::try_from(count).unwrap_or(u8::MAX);
    if let Some(size) = Size::new(saturate(row_count), saturate(col_count)) {
        return Ok(size);
    }

    let (min_side, max_side) = Size::SIDES.into_inner();
    let is_too_big = row_count.max(col_count) > usize::from(max_side);
    let kind = if is_too_big { ErrorKind::TooBig } else { ErrorKind::Invalid };
    let detail =
        format!("The board is {row_count}×{col_count}. Draw {min_side} to {max_side} rows and columns.");
    Err(InputError::new(kind, detail))
}
