//! The proof search. `docs/solver.md` argues why each rule is sound.

use multiversion::multiversion;

use super::arena::{Arena, SubGame};
use super::bits::Bits;
use super::horizon::{self, less_one};
use super::meter::Meter;
use super::move_order::{ANSWERS_ONE, ANSWERS_TWO, MoveOrder, NEARLY_TRAPPED};
use super::reasons::{Reason, ReasonTable, StepCount, UNLIMITED_STEPS};
use super::threats;
use super::turn::{CatStep, Turn};
use crate::games::budget::Stopped;
use crate::games::cat::{CellSet, Side};

/// Once this many known threats are in hand, only those that rule out another wall are kept.
const SPARE_THREATS: usize = 24;

pub enum TurnResult<const W: usize> {
    Escape(Reason<W>),
    /// A trap with at most one open cell, which is the winning wall.
    Trap(Reason<W>),
}

pub struct SubGameSearch<const W: usize> {
    pub arena: Arena<W>,
    escapes: ReasonTable<W>,
    traps: ReasonTable<W>,
    flow: MoveOrder,
    /// The open cells that the catcher may not wall. See [`Turn::ahead`].
    pub always_open: Bits<W>,
    /// Three stacks, in which each turn of the current line keeps its own entries on top.
    threats: Vec<Reason<W>>,
    near_traps: Vec<(usize, Reason<W>)>,
    walls: Vec<(usize, f32)>,
}

/// Solves a position within `limit` steps, and stores the reason. It is compiled twice, and the version with vector
/// instructions runs where the processor has them.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt+lzcnt"))]
fn catcher_to_move<const W: usize>(
    search: &mut SubGameSearch<W>,
    meter: &mut Meter,
    cat: usize,
    open: Bits<W>,
    limit: StepCount,
) -> Result<TurnResult<W>, Stopped> {
    meter.tick()?;
    let mut turn = search.begin(cat, open, limit);
    let outcome = search.decide(meter, &mut turn);
    search.threats.truncate(turn.first_threat);
    search.near_traps.truncate(turn.first_near_trap);
    search.walls.truncate(turn.first_wall);
    let (reasons, winner, reason) = match outcome {
        Ok(TurnResult::Escape(escape)) => (&mut search.escapes, Side::Cat, escape),
        Ok(TurnResult::Trap(trap)) => (&mut search.traps, Side::Catcher, trap),
        Err(Stopped) => return outcome,
    };
    reasons.add(meter, cat, reason)?;
    if meter.journal.is_some() {
        let layout = &search.arena.layout;
        meter.record(winner, layout.cell(cat), layout.unpack(reason.cells))?;
    }
    outcome
}

impl<const W: usize> SubGameSearch<W> {
    pub fn new(arena: Arena<W>, memory: usize) -> Self {
        let cells = arena.layout.span;
        Self {
            escapes: ReasonTable::new(cells, memory / 2),
            traps: ReasonTable::new(cells, memory / 2),
            flow: MoveOrder::new(&arena),
            always_open: Bits::NONE,
            threats: Vec::with_capacity(4 * cells),
            near_traps: Vec::with_capacity(4 * cells),
            walls: Vec::with_capacity(16 * cells),
            arena,
        }
    }

    /// Moves the fence. Every trap still holds, and so does every escape but those through an exit that is gone.
    pub fn move_fence(&mut self, fence: &SubGame, edge: CellSet) {
        let before = self.arena.exits;
        self.arena.set_field(fence);
        self.escapes.forget(before - self.arena.exits - self.arena.layout.pack(edge));
        self.flow = MoveOrder::new(&self.arena);
    }

    pub fn bytes(&self) -> usize {
        self.escapes.bytes() + self.traps.bytes()
    }

    pub fn most_bytes(&self) -> usize {
        self.escapes.most_bytes() + self.traps.most_bytes()
    }

    /// With the catcher to move: an escape within `limit` steps, if the cat can force one.
    /// `cat` is an inner cell, `open` leaves it out, and `limit` is not 0.
    pub fn escape(
        &mut self,
        meter: &mut Meter,
        cat: usize,
        open: Bits<W>,
        limit: StepCount,
    ) -> Result<Option<Reason<W>>, Stopped> {
        let (mut escape, mut trapped) = (None::<Reason<W>>, false);
        self.escapes.scan::<0>(cat, Bits::ALL - open, |known| {
            if known.steps <= limit && escape.is_none_or(|best| known.steps < best.steps) {
                escape = Some(known);
            }
        });
        let fixed = open - self.arena.wallable;
        self.traps.scan::<1>(cat, open, |known| trapped |= known.steps >= limit && !known.cells.meets(fixed));
        if trapped || escape.is_some() {
            return Ok(escape);
        }
        Ok(match catcher_to_move(self, meter, cat, open, limit)? {
            TurnResult::Escape(escape) => Some(escape),
            TurnResult::Trap(_) => None,
        })
    }

    /// With the catcher to move: the open cells of a known trap that one wall completes.
    pub fn gap(&self, cat: usize, open: Bits<W>) -> Option<Bits<W>> {
        let mut gap = None;
        self.traps.scan::<1>(cat, open, |trap| {
            gap = gap.or((trap.steps == UNLIMITED_STEPS).then(|| trap.cells & open))
        });
        gap
    }

    /// As [`escape`](Self::escape), but with the cat to move.
    pub fn threat(
        &mut self,
        meter: &mut Meter,
        cat: usize,
        open: Bits<W>,
        limit: StepCount,
    ) -> Result<Option<Reason<W>>, Stopped> {
        let mut turn = self.begin(cat, open, limit);
        turn.must_play = Bits::of(cat);
        self.recall_threats(&mut turn);
        if self.threats.is_empty() {
            self.recall_traps(&mut turn);
            if turn.steps().iter().any(|step| step.trap.is_none()) && self.weigh(&mut turn).is_ok() {
                self.refute(meter, &mut turn, cat).inspect_err(|_| self.clear_stacks())?;
            }
        }
        let threat = self.threats.iter().copied().min_by_key(|threat| threat.cells.len());
        self.clear_stacks();
        Ok(threat)
    }

    fn clear_stacks(&mut self) {
        self.threats.clear();
        self.near_traps.clear();
        self.walls.clear();
    }

    #[inline(always)]
    fn begin(&self, cat: usize, open: Bits<W>, limit: StepCount) -> Turn<W> {
        let (near, walls) = (self.arena.near(cat), open & self.arena.wallable);
        // Where the cat can walk in circles, a catcher who passes could make the game last for ever.
        let may_pass = self.always_open.is_empty() || walls.is_empty();
        let mut turn = Turn {
            cat,
            open,
            ahead: (open | self.always_open) - near - Bits::of(cat),
            limit,
            must_play: if may_pass { walls | Bits::of(cat) } else { walls },
            steps: [CatStep { cell: 0, answers: Bits::NONE, trap: None, worth: 0.0 }; 6],
            step_count: 0,
            first_threat: self.threats.len(),
            first_near_trap: self.near_traps.len(),
            first_wall: self.walls.len(),
        };
        for cell in (near & open & self.arena.inner & self.arena.within(usize::from(limit) - 1)).iter() {
            turn.steps[turn.step_count].cell = cell;
            turn.step_count += 1;
        }
        turn
    }

    /// Tries walls until one holds or none is left.
    #[inline(always)]
    fn decide(&mut self, meter: &mut Meter, turn: &mut Turn<W>) -> Result<TurnResult<W>, Stopped> {
        self.recall_threats(turn);
        if !turn.must_play.is_empty() {
            self.recall_traps(turn);
        }
        let mut weighed = false;
        while let Some(only) = turn.must_play.first() {
            if let Some(wall) =
                turn.steps().iter().fold(turn.must_play, |walls, step| walls & step.answers).first()
            {
                return Ok(TurnResult::Trap(turn.trap(&self.arena, &self.near_traps, wall)));
            }
            let forced = only != turn.cat
                && turn.must_play.len() == 1
                && turn.steps().iter().filter(|step| !step.answers.has(only)).count() == 1;
            if !weighed && !forced {
                if let Err(trap) = self.weigh(turn) {
                    return Ok(TurnResult::Trap(trap));
                }
                weighed = true;
            }
            let wall = if forced { only } else { self.best_wall(turn) };
            if !self.refute(meter, turn, wall)? {
                return Ok(TurnResult::Trap(turn.trap(&self.arena, &self.near_traps, wall)));
            }
        }
        Ok(TurnResult::Escape(threats::join(&mut self.threats[turn.first_threat..], self.arena.wallable)))
    }

    /// Narrows the walls by every threat that needs no search: a step onto an exit, or onto a known escape.
    #[inline(always)]
    fn recall_threats(&mut self, turn: &mut Turn<W>) {
        for exit in (self.arena.near(turn.cat) & turn.open & self.arena.exits).iter() {
            turn.must_play &= Bits::of(exit);
            self.threats.push(Reason { cells: Bits::of(exit), steps: 1 });
        }
        if turn.must_play.is_empty() {
            return;
        }
        for step in &turn.steps[..turn.step_count] {
            self.escapes.scan::<0>(step.cell, Bits::ALL - turn.ahead, |escape| {
                let cells = escape.cells | Bits::of(step.cell);
                let wanted = self.threats.len() < turn.first_threat + SPARE_THREATS
                    || !(turn.must_play - cells).is_empty();
                if escape.steps < turn.limit && wanted {
                    turn.must_play &= cells;
                    self.threats.push(Reason { cells, steps: escape.steps + 1 });
                }
            });
        }
    }

    /// Finds the walls that answer each step without a search.
    #[inline(always)]
    fn recall_traps(&mut self, turn: &mut Turn<W>) {
        let (limit, ahead, fixed) = (less_one(turn.limit), turn.ahead, turn.ahead - self.arena.wallable);
        for index in 0..turn.step_count {
            let cell = turn.steps[index].cell;
            turn.steps[index].answers = Bits::of(cell);
            // The simplest trap is the step's own neighbours.
            let onward = self.arena.near(cell) & self.arena.within(usize::from(limit) - 1);
            if !onward.meets(fixed) {
                turn.learn(index, Reason { cells: onward, steps: limit }, &mut self.near_traps);
            }
            self.traps.scan::<2>(
                cell,
                ahead,
                #[inline(always)]
                |trap| {
                    if trap.steps >= limit && !trap.cells.meets(fixed) {
                        turn.learn(index, trap, &mut self.near_traps);
                    }
                },
            );
        }
    }

    /// Ranks the steps and the walls, unless the cat turns out to have no exit within its limit.
    #[inline(always)]
    fn weigh(&mut self, turn: &mut Turn<W>) -> Result<(), Reason<W>> {
        let distance = horizon::distance(&self.arena, turn.cat, turn.open | turn.ahead, turn.limit)?;
        let steps = turn.steps().iter().fold(Bits::NONE, |steps, step| steps | Bits::of(step.cell));
        self.flow.spread(&self.arena, steps, turn.ahead, distance);
        turn.steps[..turn.step_count]
            .iter_mut()
            .for_each(|step| step.worth = self.flow.step_worth(step.cell));
        for wall in turn.must_play.iter() {
            self.walls.push((wall, self.flow.wall_worth(wall)));
        }
        Ok(())
    }

    #[inline(always)]
    fn best_wall(&self, turn: &Turn<W>) -> usize {
        let (mut once, mut twice) = (Bits::NONE, Bits::NONE);
        for step in turn.steps().iter().filter(|step| step.trap.is_none()) {
            (once, twice) = (once | step.answers, twice | (once & step.answers));
        }
        let mut best = (turn.cat, -1.0);
        for &(wall, worth) in &self.walls[turn.first_wall..] {
            let worth = worth
                * if twice.has(wall) {
                    ANSWERS_TWO
                } else if once.has(wall) {
                    ANSWERS_ONE
                } else {
                    1.0
                };
            if worth > best.1 && turn.must_play.has(wall) {
                best = (wall, worth);
            }
        }
        best.0
    }

    /// Searches the cat's steps after `wall`, and says whether one of them wins.
    #[inline(always)]
    fn refute(&mut self, meter: &mut Meter, turn: &mut Turn<W>, wall: usize) -> Result<bool, Stopped> {
        loop {
            let worth =
                |step: &CatStep<W>| step.worth * if step.answers.len() > 1 { NEARLY_TRAPPED } else { 1.0 };
            let unanswered = turn.steps().iter().enumerate().filter(|(_, step)| !step.answers.has(wall));
            let Some((index, step)) = unanswered.max_by_key(|(_, step)| worth(step).to_bits()) else {
                return Ok(false);
            };
            match catcher_to_move(self, meter, step.cell, turn.ahead - Bits::of(wall), less_one(turn.limit))?
            {
                TurnResult::Trap(trap) => {
                    turn.learn(index, trap, &mut self.near_traps);
                }
                TurnResult::Escape(escape) => {
                    let threat =
                        Reason { cells: escape.cells | Bits::of(step.cell), steps: escape.steps + 1 };
                    turn.must_play &= threat.cells;
                    self.threats.push(threat);
                    return Ok(true);
                }
            }
        }
    }
}
