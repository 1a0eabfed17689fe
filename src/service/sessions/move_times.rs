//! When a game's moves were made.

use std::iter::repeat_n;

use super::Timestamp;
use crate::games::cat::Cell;

/// A move, and when it was made if that is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TimedMove {
    pub cell: Cell,
    pub at: Option<Timestamp>,
}

/// The times of a game's last moves. Any earlier moves were not timed, because they were replayed from a record or
/// stored by an earlier release. The times never go back.
///
/// Each time is kept as its gap: the milliseconds since the time before it, or since 1970 for the first. A gap is
/// written in LEB128, which takes at most three bytes for half an hour. At eight bytes each, the times would take most
/// of a long game's memory.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct MoveTimes(Vec<u8>);

impl MoveTimes {
    /// The times of those of `moves` that have one.
    pub(crate) fn of(moves: &[TimedMove]) -> Self {
        let mut times = Self::default();
        let mut previous = 0;
        for at in moves.iter().filter_map(|timed| timed.at) {
            times.push_gap(at.millis().saturating_sub(previous));
            previous = previous.max(at.millis());
        }
        times
    }

    pub(crate) fn from_gaps(gaps: &[u64]) -> Self {
        let mut times = Self::default();
        for &gap in gaps {
            times.push_gap(gap);
        }
        times
    }

    /// Adds the time of a new move. If the clock has gone back, the move gets the time of the move before it.
    pub(crate) fn push(&mut self, at: Timestamp) {
        let previous = self.last().map_or(0, Timestamp::millis);
        self.push_gap(at.millis().saturating_sub(previous));
    }

    fn push_gap(&mut self, gap: u64) {
        leb128::write::unsigned(&mut self.0, gap).expect("writing to a vector cannot fail");
    }

    pub(crate) fn gaps(&self) -> impl Iterator<Item = u64> {
        let mut bytes = self.0.as_slice();
        std::iter::from_fn(move || leb128::read::unsigned(&mut bytes).ok())
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = Timestamp> {
        let mut millis: u64 = 0;
        self.gaps().map(move |gap| {
            millis = millis.saturating_add(gap);
            Timestamp::from_millis(millis)
        })
    }

    pub(crate) fn last(&self) -> Option<Timestamp> {
        self.iter().last()
    }

    /// Pairs each of a game's moves with its time.
    pub(crate) fn paired_with(&self, cells: &[Cell]) -> Vec<TimedMove> {
        let untimed_count = cells.len().saturating_sub(self.gaps().count());
        let times = repeat_n(None, untimed_count).chain(self.iter().map(Some));
        cells.iter().zip(times).map(|(&cell, at)| TimedMove { cell, at }).collect()
    }

    /// The size in bytes of the heap allocation that a clone owns.
    pub(crate) fn allocation_size(&self) -> usize {
        self.0.len()
    }
}
