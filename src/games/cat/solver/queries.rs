//! The solver's interface: questions about real positions.
//!
//! A small board is searched whole. On a large one the solver tries two hexagons as fences, then two pens, and last a
//! fence that moves. `fence.rs` explains these shapes, and "Large boards" in `docs/background/solver.md` explains their
//! order.

use super::engine::Escape;
use super::engine_cache::{EngineCache, EngineKey};
use super::fence::{self, NARROW_RADIUS, WIDE_RADIUS};
use super::journal::Journal;
use super::memory;
use super::meter::Meter;
use super::reasons::{StepCount, UNLIMITED_STEPS};
use super::sub_game::SubGame;
use super::trapping::LazyTrapEngine;
use crate::games::budget::{Budget, Stopped};
use crate::games::cat::{Cell, CellSet, Position, Side};

/// The node limit for the search of each pen. If a pen has an escape, the search seldom needs more nodes to find it.
const MAX_PEN_NODES: u64 = 2000;
/// A trap of up to this many walls is found even if the time is up. That takes about a millisecond at most.
const MAX_WALLS_PAST_DEADLINE: usize = 6;

/// Who wins a position, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Win {
    Cat(Escape),
    /// The catcher wins within this sub-game, which is a hexagon or the whole of a small board. Further questions about
    /// the sub-game are cheap.
    Catcher(SubGame),
    /// The catcher wins by a chase along the edge, which was hard to settle.
    Chase {
        /// The fence that the catcher keeps the cat within.
        fence: SubGame,
        /// The winning wall. It is `None` if any wall will do, if the cat is to move, or if the steps were limited.
        wall: Option<Cell>,
    },
}

impl Win {
    fn escape(self) -> Option<Escape> {
        match self {
            Self::Cat(escape) => Some(escape),
            Self::Catcher(_) | Self::Chase { .. } => None,
        }
    }
}

/// The result of a chase that had no limit on the steps, and began with no reasons from other positions. Such a result
/// depends on the position alone.
struct FreshChase {
    position: Position,
    win: Win,
}

/// A solver gives exact answers about positions, all within one [`Budget`]. What it learns from one question speeds up
/// the next, and never changes an answer.
pub struct Solver {
    meter: Meter,
    engines: EngineCache,
    trap_engine: LazyTrapEngine,
    /// The latest chase, if it qualifies as a [`FreshChase`]. It is kept so that [`win`](Self::win) need not repeat it.
    fresh_chase: Option<FreshChase>,
}

impl Solver {
    /// The bytes that a budget must have for a search of the largest board to stay within it.
    pub const MIN_MEMORY: usize = 16 << 20;

    pub fn new(budget: Budget) -> Self {
        Self {
            meter: Meter::new(budget),
            engines: EngineCache::default(),
            trap_engine: LazyTrapEngine::default(),
            fresh_chase: None,
        }
    }

    /// Finds the winner with a new solver, and also returns every reason that was found on the way.
    pub fn winner_with_journal(budget: Budget, position: &Position) -> (Result<Side, Stopped>, Journal) {
        let journal = Journal::new(memory::for_journal(&budget));
        let mut solver = Self::new(budget);
        solver.meter.journal = Some(journal);

        let winner = solver.winner(position);
        let journal = solver.meter.journal.expect("the journal was set above");
        (winner, journal)
    }

    /// The number of positions searched so far.
    pub fn nodes(&self) -> u64 {
        self.meter.nodes
    }

    /// Counts one node of another search that shares this solver's budget, such as the search for par.
    #[inline(always)]
    pub(crate) fn tick(&mut self) -> Result<(), Stopped> {
        self.meter.tick()
    }

    /// Asks whether another search that shares the budget may go on, and hold `bytes` beside the solver's own memory.
    pub(crate) fn claim(&self, bytes: usize) -> Result<(), Stopped> {
        self.meter.budget.claim(self.meter.bytes + bytes)
    }

    /// The most bytes that another search that shares the budget may hold.
    pub(crate) fn spare_memory(&self) -> usize {
        self.engines.spare_memory(&self.meter)
    }

    /// Runs `work` with a limit of about `nodes` further nodes, and returns `None` if the work reaches that limit.
    ///
    /// Calls may nest. The result is `Stopped` only if the budget has run out, or an outer call has reached its node
    /// limit.
    pub fn within_nodes<T>(
        &mut self,
        nodes: u64,
        work: impl FnOnce(&mut Self) -> Result<T, Stopped>,
    ) -> Result<Option<T>, Stopped> {
        let outer_max_nodes = self.meter.max_nodes;
        self.meter.max_nodes = outer_max_nodes.min(self.meter.nodes.saturating_add(nodes));
        let result = work(self);
        self.meter.max_nodes = outer_max_nodes;

        if let Ok(found) = result {
            return Ok(Some(found));
        }
        // The work was stopped. That is an error only if an outer call's limit or the budget was the cause.
        if self.meter.nodes >= outer_max_nodes {
            return Err(Stopped);
        }
        self.meter.budget.check()?;
        Ok(None)
    }

    pub fn winner(&mut self, position: &Position) -> Result<Side, Stopped> {
        let catcher_wins = match position.walls_left() {
            Some(walls) => self.traps_within(position, walls.into())?,
            None => self.escape(position, UNLIMITED_STEPS)?.is_none(),
        };
        Ok(if catcher_wins { Side::Catcher } else { Side::Cat })
    }

    /// An escape within `limit` steps, if the cat can force one. Any limit on the catcher's walls is ignored.
    pub fn escape(&mut self, position: &Position, limit: StepCount) -> Result<Option<Escape>, Stopped> {
        if !fence::is_worthwhile(position) {
            return self.escape_from(&SubGame::board(position.size()), position, limit);
        }
        let win = match self.try_fixed_shapes(position, limit)? {
            Some(win) => win,
            None => self.chase(fence::hexagon(position, NARROW_RADIUS), position, limit)?,
        };
        debug_assert!(
            win.escape().is_none_or(|escape| !(escape.cells & position.size().edge()).is_empty()),
            "an escape from a fence or a pen does not reach the real edge"
        );
        Ok(win.escape())
    }

    /// The fewest steps in which the cat can force its way out, if it can before the game ends.
    pub fn escape_time(&mut self, position: &Position) -> Result<Option<StepCount>, Stopped> {
        let max_steps = position.steps_left().map_or(UNLIMITED_STEPS, StepCount::from);
        let Some(any_escape) = self.escape(position, max_steps)? else { return Ok(None) };
        for limit in 1..any_escape.steps {
            if let Some(escape) = self.escape(position, limit)? {
                debug_assert!(escape.steps == limit, "a search with a lower limit missed this escape");
                return Ok(Some(escape.steps));
            }
        }
        Ok(Some(any_escape.steps))
    }

    /// Who wins, and how. If the catcher wins, the sub-game and the wall in the result depend on the position alone,
    /// and not on earlier questions.
    pub fn win(&mut self, position: &Position) -> Result<Win, Stopped> {
        if !fence::is_worthwhile(position) {
            let board = SubGame::board(position.size());
            return match self.escape_from(&board, position, UNLIMITED_STEPS)? {
                Some(escape) => Ok(Win::Cat(escape)),
                None => Ok(Win::Catcher(board)),
            };
        }
        if let Some(win) = self.try_fixed_shapes(position, UNLIMITED_STEPS)? {
            return Ok(win);
        }
        if let Some(chase) = &self.fresh_chase
            && chase.position == *position
        {
            return Ok(chase.win);
        }

        // The final shape of a moving fence depends on the stored reasons, so this chase must start with none.
        self.engines.remove(&mut self.meter, &EngineKey::MovingFence(position.size()));
        self.chase(fence::hexagon(position, NARROW_RADIUS), position, UNLIMITED_STEPS)
    }

    /// Tries the hexagons, and then the pens. Returns `None` if none of them settles the position.
    fn try_fixed_shapes(&mut self, position: &Position, limit: StepCount) -> Result<Option<Win>, Stopped> {
        for radius in [NARROW_RADIUS, WIDE_RADIUS] {
            let hexagon = fence::hexagon(position, radius);
            debug_assert!(!hexagon.adds_walls(), "a trap in this fence would not hold on the board");
            let Some(escape) = self.escape_from(&hexagon, position, limit)? else {
                return Ok(Some(Win::Catcher(hexagon)));
            };
            if fence::breach(&escape, &hexagon, position.size()).is_empty() {
                return Ok(Some(Win::Cat(escape)));
            }
        }

        for pen in fence::pens(position) {
            debug_assert!(
                pen.exits == position.size().edge(),
                "an escape from this pen would not hold on the board"
            );
            let key = EngineKey::Brief(pen);
            let result =
                self.within_nodes(MAX_PEN_NODES, |solver| solver.ask_engine(&key, &pen, position, limit))?;
            // A trap in a pen proves nothing, so it counts the same as running out of nodes.
            if let Some(escape) = result.flatten() {
                return Ok(Some(Win::Cat(escape)));
            }
        }
        Ok(None)
    }

    /// Moves `fence` outward wherever the cat breaks through, until the fence holds or the cat reaches the real edge.
    /// The fence must lie within the edge, with the cat inside.
    pub fn chase(
        &mut self,
        mut fence: SubGame,
        position: &Position,
        limit: StepCount,
    ) -> Result<Win, Stopped> {
        let size = position.size();
        let key = EngineKey::MovingFence(size);
        let is_fresh = limit == UNLIMITED_STEPS && !self.engines.contains(&key);

        let win = loop {
            self.engines.get_or_create(&mut self.meter, &key).move_fence(&fence, size.edge());
            let Some(escape) = self.ask_engine(&key, &fence, position, limit)? else {
                let wall = if position.to_move() == Side::Catcher && limit == UNLIMITED_STEPS {
                    self.engines.get_or_create(&mut self.meter, &key).winning_wall(position)
                } else {
                    None
                };
                break Win::Chase { fence, wall };
            };

            let breach = fence::breach(&escape, &fence, size);
            if breach.is_empty() {
                break Win::Cat(escape);
            }
            fence = fence::widen(&fence, breach, size);
            debug_assert!(
                (breach & fence.exits).is_empty(),
                "the fence has not moved where the cat broke through"
            );
        };

        self.fresh_chase = if is_fresh { Some(FreshChase { position: *position, win }) } else { None };
        Ok(win)
    }

    /// As [`escape`](Self::escape), but in `sub_game`. A cat that is not on an inner cell of `sub_game` has already
    /// won.
    pub fn escape_from(
        &mut self,
        sub_game: &SubGame,
        position: &Position,
        limit: StepCount,
    ) -> Result<Option<Escape>, Stopped> {
        if !sub_game.inner.contains(position.cat()) {
            return Ok(Some(Escape { cells: CellSet::EMPTY, steps: 0 }));
        }
        let can_step = position.steps().next().is_some();
        if !can_step {
            return Ok(None);
        }
        self.ask_engine(&EngineKey::Full(*sub_game), sub_game, position, limit)
    }

    /// The wall that completes the trap that was just found in `sub_game`, or `None` if any wall will do.
    pub(crate) fn winning_wall(&mut self, sub_game: &SubGame, position: &Position) -> Option<Cell> {
        let engine = self.engines.get_or_create(&mut self.meter, &EngineKey::Full(*sub_game));
        engine.winning_wall(position)
    }

    /// Whether the catcher can leave the cat without a step with at most this many `walls`.
    pub(crate) fn traps_within(&mut self, position: &Position, walls: usize) -> Result<bool, Stopped> {
        if position.size().on_edge(position.cat()) {
            return Ok(false);
        }
        if walls == 0 {
            return Ok(position.steps().next().is_none());
        }
        Ok(self.cells_to_outlast(position, walls)?.is_none())
    }

    /// As [`LazyTrapEngine::cells_to_outlast`]. A search for few walls goes on past the budget's deadline.
    pub(super) fn cells_to_outlast(
        &mut self,
        position: &Position,
        walls: usize,
    ) -> Result<Option<CellSet>, Stopped> {
        let budget = self.meter.budget.clone();
        if walls <= MAX_WALLS_PAST_DEADLINE {
            self.meter.budget = budget.clone().without_deadline();
        }
        let cells = self.trap_engine.cells_to_outlast(&mut self.meter, position, walls);
        self.meter.budget = budget;
        cells
    }

    /// Asks the engine of `key` for an escape. That engine's sub-game must be `sub_game`.
    fn ask_engine(
        &mut self,
        key: &EngineKey,
        sub_game: &SubGame,
        position: &Position,
        limit: StepCount,
    ) -> Result<Option<Escape>, Stopped> {
        self.meter.budget.check()?;
        if let Some(journal) = &mut self.meter.journal {
            journal.set_sub_game(sub_game, position.size());
        }
        let engine = self.engines.get_or_create(&mut self.meter, key);
        engine.escape(&mut self.meter, position, limit)
    }
}
