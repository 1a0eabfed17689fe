//! The depth-first search of one sub-game. The terms are explained in `mod.rs`, and `docs/background/solver.md` argues
//! why each rule is sound.
//!
//! At each node the catcher is to move, and the search does this:
//!
//! 1. It recalls the stored escapes at the cat's steps. Each makes a threat, and only the walls that lie in every
//!    threat need trying.
//! 2. It recalls the stored traps at the cat's steps, which show that some walls answer some steps.
//! 3. It tries the best wall that is left, by searching each step that the wall does not answer yet. A step that wins
//!    is one more threat, and the search goes on to another wall.
//!
//! The node ends in a trap when one wall answers every step, and in an escape when no wall is left.
//!
//! Everything that [`search_node`] calls at each node is `#[inline(always)]`. That function is compiled a second time
//! for processors with vector instructions, and only the code that is inlined into it can use them.

use multiversion::multiversion;

use super::arena::Arena;
use super::bits::Bits;
use super::horizon::{self, Horizon};
use super::meter::Meter;
use super::move_order::{FACTORS_BY_ANSWERED_STEPS, MoveOrder, NEARLY_TRAPPED_FACTOR};
use super::reasons::{Reason, ReasonTable, StepCount, UNLIMITED_STEPS};
use super::sub_game::SubGame;
use super::threats;
use super::turn::{CatStep, MAX_CAT_STEPS, Turn, TwoGapTrap};
use crate::games::budget::Stopped;
use crate::games::cat::{CellSet, Side};

/// A turn keeps every threat that it recalls until it has this many, because a wider choice of threats gives a smaller
/// escape. After that, it keeps a threat only if the threat beats a wall that was still unbeaten.
const MAX_OPTIONAL_THREATS: usize = 24;

/// The room that the stacks start with, in entries for each cell of the sub-game.
const REASON_STACK_ENTRIES_PER_CELL: usize = 4;
const WALL_STACK_ENTRIES_PER_CELL: usize = 16;

/// Who wins a position with the catcher to move, and why.
enum TurnResult<const W: usize> {
    Escape(Reason<W>),
    /// A trap with at most one gap. The gap is the winning wall.
    Trap(Reason<W>),
}

/// Whether a wall keeps the cat in.
#[derive(Clone, Copy, PartialEq, Eq)]
enum WallResult {
    Holds,
    Beaten,
}

/// The search of one sub-game, with the reasons that it has stored.
pub(crate) struct SubGameSearch<const W: usize> {
    pub arena: Arena<W>,
    escapes: ReasonTable<W>,
    traps: ReasonTable<W>,
    move_order: MoveOrder,
    /// Open cells that the catcher may not wall, and that the cat may return to.
    ///
    /// A cell that the cat leaves behind normally counts as shut for the rest of the game, but these cells count as
    /// shut only for the next step. The cat can then walk in circles. In return, traps do not contain the cat's trail,
    /// so they serve many more positions.
    pub always_open: Bits<W>,
    /// `threats`, `two_gap_traps` and `wall_scores` are stacks that all turns share, so that a node allocates nothing.
    /// Each turn pushes its entries on top of its parent's, and pops them when it ends.
    threats: Vec<Reason<W>>,
    two_gap_traps: Vec<TwoGapTrap<W>>,
    wall_scores: Vec<f32>,
}

/// Solves a position with the catcher to move, and stores the reason for the result.
///
/// This function is compiled twice, and the version with vector instructions runs where the processor has them.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
fn search_node<const W: usize>(
    search: &mut SubGameSearch<W>,
    meter: &mut Meter,
    cat: usize,
    open: Bits<W>,
    limit: StepCount,
) -> Result<TurnResult<W>, Stopped> {
    meter.tick()?;
    let mut turn = search.begin_turn(cat, open, limit);
    let result = search.solve_turn(meter, &mut turn);
    search.end_turn(&turn);

    // A turn that was stopped has proved nothing, and stores nothing.
    match result {
        Ok(TurnResult::Escape(escape)) => search.store_escape(meter, &turn, escape)?,
        Ok(TurnResult::Trap(trap)) => search.store_trap(meter, &turn, trap)?,
        Err(Stopped) => {}
    }
    result
}

impl<const W: usize> SubGameSearch<W> {
    /// A search whose escapes and traps may each take half of `memory`.
    pub(crate) fn new(arena: Arena<W>, memory: usize) -> Self {
        let cell_count = arena.layout.span;
        Self {
            escapes: ReasonTable::new(cell_count, memory / 2),
            traps: ReasonTable::new(cell_count, memory / 2),
            move_order: MoveOrder::new(&arena),
            always_open: Bits::NONE,
            threats: Vec::with_capacity(REASON_STACK_ENTRIES_PER_CELL * cell_count),
            two_gap_traps: Vec::with_capacity(REASON_STACK_ENTRIES_PER_CELL * cell_count),
            wall_scores: Vec::with_capacity(WALL_STACK_ENTRIES_PER_CELL * cell_count),
            arena,
        }
    }

    /// Changes the sub-game to another fence on the board whose real edge is `edge`.
    ///
    /// A trap in any fence is a trap on the board, so all traps are kept. An escape is kept unless it uses a false exit
    /// (one that is not on the real edge) that the new fence does not have.
    pub(crate) fn move_fence(&mut self, fence: &SubGame, edge: CellSet) {
        debug_assert!(!fence.adds_walls(), "traps found in this sub-game would not hold in the next fence");
        debug_assert!((fence.inner & edge).is_empty(), "the fence reaches beyond the real edge");
        let old_false_exits = self.arena.exits - self.arena.layout.pack(edge);
        self.arena.set_sub_game(fence);
        self.escapes.forget(old_false_exits - self.arena.exits);
        self.move_order = MoveOrder::new(&self.arena);
    }

    pub(crate) fn bytes(&self) -> usize {
        self.escapes.bytes() + self.traps.bytes()
    }

    pub(crate) fn max_bytes(&self) -> usize {
        self.escapes.max_bytes() + self.traps.max_bytes()
    }

    /// Finds an escape within `limit` steps, if the cat can force one with the catcher to move.
    ///
    /// `cat` must be an inner cell, `open` must not contain `cat`, and `limit` must not be 0.
    pub(crate) fn find_escape(
        &mut self,
        meter: &mut Meter,
        cat: usize,
        open: Bits<W>,
        limit: StepCount,
    ) -> Result<Option<Reason<W>>, Stopped> {
        if let Some(escape) = self.fastest_known_escape(cat, open, limit) {
            return Ok(Some(escape));
        }
        if self.has_known_trap(cat, open, limit) {
            return Ok(None);
        }
        match search_node(self, meter, cat, open, limit)? {
            TurnResult::Escape(escape) => Ok(Some(escape)),
            TurnResult::Trap(_) => Ok(None),
        }
    }

    /// Finds a threat that wins within `limit` steps, if the cat has one when it is to move. The arguments are as for
    /// [`find_escape`](Self::find_escape).
    pub(crate) fn find_threat(
        &mut self,
        meter: &mut Meter,
        cat: usize,
        open: Bits<W>,
        limit: StepCount,
    ) -> Result<Option<Reason<W>>, Stopped> {
        debug_assert!(self.threats.is_empty(), "threats are left over from another position");
        let mut turn = self.begin_turn(cat, open, limit);
        let result = self.try_only_passing(meter, &mut turn);
        let smallest_threat = self.threats.iter().copied().min_by_key(|threat| threat.cells.len());
        self.end_turn(&turn);

        result?;
        Ok(smallest_threat)
    }

    /// Looks for a stored trap that holds for any number of steps and has at most one gap, and returns the gap. Returns
    /// `None` if the first such trap has no gap, or if there is no such trap.
    pub(crate) fn gap_of_known_trap(&self, cat: usize, open: Bits<W>) -> Option<usize> {
        let mut first_trap = None;
        self.traps.scan::<1>(cat, open, |trap| {
            if first_trap.is_none() && trap.steps == UNLIMITED_STEPS {
                first_trap = Some(trap);
            }
        });
        let gaps = first_trap?.cells & open;
        gaps.first()
    }

    /// The stored escape with the fewest steps, among those that need only `open` cells and are within `limit`.
    fn fastest_known_escape(&self, cat: usize, open: Bits<W>, limit: StepCount) -> Option<Reason<W>> {
        let mut fastest: Option<Reason<W>> = None;
        self.escapes.scan::<0>(cat, Bits::ALL - open, |escape| {
            let is_fastest = fastest.is_none_or(|fastest| escape.steps < fastest.steps);
            if escape.steps <= limit && is_fastest {
                fastest = Some(escape);
            }
        });
        fastest
    }

    /// Whether the catcher can complete a stored trap with one wall, and so hold the cat for `limit` steps.
    fn has_known_trap(&self, cat: usize, open: Bits<W>, limit: StepCount) -> bool {
        let unwallable = open - self.arena.wallable;
        let mut found = false;
        self.traps.scan::<1>(cat, open, |trap| {
            if trap.steps >= limit && !trap.cells.meets(unwallable) {
                found = true;
            }
        });
        found
    }

    /// Solves a position with the cat to move, as a turn in which the catcher must pass. If the cat wins, its threats
    /// are left on the stack.
    fn try_only_passing(&mut self, meter: &mut Meter, turn: &mut Turn<W>) -> Result<(), Stopped> {
        let pass = turn.pass();
        turn.must_play = Bits::of(pass);

        self.recall_threats(turn);
        if !self.threats.is_empty() {
            return Ok(());
        }

        self.recall_traps(turn);
        if turn.steps().iter().all(|step| step.trap.is_some()) {
            return Ok(());
        }

        if let Horizon::ExitAt(distance) = self.horizon(turn) {
            self.score_moves(turn, distance);
            self.try_wall(meter, turn, pass)?;
        }
        Ok(())
    }

    /// Sets up the [`Turn`] of a position, with the walls that the catcher may play and the steps that the cat may
    /// take.
    #[inline(always)]
    fn begin_turn(&self, cat: usize, open: Bits<W>, limit: StepCount) -> Turn<W> {
        debug_assert!(self.arena.inner.has(cat), "the cat is not on an inner cell");
        debug_assert!(!open.has(cat), "the catcher could wall the cat's own cell");
        debug_assert!(limit > 0, "the cat has no step left");
        debug_assert!(!self.always_open.meets(self.arena.wallable), "the search would reopen a walled cell");
        let neighbours = self.arena.near(cat);
        let walls = open & self.arena.wallable;
        // Where the cat can walk in circles, a catcher who passes could make the game last for ever.
        let may_pass = self.always_open.is_empty() || walls.is_empty();

        // In `must_play`, the cat's own cell stands for a pass.
        let mut turn = Turn {
            cat,
            open,
            ahead: (open | self.always_open) - neighbours - Bits::of(cat),
            limit,
            must_play: if may_pass { walls | Bits::of(cat) } else { walls },
            steps: [CatStep::UNUSED; MAX_CAT_STEPS],
            step_count: 0,
            first_threat: self.threats.len(),
            first_two_gap_trap: self.two_gap_traps.len(),
            first_wall_score: self.wall_scores.len(),
        };

        // A step is of no use if even a board without walls would leave every exit beyond the limit.
        let close_enough = self.arena.within(usize::from(limit) - 1);
        for cell in (neighbours & open & self.arena.inner & close_enough).iter() {
            turn.steps[turn.step_count].cell = cell;
            turn.step_count += 1;
        }
        turn
    }

    /// Pops the turn's entries from the stacks.
    #[inline(always)]
    fn end_turn(&mut self, turn: &Turn<W>) {
        self.threats.truncate(turn.first_threat);
        self.two_gap_traps.truncate(turn.first_two_gap_trap);
        self.wall_scores.truncate(turn.first_wall_score);
    }

    /// Tries walls until one holds or none is left.
    #[inline(always)]
    fn solve_turn(&mut self, meter: &mut Meter, turn: &mut Turn<W>) -> Result<TurnResult<W>, Stopped> {
        self.recall_threats(turn);
        if !turn.must_play.is_empty() {
            self.recall_traps(turn);
        }

        // Scoring the moves is costly, so it is put off until there is a choice to make.
        let mut is_scored = false;
        while !turn.must_play.is_empty() {
            if let Some(wall) = turn.winning_wall() {
                return Ok(TurnResult::Trap(turn.build_trap(&self.arena, &self.two_gap_traps, wall)));
            }

            let forced_wall = turn.forced_wall();
            if forced_wall.is_none() && !is_scored {
                match self.horizon(turn) {
                    Horizon::ExitAt(distance) => self.score_moves(turn, distance),
                    Horizon::Trapped(trap) => return Ok(TurnResult::Trap(trap)),
                }
                is_scored = true;
            }

            let wall = match forced_wall {
                Some(wall) => wall,
                None => self.best_wall(turn),
            };
            if self.try_wall(meter, turn, wall)? == WallResult::Holds {
                return Ok(TurnResult::Trap(turn.build_trap(&self.arena, &self.two_gap_traps, wall)));
            }
            debug_assert!(!turn.must_play.has(wall), "the threat that beat a wall needs that wall's cell");
        }

        let threats = &mut self.threats[turn.first_threat..];
        Ok(TurnResult::Escape(threats::join(threats, self.arena.wallable)))
    }

    /// Pushes the threats that need no search, and removes the walls that they beat from `turn.must_play`. Such a
    /// threat is a step onto an exit, or to a cell with a stored escape.
    #[inline(always)]
    fn recall_threats(&mut self, turn: &mut Turn<W>) {
        let open_exits = self.arena.near(turn.cat) & turn.open & self.arena.exits;
        for exit in open_exits.iter() {
            turn.must_play &= Bits::of(exit);
            self.threats.push(Reason { cells: Bits::of(exit), steps: 1 });
        }
        if turn.must_play.is_empty() {
            return;
        }

        let shut = Bits::ALL - turn.ahead;
        for step in &turn.steps[..turn.step_count] {
            self.escapes.scan::<0>(step.cell, shut, |escape| {
                let threat = threat_from(step.cell, escape);
                let has_room = self.threats.len() < turn.first_threat + MAX_OPTIONAL_THREATS;
                let is_wanted = has_room || !turn.must_play.is_subset_of(threat.cells);
                if escape.steps < turn.limit && is_wanted {
                    turn.must_play &= threat.cells;
                    self.threats.push(threat);
                }
            });
        }
    }

    /// Notes in `turn` which walls answer each step, as far as the known traps show without a search.
    #[inline(always)]
    fn recall_traps(&mut self, turn: &mut Turn<W>) {
        let limit = turn.limit_after_step();
        let ahead = turn.ahead;
        // The catcher can never complete a trap that has a gap on one of these cells.
        let unwallable = ahead - self.arena.wallable;

        for step_index in 0..turn.step_count {
            // A wall on the step's own cell always answers it.
            let cell = turn.steps[step_index].cell;
            turn.steps[step_index].answers = Bits::of(cell);

            // The simplest trap is never stored, so it is built here. It consists of the cell's neighbours, apart from
            // those too far from an exit for the limit.
            let next_steps = self.arena.near(cell) & self.arena.within(usize::from(limit) - 1);
            if !next_steps.meets(unwallable) {
                let trap = Reason { cells: next_steps, steps: limit };
                turn.learn_trap(step_index, trap, &mut self.two_gap_traps);
            }

            self.traps.scan::<2>(
                cell,
                ahead,
                #[inline(always)]
                |trap| {
                    if trap.steps >= limit && !trap.cells.meets(unwallable) {
                        turn.learn_trap(step_index, trap, &mut self.two_gap_traps);
                    }
                },
            );
        }
    }

    /// Applies the horizon rule to the cat of `turn`.
    #[inline(always)]
    fn horizon(&self, turn: &Turn<W>) -> Horizon<W> {
        horizon::look(&self.arena, turn.cat, turn.open | turn.ahead, turn.limit)
    }

    /// Scores the steps and the walls, for a cat that is `distance` steps from the nearest exit.
    #[inline(always)]
    fn score_moves(&mut self, turn: &mut Turn<W>, distance: usize) {
        let mut step_cells = Bits::NONE;
        for step in turn.steps() {
            step_cells |= Bits::of(step.cell);
        }
        self.move_order.rank_steps(&self.arena, step_cells, turn.ahead, distance);
        for step in &mut turn.steps[..turn.step_count] {
            step.score = self.move_order.step_score(step.cell);
        }

        if turn.must_play.len() > 1 {
            self.move_order.push_wall_scores(step_cells, distance, &mut self.wall_scores);
        }
    }

    /// The wall to try next: the one with the highest score, after a bonus for the steps that it already answers.
    #[inline(always)]
    fn best_wall(&self, turn: &Turn<W>) -> usize {
        if let Some(only_wall) = turn.only_wall() {
            return only_wall;
        }

        let mut answers_one = Bits::NONE;
        let mut answers_two = Bits::NONE;
        // A step that every wall answers does not tell the walls apart.
        for step in turn.steps().iter().filter(|step| step.trap.is_none()) {
            answers_two |= answers_one & step.answers;
            answers_one |= step.answers;
        }

        let scores = &self.wall_scores[turn.first_wall_score..];
        let mut best_wall = turn.pass();
        // No real score is negative, so the first wall replaces this placeholder.
        let mut best_score = -1.0;
        for wall in turn.must_play.iter() {
            let answered_steps = usize::from(answers_one.has(wall)) + usize::from(answers_two.has(wall));
            let score = scores[self.move_order.index_of(wall)] * FACTORS_BY_ANSWERED_STEPS[answered_steps];
            if score > best_score {
                best_wall = wall;
                best_score = score;
            }
        }
        best_wall
    }

    /// Searches the cat's steps after `wall`, until one of them wins or the wall answers them all.
    #[inline(always)]
    fn try_wall(
        &mut self,
        meter: &mut Meter,
        turn: &mut Turn<W>,
        wall: usize,
    ) -> Result<WallResult, Stopped> {
        debug_assert!(turn.must_play.has(wall), "the wall is illegal, or a known threat beats it");
        while let Some(step_index) = best_unanswered_step(turn, wall) {
            let cell = turn.steps[step_index].cell;
            let open = turn.ahead - Bits::of(wall);
            match search_node(self, meter, cell, open, turn.limit_after_step())? {
                TurnResult::Trap(trap) => {
                    turn.learn_trap(step_index, trap, &mut self.two_gap_traps);
                    debug_assert!(
                        turn.steps[step_index].answers.has(wall),
                        "the trap found after a wall and a step does not make the wall an answer"
                    );
                }
                TurnResult::Escape(escape) => {
                    let threat = threat_from(cell, escape);
                    turn.must_play &= threat.cells;
                    self.threats.push(threat);
                    return Ok(WallResult::Beaten);
                }
            }
        }
        Ok(WallResult::Holds)
    }

    #[inline(always)]
    fn store_escape(&mut self, meter: &mut Meter, turn: &Turn<W>, escape: Reason<W>) -> Result<(), Stopped> {
        debug_assert!(
            escape.cells.is_subset_of(turn.open | self.always_open),
            "the escape needs a shut cell"
        );
        debug_assert!(
            (1..=turn.limit).contains(&escape.steps),
            "the escape's steps are not within the limit"
        );
        self.escapes.add(meter, turn.cat, escape)?;
        self.record(meter, Side::Cat, turn.cat, escape)
    }

    #[inline(always)]
    fn store_trap(&mut self, meter: &mut Meter, turn: &Turn<W>, trap: Reason<W>) -> Result<(), Stopped> {
        debug_assert!((trap.cells & turn.open).len() <= 1, "one wall does not complete the trap");
        debug_assert!(
            (trap.cells & turn.open).is_subset_of(self.arena.wallable),
            "the trap's gap may not be walled"
        );
        debug_assert!(trap.steps >= turn.limit, "the trap does not hold the cat for the whole limit");
        self.traps.add(meter, turn.cat, trap)?;
        self.record(meter, Side::Catcher, turn.cat, trap)
    }

    /// Writes a reason in the journal, if one is kept.
    #[inline(always)]
    fn record(&self, meter: &mut Meter, winner: Side, cat: usize, reason: Reason<W>) -> Result<(), Stopped> {
        if meter.journal.is_none() {
            return Ok(());
        }
        let layout = &self.arena.layout;
        meter.record(winner, layout.cell(cat), layout.unpack(reason.cells))
    }
}

/// The threat of stepping to `cell` and following `escape` from there.
#[inline(always)]
fn threat_from<const W: usize>(cell: usize, escape: Reason<W>) -> Reason<W> {
    Reason { cells: escape.cells | Bits::of(cell), steps: escape.steps + 1 }
}

/// The index of the step to search next after `wall`, or `None` if the wall answers every step.
#[inline(always)]
fn best_unanswered_step<const W: usize>(turn: &Turn<W>, wall: usize) -> Option<usize> {
    let mut best_index = None;
    let mut best_score = 0.0;
    for (index, step) in turn.steps().iter().enumerate() {
        if step.answers.has(wall) {
            continue;
        }
        // A wall on the step's own cell always answers it. Any further answer is a gap of a trap at that cell.
        let is_nearly_trapped = step.answers.len() > 1;
        let factor = if is_nearly_trapped { NEARLY_TRAPPED_FACTOR } else { 1.0 };
        let score = step.score * factor;
        if best_index.is_none() || score >= best_score {
            best_index = Some(index);
            best_score = score;
        }
    }
    best_index
}
