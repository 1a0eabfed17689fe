//! Checks a proof. The checker searches nothing: each step that a lemma names costs it a few operations on sets.
//!
//! It trusts only two facts about the game: walls never help the cat, and a fastest escape never doubles back.

use super::lemma::{Answer, Argument, Lemma, Proof, Threat};
use crate::games::cat::{Cell, CellSet, Position, Side, Size};

/// What is wrong with a proof, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault {
    /// The index of the lemma that fails, or `None` if the claim is wrong whatever the lemmas say.
    pub lemma: Option<usize>,
    pub flaw: ProofFlaw,
}

/// Why a lemma or a claim does not hold. Each message completes a sentence such as "Lemma 3 does not hold: ...".
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ProofFlaw {
    #[error("it speaks for the {0}, who is not the winner")]
    WrongSide(Side),
    #[error("its cat stands on {0}, which is no inner cell")]
    NotInner(Cell),
    #[error("{0} is off the board")]
    OffBoard(Cell),
    #[error("the step {0} is no neighbour of its cat")]
    NotAStep(Cell),
    #[error("it cites lemma {0}, which does not come before it")]
    NotEarlier(u32),
    #[error("for the step {0} it cites lemma {1}, whose cat stands elsewhere")]
    CitesElsewhere(Cell, u32),
    #[error("the step {0} cites no lemma, but is not on the edge")]
    NotOnEdge(Cell),
    #[error("it has no threats")]
    NoThreats,
    #[error("a wall on {0} stops every threat")]
    StopsAllThreats(Cell),
    #[error("it answers the step {0} with a wall on the cat")]
    WallOnCat(Cell),
    #[error("the cat can walk past its sealed cells to the edge")]
    Leaks,
    #[error("the move must be a legal one if the winner is to move, and absent if not")]
    WrongMove,
    #[error("it has no lemmas, and the game is not decided without any")]
    NoLemmas,
    #[error("it is the last, so its cat must stand on {0}")]
    WrongCat(Cell),
    #[error("it is the last, and needs {0} to be open")]
    NeedsOpen(Cell),
    #[error("it is the last, and needs a wall on {0}")]
    NeedsWall(Cell),
}

/// Checks each lemma in turn, and then that the last one proves the claim.
pub fn check(proof: &Proof) -> Result<(), Fault> {
    let mut checker = LemmaChecker::new(proof.position.size(), proof.winner);
    for (index, lemma) in proof.lemmas.iter().enumerate() {
        checker.add(lemma).map_err(|flaw| Fault { lemma: Some(index), flaw })?;
    }

    let Some(position) = after_first_move(proof) else {
        return Err(Fault { lemma: None, flaw: ProofFlaw::WrongMove });
    };
    match checker.lemmas.last() {
        Some(last) => {
            let index = checker.lemmas.len() - 1;
            check_last_lemma(last, &position, proof.winner).map_err(|flaw| Fault { lemma: Some(index), flaw })
        }
        None if is_already_won(&position, proof.winner) => Ok(()),
        None => Err(Fault { lemma: None, flaw: ProofFlaw::NoLemmas }),
    }
}

/// The position that the last lemma must be about. It is `None` if the first move is illegal, is missing, or is given
/// although the winner is not to move.
fn after_first_move(proof: &Proof) -> Option<Position> {
    let start = proof.position;
    let winner_is_to_move = start.to_move() == proof.winner;
    match proof.first_move {
        Some(cell) => {
            let has_escaped = start.size().on_edge(start.cat());
            let is_legal = !has_escaped && start.moves().contains(cell);
            if winner_is_to_move && is_legal { Some(start.after(cell)) } else { None }
        }
        // A proof without lemmas claims that the game is already decided, so it needs no move.
        None if winner_is_to_move && !proof.lemmas.is_empty() => None,
        None => Some(start),
    }
}

/// Whether `winner` has won without any lemma. The cat has won if it is on the edge, and the catcher has won if the cat
/// has no path to the edge.
fn is_already_won(position: &Position, winner: Side) -> bool {
    let has_escaped = position.size().on_edge(position.cat());
    match winner {
        Side::Cat => has_escaped,
        Side::Catcher => !has_escaped && !position.has_way_out(),
    }
}

/// Checks that the last lemma applies to `position`.
fn check_last_lemma(last: &CheckedLemma, position: &Position, winner: Side) -> Result<(), ProofFlaw> {
    require(last.cat == position.cat(), ProofFlaw::WrongCat(position.cat()))?;
    match winner {
        Side::Cat => require_empty(last.set & position.walls(), ProofFlaw::NeedsOpen),
        Side::Catcher => require_empty(last.set - position.walls(), ProofFlaw::NeedsWall),
    }
}

/// What a lemma says, once its argument has been checked.
struct CheckedLemma {
    cat: Cell,
    /// The cells that must be open for the cat to win, or shut for the catcher to win.
    set: CellSet,
}

/// A checker takes the lemmas of one proof in order, and works out the set of each.
pub(crate) struct LemmaChecker {
    size: Size,
    winner: Side,
    lemmas: Vec<CheckedLemma>,
}

impl LemmaChecker {
    pub(crate) fn new(size: Size, winner: Side) -> Self {
        Self { size, winner, lemmas: Vec::new() }
    }

    /// Checks the next lemma. If it holds, later lemmas may cite it.
    pub(crate) fn add(&mut self, lemma: &Lemma) -> Result<(), ProofFlaw> {
        let cat = lemma.cat;
        require(lemma.winner() == self.winner, ProofFlaw::WrongSide(lemma.winner()))?;
        require(self.size.contains(cat) && !self.size.on_edge(cat), ProofFlaw::NotInner(cat))?;

        let set = match &lemma.argument {
            Argument::Threats(threats) => self.check_threats(cat, threats)?,
            Argument::Answers(answers) => self.check_answers(cat, answers)?,
            Argument::Sealed(cells) => self.check_sealed(cat, cells)?,
        };
        self.lemmas.push(CheckedLemma { cat, set });
        Ok(())
    }

    /// The set of a lemma that has been added.
    pub(crate) fn set_of(&self, index: u32) -> CellSet {
        self.lemmas[index as usize].set
    }

    /// Checks that no cell is needed by every threat, so that whatever the catcher walls, some threat is left. Returns
    /// the lemma's set, which is every cell that some threat needs.
    fn check_threats(&self, cat: Cell, threats: &[Threat]) -> Result<CellSet, ProofFlaw> {
        require(!threats.is_empty(), ProofFlaw::NoThreats)?;

        let mut needed_by_any = CellSet::EMPTY;
        let mut needed_by_all = self.size.cells();
        for &Threat { step, then } in threats {
            require(cat.direction_to(step).is_some(), ProofFlaw::NotAStep(step))?;
            let needed = match then {
                Some(index) => self.cited_set(index, step)?.with(step),
                None if self.size.on_edge(step) => CellSet::of(step),
                None => return Err(ProofFlaw::NotOnEdge(step)),
            };
            needed_by_any = needed_by_any | needed;
            needed_by_all = needed_by_all & needed;
        }

        require_empty(needed_by_all, ProofFlaw::StopsAllThreats)?;
        Ok(needed_by_any)
    }

    /// Checks each answer. Returns the lemma's set, which has two parts: the neighbours that have no answer, and the
    /// cells that must already be shut for the answers to work.
    fn check_answers(&self, cat: Cell, answers: &[Answer]) -> Result<CellSet, ProofFlaw> {
        let neighbours: CellSet = cat.around().collect();
        let mut unanswered = neighbours;
        let mut needed = CellSet::EMPTY;
        for &Answer { step, wall, then } in answers {
            require(neighbours.contains(step), ProofFlaw::NotAStep(step))?;
            require(wall != Some(step), ProofFlaw::WallOnCat(step))?;
            let trap = self.cited_set(then, step)?;
            let supplied = self.on_board(wall.as_slice())?;
            needed = needed | (trap - supplied);
            unanswered = unanswered.without(step);
        }

        // A fastest escape never doubles back, so after a step these cells are as good as shut.
        let behind = neighbours.with(cat);
        Ok(unanswered | (needed - behind))
    }

    /// Checks that `cells` cut the cat off from the edge. Returns them as the lemma's set.
    fn check_sealed(&self, cat: Cell, cells: &[Cell]) -> Result<CellSet, ProofFlaw> {
        let shut = self.on_board(cells)?;
        let reachable = CellSet::of(cat).spread(&(self.size.cells() - shut));
        require((reachable & self.size.edge()).is_empty(), ProofFlaw::Leaks)?;
        Ok(shut)
    }

    /// The set of the lemma `index`, which must be an earlier one with its cat on `step`.
    fn cited_set(&self, index: u32, step: Cell) -> Result<CellSet, ProofFlaw> {
        let cited = self.lemmas.get(index as usize).ok_or(ProofFlaw::NotEarlier(index))?;
        require(cited.cat == step, ProofFlaw::CitesElsewhere(step, index))?;
        Ok(cited.set)
    }

    /// `cells` as a set, if they are all on the board.
    fn on_board(&self, cells: &[Cell]) -> Result<CellSet, ProofFlaw> {
        let mut set = CellSet::EMPTY;
        for &cell in cells {
            require(self.size.contains(cell), ProofFlaw::OffBoard(cell))?;
            set.insert(cell);
        }
        Ok(set)
    }
}

fn require(holds: bool, flaw: ProofFlaw) -> Result<(), ProofFlaw> {
    if holds { Ok(()) } else { Err(flaw) }
}

/// Fails unless `cells` is empty. The error is `flaw` applied to the first cell.
fn require_empty(cells: CellSet, flaw: fn(Cell) -> ProofFlaw) -> Result<(), ProofFlaw> {
    match cells.iter().next() {
        Some(cell) => Err(flaw(cell)),
        None => Ok(()),
    }
}
