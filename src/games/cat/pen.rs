//! How soon any cat can be left without a step.
//!
//! The search is the solver's must-play rule again. A cat that outlasts n walls does so on some set of open cells, so
//! the catcher need only try the walls that lie in every such set found so far.

use std::collections::HashMap;

use super::paths::{CellMap, layers};
use super::{Cell, CellSet, Position, Side};

/// A trap of up to this many walls is always found. The cells within that many steps just fit a `u128`.
const HORIZON: usize = 6;
/// So is any trap of a cat that is shut into this many cells, its own included.
const SMALL_PEN: usize = 16;

/// The cells around the cat, with one bit for each.
struct Pen {
    /// The cat's cell first, and the others by their distance from it.
    cells: Vec<Cell>,
    near: Vec<u128>,
    exits: u128,
    /// The longest trap that is looked for.
    horizon: usize,
    /// By the cat's cell and a number of walls: sets of open cells on which it outlasts them.
    refuges: HashMap<(usize, usize), Vec<u128>>,
    /// By the same: sets of open cells within which it does not.
    traps: HashMap<(usize, usize), Vec<u128>>,
}

/// The fewest walls that leave any cat without a step, if that is within the horizon.
pub fn trap_in(position: &Position) -> Option<usize> {
    if position.size().on_edge(position.cat()) {
        return None;
    }
    match position.to_move() {
        _ if position.steps().next().is_none() => Some(0),
        Side::Catcher => Pen::around(position).fastest().map(|(walls, _)| walls),
        Side::Cat => {
            position.steps().try_fold(0, |most, step| Some(most.max(trap_in(&position.after(step))?)))
        }
    }
}

/// Every wall that starts a fastest trap, nearest first. None if no trap is within the horizon. The catcher is to move.
pub fn fastest_walls(position: &Position) -> Vec<Cell> {
    let mut pen = Pen::around(position);
    let Some((walls, open)) = pen.fastest() else { return Vec::new() };
    let traps = |pen: &mut Pen, wall: usize| pen.threat(0, open & !(1 << wall), walls).is_none();
    let chosen: Vec<usize> = ones(open & !1).filter(|&wall| traps(&mut pen, wall)).collect();
    chosen.into_iter().map(|wall| pen.cells[wall]).collect()
}

impl Pen {
    fn around(position: &Position) -> Self {
        let (reach, edge) = (position.reach(), position.size().edge());
        let is_small = reach.len() <= SMALL_PEN && (reach & edge).is_empty();
        let horizon = if is_small { SMALL_PEN } else { HORIZON };
        let cells: Vec<Cell> =
            layers(CellSet::of(position.cat()), reach).take(horizon + 1).flat_map(CellSet::iter).collect();
        let mut bits = CellMap::filled(0_u8);
        (0..).zip(&cells).for_each(|(bit, &cell)| bits[cell] = bit);
        let all: CellSet = cells.iter().copied().collect();
        let pack = |cells: &mut dyn Iterator<Item = Cell>| {
            cells.filter(|&cell| all.contains(cell)).map(|cell| 1 << bits[cell]).sum()
        };
        let near = cells.iter().map(|cell| pack(&mut cell.around())).collect();
        Self {
            near,
            exits: pack(&mut edge.iter()),
            cells,
            horizon,
            refuges: HashMap::new(),
            traps: HashMap::new(),
        }
    }

    /// The fewest walls that trap the cat, and the open cells.
    fn fastest(&mut self) -> Option<(usize, u128)> {
        let open = (1 << self.cells.len()) - 1;
        // In the open, one look at the horizon settles it.
        if self.horizon == HORIZON && self.refuge(0, open, HORIZON).is_some() {
            return None;
        }
        (1..=self.horizon).find(|&walls| self.refuge(0, open, walls).is_none()).map(|walls| (walls, open))
    }

    /// With the catcher to move: cells of `open` on which the cat has a step after each of `walls` walls, or gets out.
    fn refuge(&mut self, cat: usize, open: u128, walls: usize) -> Option<u128> {
        if walls == 0 || self.exits & 1 << cat != 0 {
            return Some(0);
        }
        if let Some(&known) =
            self.refuges.get(&(cat, walls)).into_iter().flatten().find(|&&cells| cells & !open == 0)
        {
            return Some(known);
        }
        let open = self.within(cat, open, walls);
        if self.traps.get(&(cat, walls)).into_iter().flatten().any(|&cells| open & !cells == 0) {
            return None;
        }
        let (mut must_play, mut cells) = (open & !(1 << cat), 0);
        while let Some(wall) = ones(must_play & self.near[cat]).chain(ones(must_play)).next() {
            let Some(threat) = self.threat(cat, open & !(1 << wall), walls) else {
                self.traps.entry((cat, walls)).or_default().push(open);
                return None;
            };
            (must_play, cells) = (must_play & threat, cells | threat);
        }
        self.refuges.entry((cat, walls)).or_default().push(cells);
        Some(cells)
    }

    /// After the first of `walls` walls: a step, and a refuge from the others there.
    fn threat(&mut self, cat: usize, open: u128, walls: usize) -> Option<u128> {
        let mut steps = [(0, 0); 6];
        let count = steps
            .iter_mut()
            .zip(ones(self.near[cat] & open))
            .map(|(slot, step)| *slot = (self.room(step, open), step))
            .count();
        steps[..count].sort_unstable_by(|one, other| other.cmp(one));
        steps[..count].iter().find_map(|&(_, step)| Some(self.refuge(step, open, walls - 1)? | 1 << step))
    }

    fn room(&self, cell: usize, open: u128) -> u32 {
        if self.exits & 1 << cell != 0 { u32::MAX } else { (self.near[cell] & open).count_ones() }
    }

    /// The open cells within `steps` of the cat. No others matter to that many walls.
    fn within(&self, cat: usize, open: u128, steps: usize) -> u128 {
        let (mut seen, mut layer) = (1 << cat, 1 << cat);
        for _ in 0..steps {
            layer = ones(layer & !self.exits).fold(0, |next, cell| next | self.near[cell]) & open & !seen;
            seen |= layer;
        }
        seen
    }
}

fn ones(mut bits: u128) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}
