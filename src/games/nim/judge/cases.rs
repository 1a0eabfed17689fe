//! The shape of a contest file: a count of cases, then each case's size and its counts.

use super::{Layout, MAX_CASES, Place, Tally};
use crate::wire::input::InputError;
use crate::wire::input::text::counted;

/// Takes a file's numbers in order.
pub trait Sink: Send {
    /// Takes numbers that all stand on `line`.
    fn take(&mut self, numbers: &[u64], line: u64) -> Result<(), InputError>;

    /// Ends the file, and says for each case whether the first player wins.
    fn finish(&mut self) -> Result<Vec<bool>, InputError>;
}

/// What the next number is.
#[derive(Clone, Copy, Default)]
enum Next {
    #[default]
    CaseCount,
    Rows,
    Cols,
    Count,
    Nothing,
}

#[derive(Default)]
pub struct Cases<T> {
    next: Next,
    declared: u64,
    place: Place,
    tally: T,
    wins: Vec<bool>,
    last_line: u64,
}

impl<T: Tally> Cases<T> {
    /// Reads from the front of `numbers`, and says how many it used.
    fn advance(&mut self, numbers: &[u64]) -> Result<usize, InputError> {
        let number = numbers[0];
        match self.next {
            Next::CaseCount if number > MAX_CASES => {
                return Err(InputError::too_big(format!(
                    "The file starts by announcing {number} cases, and the most is {MAX_CASES}. \
                     Check that the count of cases comes first, or split the file."
                )));
            }
            Next::CaseCount => {
                self.declared = number;
                self.open_case();
            }
            Next::Rows => (self.place.rows, self.next) = (number, Next::Cols),
            Next::Cols => {
                (self.place.cols, self.next) = (number, Next::Count);
                if self.place.rows == 0 || self.place.cols == 0 {
                    self.close_case();
                }
            }
            Next::Count => return self.add_counts(numbers),
            Next::Nothing => {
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
        let used = (self.place.cols - self.place.col).min(numbers.len() as u64);
        self.tally.add(self.place, &numbers[..used as usize]);
        self.tally.check()?;
        self.place.col += used;
        if self.place.col == self.place.cols {
            (self.place.row, self.place.col) = (self.place.row + 1, 0);
            if self.place.row == self.place.rows {
                self.close_case();
            }
        }
        Ok(used as usize)
    }

    fn close_case(&mut self) {
        self.wins.push(std::mem::take(&mut self.tally).first_wins());
        self.open_case();
    }

    fn open_case(&mut self) {
        self.place = Place { rows: 1, ..Place::default() };
        self.next = match T::LAYOUT {
            _ if self.wins.len() as u64 == self.declared => Next::Nothing,
            Layout::List => Next::Cols,
            Layout::Grid => Next::Rows,
        };
    }
}

impl<T: Tally> Sink for Cases<T> {
    fn take(&mut self, mut numbers: &[u64], line: u64) -> Result<(), InputError> {
        while !numbers.is_empty() {
            self.last_line = line;
            numbers = &numbers[self.advance(numbers).map_err(|error| error.on_line(line))?..];
        }
        Ok(())
    }

    fn finish(&mut self) -> Result<Vec<bool>, InputError> {
        let (case, declared) = (self.wins.len() + 1, self.declared);
        let Place { rows, cols, row, col } = self.place;
        let detail = match self.next {
            Next::Nothing => return Ok(std::mem::take(&mut self.wins)),
            Next::CaseCount => {
                "The file holds no numbers. Send the count of cases, then the cases.".to_owned()
            }
            Next::Rows | Next::Cols => format!(
                "The file ends before the size of case {case} of {declared}. \
                 Add the missing cases, or correct the count of cases."
            ),
            Next::Count => format!(
                "The file ends in case {case} of {declared}, after {} of its {} counts. \
                 Add the missing numbers, or correct the case's size.",
                row * cols + col,
                u128::from(rows) * u128::from(cols)
            ),
        };
        Err(InputError::invalid(detail).on_line(self.last_line.max(1)))
    }
}
