//! Where the rows end in a diagram that is written on one line.
//!
//! A *mark* is a character that stands for a cell, and a *gap* is the width of the blanks between two marks, which may
//! be 0. Gaps that are wider than the narrowest divide the marks into *groups*.

use itertools::Itertools;

use crate::games::cat::Size;
use crate::wire::input::InputError;
use crate::wire::input::text::counted;

/// How many spaces a tab counts for.
const TAB_WIDTH: usize = 8;

/// The number of marks in each row of `line`, which has no blank at either end.
///
/// If the line has several groups of equal length, as in `.#. .C. ..#`, the groups are the rows. Any other line must be
/// a square board. Its marks must then be evenly spaced, or spaced in a way that fits no board of another shape.
pub(crate) fn row_length(line: &str) -> Result<usize, InputError> {
    let gaps = gaps(line);
    let groups = group_lengths(&gaps);
    if groups.len() > 1 && groups.iter().all_equal() {
        return Ok(groups[0]);
    }

    let mark_count = gaps.len() + 1;
    let side = mark_count.isqrt();
    let is_square = side * side == mark_count;
    let is_evenly_spaced = groups.len() == 1;
    if is_square && (is_evenly_spaced || row_lengths_that_fit(&gaps) == [side]) {
        return Ok(side);
    }

    Err(unclear_rows(&groups, mark_count))
}

/// The error for a line that does not show where its rows end.
fn unclear_rows(groups: &[usize], mark_count: usize) -> InputError {
    let first = groups[0];
    let cause = match groups.iter().find(|&&length| length != first) {
        Some(other) => format!(
            "The board is one line, whose spaces part it into rows of different lengths, such as {first} and {other}."
        ),
        None => {
            format!("The board is one line of {}, which is no square.", counted(mark_count as u64, "cell"))
        }
    };
    InputError::invalid(format!(
        "{cause} Put each row on its own line, or spaces only between rows of one length."
    ))
}

/// The gap between each mark and the next.
fn gaps(line: &str) -> Vec<usize> {
    let mut gaps = Vec::new();
    let mut width = 0;
    // The line starts with a mark, which has no gap before it.
    for character in line.chars().skip(1) {
        if character == '\t' {
            width += TAB_WIDTH;
        } else if character.is_whitespace() {
            width += 1;
        } else {
            gaps.push(width);
            width = 0;
        }
    }
    gaps
}

/// The number of marks in each group.
fn group_lengths(gaps: &[usize]) -> Vec<usize> {
    let narrowest = gaps.iter().min();
    let gaps_by_group = gaps.split(|gap| Some(gap) != narrowest);
    gaps_by_group.map(|inner_gaps| inner_gaps.len() + 1).collect()
}

/// The row lengths that would give a board of a legal size, and would explain the gaps.
fn row_lengths_that_fit(gaps: &[usize]) -> Vec<usize> {
    let mark_count = gaps.len() + 1;
    let mut lengths = Vec::new();
    for length in Size::SIDES.map(usize::from) {
        let has_legal_size = Size::SIDES.map(usize::from).any(|rows| rows * length == mark_count);
        if has_legal_size && is_spaced_as_rows_of(length, gaps) {
            lengths.push(length);
        }
    }
    lengths
}

/// Whether these gaps could come from drawing rows of this length and joining them into one line. The marks within
/// such rows are evenly spaced. Only odd rows are indented, so the gaps repeat after every two rows.
fn is_spaced_as_rows_of(length: usize, gaps: &[usize]) -> bool {
    // Each chunk holds the gaps within one row, followed by the gap before the next row if there is one.
    let mut gaps_within_rows = gaps.chunks(length).flat_map(|row| &row[..length - 1]);
    let two_rows_later = gaps.iter().skip(2 * length);
    let repeats = gaps.iter().zip(two_rows_later).all(|(gap, later)| gap == later);
    gaps_within_rows.all_equal() && repeats
}
