//! Scores that say which wall and which step to try first. They change how long a search takes, and never its result.
//!
//! Two quantities spread over the open cells:
//!
//! - *Promise* spreads inward from the exits. It is high on a cell that has many short ways out.
//! - *Traffic* spreads outward from the cat. It is high on a cell that many of the cat's short walks pass through.
//!
//! The cat first tries the step with the most promise, and the catcher the wall with the most of both. No theory stands
//! behind the factors below. They were fitted by random search, to minimise the nodes searched on 11×11 boards with
//! randomly dealt walls.

use super::arena::Arena;
use super::bits::Bits;
use super::layout::MAX_STRIDE;

/// Multiplies the score of a wall that is known to answer none of the cat's steps, one of them, or more.
pub(crate) const FACTORS_BY_ANSWERED_STEPS: [f32; 3] = [1.0, 7.6, 50.0];
/// Multiplies the score of a step that leads into a known trap with only two gaps.
pub(crate) const NEARLY_TRAPPED_FACTOR: f32 = 0.6;

/// A cell's promise is `linear * s + square * s * s`, where `s` is the total promise of its neighbours. This constant
/// and the next are the two weights.
const PROMISE_LINEAR_WEIGHT: f32 = 0.077;
const PROMISE_SQUARE_WEIGHT: f32 = 0.03;
const MAX_PROMISE: f32 = 1.33;

/// The traffic on each cell that the cat can step to.
const STEP_TRAFFIC: f32 = 2.15;
/// The share of its traffic that a cell passes to each neighbour.
const TRAFFIC_PASSED_ON: f32 = 0.346;
/// Multiplies the traffic that arrives at an exit.
const EXIT_TRAFFIC_FACTOR: f32 = 0.5;

/// The limit on the rounds of spreading, which keeps the numbers from overflowing.
const MAX_SPREAD_STEPS: usize = 24;
/// This is added to each wall's score, so that the factors above still rank the walls that nothing has spread to.
const MIN_WALL_SCORE: f32 = 1e-30;

/// The lists of a [`MoveOrder`] have one number for each bit, and are filled from a bitboard one byte at a time.
const BYTE_BITS: usize = 8;
/// The number of zeros at each end of a padded list. They stand for the missing neighbours of the first and last cells.
const PADDING: usize = MAX_STRIDE + BYTE_BITS;

/// The promise and traffic of the position that was last given to [`rank_steps`](Self::rank_steps).
///
/// Each list has a number for every cell, walls included, so that the loops over them compile to vector instructions.
pub(crate) struct MoveOrder {
    stride: usize,
    /// The bit that the lists start at. They cover only the stretch of the bitboard that the sub-game lies in.
    first_bit: usize,
    /// 1 on the open exits, and 0 elsewhere.
    exits: Vec<f32>,
    /// 1 on the open inner cells beyond the cat's neighbours, and 0 elsewhere.
    inner: Vec<f32>,
    traffic: Vec<f32>,
    /// `promise`, `wave` and `scratch` have [`PADDING`] zeros at each end.
    promise: Vec<f32>,
    /// The traffic that arrived in the latest round of spreading.
    wave: Vec<f32>,
    /// Each round of spreading is written here, and then swapped with the list that it replaces.
    scratch: Vec<f32>,
}

impl MoveOrder {
    pub(crate) fn new<const W: usize>(arena: &Arena<W>) -> Self {
        let cells = arena.inner | arena.exits;
        let first_bit = cells.first().unwrap_or(0) / BYTE_BITS * BYTE_BITS;
        let end_bit = cells.last().map_or(0, |last| last + 1);
        let length = (end_bit - first_bit).next_multiple_of(BYTE_BITS);
        let padded_length = length + 2 * PADDING;
        Self {
            stride: arena.layout.stride,
            first_bit,
            exits: vec![0.0; length],
            inner: vec![0.0; length],
            traffic: vec![0.0; length],
            promise: vec![0.0; padded_length],
            wave: vec![0.0; padded_length],
            scratch: vec![0.0; padded_length],
        }
    }

    /// Works out the promise in a position. The cat can step to the cells `steps`, the open cells beyond those are
    /// `ahead`, and the nearest exit is `distance` steps away.
    #[inline(always)]
    pub(crate) fn rank_steps<const W: usize>(
        &mut self,
        arena: &Arena<W>,
        steps: Bits<W>,
        ahead: Bits<W>,
        distance: usize,
    ) {
        write_as_floats(ahead & arena.exits, self.first_bit, &mut self.exits);
        write_as_floats(ahead & arena.inner, self.first_bit, &mut self.inner);

        self.spread_promise(steps, distance.min(MAX_SPREAD_STEPS));
    }

    /// Works out the traffic, and appends the score of a wall on each cell to `scores`, in the order of
    /// [`index_of`](Self::index_of). The position and the arguments must be those of the last `rank_steps`.
    #[inline(always)]
    pub(crate) fn push_wall_scores<const W: usize>(
        &mut self,
        steps: Bits<W>,
        distance: usize,
        scores: &mut Vec<f32>,
    ) {
        self.spread_traffic(steps, distance.min(MAX_SPREAD_STEPS) + 1);
        let quantities = self.traffic.iter().zip(&self.promise[PADDING..]);
        scores.extend(quantities.map(|(traffic, promise)| traffic * promise + MIN_WALL_SCORE));
    }

    #[inline(always)]
    fn spread_promise<const W: usize>(&mut self, steps: Bits<W>, rounds: usize) {
        // Cutting all slices to one length lets the compiler drop the bounds checks in the inner loop.
        let length = self.exits.len();
        let exits = &self.exits[..length];
        let inner = &self.inner[..length];

        self.promise[PADDING..][..length].copy_from_slice(exits);
        for _ in 0..rounds {
            let neighbours = NeighbourValues::new(&self.promise, self.stride, length);
            let next = &mut self.scratch[PADDING..][..length];
            for cell in 0..length {
                next[cell] = exits[cell] + inner[cell] * promise_from(neighbours.sum(cell));
            }
            std::mem::swap(&mut self.promise, &mut self.scratch);
        }

        // The cells of the cat's steps get their promise last. The values are first written to `scratch`, so that one
        // step's promise does not feed into a neighbouring step's.
        let neighbours = NeighbourValues::new(&self.promise, self.stride, length);
        for step in steps.iter() {
            let cell = step - self.first_bit;
            self.scratch[PADDING + cell] = promise_from(neighbours.sum(cell));
        }
        for step in steps.iter() {
            let cell = step - self.first_bit;
            self.promise[PADDING + cell] = self.scratch[PADDING + cell];
        }
    }

    #[inline(always)]
    fn spread_traffic<const W: usize>(&mut self, steps: Bits<W>, rounds: usize) {
        let length = self.exits.len();
        let exits = &self.exits[..length];
        let inner = &self.inner[..length];
        let traffic = &mut self.traffic[..length];

        self.wave.fill(0.0);
        traffic.fill(0.0);
        for step in steps.iter() {
            let cell = step - self.first_bit;
            self.wave[PADDING + cell] = 1.0;
            traffic[cell] = STEP_TRAFFIC;
        }

        for _ in 0..rounds {
            let neighbours = NeighbourValues::new(&self.wave, self.stride, length);
            let next = &mut self.scratch[PADDING..][..length];
            for cell in 0..length {
                let arriving = neighbours.sum(cell) * TRAFFIC_PASSED_ON;
                next[cell] = arriving * inner[cell];
                traffic[cell] += arriving * (inner[cell] + EXIT_TRAFFIC_FACTOR * exits[cell]);
            }
            std::mem::swap(&mut self.wave, &mut self.scratch);
        }
    }

    #[inline(always)]
    pub(crate) fn step_score(&self, step: usize) -> f32 {
        self.promise[PADDING + self.index_of(step)]
    }

    /// Where `cell` stands in the lists.
    #[inline(always)]
    pub(crate) fn index_of(&self, cell: usize) -> usize {
        cell - self.first_bit
    }
}

/// A cell's promise, given the sum of its neighbours' promise. The square favours a cell with several good neighbours.
#[inline(always)]
fn promise_from(sum: f32) -> f32 {
    let promise = sum * (PROMISE_LINEAR_WEIGHT + PROMISE_SQUARE_WEIGHT * sum);
    if promise < MAX_PROMISE { promise } else { MAX_PROMISE }
}

/// Six views of a padded list. At a cell's index, each view holds the value of one of that cell's neighbours.
struct NeighbourValues<'a>([&'a [f32]; 6]);

impl<'a> NeighbourValues<'a> {
    #[inline(always)]
    fn new(padded: &'a [f32], stride: usize, length: usize) -> Self {
        let view = |start: usize| &padded[start..][..length];
        let above = PADDING - stride;
        let below = PADDING + stride;
        Self([
            view(PADDING - 1),
            view(PADDING + 1),
            view(above - 1),
            view(above),
            view(below),
            view(below + 1),
        ])
    }

    #[inline(always)]
    fn sum(&self, cell: usize) -> f32 {
        let [left, right, upper_left, upper_right, lower_left, lower_right] = self.0;
        let beside = left[cell] + right[cell];
        let above = upper_left[cell] + upper_right[cell];
        let below = lower_left[cell] + lower_right[cell];
        beside + above + below
    }
}

/// For each byte, its bits as 0.0 or 1.0, lowest first.
static BYTE_AS_FLOATS: [[f32; BYTE_BITS]; 256] = {
    let mut table = [[0.0; BYTE_BITS]; 256];
    let mut byte = 0;
    while byte < table.len() {
        let mut bit = 0;
        while bit < BYTE_BITS {
            table[byte][bit] = ((byte >> bit) & 1) as f32;
            bit += 1;
        }
        byte += 1;
    }
    table
};

/// Fills `floats` with the bits from `first_bit` on, each as 0.0 or 1.0.
#[inline(always)]
fn write_as_floats<const W: usize>(bits: Bits<W>, first_bit: usize, floats: &mut [f32]) {
    let words = bits.0.map(u64::to_le_bytes);
    let bytes = &words.as_flattened()[first_bit / BYTE_BITS..];
    let (chunks, _) = floats.as_chunks_mut();
    for (chunk, &byte) in chunks.iter_mut().zip(bytes) {
        *chunk = BYTE_AS_FLOATS[usize::from(byte)];
    }
}
