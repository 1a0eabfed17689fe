//! The solver's memory: for each cell of the cat, the reasons why earlier searches ended as they did.
//!
//! A reason serves every position that contains it, so a lookup is a scan for subsets. Reasons are stored word by
//! word in blocks, which lets the compiler test a whole block with a few vector instructions.

use std::array::from_fn;

use super::bits::Bits;

/// A number of the cat's steps.
pub type Steps = u16;
/// No limit on the steps.
pub const EVER: Steps = Steps::MAX;

/// One of two kinds of fact about the cat on a given cell:
///
/// - An *escape*: if `cells` are all open, the cat forces its way out within `steps`, even with the catcher to move.
/// - A *trap*: if `cells` are all shut, the cat cannot force its way out within `steps`, even with the cat to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reason<const W: usize> {
    pub cells: Bits<W>,
    pub steps: Steps,
}

const LANES: usize = 16;
/// A longer list costs more to scan than it saves.
const LONGEST_LIST: usize = 256;

/// It has no vector alignment on purpose: glibc reuses over-aligned memory badly, which breaks the memory cap.
#[derive(Clone, Copy)]
struct Block<const W: usize> {
    words: [[u64; LANES]; W],
    steps: [Steps; LANES],
}

/// A list of reasons of one kind for each cell. A full list forgets its oldest.
pub struct Reasons<const W: usize> {
    /// Every cell's first block, then every cell's second, and so on, as far as the longest list needs.
    blocks: Vec<Block<W>>,
    /// How many reasons each cell has ever been given.
    added: Vec<usize>,
    longest: usize,
}

impl<const W: usize> Reasons<W> {
    /// Reserves all the memory that it will ever use: at most `bytes`, but no less than one block a cell.
    pub fn new(cells: usize, bytes: usize) -> Self {
        let depth = (bytes / (cells * size_of::<Block<W>>())).clamp(1, LONGEST_LIST / LANES);
        Self { blocks: Vec::with_capacity(depth * cells), added: vec![0; cells], longest: depth * LANES }
    }

    pub fn bytes(&self) -> usize {
        self.blocks.capacity() * size_of::<Block<W>>()
    }

    #[inline(always)]
    pub fn add(&mut self, cell: usize, reason: Reason<W>) {
        let (slot, cells) = (self.added[cell] % self.longest, self.added.len());
        self.added[cell] += 1;
        let index = slot / LANES * cells + cell;
        if index >= self.blocks.len() {
            self.blocks
                .resize(self.blocks.len() + cells, Block { words: [[0; LANES]; W], steps: [0; LANES] });
        }
        let block = &mut self.blocks[index];
        (0..W).for_each(|word| block.words[word][slot % LANES] = reason.cells.0[word]);
        block.steps[slot % LANES] = reason.steps;
    }

    /// Calls `found` with every reason of `cell` that has at most `SLACK` cells in `clash`.
    #[inline(always)]
    pub fn scan<const SLACK: u32>(&self, cell: usize, clash: Bits<W>, mut found: impl FnMut(Reason<W>)) {
        let stored = self.added[cell].min(self.longest);
        for depth in 0..stored.div_ceil(LANES) {
            let block = &self.blocks[depth * self.added.len() + cell];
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
