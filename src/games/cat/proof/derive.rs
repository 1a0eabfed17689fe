//! From the solver's journal to a proof.
//!
//! The journal says which cells each reason rests on, but not why. That is found again here, from the claim backward:
//! each reason follows from earlier ones at the cat's neighbours. Every lemma goes through the checker as it is made.

use std::collections::HashMap;

use super::check::LemmaChecker;
use super::lemma::{Answer, Argument, Lemma, Proof, Threat};
use crate::games::budget::{Budget, Stopped};
use crate::games::cat::solver::{ReasonLog, Solver};
use crate::games::cat::{Cell, CellSet, Position, Side, Size, WinRule};

pub const MAX_LEMMAS: usize = 200_000;
/// The memory of a lemma while the proof is being made, and later together with its text.
const BYTES_WHILE_MADE: usize = 260;
const BYTES_WHEN_WRITTEN: usize = 400;
/// How many of a cell's newest lemmas are tried before another is made.
const REUSED: usize = 64;
const FOLLOWS: &str = "a reason follows from earlier ones";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unproved {
    /// The search did not finish within its budget.
    Stopped,
    /// The search's reasons, or the lemmas, do not fit its memory.
    NoRoom,
    TooManyLemmas,
}

/// Searches within `budget`. What follows the search takes less time than it did, and is not lost to the budget's
/// deadline.
pub fn prove(budget: Budget, position: &Position, rule: WinRule) -> Result<Proof, Unproved> {
    if let Some(winner) = position.status(rule).winner() {
        return Ok(Proof { position: *position, winner, first_move: None, lemmas: Vec::new() });
    }
    let (winner, journal) = Solver::winner_with_journal(budget.clone(), position);
    let entries = journal.of(winner.unwrap_or(Side::Catcher)).ok_or(Unproved::NoRoom)?;
    let winner = winner.map_err(|Stopped| Unproved::Stopped)?;
    let budget = budget.without_deadline();
    let mut author = LemmaWriter::new(entries, position.size(), winner, budget.clone(), journal.bytes());
    let (cat, all) = (position.cat(), u32::MAX);
    let (first_move, claim) = match (winner, position.to_move()) {
        (Side::Cat, Side::Cat) => {
            let Threat { step, then } = author.threat(cat, position.open(), all)?;
            (Some(step), then)
        }
        (Side::Cat, Side::Catcher) => (None, Some(author.find(cat, position.open(), all)?.expect(FOLLOWS))),
        (Side::Catcher, Side::Cat) => (None, Some(author.trap(cat, position.walls(), all)?)),
        (Side::Catcher, Side::Catcher) => {
            let Answer { wall, then, .. } = author.answer(cat, position.walls(), all)?;
            (wall.or_else(|| position.steps().next()), Some(then))
        }
    };
    let lemmas = claim.map_or_else(Vec::new, |claim| needed_for(claim, author.lemmas));
    if lemmas.len() > MAX_LEMMAS {
        return Err(Unproved::TooManyLemmas);
    }
    claim_memory(&budget, lemmas.len() * BYTES_WHEN_WRITTEN)?;
    Ok(Proof { position: *position, winner, first_move, lemmas })
}

fn claim_memory(budget: &Budget, bytes: usize) -> Result<(), Unproved> {
    if bytes > budget.usable_memory() {
        return Err(Unproved::NoRoom);
    }
    budget.claim(bytes).map_err(|Stopped| Unproved::Stopped)
}

/// Writes lemmas. Its methods use only the journal's entries with numbers below `before`, and so come to an end.
struct LemmaWriter<'a> {
    journal: &'a ReasonLog,
    journal_bytes: usize,
    budget: Budget,
    size: Size,
    winner: Side,
    lemmas: Vec<Lemma>,
    checked: LemmaChecker,
    by_cell: HashMap<Cell, Vec<u32>>,
    by_entry: HashMap<u32, u32>,
}

impl<'a> LemmaWriter<'a> {
    fn new(journal: &'a ReasonLog, size: Size, winner: Side, budget: Budget, journal_bytes: usize) -> Self {
        let (lemmas, by_cell, by_entry) = Default::default();
        Self {
            journal,
            journal_bytes,
            budget,
            size,
            winner,
            lemmas,
            checked: LemmaChecker::new(size, winner),
            by_cell,
            by_entry,
        }
    }

    /// A lemma at `cat` whose set lies within `cells`. A trap may have one cell more, for the catcher's next wall.
    fn find(&mut self, cat: Cell, cells: CellSet, before: u32) -> Result<Option<u32>, Unproved> {
        let spare = usize::from(self.winner == Side::Catcher);
        let mut newest = self.by_cell.get(&cat).into_iter().flatten().rev().take(REUSED);
        if let Some(&index) = newest.find(|&&index| lacks_at_most(spare, self.set(index).iter(), &cells)) {
            return Ok(Some(index));
        }
        // The journal leaves out the simplest trap, which is the cat's own neighbours.
        if self.winner == Side::Catcher && lacks_at_most(spare, cat.around(), &cells) {
            return self.write(cat, Argument::Answers(Vec::new())).map(Some);
        }
        let fits = |&number: &u32| lacks_at_most(spare, self.journal.cells(number), &cells);
        let Some(number) = self.journal.below(before, cat).find(fits) else { return Ok(None) };
        if let Some(&index) = self.by_entry.get(&number) {
            return Ok(Some(index));
        }
        let own = self.journal.cells(number).collect();
        let index = match self.winner {
            Side::Cat => self.escape(cat, own, number)?,
            Side::Catcher => self.trap(cat, own, number)?,
        };
        self.by_entry.insert(number, index);
        Ok(Some(index))
    }

    /// Gathers threats until no cell is in all of them.
    fn escape(&mut self, cat: Cell, open: CellSet, before: u32) -> Result<u32, Unproved> {
        let mut threats = vec![self.threat(cat, open, before)?];
        while let Some(wall) = self.in_all(&threats).iter().next() {
            threats.push(self.threat(cat, open.without(wall), before)?);
        }
        // A later threat can make an earlier one needless.
        for index in (0..threats.len()).rev() {
            let threat = threats.remove(index);
            if !self.in_all(&threats).is_empty() {
                threats.insert(index, threat);
            }
        }
        self.write(cat, Argument::Threats(threats))
    }

    fn threat(&mut self, cat: Cell, open: CellSet, before: u32) -> Result<Threat, Unproved> {
        let steps = cat.around().filter(|&step| open.contains(step));
        if let Some(step) = steps.clone().find(|&step| self.size.on_edge(step)) {
            return Ok(Threat { step, then: None });
        }
        for step in steps {
            if let then @ Some(_) = self.find(step, open, before)? {
                return Ok(Threat { step, then });
            }
        }
        unreachable!("{FOLLOWS}")
    }

    /// The cells that each of `threats` needs.
    fn in_all(&self, threats: &[Threat]) -> CellSet {
        let needed =
            |threat: &Threat| threat.then.map_or(CellSet::EMPTY, |then| self.set(then)).with(threat.step);
        threats.iter().fold(self.size.cells(), |cells, threat| cells & needed(threat))
    }

    fn trap(&mut self, cat: Cell, shut: CellSet, before: u32) -> Result<u32, Unproved> {
        let near: CellSet = cat.around().collect();
        let walk = CellSet::of(cat).spread(&(self.size.inner() - shut));
        let rim = walk.neighbours() - walk;
        if (rim - shut).is_empty() {
            return self.write(cat, Argument::Sealed(rim.iter().collect()));
        }
        let answers = (near - shut).iter().map(|step| self.answer(step, shut | near.with(cat), before));
        let answers = answers.collect::<Result<_, _>>()?;
        self.write(cat, Argument::Answers(answers))
    }

    /// The wall that completes a trap around a cat that has come to `step`.
    fn answer(&mut self, step: Cell, shut: CellSet, before: u32) -> Result<Answer, Unproved> {
        let then = self.find(step, shut, before)?.expect(FOLLOWS);
        Ok(Answer { step, wall: (self.set(then) - shut).iter().next(), then })
    }

    fn set(&self, index: u32) -> CellSet {
        self.checked.lemmas[index as usize].1
    }

    fn write(&mut self, cat: Cell, argument: Argument) -> Result<u32, Unproved> {
        // Some lemmas turn out to be needless, so the limit itself is tested at the end.
        if self.lemmas.len() > MAX_LEMMAS + MAX_LEMMAS / 4 {
            return Err(Unproved::TooManyLemmas);
        }
        claim_memory(&self.budget, self.journal_bytes + self.lemmas.len() * BYTES_WHILE_MADE)?;
        let (index, lemma) = (self.lemmas.len() as u32, Lemma { cat, argument });
        self.checked.add(&lemma).expect("the solver's reasons hold");
        self.lemmas.push(lemma);
        self.by_cell.entry(cat).or_default().push(index);
        Ok(index)
    }
}

/// Whether `cells` holds all but `spare` of `needed`.
fn lacks_at_most(spare: usize, needed: impl Iterator<Item = Cell>, cells: &CellSet) -> bool {
    needed.filter(|&cell| !cells.contains(cell)).nth(spare).is_none()
}

/// The lemma `claim` and those that it rests on, numbered anew.
fn needed_for(claim: u32, mut lemmas: Vec<Lemma>) -> Vec<Lemma> {
    let mut needed = vec![false; lemmas.len()];
    needed[claim as usize] = true;
    for (index, lemma) in lemmas.iter_mut().enumerate().rev() {
        if needed[index] {
            lemma.cited_mut().into_iter().for_each(|&mut cited| needed[cited as usize] = true);
        }
    }
    let (mut kept, mut new_index) = (Vec::new(), Vec::new());
    for (mut lemma, is_needed) in lemmas.into_iter().zip(needed) {
        new_index.push(kept.len() as u32);
        if is_needed {
            lemma.cited_mut().into_iter().for_each(|cited| *cited = new_index[*cited as usize]);
            kept.push(lemma);
        }
    }
    kept
}
