//! One case of a contest file.

use crate::games::nim::tally::{Cursor, Tally};
use crate::wire::input::InputError;
use crate::wire::nim::counts::MAX_COUNTS;

/// The cases that have been read to their end.
#[derive(Default)]
pub struct ClosedCases {
    /// For each that has been judged, whether the first player wins.
    pub wins: Vec<bool>,
    /// Those after them, each with its last line.
    pub waiting: Vec<(Vec<u64>, u64)>,
}

/// What is kept of a case while it is read.
pub trait OpenCase: Default + Send + 'static {
    /// The most memory that one number of the file can add. A lone 0 is a whole case.
    const BYTES_A_NUMBER: usize;

    /// The memory that it holds on the heap.
    fn bytes(&self) -> usize;

    fn add(&mut self, cursor: Cursor, counts: &[u64]) -> Result<(), InputError>;

    fn close(self, line: u64, closed: &mut ClosedCases);
}

impl<T: Tally> OpenCase for T {
    const BYTES_A_NUMBER: usize = size_of::<bool>();

    fn bytes(&self) -> usize {
        0
    }

    fn add(&mut self, cursor: Cursor, counts: &[u64]) -> Result<(), InputError> {
        Tally::add(self, cursor, counts);
        Ok(self.check()?)
    }

    fn close(self, _: u64, closed: &mut ClosedCases) {
        closed.wins.push(self.first_wins());
    }
}

/// A case that is kept whole, because to judge it may take tables or a search.
#[derive(Default)]
pub struct StoredCase(Vec<u64>);

impl OpenCase for StoredCase {
    const BYTES_A_NUMBER: usize = size_of::<(Vec<u64>, u64)>() + size_of::<bool>();

    fn bytes(&self) -> usize {
        size_of_val(&self.0[..])
    }

    fn add(&mut self, cursor: Cursor, counts: &[u64]) -> Result<(), InputError> {
        if cursor.cols > MAX_COUNTS as u64 {
            return Err(InputError::too_big(format!(
                "A case has {} heaps, and the most is {MAX_COUNTS}.",
                cursor.cols
            )));
        }
        self.0.extend(counts);
        Ok(())
    }

    fn close(self, line: u64, closed: &mut ClosedCases) {
        closed.waiting.push((self.0, line));
    }
}
