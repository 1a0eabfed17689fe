//! Proofs: that the solver's hold, and that the checker takes nothing false.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use nimcat::games::budget::Budget;
use nimcat::games::cat::proof::{
    Answer, Argument, Fault, Lemma, Proof, ProofFlaw, Threat, Unproved, check, prove,
};
use nimcat::games::cat::solver::Solver;
use nimcat::games::cat::{Cell, Position, Side, Size, WinRule};
use nimcat::wire::cat::diagram;
use proptest::prelude::*;

use crate::damage::damage;
use crate::minimax::Minimax;
use crate::positions::small_position;
use crate::seeded;
use crate::solver::{empty, open_position, solver, square};
use crate::strategies::dealt;

fn proof_of(position: &Position) -> Proof {
    prove(Budget::unlimited(), position, WinRule::Trapped).unwrap()
}

/// The solver's verdict, once the checker has taken a proof of it.
pub fn proved_winner(position: &Position) -> Side {
    let proof = proof_of(position);
    assert_eq!(check(&proof), Ok(()));
    assert_eq!((proof.position, Ok(proof.winner)), (*position, solver().winner(position)));
    proof.winner
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_proof_holds_and_its_move_wins(position in prop_oneof![small_position(3..=8), small_position(3..=31)]) {
        let (proof, mut minimax) = (proof_of(&position), Minimax::new(&position));
        prop_assert_eq!((check(&proof), proof.winner), (Ok(()), minimax.winner(&position)));
        if let Some(cell) = proof.first_move {
            prop_assert_eq!(minimax.winner(&position.after(cell)), proof.winner);
        }
    }

    #[test]
    fn every_lemma_is_needed(position in open_position(11)) {
        let mut proof = proof_of(&position);
        prop_assert_eq!(check(&proof), Ok(()));
        prop_assert_eq!(proof.first_move.is_some(), proof.winner == position.to_move());
        let mut cited: Vec<u32> = proof.lemmas.iter_mut().flat_map(Lemma::cited_mut).map(|index| *index).collect();
        cited.sort_unstable();
        cited.dedup();
        prop_assert_eq!(cited.len() + 1, proof.lemmas.len());
    }

    /// Some damage leaves a proof that is still right, so the test is that the checker never takes a false claim.
    #[test]
    fn a_damaged_proof_is_refused_or_true(position in small_position(5..=8), edits in prop::collection::vec(any::<[u8; 4]>(), 300)) {
        let (whole, mut minimax) = (proof_of(&position), Minimax::new(&position));
        for edits in edits.chunks(1).chain(edits.chunks(2)) {
            let mut proof = whole.clone();
            edits.iter().for_each(|&edit| damage(&mut proof, edit));
            if check(&proof).is_ok() {
                let after = proof.first_move.map_or(proof.position, |cell| proof.position.after(cell));
                prop_assert_eq!([minimax.winner(&proof.position), minimax.winner(&after)], [proof.winner; 2]);
            }
        }
    }
}

#[test]
fn each_flaw_is_named_with_its_lemma() {
    let cell = Cell::new;
    let board = "..... .#.#. .#C#. .##.. .....".replace(' ', "\n");
    let position = diagram::read(&board, Side::Catcher).unwrap();
    let (cat, step) = (position.cat(), cell(1, 2));
    let lemma = |cat, argument| Lemma { cat, argument };
    let trap = |step, wall, then| {
        vec![
            lemma(cell(1, 2), Argument::Answers(vec![])),
            lemma(cat, Argument::Answers(vec![Answer { step, wall, then }])),
        ]
    };
    let threats = |cat, steps: &[Cell]| {
        vec![lemma(cat, Argument::Threats(steps.iter().map(|&step| Threat { step, then: None }).collect()))]
    };
    let (wall, first) = (Some(cell(0, 2)), Some(cell(0, 3)));
    let outcome = |winner, first_move, lemmas| check(&Proof { position, winner, first_move, lemmas });
    assert_eq!(outcome(Side::Catcher, first, trap(step, wall, 0)), Ok(()));
    for (winner, first_move, lemmas, lemma, flaw) in [
        (Side::Cat, None, trap(step, wall, 0), Some(0), ProofFlaw::WrongSide(Side::Catcher)),
        (Side::Cat, None, threats(cell(0, 2), &[]), Some(0), ProofFlaw::NotInner(cell(0, 2))),
        (Side::Cat, None, threats(step, &[]), Some(0), ProofFlaw::NoThreats),
        (
            Side::Cat,
            None,
            threats(step, &[cell(0, 2), cell(0, 2)]),
            Some(0),
            ProofFlaw::StopsAllThreats(cell(0, 2)),
        ),
        (Side::Cat, None, threats(step, &[cell(0, 2), cell(0, 0)]), Some(0), ProofFlaw::NotAStep(cell(0, 0))),
        (Side::Cat, None, threats(step, &[cell(0, 2), cat]), Some(0), ProofFlaw::NotOnEdge(cat)),
        (Side::Cat, None, threats(step, &[cell(0, 2), cell(0, 3)]), Some(0), ProofFlaw::WrongCat(cat)),
        (Side::Cat, Some(step), threats(step, &[cell(0, 2), cell(0, 3)]), None, ProofFlaw::WrongMove),
        (Side::Cat, None, vec![], None, ProofFlaw::NoLemmas),
        (Side::Catcher, first, vec![], None, ProofFlaw::NoLemmas),
        (Side::Catcher, None, trap(step, wall, 0), None, ProofFlaw::WrongMove),
        (Side::Catcher, Some(cat), trap(step, wall, 0), None, ProofFlaw::WrongMove),
        (Side::Catcher, first, trap(step, wall, 1), Some(1), ProofFlaw::NotEarlier(1)),
        (Side::Catcher, first, trap(cell(1, 1), wall, 0), Some(1), ProofFlaw::CitesElsewhere(cell(1, 1), 0)),
        (Side::Catcher, first, trap(step, Some(step), 0), Some(1), ProofFlaw::WallOnCat(step)),
        (Side::Catcher, first, trap(step, Some(cell(40, 40)), 0), Some(1), ProofFlaw::OffBoard(cell(40, 40))),
        (Side::Catcher, first, trap(step, None, 0), Some(1), ProofFlaw::NeedsWall(cell(0, 2))),
        (Side::Catcher, first, vec![lemma(cat, Argument::Sealed(vec![cat]))], Some(0), ProofFlaw::Leaks),
    ] {
        assert_eq!(outcome(winner, first_move, lemmas), Err(Fault { lemma, flaw }));
    }

    let walled = Proof { position: square(5, (1, 2), &[(0, 3)]), ..proof_of(&square(5, (1, 2), &[])) };
    assert_eq!(check(&walled), Err(Fault { lemma: Some(0), flaw: ProofFlaw::NeedsOpen(cell(0, 3)) }));
}

#[test]
fn proofs_of_default_boards_are_short() {
    let boards = (0..101).map(|seed| dealt(Size::DEFAULT, 8, Side::Catcher, seed));
    let mut lengths: Vec<usize> = boards.map(|board| proof_of(&board).lemmas.len()).collect();
    lengths.sort_unstable();
    assert!(lengths[50] < 500, "{lengths:?}");
}

#[test]
fn a_proof_keeps_to_its_budget() {
    let attempt = |budget| prove(budget, &empty(13), WinRule::Trapped).map(|proof| check(&proof));
    assert_eq!(attempt(Budget::new(128 << 20, |_| true)), Err(Unproved::Stopped));
    assert_eq!(attempt(Budget::unlimited().with_memory(100_000)), Err(Unproved::NoRoom));
    assert_eq!(attempt(Budget::unlimited().with_memory(Solver::MIN_MEMORY)), Ok(Ok(())));
}

#[test]
fn writing_a_proof_claims_its_memory_and_outlasts_the_deadline() {
    let last_claim = Arc::new(AtomicUsize::new(0));
    let position = dealt(Size::DEFAULT, 8, Side::Catcher, 1);
    let counter = Arc::clone(&last_claim);
    let budget = Budget::new(128 << 20, move |bytes| {
        counter.store(bytes, Relaxed);
        false
    });
    let proof = prove(budget, &position, WinRule::Trapped).unwrap();
    let text = nimcat::wire::output::encode(&nimcat::wire::cat::proof::ProofView::from(proof));
    assert!(last_claim.load(Relaxed) > text.len());

    let checks = Arc::new(AtomicUsize::new(0));
    let late_after = |allowed: usize| {
        let checks = Arc::clone(&checks);
        checks.store(0, Relaxed);
        Budget::unlimited().with_deadline(move || checks.fetch_add(1, Relaxed) >= allowed)
    };
    assert!(Solver::winner_with_journal(late_after(usize::MAX), &position).0.is_ok());
    assert!(prove(late_after(checks.load(Relaxed)), &position, WinRule::Trapped).is_ok());
}
