//! Where the rows end in a diagram that is written on one line.

use itertools::Itertools;

use crate::games::cat::Size;
use crate::wire::input::InputError;
use crate::wire::input::text::counted;

/// How many spaces a tab counts for.
const TAB_WIDTH: usize = 8;

/// The marks in each row of `line`, which has no blank at either end.
///
/// Groups of one length are the rows, as in `.#. .C. ..#`. Any other line must be a square board, whose
/// marks are evenly spaced, or spaced as in no board of another shape.
pub fn row_length(line: &str) -> Result<usize, InputError> {
    let gaps = gaps(line);
    let groups = group_lengths(&gaps);
    if groups.len() > 1 && groups.iter().all_equal() {
        return Ok(groups[0]);
    }
    let marks = gaps.len() + 1;
    let side = marks.isqrt();
    if side * side == marks && (groups.len() == 1 || row_lengths_that_fit(&gaps).eq([side])) {
        return Ok(side);
    }
    let fault = match groups.iter().find(|&&length| length != groups[0]) {
        Some(other) => format!(
            "The board is one line, whose spaces part it into rows of different lengths, such as {} and {other}.",
            groups[0]
        ),
        None => format!("The board is one line of {}, which is no square.", counted(marks as u64, "cell")),
    };
    Err(InputError::invalid(format!(
        "{fault} Put each row on its own line, or spaces only between rows of one length."
    )))
}

/// The width of the blanks between each mark and the next.
fn gaps(line: &str) -> Vec<usize> {
    let width = |blanks: &str| blanks.chars().map(|blank| if blank == '\t' { TAB_WIDTH } else { 1 }).sum();
    let mut gaps: Vec<usize> = line.split(|c: char| !c.is_whitespace()).skip(1).map(width).collect();
    // That one is after the last mark.
    gaps.pop();
    gaps
}

/// How many marks each group has. A gap parts two groups if it is wider than the narrowest.
fn group_lengths(gaps: &[usize]) -> Vec<usize> {
    let narrowest = gaps.iter().min();
    gaps.split(|gap| Some(gap) != narrowest).map(|inside| inside.len() + 1).collect()
}

/// The lengths of row that would give a legal board, and explain the gaps.
fn row_lengths_that_fit(gaps: &[usize]) -> impl Iterator<Item = usize> {
    let marks = gaps.len() + 1;
    let sides = || Size::SIDES.map(usize::from);
    let is_legal = move |&length: &usize| sides().any(|rows| rows * length == marks);
    sides().filter(is_legal).filter(|&length| is_spaced_as_rows_of(length, gaps))
}

/// Whether the gaps are those of drawn rows of this length, joined together. The marks in such rows are evenly spaced.
/// Only odd rows are indented, so the gaps between rows repeat after two.
fn is_spaced_as_rows_of(length: usize, gaps: &[usize]) -> bool {
    let mut inside_rows = gaps.chunks(length).flat_map(|row| &row[..length - 1]);
    let repeats = gaps.iter().zip(gaps.iter().skip(2 * length)).all(|(gap, later)| gap == later);
    inside_rows.all_equal() && repeats
}
