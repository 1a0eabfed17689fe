//! Splits the numbers of a contest file into cases. The file starts with the number of cases. Each case then gives its
//! size, followed by its counts of stones.

use super::case::{ClosedCases, OpenCase};
use crate::games::nim::tally::CountPlace;
use crate::wire::input::InputError;
use crate::wire::input::text::counted;

/// The most cases in one file.
pub(crate) const MAX_CASES: u64 = 1_000_000;

/// How a case gives its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CaseLayout {
    /// The case starts with the number of its counts.
    List,
    /// The case starts with the number of its rows, and then the number of its columns.
    Grid,
}

/// Receives a file's numbers in order. The trait hides which kind of case a [`CaseReader`] keeps.
pub(crate) trait NumberSink: Send {
    /// Receives the next numbers, which all stand on `line`.
    fn accept(&mut self, numbers: &[u64], line: u64) -> Result<(), InputError>;

    /// Checks, at the end of the file, that no number is missing.
    fn check_complete(&self) -> Result<(), InputError>;

    /// The cases that have been read to their end.
    fn closed(&mut self) -> &mut ClosedCases;

    /// The most memory that the sink can hold after it has received `number_count` more numbers.
    fn max_bytes_after(&self, number_count: usize) -> usize;
}

/// What the next number of the file means.
#[derive(Clone, Copy)]
enum NextNumber {
    CaseCount,
    RowCount,
    /// The number of columns of a grid, or the length of a list.
    ColumnCount,
    Stones,
    /// All cases have been read, so any further number is an error.
    EndOfFile,
}

/// Splits numbers into cases, and keeps the case that is being read as a `T`.
pub(crate) struct CaseReader<T> {
    layout: CaseLayout,
    expected: NextNumber,
    /// The number of cases that the file announces at its start.
    announced_cases: u64,
    cases_read: u64,
    /// The size of the open case, and the place of its next count.
    cursor: CountPlace,
    open_case: T,
    closed: ClosedCases,
    /// The line of the latest number, or 1 before the first.
    last_line: u64,
}

impl<T: OpenCase> CaseReader<T> {
    pub(crate) fn new(layout: CaseLayout) -> Self {
        Self {
            layout,
            expected: NextNumber::CaseCount,
            announced_cases: 0,
            cases_read: 0,
            cursor: CountPlace::default(),
            open_case: T::default(),
            closed: ClosedCases::default(),
            last_line: 1,
        }
    }

    /// Reads at least one number from the front of `numbers`, and returns how many it read.
    fn advance(&mut self, numbers: &[u64]) -> Result<usize, InputError> {
        let number = numbers[0];
        match self.expected {
            NextNumber::CaseCount if number > MAX_CASES => {
                return Err(InputError::too_big(format!(
                    "The file starts by announcing {number} cases, and the most is {MAX_CASES}. \
                     Check that the count of cases comes first, or split the file."
                )));
            }
            NextNumber::CaseCount => {
                self.announced_cases = number;
                self.expect_next_case();
            }
            NextNumber::RowCount => {
                self.cursor.rows = number;
                self.expected = NextNumber::ColumnCount;
            }
            NextNumber::ColumnCount => {
                self.cursor.cols = number;
                self.expected = NextNumber::Stones;
                if self.cursor.rows == 0 || self.cursor.cols == 0 {
                    self.close_case();
                }
            }
            NextNumber::Stones => return self.add_counts(numbers),
            NextNumber::EndOfFile => {
                return Err(InputError::invalid(format!(
                    "The file announces {} but goes on after the last, with {number}. \
                     Remove the extra numbers, or correct the count of cases or a case's size.",
                    counted(self.announced_cases, "case")
                )));
            }
        }
        Ok(1)
    }

    /// Adds counts from the front of `numbers` to the open case, up to the end of its current row. Returns how many
    /// it added.
    fn add_counts(&mut self, numbers: &[u64]) -> Result<usize, InputError> {
        let left_in_row = self.cursor.cols - self.cursor.col;
        let added = left_in_row.min(numbers.len() as u64);
        self.open_case.add(self.cursor, &numbers[..added as usize])?;

        self.cursor.col += added;
        if self.cursor.col == self.cursor.cols {
            self.cursor.col = 0;
            self.cursor.row += 1;
            if self.cursor.row == self.cursor.rows {
                self.close_case();
            }
        }
        Ok(added as usize)
    }

    fn close_case(&mut self) {
        let case = std::mem::take(&mut self.open_case);
        case.close(self.last_line, &mut self.closed);
        self.cases_read += 1;
        self.expect_next_case();
    }

    fn expect_next_case(&mut self) {
        // A list is a grid of one row, and its file does not give the number of rows.
        self.cursor = CountPlace { rows: 1, ..CountPlace::default() };
        if self.cases_read == self.announced_cases {
            self.expected = NextNumber::EndOfFile;
            return;
        }
        self.expected = match self.layout {
            CaseLayout::List => NextNumber::ColumnCount,
            CaseLayout::Grid => NextNumber::RowCount,
        };
    }
}

impl<T: OpenCase> NumberSink for CaseReader<T> {
    fn accept(&mut self, mut numbers: &[u64], line: u64) -> Result<(), InputError> {
        while !numbers.is_empty() {
            self.last_line = line;
            let read_count = self.advance(numbers).map_err(|error| error.on_line(line))?;
            numbers = &numbers[read_count..];
        }
        Ok(())
    }

    fn check_complete(&self) -> Result<(), InputError> {
        let case = self.cases_read + 1;
        let announced = self.announced_cases;
        let detail = match self.expected {
            NextNumber::EndOfFile => return Ok(()),
            NextNumber::CaseCount => {
                "The file holds no numbers. Send the count of cases, then the cases.".to_owned()
            }
            NextNumber::RowCount | NextNumber::ColumnCount => format!(
                "The file ends before the size of case {case} of {announced}. \
                 Add the missing cases, or correct the count of cases."
            ),
            NextNumber::Stones => {
                let CountPlace { rows, cols, row, col } = self.cursor;
                let counts_read = row * cols + col;
                let counts_announced = u128::from(rows) * u128::from(cols);
                format!(
                    "The file ends in case {case} of {announced}, after {counts_read} of its {counts_announced} \
                     counts. Add the missing numbers, or correct the case's size."
                )
            }
        };
        Err(InputError::invalid(detail).on_line(self.last_line))
    }

    fn closed(&mut self) -> &mut ClosedCases {
        &mut self.closed
    }

    fn max_bytes_after(&self, number_count: usize) -> usize {
        let bytes_now = size_of_val(self.closed.wins.as_slice()) + self.open_case.allocated_bytes();
        bytes_now + number_count * T::MAX_BYTES_PER_NUMBER
    }
}
