//! Turns the solver's journal into a proof.
//!
//! The journal lists the escapes and traps that the solver found. Each entry says which cells a result rests on, but
//! not the argument for the result. Every entry follows from earlier entries about the cat's neighbours, so this module
//! rebuilds the arguments, working back from the claim. Every lemma goes through the checker as it is written.

use std::collections::HashMap;

use super::check::{LemmaChecker, check};
use super::lemma::{Answer, Argument, Lemma, Proof, Threat};
use crate::games::budget::{Budget, Stopped};
use crate::games::cat::solver::{ReasonLog, Solver};
use crate::games::cat::{Cell, CellSet, Position, Side, Size, WinRule};

/// The most lemmas that a proof may have.
pub(crate) const MAX_LEMMAS: usize = 200_000;
/// The most lemmas while a proof is being written. Some of them turn out to be needless, and are dropped at the end.
const MAX_DRAFT_LEMMAS: usize = MAX_LEMMAS + MAX_LEMMAS / 4;
/// The memory of one lemma while the proof is being written.
const BYTES_PER_DRAFT_LEMMA: usize = 260;
/// The memory of one lemma of the finished proof, together with its text in the reply.
const BYTES_PER_FINISHED_LEMMA: usize = 400;
/// How many of the newest lemmas about a cell are tried for reuse before a new lemma is written.
const MAX_REUSE_CANDIDATES: usize = 64;
/// The value of `before` that allows every entry of the journal.
const END_OF_JOURNAL: u32 = u32::MAX;
/// The panic message for a journal that lacks an entry that the proof needs.
const MISSING_ENTRY: &str = "every entry of the journal follows from earlier ones";

/// Why there is no proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unproved {
    /// The search did not finish within its budget.
    Stopped,
    /// The journal, or the lemmas, do not fit the budget's memory.
    NoRoom,
    /// The proof would have more than [`MAX_LEMMAS`] lemmas.
    TooManyLemmas,
}

/// Finds the winner within `budget`, and writes a proof. The budget's deadline applies to the search alone: writing the
/// proof takes less time than the search did, and stopping then would waste the search.
pub fn prove(budget: Budget, position: &Position, rule: WinRule) -> Result<Proof, Unproved> {
    if let Some(winner) = position.status(rule).winner() {
        return Ok(Proof { position: *position, winner, first_move: None, lemmas: Vec::new() });
    }

    let (result, journal) = Solver::winner_with_journal(budget.clone(), position);
    let winner = match result {
        Ok(winner) => winner,
        // The journal itself stops the search when it has no room for the traps.
        Err(Stopped) if journal.reasons_for(Side::Catcher).is_none() => return Err(Unproved::NoRoom),
        Err(Stopped) => return Err(Unproved::Stopped),
    };
    let log = journal.reasons_for(winner).ok_or(Unproved::NoRoom)?;

    let budget = budget.without_deadline();
    let writer = LemmaWriter::new(log, journal.bytes(), &budget, position.size(), winner);
    let proof = writer.write_proof(position)?;
    if proof.lemmas.len() > MAX_LEMMAS {
        return Err(Unproved::TooManyLemmas);
    }
    claim_memory(&budget, proof.lemmas.len() * BYTES_PER_FINISHED_LEMMA)?;
    debug_assert_eq!(check(&proof), Ok(()), "the finished proof does not prove its claim");
    Ok(proof)
}

fn claim_memory(budget: &Budget, bytes: usize) -> Result<(), Unproved> {
    if bytes > budget.usable_memory() {
        return Err(Unproved::NoRoom);
    }
    budget.claim(bytes).map_err(|Stopped| Unproved::Stopped)
}

/// The state of one proof while its lemmas are being written. Lemmas are named by their index, and the journal's
/// entries by their number.
///
/// The methods call each other recursively. Each uses only the entries whose numbers are less than its argument
/// `before`, and proving an entry lowers `before` to that entry's number. So the recursion ends.
struct LemmaWriter<'a> {
    /// The winner's entries in the journal.
    log: &'a ReasonLog,
    journal_bytes: usize,
    budget: &'a Budget,
    size: Size,
    winner: Side,
    lemmas: Vec<Lemma>,
    checker: LemmaChecker,
    /// For each cell that the cat may stand on, the lemmas about that cell, oldest first.
    lemmas_by_cat: HashMap<Cell, Vec<u32>>,
    /// The lemma that was written for each entry.
    lemma_by_entry: HashMap<u32, u32>,
}

impl<'a> LemmaWriter<'a> {
    fn new(log: &'a ReasonLog, journal_bytes: usize, budget: &'a Budget, size: Size, winner: Side) -> Self {
        Self {
            log,
            journal_bytes,
            budget,
            size,
            winner,
            lemmas: Vec::new(),
            checker: LemmaChecker::new(size, winner),
            lemmas_by_cat: HashMap::new(),
            lemma_by_entry: HashMap::new(),
        }
    }

    fn write_proof(mut self, position: &Position) -> Result<Proof, Unproved> {
        let cat = position.cat();
        let mut first_move = None;
        let last_lemma = match (self.winner, position.to_move()) {
            (Side::Cat, Side::Cat) => {
                let threat = self.find_threat(cat, position.open(), END_OF_JOURNAL)?;
                first_move = Some(threat.step);
                threat.then
            }
            (Side::Cat, Side::Catcher) => {
                let escape = self.find_or_write_lemma(cat, position.open(), END_OF_JOURNAL)?;
                Some(escape.expect(MISSING_ENTRY))
            }
            (Side::Catcher, Side::Cat) => Some(self.write_trap(cat, position.walls(), END_OF_JOURNAL)?),
            (Side::Catcher, Side::Catcher) => {
                let answer = self.find_answer(cat, position.walls(), END_OF_JOURNAL)?;
                // The proof must name a move even if any wall will do. It then names an open neighbour of the cat.
                let any_wall = position.steps().next();
                first_move = answer.wall.or(any_wall);
                Some(answer.then)
            }
        };

        let lemmas = match last_lemma {
            Some(last) => keep_needed_lemmas(self.lemmas, last),
            // The cat's first move is onto the edge.
            None => Vec::new(),
        };
        Ok(Proof { position: *position, winner: self.winner, first_move, lemmas })
    }

    /// Finds or writes a lemma by which the proof's winner wins, with the cat on `cat` and the catcher to move. Returns
    /// `None` if no lemma or entry fits. `available` holds the open cells if the winner is the cat, and the shut cells
    /// if the winner is the catcher.
    fn find_or_write_lemma(
        &mut self,
        cat: Cell,
        available: CellSet,
        before: u32,
    ) -> Result<Option<u32>, Unproved> {
        let written = self.lemmas_by_cat.get(&cat).map(Vec::as_slice).unwrap_or_default();
        for &index in written.iter().rev().take(MAX_REUSE_CANDIDATES) {
            if self.fits(self.checker.set_of(index).iter(), &available) {
                return Ok(Some(index));
            }
        }

        // The journal leaves out the simplest trap, which is the cat's own neighbours.
        if self.winner == Side::Catcher && self.fits(cat.around(), &available) {
            let index = self.add_lemma(cat, Argument::Answers(Vec::new()))?;
            return Ok(Some(index));
        }

        let log = self.log;
        for entry in log.entries_before(before, cat) {
            if self.fits(log.cells(entry), &available) {
                let index = self.lemma_for_entry(cat, entry)?;
                return Ok(Some(index));
            }
        }
        Ok(None)
    }

    /// Whether the cells that a lemma or an entry needs are `available`. A trap may have one cell missing, because the
    /// catcher's next wall shuts that cell.
    fn fits(&self, needed: impl Iterator<Item = Cell>, available: &CellSet) -> bool {
        let max_missing = match self.winner {
            Side::Cat => 0,
            Side::Catcher => 1,
        };
        let missing = needed.filter(|&cell| !available.contains(cell));
        missing.take(max_missing + 1).count() <= max_missing
    }

    /// The lemma that proves an entry about the cat on `cat`. It is written when it is first asked for.
    fn lemma_for_entry(&mut self, cat: Cell, entry: u32) -> Result<u32, Unproved> {
        if let Some(&index) = self.lemma_by_entry.get(&entry) {
            return Ok(index);
        }
        let cells = self.log.cells(entry).collect();
        let index = match self.winner {
            Side::Cat => self.write_escape(cat, cells, entry)?,
            Side::Catcher => self.write_trap(cat, cells, entry)?,
        };
        debug_assert!(
            (self.checker.set_of(index) - cells).is_empty(),
            "the lemma needs more cells than its entry"
        );
        self.lemma_by_entry.insert(entry, index);
        Ok(index)
    }

    /// Writes a lemma that gets the cat out through the `open` cells. It gathers threats until no wall stops them all.
    fn write_escape(&mut self, cat: Cell, open: CellSet, before: u32) -> Result<u32, Unproved> {
        let mut threats = vec![self.find_threat(cat, open, before)?];
        while let Some(wall) = self.walls_that_stop_all(&threats).iter().next() {
            let threat = self.find_threat(cat, open.without(wall), before)?;
            threats.push(threat);
        }

        // A later threat can make an earlier one needless. So take each threat out, and put it back only if one wall
        // could then stop all the rest.
        for index in (0..threats.len()).rev() {
            let threat = threats.remove(index);
            if !self.walls_that_stop_all(&threats).is_empty() {
                threats.insert(index, threat);
            }
        }
        self.add_lemma(cat, Argument::Threats(threats))
    }

    /// Finds a step from `cat` that wins by using only the `open` cells. This may write lemmas.
    fn find_threat(&mut self, cat: Cell, open: CellSet, before: u32) -> Result<Threat, Unproved> {
        let steps = cat.around().filter(|&step| open.contains(step));
        if let Some(step) = steps.clone().find(|&step| self.size.on_edge(step)) {
            return Ok(Threat { step, then: None });
        }
        for step in steps {
            if let Some(index) = self.find_or_write_lemma(step, open, before)? {
                return Ok(Threat { step, then: Some(index) });
            }
        }
        unreachable!("{MISSING_ENTRY}")
    }

    /// The cells that every one of `threats` needs.
    fn walls_that_stop_all(&self, threats: &[Threat]) -> CellSet {
        let mut walls = self.size.cells();
        for threat in threats {
            let needed = match threat.then {
                Some(index) => self.checker.set_of(index).with(threat.step),
                None => CellSet::of(threat.step),
            };
            walls = walls & needed;
        }
        walls
    }

    /// Writes a lemma that keeps the cat in while the cells of `shut` are shut, with the cat to move.
    fn write_trap(&mut self, cat: Cell, shut: CellSet, before: u32) -> Result<u32, Unproved> {
        let reachable = CellSet::of(cat).spread(&(self.size.inner() - shut));
        let border = reachable.neighbours() - reachable;
        let is_sealed_in = (border - shut).is_empty();
        if is_sealed_in {
            return self.add_lemma(cat, Argument::Sealed(border.iter().collect()));
        }

        // A fastest escape never doubles back, so after a step the cells that the cat left behind count as shut.
        let neighbours: CellSet = cat.around().collect();
        let shut_after_step = shut | neighbours.with(cat);
        let mut answers = Vec::new();
        for step in (neighbours - shut).iter() {
            answers.push(self.find_answer(step, shut_after_step, before)?);
        }
        self.add_lemma(cat, Argument::Answers(answers))
    }

    /// Finds a trap around a cat that has come to `step`, and the wall that completes it. This may write lemmas.
    fn find_answer(&mut self, step: Cell, shut: CellSet, before: u32) -> Result<Answer, Unproved> {
        let trap = self.find_or_write_lemma(step, shut, before)?.expect(MISSING_ENTRY);
        let gaps = self.checker.set_of(trap) - shut;
        debug_assert!(gaps.len() <= 1, "one wall does not complete the trap of an answer");
        Ok(Answer { step, wall: gaps.iter().next(), then: trap })
    }

    /// Checks a new lemma, adds it to the proof, and returns its index.
    fn add_lemma(&mut self, cat: Cell, argument: Argument) -> Result<u32, Unproved> {
        if self.lemmas.len() > MAX_DRAFT_LEMMAS {
            return Err(Unproved::TooManyLemmas);
        }
        claim_memory(self.budget, self.journal_bytes + self.lemmas.len() * BYTES_PER_DRAFT_LEMMA)?;

        let index = self.lemmas.len() as u32;
        let lemma = Lemma { cat, argument };
        self.checker.add(&lemma).expect("the solver's reasons hold");
        self.lemmas.push(lemma);
        self.lemmas_by_cat.entry(cat).or_default().push(index);
        Ok(index)
    }
}

/// Keeps the lemma `last` and those that it rests on, and renumbers their citations to match.
fn keep_needed_lemmas(mut lemmas: Vec<Lemma>, last: u32) -> Vec<Lemma> {
    // A lemma cites only earlier ones, so one backward pass finds all that are needed.
    let mut is_needed = vec![false; lemmas.len()];
    is_needed[last as usize] = true;
    for (index, lemma) in lemmas.iter_mut().enumerate().rev() {
        if is_needed[index] {
            for cited in lemma.cited_mut() {
                is_needed[*cited as usize] = true;
            }
        }
    }

    let mut kept = Vec::new();
    let mut new_indices = vec![0; lemmas.len()];
    for (index, mut lemma) in lemmas.into_iter().enumerate() {
        if !is_needed[index] {
            continue;
        }
        for cited in lemma.cited_mut() {
            *cited = new_indices[*cited as usize];
        }
        new_indices[index] = kept.len() as u32;
        kept.push(lemma);
    }
    kept
}
