//! Boards as text: `.` or `-` open, `#` or `x` a wall, and `C` the cat.

use super::one_line;
use crate::games::cat::{Cell, Position, Side, Size};
use crate::wire::input::text::{counted, fold};
use crate::wire::input::{ErrorKind, InputError};

/// One line a row, with odd rows indented.
pub fn draw(position: &Position) -> Vec<String> {
    let size = position.size();
    let draw_row = |row: u8| {
        let mut line = String::with_capacity(2 * usize::from(size.cols()));
        for cell in (0..size.cols()).map(|col| Cell::new(row, col)) {
            if cell.col > 0 || row % 2 == 1 {
                line.push(' ');
            }
            line.push(match cell {
                _ if cell == position.cat() => 'C',
                _ if position.is_open(cell) => '.',
                _ => '#',
            });
        }
        line
    };
    (0..size.rows()).map(draw_row).collect()
}

/// Reads a diagram. Each line that is not empty is a row, and blanks between its marks are ignored. A diagram of one
/// line is cut into rows by [`one_line::row_length`].
pub fn read(text: &str, to_move: Side) -> Result<Position, InputError> {
    let rows = rows(text)?;
    let size = size(&rows)?;
    check_indents(&rows)?;
    let (mut cat, mut walls) = (None, Vec::new());
    for (row, DiagramRow { line, marks, .. }) in (0..).zip(&rows) {
        for (col, mark) in (0..).zip(marks) {
            let cell = Cell::new(row, col);
            match (mark, cat) {
                (CellMark::Open, _) => {}
                (CellMark::Wall, _) => walls.push(cell),
                (CellMark::Cat, None) => cat = Some(cell),
                (CellMark::Cat, Some(first)) => {
                    let detail = format!("The board has two cats, at {first} and {cell}. Keep one `C`.");
                    return Err(InputError::invalid(detail).on_line(*line));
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

struct DiagramRow {
    line: u64,
    /// The blanks before the first mark.
    indent: usize,
    marks: Vec<CellMark>,
}

fn rows(text: &str) -> Result<Vec<DiagramRow>, InputError> {
    let takes_room = |c: &char| fold(*c) != ' ' || c.is_whitespace();
    let fold_but_tabs = |c: char| if c == '\t' { c } else { fold(c) };
    let text = text.chars().filter(takes_room).map(fold_but_tabs).collect::<String>().replace("\r\n", "\n");
    let mut rows = Vec::new();
    for (line, written) in (1..).zip(text.split(['\n', '\r'])) {
        let marks = written.chars().filter(|c| !c.is_whitespace()).map(|c| match c.to_ascii_lowercase() {
            '.' | '-' => Ok(CellMark::Open),
            '#' | 'x' => Ok(CellMark::Wall),
            'c' => Ok(CellMark::Cat),
            _ => Err(InputError::invalid(format!(
                "{c:?} means nothing on a board. Use `.` or `-` for an open cell, `#` or `x` for a wall, \
                 and `C` for the cat."
            ))
            .on_line(line)),
        });
        let marks: Vec<CellMark> = marks.collect::<Result<_, _>>()?;
        if !marks.is_empty() {
            rows.push(DiagramRow { line, indent: written.len() - written.trim_start().len(), marks });
        }
    }
    let [DiagramRow { line, marks, .. }] = rows.as_slice() else { return Ok(rows) };
    let length = one_line::row_length(text.trim()).map_err(|error| error.on_line(*line))?;
    Ok(marks
        .chunks(length)
        .map(|marks| DiagramRow { line: *line, indent: 0, marks: marks.to_vec() })
        .collect())
}

/// An even row that is drawn to the right of an odd one has other neighbours than it would get here.
fn check_indents(rows: &[DiagramRow]) -> Result<(), InputError> {
    let mut pairs =
        (1..rows.len()).map(|below| if below % 2 == 0 { (below, below - 1) } else { (below - 1, below) });
    let Some((even, odd)) = pairs.find(|&(even, odd)| rows[even].indent > rows[odd].indent) else {
        return Ok(());
    };
    let detail = format!(
        "Row {even} is indented more than row {odd}, but here it is the odd rows (1, 3, …) that sit half a cell to the \
         right. If your even rows do, mirror the board: reverse the marks of each row, and indent the odd rows instead. \
         If the indentation means nothing, remove it."
    );
    Err(InputError::invalid(detail).on_line(rows[even].line))
}

fn size(rows: &[DiagramRow]) -> Result<Size, InputError> {
    let cols = rows.first().map_or(0, |row| row.marks.len());
    if let Some((index, row)) = rows.iter().enumerate().find(|(_, row)| row.marks.len() != cols) {
        let cells = counted(row.marks.len() as u64, "cell");
        let detail = format!("Row {index} has {cells} but row 0 has {cols}. Make all rows the same length.");
        return Err(InputError::invalid(detail).on_line(row.line));
    }
    let side = |length: usize| u8::try_from(length).unwrap_or(u8::MAX);
    Size::new(side(rows.len()), side(cols)).ok_or_else(|| {
        let (least, most) = Size::SIDES.into_inner();
        let kind = if side(rows.len().max(cols)) > most { ErrorKind::TooBig } else { ErrorKind::Invalid };
        let detail = format!("The board is {}×{cols}. Draw {least} to {most} rows and columns.", rows.len());
        InputError::new(kind, detail)
    })
}
