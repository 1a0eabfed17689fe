//! Tests that the solver's proofs hold, and that the checker accepts nothing false.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use nimcat::games::budget::Budget;
use nimcat::games::cat::proof::{
    Answer, Argument, Fault, Lemma, Proof, ProofFlaw, Threat, Unproved, check, prove,
};
use nimcat::games::cat::solver::Solver;
use nimcat::games::cat::{Cell, Position, Side, Size, WinRule};
use nimcat::wire::cat::diagram;
use nimcat::wire::cat::proof::ProofView;
use nimcat::wire::output::encode;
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

/// The solver's verdict, after the checker has accepted a proof of it.
pub fn proved_winner(position: &Position) -> Side {
    let proof = proof_of(position);
    assert_eq!(check(&proof), Ok(()));
    assert_eq!(proof.position, *position);
    assert_eq!(solver().winner(position), Ok(proof.winner));
    proof.winner
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn a_proof_holds_and_its_move_wins(position in prop_oneof![small_position(3..=8), small_position(3..=31)]) {
        let proof = proof_of(&position);
        prop_assert_eq!(check(&proof), Ok(()));

        let mut minimax = Minimax::new(&position);
        prop_assert_eq!(minimax.winner(&position), proof.winner);
        if let Some(cell) = proof.first_move {
            prop_assert_eq!(minimax.winner(&position.after(cell)), proof.winner);
        }
    }

    #[test]
    fn every_lemma_but_the_last_is_cited(position in open_position(11)) {
        let mut proof = proof_of(&position);
        prop_assert_eq!(check(&proof), Ok(()));
        prop_assert_eq!(proof.first_move.is_some(), proof.winner == position.to_move());

        let citations = proof.lemmas.iter_mut().flat_map(Lemma::cited_mut);
        let cited: BTreeSet<u32> = citations.map(|index| *index).collect();
        prop_assert_eq!(cited.len() + 1, proof.lemmas.len());
    }

    /// Some damage leaves a proof that is still right, so the test is that the checker never accepts a false claim.
    #[test]
    fn a_damaged_proof_is_refused_or_true(
        position in small_position(5..=8),
        edits in prop::collection::vec(any::<[u8; 4]>(), 300),
    ) {
        let undamaged = proof_of(&position);
        let mut minimax = Minimax::new(&position);

        // Each edit is tried alone, and then in a pair.
        for edits in edits.chunks(1).chain(edits.chunks(2)) {
            let mut proof = undamaged.clone();
            for &edit in edits {
                damage(&mut proof, edit);
            }
            if check(&proof).is_err() {
                continue;
            }
            prop_assert_eq!(minimax.winner(&proof.position), proof.winner);
            if let Some(cell) = proof.first_move {
                prop_assert_eq!(minimax.winner(&proof.position.after(cell)), proof.winner);
            }
        }
    }
}

/// The cat's cell on the board of [`check_on_small_board`], and its only open neighbour.
const CAT: Cell = Cell { row: 2, col: 2 };
const STEP: Cell = Cell { row: 1, col: 2 };
/// The two edge cells next to [`STEP`].
const LEFT_EXIT: Cell = Cell { row: 0, col: 2 };
const RIGHT_EXIT: Cell = Cell { row: 0, col: 3 };

/// Checks a proof about this board, with the catcher to move. He wins by walling one exit, and the other after the step.
fn check_on_small_board(winner: Side, first_move: Option<Cell>, lemmas: Vec<Lemma>) -> Result<(), Fault> {
    let board = [".....", ".#.#.", ".#C#.", ".##..", "....."].join("\n");
    let position = diagram::read(&board, Side::Catcher).unwrap();
    check(&Proof { position, winner, first_move, lemmas })
}

/// Two lemmas for the catcher. The first has the cat shut in on [`STEP`], and the second has the given answer.
fn trap(step: Cell, wall: Option<Cell>, then: u32) -> Vec<Lemma> {
    vec![
        Lemma { cat: STEP, argument: Argument::Answers(vec![]) },
        Lemma { cat: CAT, argument: Argument::Answers(vec![Answer { step, wall, then }]) },
    ]
}

fn valid_trap() -> Vec<Lemma> {
    trap(STEP, Some(LEFT_EXIT), 0)
}

/// One lemma for the cat, which claims that each of `steps` is onto the edge.
fn escape(cat: Cell, steps: &[Cell]) -> Vec<Lemma> {
    let threats = steps.iter().map(|&step| Threat { step, then: None }).collect();
    vec![Lemma { cat, argument: Argument::Threats(threats) }]
}

#[test]
fn each_flaw_in_an_escape_is_named_with_its_lemma() {
    let corner = Cell::new(0, 0);
    for (lemmas, flaw) in [
        (valid_trap(), ProofFlaw::WrongSide(Side::Catcher)),
        (escape(LEFT_EXIT, &[]), ProofFlaw::NotInner(LEFT_EXIT)),
        (escape(STEP, &[]), ProofFlaw::NoThreats),
        (escape(STEP, &[LEFT_EXIT, LEFT_EXIT]), ProofFlaw::StopsAllThreats(LEFT_EXIT)),
        (escape(STEP, &[LEFT_EXIT, corner]), ProofFlaw::NotAStep(corner)),
        (escape(STEP, &[LEFT_EXIT, CAT]), ProofFlaw::NotOnEdge(CAT)),
        (escape(STEP, &[LEFT_EXIT, RIGHT_EXIT]), ProofFlaw::WrongCat(CAT)),
    ] {
        assert_eq!(check_on_small_board(Side::Cat, None, lemmas), Err(Fault { lemma: Some(0), flaw }));
    }

    let mut walled = proof_of(&square(5, (1, 2), &[]));
    walled.position = square(5, (1, 2), &[(0, 3)]);
    assert_eq!(check(&walled), Err(Fault { lemma: Some(0), flaw: ProofFlaw::NeedsOpen(RIGHT_EXIT) }));
}

#[test]
fn each_flaw_in_a_trap_is_named_with_its_lemma() {
    let check_trap = |lemmas| check_on_small_board(Side::Catcher, Some(RIGHT_EXIT), lemmas);
    assert_eq!(check_trap(valid_trap()), Ok(()));

    let other_step = Cell::new(1, 1);
    let off_board = Cell::new(40, 40);
    for (lemmas, index, flaw) in [
        (trap(STEP, Some(LEFT_EXIT), 1), 1, ProofFlaw::NotEarlier(1)),
        (trap(other_step, Some(LEFT_EXIT), 0), 1, ProofFlaw::CitesElsewhere(other_step, 0)),
        (trap(STEP, Some(STEP), 0), 1, ProofFlaw::WallOnCat(STEP)),
        (trap(STEP, Some(off_board), 0), 1, ProofFlaw::OffBoard(off_board)),
        (trap(STEP, None, 0), 1, ProofFlaw::NeedsWall(LEFT_EXIT)),
        (vec![Lemma { cat: CAT, argument: Argument::Sealed(vec![CAT]) }], 0, ProofFlaw::Leaks),
    ] {
        assert_eq!(check_trap(lemmas), Err(Fault { lemma: Some(index), flaw }));
    }
}

#[test]
fn a_flaw_in_the_claim_names_no_lemma() {
    for (winner, first_move, lemmas, flaw) in [
        (Side::Cat, Some(STEP), escape(STEP, &[LEFT_EXIT, RIGHT_EXIT]), ProofFlaw::WrongMove),
        (Side::Catcher, None, valid_trap(), ProofFlaw::WrongMove),
        (Side::Catcher, Some(CAT), valid_trap(), ProofFlaw::WrongMove),
        (Side::Cat, None, vec![], ProofFlaw::NoLemmas),
        (Side::Catcher, Some(RIGHT_EXIT), vec![], ProofFlaw::NoLemmas),
    ] {
        assert_eq!(check_on_small_board(winner, first_move, lemmas), Err(Fault { lemma: None, flaw }));
    }
}

#[test]
fn proofs_of_default_boards_are_short() {
    let boards = (0..101).map(|seed| dealt(Size::DEFAULT, 8, Side::Catcher, seed));
    let mut lengths: Vec<usize> = boards.map(|board| proof_of(&board).lemmas.len()).collect();
    lengths.sort_unstable();
    let median = lengths[lengths.len() / 2];
    assert!(median < 500, "{lengths:?}");
}

#[test]
fn a_proof_keeps_to_its_budget() {
    let prove_within = |budget| prove(budget, &empty(13), WinRule::Trapped);
    assert_eq!(prove_within(Budget::new(128 << 20, |_| true)), Err(Unproved::Stopped));
    assert_eq!(prove_within(Budget::unlimited().with_memory(100_000)), Err(Unproved::NoRoom));

    let proof = prove_within(Budget::unlimited().with_memory(Solver::MIN_MEMORY)).unwrap();
    assert_eq!(check(&proof), Ok(()));
}

#[test]
fn a_proof_claims_the_memory_for_its_text() {
    let last_claim = Arc::new(AtomicUsize::new(0));
    let recorder = Arc::clone(&last_claim);
    let budget = Budget::new(128 << 20, move |bytes| {
        recorder.store(bytes, Relaxed);
        false
    });

    let position = dealt(Size::DEFAULT, 8, Side::Catcher, 1);
    let proof = prove(budget, &position, WinRule::Trapped).unwrap();
    let text = encode(&ProofView::from(proof));
    assert!(last_claim.load(Relaxed) > text.len());
}

#[test]
fn a_proof_is_written_even_if_the_deadline_comes_right_after_the_search() {
    let position = dealt(Size::DEFAULT, 8, Side::Catcher, 1);
    let checks = Arc::new(AtomicUsize::new(0));
    let late_after = |allowed_checks: usize| {
        checks.store(0, Relaxed);
        let checks = Arc::clone(&checks);
        Budget::unlimited().with_deadline(move || {
            let earlier_checks = checks.fetch_add(1, Relaxed);
            earlier_checks >= allowed_checks
        })
    };

    let (winner, _) = Solver::winner_with_journal(late_after(usize::MAX), &position);
    assert!(winner.is_ok());
    let checks_of_the_search = checks.load(Relaxed);
    assert!(prove(late_after(checks_of_the_search), &position, WinRule::Trapped).is_ok());
}
