//! Who wins a position, proved. `docs/solver.md` explains the method.
//!
//! `search` solves one [`Field`]. This file puts questions about real positions to it, through `fence` on boards
//! too large to search whole.

mod arena;
mod bits;
mod engine;
mod fence;
mod flow;
mod horizon;
mod meter;
mod moves;
mod reasons;
mod search;
mod threats;
mod turn;

pub use arena::Field;
use engine::Engine;
pub use engine::Escape;
use meter::Meter;
pub use moves::{Moves, WallFilter};
pub use reasons::{EVER, Steps};

use super::{CellSet, Position, Side};
pub use crate::games::budget::{Budget, Stopped};

/// Why a position is won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(clippy::large_enum_variant, reason = "it is only ever returned, and a box would allocate")]
pub enum Proof {
    Cat(Escape),
    /// The catcher keeps the cat from the exits of this field.
    Catcher(Field),
}

/// Answers exact questions within one [`Budget`]. What it learns from one speeds up the next, and never changes
/// an answer.
pub struct Solver {
    meter: Meter,
    /// The most recently used comes last.
    engines: Vec<(Field, Box<dyn Engine>)>,
}

impl Solver {
    /// With less memory than this, the largest board does not fit the budget.
    pub const LEAST_MEMORY: usize = 16 << 20;

    pub fn new(budget: Budget) -> Self {
        Self { meter: Meter { budget, nodes: 0, last_node: u64::MAX }, engines: Vec::new() }
    }

    /// The positions searched so far.
    pub fn nodes(&self) -> u64 {
        self.meter.nodes
    }

    /// The memory reserved for reasons.
    pub fn bytes(&self) -> usize {
        self.engines.iter().map(|(_, engine)| engine.bytes()).sum()
    }

    /// Gives up on `work` after about `nodes` more nodes, and then gives `None`.
    pub fn within_nodes<T>(
        &mut self,
        nodes: u64,
        work: impl FnOnce(&mut Self) -> Result<T, Stopped>,
    ) -> Result<Option<T>, Stopped> {
        self.meter.last_node = self.meter.nodes.saturating_add(nodes);
        let outcome = work(self);
        self.meter.last_node = u64::MAX;
        outcome.map(Some).or_else(|Stopped| self.meter.budget.check().map(|()| None))
    }

    pub fn winner(&mut self, position: &Position) -> Result<Side, Stopped> {
        Ok(if self.escape(position, EVER)?.is_some() { Side::Cat } else { Side::Catcher })
    }

    /// An escape within `limit` steps, if the cat can force one.
    pub fn escape(&mut self, position: &Position, limit: Steps) -> Result<Option<Escape>, Stopped> {
        Ok(match self.prove(position, limit)? {
            Proof::Cat(escape) => Some(escape),
            Proof::Catcher(_) => None,
        })
    }

    /// The fewest steps in which the cat can force its way out, if it can.
    pub fn escape_time(&mut self, position: &Position) -> Result<Option<Steps>, Stopped> {
        let Some(Escape { steps: most, .. }) = self.escape(position, EVER)? else { return Ok(None) };
        for limit in 1..most {
            if self.escape(position, limit)?.is_some() {
                return Ok(Some(limit));
            }
        }
        Ok(Some(most))
    }

    /// Whether the cat can force its way out within `limit` steps, and why. The catcher's field is the first of
    /// the fences that holds, so it depends on the position alone.
    pub fn prove(&mut self, position: &Position, limit: Steps) -> Result<Proof, Stopped> {
        let board = Field::board(position.size());
        for fence in fence::fences(position) {
            match self.escape_from(&fence, position, limit)? {
                None => return Ok(Proof::Catcher(fence)),
                Some(escape) if fence::is_real(&escape, &fence, &board) => return Ok(Proof::Cat(escape)),
                Some(_) => {}
            }
            // The fence may have let the cat out by a false exit though a real one would do.
            if let Some(pen) = fence::pen(&fence, &board)
                && let Some(escape) = self.escape_from(&pen, position, limit)?
            {
                return Ok(Proof::Cat(escape));
            }
        }
        Ok(self.escape_from(&board, position, limit)?.map_or(Proof::Catcher(board), Proof::Cat))
    }

    /// As [`escape`](Self::escape), but in the game on `field`. A cat that is not inside it has won.
    pub fn escape_from(
        &mut self,
        field: &Field,
        position: &Position,
        limit: Steps,
    ) -> Result<Option<Escape>, Stopped> {
        if !field.inner.contains(position.cat()) {
            return Ok(Some(Escape { cells: CellSet::EMPTY, steps: 0 }));
        }
        if position.steps().next().is_none() {
            return Ok(None);
        }
        self.meter.budget.check()?;
        self.bring_forward(field);
        let (_, engine) = self.engines.last_mut().expect("the field has an engine now");
        engine.escape(&mut self.meter, position, limit)
    }

    /// Puts the engine for `field` last, making it if need be, at the cost of those unused for longest.
    fn bring_forward(&mut self, field: &Field) {
        if let Some(index) = self.engines.iter().rposition(|(known, _)| known == field) {
            return self.engines[index..].rotate_left(1);
        }
        const MOST_ENGINES: usize = 12;
        // The last third is for the geometry, the stack, and what the allocator keeps of engines that were dropped.
        let (memory, share) = (self.meter.budget.memory / 3 * 2, self.meter.budget.memory / 4);
        while self.engines.len() >= MOST_ENGINES
            || (self.bytes() + share > memory && !self.engines.is_empty())
        {
            self.engines.remove(0);
        }
        self.engines.push((*field, engine::engine(field, share)));
    }
}
