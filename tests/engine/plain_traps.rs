//! Plain searches for traps on boards of up to 128 cells. They share no code with the solver.

use std::collections::HashMap;

use nimcat::games::cat::{Cell, Position};

/// A set of cells, in which a cell's bit is its place in row order.
type Cells = u128;

fn members(cells: Cells) -> impl Iterator<Item = usize> {
    (0..128).filter(move |index| cells >> index & 1 == 1)
}

pub struct PlainTraps {
    cells: Vec<Cell>,
    neighbours: Vec<Vec<usize>>,
    is_exit: Vec<bool>,
    cat: usize,
    open: Cells,
    /// The results of `cells_used`, by the cat's cell and the number of walls.
    survivals: HashMap<(usize, usize), Vec<Cells>>,
    /// The open cells with which `cells_used` found the cat trapped, by the same key.
    defeats: HashMap<(usize, usize), Vec<Cells>>,
}

impl PlainTraps {
    /// The catcher is to move in `position`.
    pub fn new(position: &Position) -> Self {
        let cells: Vec<Cell> = position.size().cells().iter().collect();
        let index_of = |cell: Cell| cells.iter().position(|&other| other == cell);
        Self {
            neighbours: cells.iter().map(|cell| cell.around().filter_map(index_of).collect()).collect(),
            is_exit: cells.iter().map(|&cell| position.size().on_edge(cell)).collect(),
            cat: index_of(position.cat()).unwrap(),
            open: position.open().iter().map(|cell| 1 << index_of(cell).unwrap()).sum(),
            survivals: HashMap::new(),
            defeats: HashMap::new(),
            cells,
        }
    }

    /// Every first wall of a trap within `walls`, found by trying every wall that the cat could run into.
    pub fn first_walls_by_brute_force(&self, walls: usize) -> Vec<Cell> {
        let trapping =
            self.first_walls().filter(|wall| !self.has_step(self.cat, self.open & !(1 << wall), walls - 1));
        trapping.map(|wall| self.cells[wall]).collect()
    }

    /// The same, with one shortcut: a wall on a cell that the cat's defence did not use does not break that defence.
    pub fn first_walls_by_pruning(&mut self, walls: usize) -> Vec<Cell> {
        let mut trapping = Vec::new();
        for wall in self.first_walls() {
            if self.cells_used_by_step(self.cat, self.open & !(1 << wall), walls - 1).is_none() {
                trapping.push(self.cells[wall]);
            }
        }
        trapping
    }

    fn first_walls(&self) -> impl Iterator<Item = usize> + use<> {
        members(self.open & !(1 << self.cat))
    }

    fn steps(&self, cat: usize, open: Cells) -> Vec<usize> {
        self.neighbours[cat].iter().copied().filter(|step| open >> step & 1 == 1).collect()
    }

    /// The cells that the cat can walk to in at most `steps`.
    fn within(&self, cat: usize, open: Cells, steps: usize) -> Cells {
        let mut reached: Cells = 1 << cat;
        let mut latest = vec![cat];
        for _ in 0..steps {
            for cell in std::mem::take(&mut latest) {
                for next in self.steps(cell, open & !reached) {
                    reached |= 1 << next;
                    latest.push(next);
                }
            }
        }
        reached
    }

    /// Whether the cat, to move, has a step from which it outlasts `walls`.
    fn has_step(&self, cat: usize, open: Cells, walls: usize) -> bool {
        self.steps(cat, open).into_iter().any(|step| {
            if walls == 0 || self.is_exit[step] {
                return true;
            }
            let mut near_walls = members(self.within(step, open, walls) & !(1 << step));
            near_walls.all(|wall| self.has_step(step, open & !(1 << wall), walls - 1))
        })
    }

    /// The cells that the cat, to move, uses to outlast `walls`, or `None` if it cannot.
    fn cells_used_by_step(&mut self, cat: usize, open: Cells, walls: usize) -> Option<Cells> {
        let mut steps = self.steps(cat, open);
        steps.sort_by_key(|&step| (!self.is_exit[step], 6 - self.steps(step, open).len()));
        steps.into_iter().find_map(|step| Some(self.cells_used(step, open, walls)? | 1 << step))
    }

    /// The same with the catcher to move.
    fn cells_used(&mut self, cat: usize, open: Cells, walls: usize) -> Option<Cells> {
        if walls == 0 || self.is_exit[cat] {
            return Some(0);
        }
        let key = (cat, walls);
        if let Some(&used) = self.survivals.entry(key).or_default().iter().find(|&&used| used & !open == 0) {
            return Some(used);
        }
        let open = self.within(cat, open, walls);
        if self.defeats.entry(key).or_default().iter().any(|&was_open| open & !was_open == 0) {
            return None;
        }

        let mut used = 0;
        let mut walls_to_try = open & !(1 << cat);
        while walls_to_try != 0 {
            let next_to_cat = self.steps(cat, walls_to_try).first().copied();
            let wall = next_to_cat.unwrap_or(walls_to_try.trailing_zeros() as usize);
            let Some(defence) = self.cells_used_by_step(cat, open & !(1 << wall), walls - 1) else {
                self.defeats.entry(key).or_default().push(open);
                return None;
            };
            used |= defence;
            walls_to_try &= defence;
        }
        self.survivals.entry(key).or_default().push(used);
        Some(used)
    }
}
