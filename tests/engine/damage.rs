//! Small random changes to a proof, for the property tests and the fuzzer.

use nimcat::games::cat::proof::{Argument, Proof};
use nimcat::games::cat::{Cell, Position};

/// How one threat, answer or sealed cell of a lemma is changed.
#[derive(Clone, Copy)]
enum ItemChange {
    Step,
    /// A threat has no wall, and gets another step instead.
    Wall,
    Citation,
    Remove,
}

/// Changes one thing in `proof`, as four random bytes say: the kind of change, the lemma, the item in that lemma's list,
/// and the new value.
///
/// The position may gain a wall, or have its cat or its turn changed, but it never loses a wall. So a `Minimax` that was
/// made for the undamaged position can still solve it.
pub fn damage(proof: &mut Proof, [kind, lemma_byte, item_byte, value_byte]: [u8; 4]) {
    let position = proof.position;
    let open: Vec<Cell> = position.open().iter().collect();
    let cell = open[usize::from(value_byte) % open.len()];
    let lemma_count = proof.lemmas.len().max(1);
    let lemma_index = usize::from(lemma_byte) % lemma_count;

    match kind % 12 {
        0 => proof.winner = proof.winner.other(),
        1 => proof.position = position.with_turn(position.to_move().other()),
        2 => proof.position = with_cat_on(&position, cell),
        3 => proof.position = with_wall_on(&position, cell),
        4 => proof.first_move = mostly_some(item_byte, cell),
        5 => proof.lemmas.truncate(lemma_index),
        6 => {
            if let Some(lemma) = proof.lemmas.get_mut(lemma_index) {
                let maybe_off_board = Cell::new(item_byte, value_byte);
                lemma.cat = mostly_some(item_byte, cell).unwrap_or(maybe_off_board);
            }
        }
        other => {
            let Some(lemma) = proof.lemmas.get_mut(lemma_index) else { return };
            let change = match other {
                7 => ItemChange::Step,
                8 => ItemChange::Wall,
                9 => ItemChange::Citation,
                _ => ItemChange::Remove,
            };
            // This may cite one past the last lemma.
            let citation = u32::from(value_byte) % (lemma_count as u32 + 1);
            let edit = ItemEdit { change, item_byte, cell, citation, option_byte: lemma_byte };
            edit.apply(&mut lemma.argument);
        }
    }
}

/// A change to one item of a lemma's list, with the values that it may put there.
struct ItemEdit {
    change: ItemChange,
    /// Picks the item.
    item_byte: u8,
    cell: Cell,
    citation: u32,
    /// Decides whether an optional value is set or cleared.
    option_byte: u8,
}

impl ItemEdit {
    fn apply(&self, argument: &mut Argument) {
        let item_count = match argument {
            Argument::Threats(threats) => threats.len(),
            Argument::Answers(answers) => answers.len(),
            Argument::Sealed(cells) => cells.len(),
        };
        if item_count == 0 {
            return;
        }
        let index = usize::from(self.item_byte) % item_count;

        match argument {
            Argument::Threats(threats) => match self.change {
                ItemChange::Step | ItemChange::Wall => threats[index].step = self.cell,
                ItemChange::Citation => threats[index].then = mostly_some(self.option_byte, self.citation),
                ItemChange::Remove => _ = threats.remove(index),
            },
            Argument::Answers(answers) => match self.change {
                ItemChange::Step => answers[index].step = self.cell,
                ItemChange::Wall => answers[index].wall = mostly_some(self.option_byte, self.cell),
                ItemChange::Citation => answers[index].then = self.citation,
                ItemChange::Remove => _ = answers.remove(index),
            },
            Argument::Sealed(cells) => match self.change {
                ItemChange::Remove => _ = cells.remove(index),
                _ => cells[index] = self.cell,
            },
        }
    }
}

/// `Some(value)` for three quarters of all bytes, and `None` for the rest.
fn mostly_some<T>(random_byte: u8, value: T) -> Option<T> {
    if random_byte >= 64 { Some(value) } else { None }
}

fn with_cat_on(position: &Position, cat: Cell) -> Position {
    Position::new(position.size(), cat, position.walls().iter(), position.to_move()).unwrap()
}

/// The position with one more wall, unless the cat stands on that cell.
fn with_wall_on(position: &Position, wall: Cell) -> Position {
    let walls = position.walls().with(wall).without(position.cat());
    Position::new(position.size(), position.cat(), walls.iter(), position.to_move()).unwrap()
}
