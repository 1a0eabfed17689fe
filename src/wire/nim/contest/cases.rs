//! Splits the numbers of a contest file into cases, as the file's [layout](super::layout) says.

use super::case::{CasePlace, ClosedCases, OpenCase};
use super::layout::{CaseShape, CasesEnd, FileLayout, MAX_CASES};
use super::misfit::Misfit;
use crate::games::nim::tally::CountPlace;
use crate::wire::input::InputError;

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
    layout: FileLayout,
    expected: NextNumber,
    /// The number of cases that the file announces at its start, if it does.
    announced_cases: Option<u64>,
    cases_read: u64,
    /// The size of the open case, and the place of its next count.
    cursor: CountPlace,
    open_case: T,
    /// The line on which the open case starts, or `None` if none of its numbers has been read.
    first_line: Option<u64>,
    /// Whether every number of the open case so far is 0, those of its size included.
    is_all_zeros: bool,
    closed: ClosedCases,
    /// The line of the latest number, or 1 before the first.
    last_line: u64,
}

impl<T: OpenCase> CaseReader<T> {
    pub(crate) fn new(layout: FileLayout) -> Self {
        let mut reader = Self {
            layout,
            expected: NextNumber::CaseCount,
            announced_cases: None,
            cases_read: 0,
            cursor: CountPlace::default(),
            open_case: T::default(),
            first_line: None,
            is_all_zeros: true,
            closed: ClosedCases::default(),
            last_line: 1,
        };
        if layout.end != CasesEnd::AsAnnounced {
            reader.expect_next_case();
        }
        reader
    }

    /// Reads at least one number from the front of `numbers`, and returns how many it read.
    fn advance(&mut self, numbers: &[u64]) -> Result<usize, InputError> {
        let number = numbers[0];
        match self.expected {
            NextNumber::CaseCount if number > MAX_CASES => {
                return Err(self.error(Misfit::AnnouncesTooManyCases(number)));
            }
            NextNumber::CaseCount => {
                self.announced_cases = Some(number);
                self.expect_next_case();
            }
            NextNumber::RowCount => {
                self.note_numbers_of_case(&[number]);
                self.cursor.rows = number;
                self.expected = NextNumber::ColumnCount;
            }
            NextNumber::ColumnCount => {
                self.note_numbers_of_case(&[number]);
                self.cursor.cols = number;
                self.expected = NextNumber::Stones;
                if self.cursor.total() == 0 {
                    self.close_case()?;
                }
            }
            NextNumber::Stones => return self.add_counts(numbers),
            NextNumber::EndOfFile => return Err(self.error(Misfit::GoesOn(number))),
        }
        Ok(1)
    }

    fn note_numbers_of_case(&mut self, numbers: &[u64]) {
        self.first_line.get_or_insert(self.last_line);
        self.is_all_zeros = self.is_all_zeros && numbers.iter().all(|&number| number == 0);
    }

    /// Adds counts from the front of `numbers` to the open case, up to the end of its current row. Returns how many
    /// it added.
    fn add_counts(&mut self, numbers: &[u64]) -> Result<usize, InputError> {
        let left_in_row = self.cursor.cols - self.cursor.col;
        let added = left_in_row.min(numbers.len() as u64);
        let counts = &numbers[..added as usize];
        self.note_numbers_of_case(counts);
        self.open_case.add(self.cursor, counts)?;

        self.cursor.col += added;
        if self.cursor.col == self.cursor.cols {
            self.cursor.col = 0;
            self.cursor.row += 1;
            if self.cursor.row == self.cursor.rows {
                self.close_case()?;
            }
        }
        Ok(added as usize)
    }

    /// Whether the numbers of the open case so far could be those that end the file.
    fn is_at_closing_zeros(&self) -> bool {
        self.layout.end == CasesEnd::AtZeros && self.is_all_zeros
    }

    fn close_case(&mut self) -> Result<(), InputError> {
        let case = std::mem::take(&mut self.open_case);
        if self.is_at_closing_zeros() {
            self.expected = NextNumber::EndOfFile;
            return Ok(());
        }
        if self.cases_read == MAX_CASES {
            return Err(self.error(Misfit::TooManyCases));
        }

        self.cases_read += 1;
        let first_line = self.first_line.expect("a case has a number");
        let place = CasePlace { number: self.cases_read as usize, first_line, last_line: self.last_line };
        case.close(place, &mut self.closed);
        self.expect_next_case();
        Ok(())
    }

    fn expect_next_case(&mut self) {
        // A list is a grid of one row, and its file does not give the number of rows.
        self.cursor = CountPlace { rows: 1, ..CountPlace::default() };
        self.first_line = None;
        self.is_all_zeros = true;
        if self.announced_cases == Some(self.cases_read) {
            self.expected = NextNumber::EndOfFile;
            return;
        }
        self.expected = match self.layout.shape {
            CaseShape::List => NextNumber::ColumnCount,
            CaseShape::Grid => NextNumber::RowCount,
            CaseShape::Fixed(count) => {
                self.cursor.cols = count;
                NextNumber::Stones
            }
        };
    }

    /// What is missing if the file ends here.
    fn missing_part(&self) -> Option<Misfit> {
        let is_between_cases = self.first_line.is_none();
        match self.expected {
            NextNumber::EndOfFile => None,
            NextNumber::CaseCount => Some(Misfit::NoNumbers),
            _ if is_between_cases => match self.layout.end {
                CasesEnd::AsAnnounced => Some(Misfit::EndsBeforeCase),
                _ if self.cases_read == 0 => Some(Misfit::NoNumbers),
                CasesEnd::AtZeros => Some(Misfit::NoClosingZeros),
                CasesEnd::AtEndOfFile => None,
            },
            // Some problems end their grids with a single 0.
            NextNumber::ColumnCount if self.is_at_closing_zeros() => None,
            NextNumber::RowCount | NextNumber::ColumnCount => Some(Misfit::EndsInSize),
            NextNumber::Stones => Some(Misfit::EndsInCounts(self.cursor)),
        }
    }

    fn error(&self, misfit: Misfit) -> InputError {
        let error = misfit.describe(self.layout, self.cases_read, self.announced_cases);
        error.with_fault(misfit.fault()).on_line(self.last_line)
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
        match self.missing_part() {
            Some(misfit) => Err(self.error(misfit)),
            None => Ok(()),
        }
    }

    fn closed(&mut self) -> &mut ClosedCases {
        &mut self.closed
    }

    fn max_bytes_after(&self, number_count: usize) -> usize {
        let bytes_now = self.closed.answers.bytes() + self.open_case.allocated_bytes();
        bytes_now + number_count * T::MAX_BYTES_PER_NUMBER
    }
}
