//! The solver's memory: for each cell that the cat may stand on, the reasons why earlier searches ended as they did.
//!
//! This does the job of a transposition table. But a reason serves every position in which its cells are open (for an
//! escape) or shut (for a trap), and not just the position that it was found in. So a lookup scans a cell's list of
//! reasons for those that fit, and hashes nothing.

use std::array::from_fn;

use super::bits::{Bits, without_lowest_bit};
use super::meter::Meter;
use crate::games::budget::Stopped;

/// A number of the cat's steps.
pub type StepCount = u16;
/// Stands for no limit on the cat's steps.
pub const UNLIMITED_STEPS: StepCount = StepCount::MAX;

/// One of two kinds of fact about the cat on a given cell:
///
/// - An *escape*: if `cells` are all open, the cat forces its way out within `steps`, even with the catcher to move.
/// - A *trap*: if `cells` are all shut, the cat cannot force its way out within `steps`, even with the cat to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Reason<const W: usize> {
    pub cells: Bits<W>,
    pub steps: StepCount,
}

/// The number of reasons in one block. A reason's place in its block is its *lane*.
const LANES: usize = 16;

/// Reasons stored word by word: the first word of every reason, then the second word of every reason, and so on. That
/// lets the compiler test a whole block with a few vector instructions.
///
/// A block is not aligned for those instructions, on purpose. glibc reuses over-aligned memory badly, and the process
/// would outgrow its memory limit.
#[derive(Clone, Copy)]
struct ReasonBlock<const W: usize> {
    words: [[u64; LANES]; W],
    steps: [StepCount; LANES],
}

impl<const W: usize> ReasonBlock<W> {
    const EMPTY: Self = Self { words: [[0; LANES]; W], steps: [0; LANES] };

    /// A quick filter for the reasons that have at most `MAX_CONFLICTS` cells in `conflicts`. It returns a mask with
    /// one bit for each lane.
    ///
    /// The conflicts in all words of a reason are merged into one word before they are counted. Two conflicts may then
    /// fall on the same bit and count as one. So the mask has every reason that fits, and may have others unless
    /// `MAX_CONFLICTS` is 0.
    #[inline(always)]
    fn candidate_lanes<const MAX_CONFLICTS: u32>(&self, conflicts: Bits<W>) -> u32 {
        let mut merged = [0; LANES];
        for (words, conflict_word) in self.words.iter().zip(conflicts.0) {
            for lane in 0..LANES {
                merged[lane] |= words[lane] & conflict_word;
            }
        }
        // A word has at most n bits set if clearing its lowest bit n times leaves 0.
        for _ in 0..MAX_CONFLICTS {
            merged = merged.map(without_lowest_bit);
        }
        (0..LANES).fold(0, |mask, lane| mask | (u32::from(merged[lane] == 0) << lane))
    }
}

/// The reasons about one cell. Once the list is full and may not grow, each new reason replaces the oldest.
#[derive(Clone, Default)]
struct ReasonList<const W: usize> {
    blocks: Vec<ReasonBlock<W>>,
    /// The number of reasons in the list.
    len: usize,
    /// The slot that the next reason is written to.
    next_slot: usize,
}

impl<const W: usize> ReasonList<W> {
    #[inline(always)]
    fn capacity(&self) -> usize {
        self.blocks.len() * LANES
    }

    /// Writes `reason` to the next slot, which must exist.
    #[inline(always)]
    fn write(&mut self, reason: Reason<W>) {
        let block = &mut self.blocks[self.next_slot / LANES];
        let lane = self.next_slot % LANES;
        for word in 0..W {
            block.words[word][lane] = reason.cells.0[word];
        }
        block.steps[lane] = reason.steps;

        self.next_slot += 1;
        self.len = self.len.max(self.next_slot);
    }

    /// Empties the list, and keeps its blocks.
    fn clear(&mut self) {
        self.len = 0;
        self.next_slot = 0;
    }
}

/// A search's escapes, or its traps, in one list for each cell that the cat may stand on. Forgetting a reason costs
/// time, and never changes a result.
pub(crate) struct ReasonTable<const W: usize> {
    lists: Vec<ReasonList<W>>,
    /// The blocks of all lists together.
    block_count: usize,
    /// No list grows if that would take `block_count` past this. An empty list still gets its first block.
    block_quota: usize,
}

impl<const W: usize> ReasonTable<W> {
    /// A longer list would cost more time to scan than it saves.
    const MAX_LIST_LEN: usize = if W > 8 { 128 } else { 256 };
    const BLOCK_BYTES: usize = size_of::<ReasonBlock<W>>();

    /// An empty table that may grow to `bytes`, and beyond that by at most one block for each cell.
    pub(crate) fn new(cell_count: usize, bytes: usize) -> Self {
        Self {
            lists: vec![ReasonList::default(); cell_count],
            block_count: 0,
            block_quota: bytes / Self::BLOCK_BYTES,
        }
    }

    /// The bytes that the table holds now.
    pub(crate) fn bytes(&self) -> usize {
        self.block_count * Self::BLOCK_BYTES
    }

    /// The bytes that the table may come to hold.
    pub(crate) fn max_bytes(&self) -> usize {
        let cell_count = self.lists.len();
        let blocks_within_quota = self.block_quota + cell_count;
        let blocks_of_full_lists = cell_count * Self::MAX_LIST_LEN / LANES;
        blocks_within_quota.min(blocks_of_full_lists) * Self::BLOCK_BYTES
    }

    /// Stores a reason about the cat on `cell`.
    #[inline(always)]
    pub(crate) fn add(&mut self, meter: &mut Meter, cell: usize, reason: Reason<W>) -> Result<(), Stopped> {
        let list = &self.lists[cell];
        if list.next_slot == list.capacity() {
            self.make_room(meter, cell)?;
        }
        self.lists[cell].write(reason);
        Ok(())
    }

    /// Doubles a full list if it may grow, and otherwise starts to overwrite it from its first slot.
    #[cold]
    fn make_room(&mut self, meter: &mut Meter, cell: usize) -> Result<(), Stopped> {
        let list = &mut self.lists[cell];
        let extra_blocks = list.blocks.len().max(1);
        let is_within_limits =
            list.len < Self::MAX_LIST_LEN && self.block_count + extra_blocks <= self.block_quota;

        if list.blocks.is_empty() || is_within_limits {
            meter.reserve(extra_blocks * Self::BLOCK_BYTES)?;
            list.blocks.reserve_exact(extra_blocks);
            list.blocks.resize(list.blocks.len() + extra_blocks, ReasonBlock::EMPTY);
            self.block_count += extra_blocks;
        } else {
            list.next_slot = 0;
        }
        Ok(())
    }

    /// Forgets every reason that contains any of `cells`.
    pub(crate) fn forget(&mut self, cells: Bits<W>) {
        let mut kept = Vec::new();
        for cell in 0..self.lists.len() {
            kept.clear();
            // With `cells` as the conflicts, the scan finds the reasons that contain none of them.
            self.scan::<0>(cell, cells, |reason| kept.push(reason));

            let list = &mut self.lists[cell];
            if kept.len() < list.len {
                list.clear();
                for &reason in &kept {
                    list.write(reason);
                }
            }
        }
    }

    /// Calls `found` with every reason about `cell` that has at most `MAX_CONFLICTS` cells in `conflicts`.
    ///
    /// To find escapes, the conflicts are the shut cells. To find traps they are the open cells, and `MAX_CONFLICTS` is
    /// the number of gaps that a trap may have.
    #[inline(always)]
    pub(crate) fn scan<const MAX_CONFLICTS: u32>(
        &self,
        cell: usize,
        conflicts: Bits<W>,
        mut found: impl FnMut(Reason<W>),
    ) {
        let list = &self.lists[cell];
        let len = list.len;
        for (block_index, block) in list.blocks[..len.div_ceil(LANES)].iter().enumerate() {
            let lanes_in_use = (len - block_index * LANES).min(LANES);
            let mut candidates = block.candidate_lanes::<MAX_CONFLICTS>(conflicts);
            let mask_of_lanes_in_use = (1 << lanes_in_use) - 1;
            candidates &= mask_of_lanes_in_use;

            while candidates != 0 {
                // Take the lowest lane out of the mask. The `% LANES` lets the compiler drop the bounds checks.
                let lane = candidates.trailing_zeros() as usize % LANES;
                candidates &= candidates - 1;

                let cells = Bits(from_fn(|word| block.words[word][lane]));
                // The filter is exact only when no conflict is allowed. Otherwise, count the conflicts properly.
                if MAX_CONFLICTS == 0 || (cells & conflicts).len() <= MAX_CONFLICTS {
                    found(Reason { cells, steps: block.steps[lane] });
                }
            }
        }
    }
}
