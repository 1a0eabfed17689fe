//! The shape of a contest file: a count of cases, then each case's size and its counts.

use super::case::{ClosedCases, OpenCase};
use crate::games::nim::tally::Cursor;
use crate::wire::input::InputError;
use crate::wire::input::text::counted;

/// The most cases in one file.
pub const MAX_CASES: u64 = 1_000_000;

/// What comes before a case's counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    /// Their number.
    List,
    /// The number of rows, then of columns.
    Grid,
}

/// Takes a file's numbers in order.
pub trait NumberSink: Send {
    /// Takes numbers that all stand on `line`.
    fn take(&mut self, numbers: &[u64], line: u64) -> Result<(), InputError>;

    /// Refuses a file that ends here, if that is too soon.
    fn end(&self) -> Result<(), InputError>;

    fn closed(&mut self) -> &mut ClosedCases;

    /// The most memory that it holds once it has taken this many more numbers.
    fn bytes_after(&self, numbers: usize) -> usize;
}

/// What the next number is.
#[derive(Clone, Copy)]
enum Expected {
    CaseCount,
    Rows,
    Cols,
    Count,
    Nothing,
}

pub struct CaseReader<T> {
    layout: Layout,
    next: Expected,
    declared: u64,
    read: u64,
    cursor: Cursor,
    case: T,
    closed: ClosedCases,
    last_line: u64,
}

impl<T: OpenCase> CaseReader<T> {
    pub fn new(layout: Layout) -> Self {
        let (cursor, case, closed) = Default::default();
        Self { layout, next: Expected::CaseCount, declared: 0, read: 0, cursor, case, closed, last_line: 0 }
    }

    /// Reads from the front of `numbers`, and says how many it used.
    fn advance(&mut self, numbers: &[u64]) -> Result<usize, InputError> {
        let number = numbers[0];
        match self.next {
            Expected::CaseCount if number > MAX_CASES => {
                return Err(InputError::too_big(format!(
                    "The file starts by announcing {number} cases, and the most is {MAX_CASES}. \
                     Check that the count of cases comes first, or split the file."
                )));
            }
            Expected::CaseCount => {
                self.declared = number;
                self.open_case();
            }
            Expected::Rows => (self.cursor.rows, self.next) = (number, Expected::Cols),
            Expected::Cols => {
                (self.cursor.cols, self.next) = (number, Expected::Count);
                if self.cursor.rows == 0 || self.cursor.cols == 0 {
                    self.close_case();
                }
            }
            Expected::Count => return self.add_counts(numbers),
            Expected::Nothing => {
                return Err(InputError::invalid(format!(
                    "The file announces {} but goes on after the last, with {number}. \
                     Remove the extra numbers, or correct the count of cases or a case's size.",
                    counted(self.declared, "case")
                )));
            }
        }
        Ok(1)
    }

    fn add_counts(&mut self, numbers: &[u64]) -> Result<usize, InputError> {
        let used = (self.cursor.cols - self.cursor.col).min(numbers.len() as u64);
        self.case.add(self.cursor, &numbers[..used as usize])?;
        self.cursor.col += used;
        if self.cursor.col == self.cursor.cols {
            (self.cursor.row, self.cursor.col) = (self.cursor.row + 1, 0);
            if self.cursor.row == self.cursor.rows {
                self.close_case();
            }
        }
        Ok(used as usize)
    }

    fn close_case(&mut self) {
        std::mem::take(&mut self.case).close(self.last_line, &mut self.closed);
        self.read += 1;
        self.open_case();
    }

    fn open_case(&mut self) {
        self.cursor = Cursor { rows: 1, ..Cursor::default() };
        self.next = match self.layout {
            _ if self.read == self.declared => Expected::Nothing,
            Layout::List => Expected::Cols,
            Layout::Grid => Expected::Rows,
        };
    }
}

impl<T: OpenCase> NumberSink for CaseReader<T> {
    fn take(&mut self, mut numbers: &[u64], line: u64) -> Result<(), InputError> {
        while !numbers.is_empty() {
            self.last_line = line;
            numbers = &numbers[self.advance(numbers).map_err(|error| error.on_line(line))?..];
        }
        Ok(())
    }

    fn closed(&mut self) -> &mut ClosedCases {
        &mut self.closed
    }

    fn bytes_after(&self, numbers: usize) -> usize {
        self.closed.wins.len() + self.case.bytes() + numbers * T::BYTES_A_NUMBER
    }

    fn end(&self) -> Result<(), InputError> {
        let (case, declared) = (self.read + 1, self.declared);
        let Cursor { rows, cols, row, col } = self.cursor;
        let detail = match self.next {
            Expected::Nothing => return Ok(()),
            Expected::CaseCount => {
                "The file holds no numbers. Send the count of cases, then the cases.".to_owned()
            }
            Expected::Rows | Expected::Cols => format!(
                "The file ends before the size of case {case} of {declared}. \
                 Add the missing cases, or correct the count of cases."
            ),
            Expected::Count => format!(
                "The file ends in case {case} of {declared}, after {} of its {} counts. \
                 Add the missing numbers, or correct the case's size.",
                row * cols + col,
                u128::from(rows) * u128::from(cols)
            ),
        };
        Err(InputError::invalid(detail).on_line(self.last_line.max(1)))
    }
}
