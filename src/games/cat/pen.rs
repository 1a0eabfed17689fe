//! How many walls it takes to leave the cat without a step, however well it plays.
//!
//! A *trap* is a way for the catcher to force that end, and its length is the number of walls that it takes. The *pen*
//! is the open cells near the cat, to which the search is confined. The solver uses both words in other senses.
//!
//! The cat *outlasts* n walls if it gets out, or still has a step after each of them. It needs only some of the open
//! cells to do so, and such a set of cells is a *refuge*. A wall outside a refuge leaves the refuge intact. So the
//! catcher need only try the walls that lie in every refuge found so far. The solver prunes by the same rule, which
//! `docs/background/solver.md` calls must-play.

use std::collections::HashMap;

use super::paths::{CellMap, layers};
use super::{Cell, CellSet, Position, Side};

/// A trap of up to this many walls is always found. The 127 cells within that many steps just fit a [`PenCells`].
const MAX_TRAP_WALLS: usize = 6;
/// A trap of any length is found if the cat is shut into at most this many cells, its own included.
const MAX_SMALL_PEN_CELLS: usize = 16;
/// The index of the cell on which the cat starts.
const START: usize = 0;

/// A set of the cells of a [`Pen`], in which bit `i` stands for `cells[i]`.
type PenCells = u128;

/// The fewest walls that leave the cat without a step, however it plays. Returns `None` if there is no trap, or none
/// within the limits of the search: see [`MAX_TRAP_WALLS`] and [`MAX_SMALL_PEN_CELLS`].
pub fn trap_in(position: &Position) -> Option<usize> {
    if position.size().on_edge(position.cat()) {
        return None;
    }
    if position.steps().next().is_none() {
        return Some(0);
    }

    match position.to_move() {
        Side::Catcher => Pen::around(position).min_trap_walls(),
        Side::Cat => {
            let mut longest = 0;
            for step in position.steps() {
                let walls = trap_in(&position.after(step))?;
                longest = longest.max(walls);
            }
            Some(longest)
        }
    }
}

/// Every wall that starts a fastest trap, the nearest to the cat first. The list is empty if [`trap_in`] finds no
/// trap. The catcher must be to move.
pub(crate) fn fastest_walls(position: &Position) -> Vec<Cell> {
    let mut pen = Pen::around(position);
    let Some(wall_count) = pen.min_trap_walls() else { return Vec::new() };

    let open = pen.all_cells();
    let mut walls = Vec::new();
    for wall in indices(open & !bit(START)) {
        let refuge = pen.refuge_after_step(START, open & !bit(wall), wall_count - 1);
        if refuge.is_none() {
            walls.push(pen.cells[wall]);
        }
    }
    walls
}

/// The open cells near the cat, and what the search has learnt about them. A cell is named by its index in `cells`.
struct Pen {
    /// The cat's cell comes first, and the others follow by their distance from it.
    cells: Vec<Cell>,
    /// The neighbours of each cell.
    neighbours: Vec<PenCells>,
    exits: PenCells,
    /// The longest trap that is looked for.
    max_walls: usize,
    /// The refuges found so far. The key is the cat's cell and the number of walls that the cat outlasts.
    refuges: HashMap<(usize, usize), Vec<PenCells>>,
    /// Sets of open cells that are known to hold no refuge. The key is as for `refuges`.
    traps: HashMap<(usize, usize), Vec<PenCells>>,
}

impl Pen {
    fn around(position: &Position) -> Self {
        let reach = position.reach();
        let edge = position.size().edge();
        let is_small = reach.len() <= MAX_SMALL_PEN_CELLS && !reach.meets(edge);
        // Each wall takes a cell, so no trap in a small pen is longer than the pen has cells.
        let max_walls = if is_small { MAX_SMALL_PEN_CELLS } else { MAX_TRAP_WALLS };

        let by_distance = layers(CellSet::of(position.cat()), reach);
        let cells: Vec<Cell> = by_distance.take(max_walls + 1).flat_map(CellSet::iter).collect();
        let in_pen: CellSet = cells.iter().copied().collect();
        let mut index_of = CellMap::filled(0_u8);
        for (index, &cell) in (0..).zip(&cells) {
            index_of[cell] = index;
        }

        // Different cells have different bits, so the sums below are unions.
        let bit_of = |cell: Cell| if in_pen.contains(cell) { bit(index_of[cell].into()) } else { 0 };
        let neighbours = cells.iter().map(|cell| cell.around().map(bit_of).sum()).collect();
        let exits = edge.iter().map(bit_of).sum();
        Self { cells, neighbours, exits, max_walls, refuges: HashMap::new(), traps: HashMap::new() }
    }

    fn all_cells(&self) -> PenCells {
        bit(self.cells.len()) - 1
    }

    fn is_exit(&self, cell: usize) -> bool {
        self.exits & bit(cell) != 0
    }

    /// The fewest walls that trap the cat from its start, with the catcher to move.
    fn min_trap_walls(&mut self) -> Option<usize> {
        let open = self.all_cells();

        // A cat that is not in a small pen usually outlasts the longest trap, and then no shorter one need be tried.
        if self.max_walls == MAX_TRAP_WALLS {
            let refuge = self.refuge(START, open, MAX_TRAP_WALLS);
            if refuge.is_some() {
                return None;
            }
        }
        (1..=self.max_walls).find(|&walls| self.refuge(START, open, walls).is_none())
    }

    /// With the catcher to move, finds cells of `open` on which the cat either gets out or has a step after each of
    /// the next `walls` walls. Returns `None` if the catcher can trap it with that many.
    fn refuge(&mut self, cat: usize, open: PenCells, walls: usize) -> Option<PenCells> {
        if walls == 0 || self.is_exit(cat) {
            // The cat needs no more cells, so its refuge is the empty set.
            return Some(0);
        }
        if let Some(refuge) = self.known_refuge(cat, open, walls) {
            return Some(refuge);
        }
        // The cat takes one step for each wall, so cells further away than that cannot matter.
        let open = self.within_steps(cat, open, walls);
        if self.is_known_trap(cat, open, walls) {
            return None;
        }

        let mut must_play = open & !bit(cat);
        let mut refuge = 0;
        while let Some(wall) = self.next_wall(cat, must_play) {
            let Some(answer) = self.refuge_after_step(cat, open & !bit(wall), walls - 1) else {
                self.traps.entry((cat, walls)).or_default().push(open);
                return None;
            };
            // The refuge that answers this wall also answers every other wall that lies outside that refuge.
            must_play &= answer;
            refuge |= answer;
        }
        self.refuges.entry((cat, walls)).or_default().push(refuge);
        Some(refuge)
    }

    /// With the cat to move, finds a step from which it outlasts `walls` more walls. Returns the refuge there, with
    /// the step's own cell added.
    fn refuge_after_step(&mut self, cat: usize, open: PenCells, walls: usize) -> Option<PenCells> {
        // The steps with the most room are tried first. The `(room, step)` pairs are sorted in an array, to save an
        // allocation.
        let mut buffer = [(0, 0); 6];
        let mut count = 0;
        for step in indices(self.neighbours[cat] & open) {
            buffer[count] = (self.room(step, open), step);
            count += 1;
        }
        let steps = &mut buffer[..count];
        steps.sort_unstable_by(|one, other| other.cmp(one));

        for &(_, step) in steps.iter() {
            if let Some(refuge) = self.refuge(step, open, walls) {
                return Some(refuge | bit(step));
            }
        }
        None
    }

    /// A refuge that was found earlier, and whose cells are all still open.
    fn known_refuge(&self, cat: usize, open: PenCells, walls: usize) -> Option<PenCells> {
        let refuges = self.refuges.get(&(cat, walls))?;
        refuges.iter().copied().find(|&refuge| is_subset(refuge, open))
    }

    /// Whether the search has already trapped the cat from here, with at least the cells of `open` open. Fewer open
    /// cells cannot help the cat.
    fn is_known_trap(&self, cat: usize, open: PenCells, walls: usize) -> bool {
        let Some(traps) = self.traps.get(&(cat, walls)) else { return false };
        traps.iter().any(|&trap| is_subset(open, trap))
    }

    /// Which of `candidates` to try next. Walls next to the cat come first.
    fn next_wall(&self, cat: usize, candidates: PenCells) -> Option<usize> {
        let adjacent = candidates & self.neighbours[cat];
        let preferred = if adjacent != 0 { adjacent } else { candidates };
        indices(preferred).next()
    }

    /// The number of open neighbours of `cell`. An exit has more room than any other cell.
    fn room(&self, cell: usize, open: PenCells) -> u32 {
        if self.is_exit(cell) { u32::MAX } else { (self.neighbours[cell] & open).count_ones() }
    }

    /// The cells that the cat can reach within `steps`, its own included.
    fn within_steps(&self, cat: usize, open: PenCells, steps: usize) -> PenCells {
        let mut seen = bit(cat);
        let mut layer = bit(cat);
        for _ in 0..steps {
            let mut adjacent = 0;
            for cell in indices(layer & !self.exits) {
                adjacent |= self.neighbours[cell];
            }
            layer = adjacent & open & !seen;
            seen |= layer;
        }
        seen
    }
}

/// The set that holds only the cell with this index.
fn bit(index: usize) -> PenCells {
    1 << index
}

fn is_subset(part: PenCells, whole: PenCells) -> bool {
    part & !whole == 0
}

/// The index of each cell in the set, in rising order.
fn indices(mut cells: PenCells) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if cells == 0 {
            return None;
        }
        let lowest = cells.trailing_zeros() as usize;
        // Clear the lowest bit.
        cells &= cells - 1;
        Some(lowest)
    })
}
