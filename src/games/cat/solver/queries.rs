//! Questions about real positions. Each goes to the search of one [`SubGame`], or through fences on a board too large to
//! search whole. "Large boards" in `docs/solver.md` explains their order.

use super::arena::SubGame;
use super::engine::Escape;
use super::engine_cache::{EngineCache, EngineKey};
use super::fence::{self, NARROW, WIDE};
use super::journal::Journal;
use super::meter::Meter;
use super::reasons::{StepCount, UNLIMITED_STEPS};
use crate::games::budget::{Budget, Stopped};
use crate::games::cat::{Cell, CellSet, Position, Side};

/// The nodes for each pen. One that the cat gets out of seldom takes more.
const PEN_NODES: u64 = 2000;

/// How a position is won.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Win {
    Cat(Escape),
    /// The catcher keeps the cat from the exits of this field, which is small enough for many more questions.
    Catcher(SubGame),
    /// He keeps it within a `fence` that was hard to settle. If he is to move, `wall` does so, or any if it is `None`.
    Chase {
        fence: SubGame,
        wall: Option<Cell>,
    },
}

/// Answers exact questions within one [`Budget`]. What it learns from one speeds up the next, and never changes
/// an answer.
pub struct Solver {
    meter: Meter,
    engines: EngineCache,
    /// The last chase, if it began with no reasons from other positions.
    fresh_chase: Option<(Position, Win)>,
}

impl Solver {
    /// With less memory than this, the largest board does not fit the budget.
    pub const MIN_MEMORY: usize = 16 << 20;

    pub fn new(budget: Budget) -> Self {
        Self { meter: Meter::new(budget), engines: EngineCache::default(), fresh_chase: None }
    }

    /// The winner, and every reason that was found on the way.
    pub fn winner_with_journal(budget: Budget, position: &Position) -> (Result<Side, Stopped>, Journal) {
        let mut solver = Self::new(budget);
        solver.meter.journal = Some(Journal::new(solver.meter.budget.memory / 3));
        (solver.winner(position), solver.meter.journal.expect("it was just set"))
    }

    /// The positions searched so far.
    pub fn nodes(&self) -> u64 {
        self.meter.nodes
    }

    /// Counts a node of some other search against the same budget.
    #[inline(always)]
    pub fn tick(&mut self) -> Result<(), Stopped> {
        self.meter.tick()
    }

    /// Asks whether some other search may go on, and hold `bytes` beside this solver's own.
    pub fn claim(&self, bytes: usize) -> Result<(), Stopped> {
        self.meter.budget.claim(self.meter.bytes + bytes)
    }

    /// The most bytes that such a search may hold.
    pub fn spare_memory(&self) -> usize {
        self.engines.spare_memory(&self.meter)
    }

    /// Gives up on `work` after about `nodes` more nodes, and then gives `None`. Calls may nest.
    pub fn within_nodes<T>(
        &mut self,
        nodes: u64,
        work: impl FnOnce(&mut Self) -> Result<T, Stopped>,
    ) -> Result<Option<T>, Stopped> {
        let outer = self.meter.last_node;
        self.meter.last_node = outer.min(self.meter.nodes.saturating_add(nodes));
        let outcome = work(self);
        self.meter.last_node = outer;
        match outcome {
            Ok(found) => Ok(Some(found)),
            Err(Stopped) if self.meter.nodes >= outer => Err(Stopped),
            Err(Stopped) => self.meter.budget.check().map(|()| None),
        }
    }

    pub fn winner(&mut self, position: &Position) -> Result<Side, Stopped> {
        Ok(if self.escape(position, UNLIMITED_STEPS)?.is_some() { Side::Cat } else { Side::Catcher })
    }

    /// An escape within `limit` steps, if the cat can force one.
    pub fn escape(&mut self, position: &Position, limit: StepCount) -> Result<Option<Escape>, Stopped> {
        if !fence::are_wanted(position) {
            return self.escape_from(&SubGame::board(position.size()), position, limit);
        }
        let win = match self.try_fixed_fields(position, limit)? {
            Some(win) => win,
            None => self.chase(fence::hexagon(position, NARROW), position, limit)?,
        };
        Ok(if let Win::Cat(escape) = win { Some(escape) } else { None })
    }

    /// The fewest steps in which the cat can force its way out, if it can.
    pub fn escape_time(&mut self, position: &Position) -> Result<Option<StepCount>, Stopped> {
        let Some(Escape { steps: most, .. }) = self.escape(position, UNLIMITED_STEPS)? else {
            return Ok(None);
        };
        for limit in 1..most {
            if self.escape(position, limit)?.is_some() {
                return Ok(Some(limit));
            }
        }
        Ok(Some(most))
    }

    /// Who wins, and how. What it says of the catcher depends on the position alone.
    pub fn win(&mut self, position: &Position) -> Result<Win, Stopped> {
        if !fence::are_wanted(position) {
            let board = SubGame::board(position.size());
            return Ok(self
                .escape_from(&board, position, UNLIMITED_STEPS)?
                .map_or(Win::Catcher(board), Win::Cat));
        }
        if let Some(win) = self.try_fixed_fields(position, UNLIMITED_STEPS)? {
            return Ok(win);
        }
        if let Some((_, win)) = self.fresh_chase.filter(|(chased, _)| chased == position) {
            return Ok(win);
        }
        // Where a fence comes to rest depends on the reasons at hand.
        self.engines.forget(&mut self.meter, &EngineKey::MovingFence(position.size()));
        self.chase(fence::hexagon(position, NARROW), position, UNLIMITED_STEPS)
    }

    /// Tries the hexagons, and then the pens.
    fn try_fixed_fields(&mut self, position: &Position, limit: StepCount) -> Result<Option<Win>, Stopped> {
        for radius in [NARROW, WIDE] {
            let hexagon = fence::hexagon(position, radius);
            let Some(escape) = self.escape_from(&hexagon, position, limit)? else {
                return Ok(Some(Win::Catcher(hexagon)));
            };
            if fence::breach(&escape, &hexagon, position.size()).is_empty() {
                return Ok(Some(Win::Cat(escape)));
            }
        }
        for pen in fence::pens(position) {
            let ask = |solver: &mut Self| solver.ask(&EngineKey::Brief(pen), &pen, position, limit);
            if let Some(Some(escape)) = self.within_nodes(PEN_NODES, ask)? {
                return Ok(Some(Win::Cat(escape)));
            }
        }
        Ok(None)
    }

    /// Moves `fence` outward wherever the cat breaks through, until it holds or the cat reaches the real edge. The
    /// fence must lie within the edge, with the cat inside.
    pub fn chase(
        &mut self,
        mut fence: SubGame,
        position: &Position,
        limit: StepCount,
    ) -> Result<Win, Stopped> {
        let (size, purpose) = (position.size(), EngineKey::MovingFence(position.size()));
        let is_fresh = limit == UNLIMITED_STEPS && !self.engines.has(&purpose);
        let win = loop {
            self.engines.get(&mut self.meter, &purpose).move_fence(&fence, size.edge());
            let Some(escape) = self.ask(&purpose, &fence, position, limit)? else {
                let wants_wall = position.to_move() == Side::Catcher && limit == UNLIMITED_STEPS;
                let engine = self.engines.get(&mut self.meter, &purpose);
                break Win::Chase {
                    fence,
                    wall: wants_wall.then(|| engine.winning_wall(position)).flatten(),
                };
            };
            match fence::breach(&escape, &fence, size) {
                breach if breach.is_empty() => break Win::Cat(escape),
                breach => fence = fence::widen(&fence, breach, size),
            }
        };
        self.fresh_chase = is_fresh.then_some((*position, win));
        Ok(win)
    }

    /// As [`escape`](Self::escape), but in the game on `field`. A cat that is not inside it has won.
    pub fn escape_from(
        &mut self,
        field: &SubGame,
        position: &Position,
        limit: StepCount,
    ) -> Result<Option<Escape>, Stopped> {
        if !field.inner.contains(position.cat()) {
            return Ok(Some(Escape { cells: CellSet::EMPTY, steps: 0 }));
        }
        if position.steps().next().is_none() {
            return Ok(None);
        }
        self.ask(&EngineKey::Exact(*field), field, position, limit)
    }

    /// The wall of the trap that was just found on `field`. `None` if any wall will do.
    pub fn winning_wall(&mut self, field: &SubGame, position: &Position) -> Option<Cell> {
        self.engines.get(&mut self.meter, &EngineKey::Exact(*field)).winning_wall(position)
    }

    /// Puts the question to an engine that stands on `field`.
    fn ask(
        &mut self,
        purpose: &EngineKey,
        field: &SubGame,
        position: &Position,
        limit: StepCount,
    ) -> Result<Option<Escape>, Stopped> {
        self.meter.budget.check()?;
        if let Some(journal) = &mut self.meter.journal {
            journal.enter(field, position.size());
        }
        self.engines.get(&mut self.meter, purpose).escape(&mut self.meter, position, limit)
    }
}
