//! Finding short wins, by following only the most promising games of each turn.

use std::collections::HashSet;

use super::bound::{MAX_WALLS_NEEDED, WallBound};
use super::exact::ExactSearch;
use super::lazy::LazyState;
use crate::games::budget::Stopped;
use crate::games::cat::Cell;
use crate::games::cat::solver::Solver;
use crate::games::cat::solver::bits::Bits;

/// The most walls that are placed in one turn, before the cat steps.
const PLACED_AT_ONCE: usize = 2;
/// How far from the cat an ending is looked for, in steps.
const RANGE: usize = 8;

// A state's cost is counted in walls. These weights were found by trial, and decide only which wins are found first.
/// For each step between the cat and the ending.
const STEP_COST: f32 = 0.35;
/// For each step between the cat and the edge, up to `FAR`.
const DEPTH_GAIN: f32 = 0.6;
const FAR: u32 = 6;

struct Beam<'s, 'a, const W: usize> {
    search: &'s mut ExactSearch<'a, W>,
    solver: &'s mut Solver,
    width: usize,
    /// A win must take fewer walls than this.
    to_beat: usize,
    /// The states of the next turn, each with its cost.
    next: Vec<(f32, LazyState<W>)>,
    /// A state that costs more has no place among them.
    worst: f32,
}

/// A win with fewer walls than `to_beat`, if following `width` games finds one. It follows fewer if memory is short.
pub fn find_win<const W: usize>(
    search: &mut ExactSearch<'_, W>,
    solver: &mut Solver,
    start: &LazyState<W>,
    width: usize,
    to_beat: usize,
) -> Result<Option<Vec<Cell>>, Stopped> {
    let mut beam = Beam { search, solver, width, to_beat, next: Vec::new(), worst: f32::INFINITY };
    let mut states = vec![start.clone()];
    while let Some(first) = states.first().filter(|state| state.turns() < to_beat) {
        // Each place holds a state of this turn and two of the next, and a list may be half empty.
        let bytes_a_place = 6 * first.max_bytes();
        beam.width = width.min(beam.solver.spare_memory() / bytes_a_place).max(1);
        beam.solver.claim(beam.width * bytes_a_place)?;
        for state in &states {
            if let Some(walls) = beam.search.win_within(beam.solver, state, 0)? {
                return Ok(Some(walls));
            }
        }
        states.into_iter().try_for_each(|state| beam.expand(state, PLACED_AT_ONCE))?;
        beam.narrow();
        (states, beam.worst) = (beam.next.drain(..).map(|(_, state)| state).collect(), f32::INFINITY);
    }
    Ok(None)
}

impl<const W: usize> Beam<'_, '_, W> {
    /// Offers the states that follow from placing up to `walls` spare walls now.
    fn expand(&mut self, mut state: LazyState<W>, walls: usize) -> Result<(), Stopped> {
        self.solver.tick()?;
        let (search, turns) = (&mut *self.search, self.to_beat - 1 - state.turns());
        if turns == 0
            || !search.bound.allows(search.cat.board, &state, turns)
            || search.obstacle(&state).is_empty()
        {
            return Ok(());
        }
        let view = search.cat.look(&state);
        let cells = if walls > 0 { view.matters & state.placeable() } else { Bits::NONE };
        for wall in cells.iter() {
            let mut next = state.clone();
            next.place(wall);
            self.expand(next, walls - 1)?;
            state.rule_out(Bits::of(wall));
        }
        if !state.is_impossible() && self.search.cat.step(self.solver, &mut state, view)? {
            let cost = self.cost(&state);
            if cost < self.worst {
                self.next.push((cost, state));
            }
            if self.next.len() >= 2 * self.width {
                self.narrow();
            }
        }
        Ok(())
    }

    /// Keeps the cheapest of the next states, no two of them with the same board.
    fn narrow(&mut self) {
        let mut seen = HashSet::new();
        self.next.sort_by(|one, other| one.0.total_cmp(&other.0));
        self.next.retain(|(_, state)| seen.insert((state.cat, state.open.0)));
        self.next.truncate(self.width);
        if let Some(&(cost, _)) = self.next.get(self.width - 1) {
            self.worst = cost;
        }
    }

    /// A guess at the walls that are still missing: lower when an ending is near and the edge is far.
    fn cost(&mut self, state: &LazyState<W>) -> f32 {
        let board = self.search.cat.board;
        let depth = match self.search.cat.way_out(state).len() {
            0 => FAR,
            steps => steps.min(FAR),
        };
        let (cells, mut best) = (board.within(state.cat, state.open, RANGE), (MAX_WALLS_NEEDED + 1) as f32);
        for walls in 0..=MAX_WALLS_NEEDED {
            if walls as f32 >= best {
                break;
            }
            let endings = WallBound::Pair.endings(board, state.open, cells, walls);
            let (mut reached, mut steps) = (Bits::of(state.cat), 0.0);
            while !endings.is_empty() && !reached.meets(endings) {
                reached |= board.arena.grow(reached) & cells;
                steps += 1.0;
            }
            if !endings.is_empty() {
                best = best.min(walls as f32 + STEP_COST * steps);
            }
        }
        best - DEPTH_GAIN * depth as f32 - state.spare_walls() as f32
    }
}
