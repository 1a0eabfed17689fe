//! Small changes to a proof, for the property tests and the fuzzer.

use nimcat::games::cat::proof::{Argument, Proof};
use nimcat::games::cat::{Cell, Position};

/// Changes one thing. The position only ever gains walls, or has its cat or its turn moved, so that a minimax
/// made for the first one still serves.
pub fn damage(proof: &mut Proof, [what, which, part, to]: [u8; 4]) {
    let position = proof.position;
    let open: Vec<Cell> = position.open().iter().collect();
    let cell = open[usize::from(to) % open.len()];
    let (size, cat, walls, to_move) = (position.size(), position.cat(), position.walls(), position.to_move());
    let count = proof.lemmas.len().max(1);
    match (what % 12, proof.lemmas.get_mut(usize::from(which) % count)) {
        (0, _) => proof.winner = proof.winner.other(),
        (1, _) => proof.position = position.with_turn(to_move.other()),
        (2, _) => proof.position = Position::new(size, cell, walls.iter(), to_move).unwrap(),
        (3, _) => {
            proof.position = Position::new(size, cat, walls.with(cell).without(cat).iter(), to_move).unwrap()
        }
        (4, _) => proof.first_move = (part > 63).then_some(cell),
        (5, _) => proof.lemmas.truncate(usize::from(which) % count),
        (6, Some(lemma)) => lemma.cat = if part > 63 { cell } else { Cell::new(part, to) },
        (how, Some(lemma)) => {
            let (then, some) = (u32::from(to) % (count as u32 + 1), which > 63);
            match &mut lemma.argument {
                Argument::Threats(threats) => change(threats, how, part, |threat| match how {
                    7 | 8 => threat.step = cell,
                    _ => threat.then = some.then_some(then),
                }),
                Argument::Answers(answers) => change(answers, how, part, |answer| match how {
                    7 => answer.step = cell,
                    8 => answer.wall = some.then_some(cell),
                    _ => answer.then = then,
                }),
                Argument::Sealed(cells) => change(cells, how, part, |sealed| *sealed = cell),
            }
        }
        (_, None) => {}
    }
}

/// Edits one item of a list, or drops it.
fn change<T>(items: &mut Vec<T>, how: u8, part: u8, edit: impl FnOnce(&mut T)) {
    let Some(index) = usize::from(part).checked_rem(items.len()) else { return };
    if how < 10 { edit(&mut items[index]) } else { drop(items.remove(index)) }
}
