//! The checker. It searches nothing, and trusts two facts: walls never help the cat, and a fastest escape never
//! doubles back. Each step that a lemma names costs it a few operations on sets.

use super::lemma::{Answer, Argument, Lemma, Proof, Threat};
use crate::games::cat::{Cell, CellSet, Side, Size};

/// What is wrong with a proof, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault {
    /// `None` if it is the claim that is wrong, whatever the lemmas say.
    pub lemma: Option<usize>,
    pub flaw: ProofFlaw,
}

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
    NotOut(Cell),
    #[error("it has no threats")]
    NoThreats,
    #[error("a wall on {0} stops every threat")]
    Stopped(Cell),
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

pub fn check(proof: &Proof) -> Result<(), Fault> {
    let mut checked = LemmaChecker::new(proof.position.size(), proof.winner);
    for (index, lemma) in proof.lemmas.iter().enumerate() {
        checked.add(lemma).map_err(|flaw| Fault { lemma: Some(index), flaw })?;
    }
    let of_claim = |flaw: ProofFlaw| Fault { lemma: None, flaw };
    let (start, winner) = (proof.position, proof.winner);
    let is_over = start.size().on_edge(start.cat());
    let position = match proof.first_move {
        Some(cell) if start.to_move() == winner && start.moves().contains(cell) && !is_over => {
            start.after(cell)
        }
        None if start.to_move() != winner || proof.lemmas.is_empty() => start,
        _ => return Err(of_claim(ProofFlaw::WrongMove)),
    };
    let Some(&(cat, cells)) = checked.lemmas.last() else {
        let is_out = position.size().on_edge(position.cat());
        let holds = if winner == Side::Cat { is_out } else { !is_out && !position.has_way_out() };
        return if holds { Ok(()) } else { Err(of_claim(ProofFlaw::NoLemmas)) };
    };
    let flaw = match winner {
        _ if cat != position.cat() => Some(ProofFlaw::WrongCat(position.cat())),
        Side::Cat => (cells & position.walls()).iter().next().map(ProofFlaw::NeedsOpen),
        Side::Catcher => (cells - position.walls()).iter().next().map(ProofFlaw::NeedsWall),
    };
    flaw.map_or(Ok(()), |flaw| Err(Fault { lemma: Some(checked.lemmas.len() - 1), flaw }))
}

/// The lemmas that hold so far.
pub struct LemmaChecker {
    size: Size,
    winner: Side,
    /// The cat's cell and the set of each.
    pub lemmas: Vec<(Cell, CellSet)>,
}

impl LemmaChecker {
    pub fn new(size: Size, winner: Side) -> Self {
        Self { size, winner, lemmas: Vec::new() }
    }

    pub fn add(&mut self, lemma: &Lemma) -> Result<(), ProofFlaw> {
        let cat = lemma.cat;
        require(lemma.winner() == self.winner, ProofFlaw::WrongSide(lemma.winner()))?;
        require(self.size.contains(cat) && !self.size.on_edge(cat), ProofFlaw::NotInner(cat))?;
        let cells = match &lemma.argument {
            Argument::Threats(threats) => self.threats(cat, threats)?,
            Argument::Answers(answers) => self.answers(cat, answers)?,
            Argument::Sealed(cells) => self.sealed(cat, cells)?,
        };
        self.lemmas.push((cat, cells));
        Ok(())
    }

    /// Whatever the catcher walls, some threat does not need that cell.
    fn threats(&self, cat: Cell, threats: &[Threat]) -> Result<CellSet, ProofFlaw> {
        require(!threats.is_empty(), ProofFlaw::NoThreats)?;
        let (mut by_any, mut by_all) = (CellSet::EMPTY, self.size.cells());
        for &Threat { step, then } in threats {
            require(cat.direction_to(step).is_some(), ProofFlaw::NotAStep(step))?;
            require(then.is_some() || self.size.on_edge(step), ProofFlaw::NotOut(step))?;
            let needed = then.map_or(Ok(CellSet::EMPTY), |then| self.cited(then, step))?.with(step);
            (by_any, by_all) = (by_any | needed, by_all & needed);
        }
        by_all.iter().next().map_or(Ok(by_any), |wall| Err(ProofFlaw::Stopped(wall)))
    }

    /// After a step the wall is shut, and so in effect are the cells that the cat left behind.
    fn answers(&self, cat: Cell, answers: &[Answer]) -> Result<CellSet, ProofFlaw> {
        let near: CellSet = cat.around().collect();
        let (mut unanswered, mut further) = (near, CellSet::EMPTY);
        for &Answer { step, wall, then } in answers {
            require(near.contains(step), ProofFlaw::NotAStep(step))?;
            require(wall != Some(step), ProofFlaw::WallOnCat(step))?;
            further = further | (self.cited(then, step)? - self.on_board(wall.as_slice())?);
            unanswered = unanswered.without(step);
        }
        Ok(unanswered | (further - near).without(cat))
    }

    fn sealed(&self, cat: Cell, cells: &[Cell]) -> Result<CellSet, ProofFlaw> {
        let cells = self.on_board(cells)?;
        let walk = CellSet::of(cat).spread(&(self.size.cells() - cells));
        require((walk & self.size.edge()).is_empty(), ProofFlaw::Leaks)?;
        Ok(cells)
    }

    /// The set of the lemma `index`, which must have its cat on `step`.
    fn cited(&self, index: u32, step: Cell) -> Result<CellSet, ProofFlaw> {
        let &(cat, cells) = self.lemmas.get(index as usize).ok_or(ProofFlaw::NotEarlier(index))?;
        require(cat == step, ProofFlaw::CitesElsewhere(step, index))?;
        Ok(cells)
    }

    fn on_board(&self, cells: &[Cell]) -> Result<CellSet, ProofFlaw> {
        cells
            .iter()
            .map(|&cell| require(self.size.contains(cell), ProofFlaw::OffBoard(cell)).map(|()| cell))
            .collect()
    }
}

fn require(holds: bool, flaw: ProofFlaw) -> Result<(), ProofFlaw> {
    if holds { Ok(()) } else { Err(flaw) }
}
