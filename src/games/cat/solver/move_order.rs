//! Which wall and which step to try first. This changes how long a search takes, and never its result.
//!
//! Two quantities spread over the open cells: *promise* from the exits inward, and *traffic* from the cat outward.
//! The cat tries the step with the most promise, and the catcher the wall with the most of both.
//! The constants were fitted by random search, to the fewest nodes on dealt 11×11 boards.

use super::arena::Arena;
use super::bits::Bits;

/// Factors on the worth of a wall that is known to answer one step of the cat, or two.
pub const ANSWERS_ONE: f32 = 7.6;
pub const ANSWERS_TWO: f32 = 50.0;
/// The factor on the worth of a step that two walls are known to trap.
pub const NEARLY_TRAPPED: f32 = 0.6;
/// The traffic on the cat's own steps, the share that each cell passes to each neighbour, and an exit's discount.
const FIRST_TRAFFIC: f32 = 2.15;
const PASSED_ON: f32 = 0.346;
const EXIT_TRAFFIC: f32 = 0.5;
/// Spreading no further than this keeps every number finite.
const FURTHEST: usize = 24;

const LANES: usize = 8;
/// Room before and after the cells, for the neighbours of the first and last.
const MARGIN: usize = 40;

pub struct MoveOrder {
    stride: usize,
    /// The bit that the lists below start at. They cover only the stretch of the bitboard that the field lies in.
    first: usize,
    /// 1 on the open exits, and 0 elsewhere.
    exits: Vec<f32>,
    /// 1 on the open inner cells beyond the cat's neighbours, and 0 elsewhere.
    inner: Vec<f32>,
    traffic: Vec<f32>,
    /// These three have a margin.
    promise: Vec<f32>,
    wave: Vec<f32>,
    spare: Vec<f32>,
}

impl MoveOrder {
    pub fn new<const W: usize>(arena: &Arena<W>) -> Self {
        let cells = arena.inner | arena.exits;
        let first = cells.first().unwrap_or(0) / LANES * LANES;
        let plain = || vec![0.0; cells.last().map_or(0, |last| last + 1 - first).next_multiple_of(LANES)];
        let wide = || vec![0.0; plain().len() + 2 * MARGIN];
        let stride = arena.layout.stride;
        Self {
            stride,
            first,
            exits: plain(),
            inner: plain(),
            traffic: plain(),
            promise: wide(),
            wave: wide(),
            spare: wide(),
        }
    }

    /// Spreads both quantities for a cat with these `steps` and the open cells `ahead` of them, `distance`
    /// steps from an exit.
    #[inline(always)]
    pub fn spread<const W: usize>(
        &mut self,
        arena: &Arena<W>,
        steps: Bits<W>,
        ahead: Bits<W>,
        distance: usize,
    ) {
        expand(ahead & arena.exits, self.first, &mut self.exits);
        expand(ahead & arena.inner, self.first, &mut self.inner);
        let (stride, cells) = (self.stride, self.exits.len());
        let (exits, inner, traffic) = (&self.exits[..], &self.inner[..cells], &mut self.traffic[..cells]);

        self.promise[MARGIN..][..cells].copy_from_slice(exits);
        for _ in 0..distance.min(FURTHEST) {
            let (around, next) =
                (Around::new(&self.promise, stride, cells), &mut self.spare[MARGIN..][..cells]);
            for cell in 0..cells {
                next[cell] = exits[cell] + inner[cell] * promise(around.sum(cell));
            }
            std::mem::swap(&mut self.promise, &mut self.spare);
        }

        self.wave.fill(0.0);
        traffic.fill(0.0);
        let around = Around::new(&self.promise, stride, cells);
        let steps = || steps.iter().map(|step| step - self.first);
        for step in steps() {
            (self.wave[MARGIN + step], traffic[step]) = (1.0, FIRST_TRAFFIC);
            self.spare[MARGIN + step] = promise(around.sum(step));
        }
        steps().for_each(|step| self.promise[MARGIN + step] = self.spare[MARGIN + step]);
        for _ in 0..=distance.min(FURTHEST) {
            let (around, next) = (Around::new(&self.wave, stride, cells), &mut self.spare[MARGIN..][..cells]);
            for cell in 0..cells {
                let arriving = around.sum(cell) * PASSED_ON;
                next[cell] = arriving * inner[cell];
                traffic[cell] += arriving * (inner[cell] + EXIT_TRAFFIC * exits[cell]);
            }
            std::mem::swap(&mut self.wave, &mut self.spare);
        }
    }

    #[inline(always)]
    pub fn step_worth(&self, step: usize) -> f32 {
        self.promise[MARGIN + step - self.first]
    }

    /// Never 0, so that the factors above still count where nothing has spread.
    #[inline(always)]
    pub fn wall_worth(&self, wall: usize) -> f32 {
        self.traffic[wall - self.first] * self.promise[MARGIN + wall - self.first] + 1e-30
    }
}

/// A cell's promise, from the sum of its neighbours'. The square favours a cell with several good neighbours.
#[inline(always)]
fn promise(around: f32) -> f32 {
    const MOST: f32 = 1.33;
    let promise = around * (0.077 + 0.03 * around);
    if promise < MOST { promise } else { MOST }
}

/// A quantity, shifted once toward each neighbour.
struct Around<'a>([&'a [f32]; 6]);

impl<'a> Around<'a> {
    #[inline(always)]
    fn new(values: &'a [f32], stride: usize, cells: usize) -> Self {
        let from = |start: usize| &values[start..][..cells];
        let (above, below) = (MARGIN - stride, MARGIN + stride);
        Self([from(MARGIN - 1), from(MARGIN + 1), from(above - 1), from(above), from(below), from(below + 1)])
    }

    #[inline(always)]
    fn sum(&self, cell: usize) -> f32 {
        let [a, b, c, d, e, f] = self.0;
        (a[cell] + b[cell]) + (c[cell] + d[cell]) + (e[cell] + f[cell])
    }
}

/// Writes each bit from `first` on as 0.0 or 1.0.
#[inline(always)]
fn expand<const W: usize>(bits: Bits<W>, first: usize, values: &mut [f32]) {
    static BYTES: [[f32; LANES]; 256] = {
        let (mut table, mut bit) = ([[0.0; LANES]; 256], 0);
        while bit < 256 * LANES {
            table[bit / LANES][bit % LANES] = ((bit / LANES) >> (bit % LANES) & 1) as f32;
            bit += 1;
        }
        table
    };
    let bytes = bits.0.map(u64::to_le_bytes);
    for (values, &byte) in values.as_chunks_mut().0.iter_mut().zip(&bytes.as_flattened()[first / LANES..]) {
        *values = BYTES[usize::from(byte)];
    }
}
