//! What is kept of one case of a contest file, both while it is being read and afterwards.

use crate::games::nim::tally::{CountPlace, Tally};
use crate::wire::input::InputError;
use crate::wire::nim::counts::MAX_POSITION_ITEMS;

/// The cases that have been read to their end.
#[derive(Default)]
pub struct ClosedCases {
    /// For each case that has been judged, whether the player to move wins.
    pub(crate) wins: Vec<bool>,
    /// The cases that follow those in `wins`, and that the caller has yet to judge and add there. Each pair holds a
    /// case's heaps and the number of its last line, which error messages quote.
    pub waiting: Vec<(Vec<u64>, u64)>,
}

/// A case that is being read. A game either keeps a [`Tally`] of it, or stores it as a [`StoredCase`].
pub(crate) trait OpenCase: Default + Send + 'static {
    /// The most memory that one number of the file can add. A case's size of 0 adds the most, because that one number
    /// is a whole case.
    const MAX_BYTES_PER_NUMBER: usize;

    /// The memory that the case has allocated.
    fn allocated_bytes(&self) -> usize;

    /// Adds the next counts of the case. They all lie in one row, and `cursor` is the place of the first.
    fn add(&mut self, cursor: CountPlace, counts: &[u64]) -> Result<(), InputError>;

    /// Records the finished case in `closed`.
    fn close(self, last_line: u64, closed: &mut ClosedCases);
}

impl<T: Tally> OpenCase for T {
    const MAX_BYTES_PER_NUMBER: usize = size_of::<bool>();

    fn allocated_bytes(&self) -> usize {
        0
    }

    fn add(&mut self, cursor: CountPlace, counts: &[u64]) -> Result<(), InputError> {
        Tally::add(self, cursor, counts);
        self.check().map_err(InputError::from)
    }

    fn close(self, _: u64, closed: &mut ClosedCases) {
        closed.wins.push(self.first_wins());
    }
}

/// A case whose heaps are all stored, because judging it may need tables of values or a search.
#[derive(Default)]
pub(crate) struct StoredCase {
    heaps: Vec<u64>,
}

impl OpenCase for StoredCase {
    /// A case takes an entry in [`ClosedCases::waiting`], and later an entry in [`ClosedCases::wins`].
    const MAX_BYTES_PER_NUMBER: usize = size_of::<(Vec<u64>, u64)>() + size_of::<bool>();

    fn allocated_bytes(&self) -> usize {
        size_of_val(self.heaps.as_slice())
    }

    fn add(&mut self, cursor: CountPlace, counts: &[u64]) -> Result<(), InputError> {
        let heap_count = cursor.cols;
        if heap_count > MAX_POSITION_ITEMS as u64 {
            let detail = format!("A case has {heap_count} heaps, and the most is {MAX_POSITION_ITEMS}.");
            return Err(InputError::too_big(detail));
        }
        self.heaps.extend(counts);
        Ok(())
    }

    fn close(self, last_line: u64, closed: &mut ClosedCases) {
        closed.waiting.push((self.heaps, last_line));
    }
}
