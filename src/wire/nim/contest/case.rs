//! What is kept of one case of a contest file, both while it is being read and afterwards.

use crate::games::nim::counts::Grid;
use crate::games::nim::tally::{CountPlace, Tally};
use crate::wire::input::{FileFault, InputError};
use crate::wire::nim::counts::MAX_POSITION_ITEMS;

/// The smallest allocation that the counts of a stored case take.
const MIN_COUNTS_BYTES: usize = 32;

/// Where a case is in its file.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct CasePlace {
    /// The number of the case, counted from 1.
    pub number: usize,
    pub first_line: u64,
    /// The line of the case's last number, which error messages quote.
    pub last_line: u64,
}

/// A case that has been read, but not yet judged.
#[derive(Debug)]
pub struct WaitingCase {
    pub(crate) place: CasePlace,
    pub(crate) counts: Grid,
}

/// What has been found out about a run of cases.
#[derive(Default)]
pub(crate) struct Answers {
    /// For each case, whether the player to move wins.
    pub wins: Vec<bool>,
    /// The output with `explain`, in pieces.
    pub explanations: Vec<Vec<u8>>,
}

impl Answers {
    /// Adds the answers to the next cases.
    pub(crate) fn extend(&mut self, next: Self) {
        self.wins.extend(next.wins);
        self.explanations.extend(next.explanations);
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(self.wins.as_slice()) + self.explanations.iter().map(Vec::len).sum::<usize>()
    }
}

/// The cases that have been read to their end.
#[derive(Default)]
pub struct ClosedCases {
    pub(crate) answers: Answers,
    /// The cases that follow those in `answers`, and that the caller has yet to judge and add there.
    pub waiting: Vec<WaitingCase>,
}

/// A case that is being read. A game either keeps a [`Tally`] of it, or stores it as a [`StoredCase`].
pub(crate) trait OpenCase: Default + Send + 'static {
    /// The most memory that one number of the file can add. A number that is a whole case adds the most.
    const MAX_BYTES_PER_NUMBER: usize;

    /// The memory that the case has allocated.
    fn allocated_bytes(&self) -> usize;

    /// Adds the next counts of the case. They all lie in one row, and `cursor` is the place of the first.
    fn add(&mut self, cursor: CountPlace, counts: &[u64]) -> Result<(), InputError>;

    /// Records the finished case in `closed`.
    fn close(self, place: CasePlace, closed: &mut ClosedCases);
}

impl<T: Tally> OpenCase for T {
    const MAX_BYTES_PER_NUMBER: usize = size_of::<bool>();

    fn allocated_bytes(&self) -> usize {
        0
    }

    fn add(&mut self, cursor: CountPlace, counts: &[u64]) -> Result<(), InputError> {
        Tally::add(self, cursor, counts);
        self.check().map_err(|error| InputError::from(error).with_fault(FileFault::CaseTooLarge))
    }

    fn close(self, _: CasePlace, closed: &mut ClosedCases) {
        closed.answers.wins.push(self.first_wins());
    }
}

/// A case whose counts are all stored, because it is to be explained, or because judging it may need tables of values
/// or a search.
#[derive(Default)]
pub(crate) struct StoredCase {
    counts: Grid,
}

impl OpenCase for StoredCase {
    /// A case takes an entry in [`ClosedCases::waiting`], and later an entry in [`Answers::wins`].
    const MAX_BYTES_PER_NUMBER: usize = size_of::<WaitingCase>() + MIN_COUNTS_BYTES + size_of::<bool>();

    fn allocated_bytes(&self) -> usize {
        size_of_val(self.counts.cells.as_slice())
    }

    fn add(&mut self, cursor: CountPlace, counts: &[u64]) -> Result<(), InputError> {
        let size = cursor.total();
        if size > MAX_POSITION_ITEMS as u128 {
            let noun = if cursor.rows == 1 { "heaps" } else { "cells" };
            let detail = format!("A case has {size} {noun}, and the most is {MAX_POSITION_ITEMS}.");
            return Err(InputError::too_big(detail).with_fault(FileFault::CaseTooLarge));
        }
        self.counts.cols = cursor.cols as usize;
        self.counts.cells.extend(counts);
        Ok(())
    }

    fn close(self, place: CasePlace, closed: &mut ClosedCases) {
        closed.waiting.push(WaitingCase { place, counts: self.counts });
    }
}
