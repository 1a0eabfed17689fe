//! The solver's memory: for each cell of the cat, the reasons why earlier searches ended as they did.
//!
//! A reason serves every position that contains it, so a lookup is a scan for subsets. Reasons are stored word by
//! word in blocks, which lets the compiler test a whole block with a few vector instructions.

use std::array::from_fn;

use super::bits::Bits;
use super::meter::Meter;
use crate::games::budget::Stopped;

/// A number of the cat's steps.
pub type StepCount = u16;
/// No limit on the steps.
pub const UNLIMITED_STEPS: StepCount = StepCount::MAX;

/// One of two kinds of fact about the cat on a given cell:
///
/// - An *escape*: if `cells` are all open, the cat forces its way out within `steps`, even with the catcher to move.
/// - A *trap*: if `cells` are all shut, the cat cannot force its way out within `steps`, even with the cat to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reason<const W: usize> {
    pub cells: Bits<W>,
    pub steps: StepCount,
}

const LANES: usize = 16;

/// It has no vector alignment on purpose: glibc reuses over-aligned memory badly, which breaks the memory cap.
#[derive(Clone, Copy)]
struct ReasonBlock<const W: usize> {
    words: [[u64; LANES]; W],
    steps: [StepCount; LANES],
}

/// The reasons of one cell. A list that is full and may not grow forgets its oldest.
#[derive(Clone, Default)]
struct ReasonList<const W: usize> {
    blocks: Vec<ReasonBlock<W>>,
    stored: usize,
    /// The slot for the next reason.
    next: usize,
}

/// A list of reasons of one kind for each cell.
pub struct ReasonTable<const W: usize> {
    lists: Vec<ReasonList<W>>,
    blocks: usize,
    /// Once there are this many, a list gets only its first.
    ample_blocks: usize,
}

impl<const W: usize> ReasonTable<W> {
    /// A longer list costs more to scan than it saves.
    const LONGEST: usize = if W > 8 { 128 } else { 256 };

    /// It will grow to `bytes`, and then by no more than a block a cell.
    pub fn new(cells: usize, bytes: usize) -> Self {
        Self {
            lists: vec![ReasonList::default(); cells],
            blocks: 0,
            ample_blocks: bytes / size_of::<ReasonBlock<W>>(),
        }
    }

    /// The memory that it holds.
    pub fn bytes(&self) -> usize {
        self.blocks * size_of::<ReasonBlock<W>>()
    }

    /// The memory that it may come to hold.
    pub fn most_bytes(&self) -> usize {
        let cells = self.lists.len();
        (self.ample_blocks + cells).min(cells * Self::LONGEST / LANES) * size_of::<ReasonBlock<W>>()
    }

    #[inline(always)]
    pub fn add(&mut self, meter: &mut Meter, cell: usize, reason: Reason<W>) -> Result<(), Stopped> {
        let list = &self.lists[cell];
        if list.next == list.blocks.len() * LANES {
            self.make_room(meter, cell)?;
        }
        self.store(cell, reason);
        Ok(())
    }

    /// Doubles a list that is full, or else starts to overwrite it.
    #[cold]
    fn make_room(&mut self, meter: &mut Meter, cell: usize) -> Result<(), Stopped> {
        let list = &mut self.lists[cell];
        let more = list.blocks.len().max(1);
        if !list.blocks.is_empty() && (list.stored == Self::LONGEST || self.blocks + more > self.ample_blocks)
        {
            list.next = 0;
            return Ok(());
        }
        meter.grow(more * size_of::<ReasonBlock<W>>())?;
        list.blocks.reserve_exact(more);
        list.blocks
            .resize(list.blocks.len() + more, ReasonBlock { words: [[0; LANES]; W], steps: [0; LANES] });
        self.blocks += more;
        Ok(())
    }

    #[inline(always)]
    fn store(&mut self, cell: usize, reason: Reason<W>) {
        let list = &mut self.lists[cell];
        let (block, lane) = (&mut list.blocks[list.next / LANES], list.next % LANES);
        (0..W).for_each(|word| block.words[word][lane] = reason.cells.0[word]);
        block.steps[lane] = reason.steps;
        list.next += 1;
        list.stored = list.stored.max(list.next);
    }

    /// Forgets every reason that has one of `cells`.
    pub fn forget(&mut self, cells: Bits<W>) {
        let mut kept = Vec::new();
        for cell in 0..self.lists.len() {
            self.scan::<0>(cell, cells, |reason| kept.push(reason));
            if kept.len() < self.lists[cell].stored {
                (self.lists[cell].stored, self.lists[cell].next) = (0, 0);
                kept.iter().for_each(|&reason| self.store(cell, reason));
            }
            kept.clear();
        }
    }

    /// Calls `found` with every reason of `cell` that has at most `SLACK` cells in `clash`.
    #[inline(always)]
    pub fn scan<const SLACK: u32>(&self, cell: usize, clash: Bits<W>, mut found: impl FnMut(Reason<W>)) {
        let &ReasonList { ref blocks, stored, .. } = &self.lists[cell];
        for (depth, block) in blocks[..stored.div_ceil(LANES)].iter().enumerate() {
            // Folding the words into one can only merge bits, so this filter lets every match through.
            let mut folded = [0; LANES];
            for (words, clash) in block.words.iter().zip(clash.0) {
                (0..LANES).for_each(|lane| folded[lane] |= words[lane] & clash);
            }
            for _ in 0..SLACK {
                folded = folded.map(|bits| bits & bits.wrapping_sub(1));
            }
            let mut passed =
                (0..LANES).fold(0_u32, |passed, lane| passed | u32::from(folded[lane] == 0) << lane);
            passed &= (1 << (stored - depth * LANES).min(LANES)) - 1;
            while passed != 0 {
                let lane = passed.trailing_zeros() as usize % LANES;
                passed &= passed - 1;
                let cells = Bits(from_fn(|word| block.words[word][lane]));
                if SLACK == 0 || (cells & clash).len() <= SLACK {
                    found(Reason { cells, steps: block.steps[lane] });
                }
            }
        }
    }
}
