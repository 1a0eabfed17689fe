//! One budget for many questions. A count of nodes stands in for time, so that no test depends on the machine.

use nimcat::games::cat::coach::enclosure::enclose;
use nimcat::games::cat::coach::{analyse, review};
use nimcat::games::cat::solver::Solver;
use nimcat::games::cat::{Cell, Side, Size, WinRule};
use nimcat::service::cat::setup;
use nimcat::wire::input::json::from_body;

use crate::solver::{solver, square};
use crate::strategies::dealt;

pub fn within<T>(nodes: u64, work: impl FnOnce(&mut Solver) -> T) -> T {
    solver().within_nodes(nodes, |solver| Ok(work(solver))).unwrap().unwrap()
}

#[test]
fn a_hard_position_leaves_only_itself_unknown_in_a_review() {
    let game = setup::game(&from_body(include_bytes!("../data/long-review.json")).unwrap()).unwrap();
    let found = within(300_000, |solver| review(solver, &game));
    let unknown = found.moves.iter().filter(|reviewed| reviewed.winner_after.is_none()).count();
    assert!(unknown <= 1 && found.winner_at_start == Some(Side::Catcher), "{unknown} are unknown");

    let mut position = *game.start();
    for reviewed in found.moves {
        position = position.after(reviewed.played.cell());
        let alone = within(20_000, |solver| solver.winner(&position).ok());
        assert!(alone.is_none() || alone == reviewed.winner_after);
    }
}

#[test]
fn hard_moves_leave_the_cheap_ones_settled_in_an_analysis() {
    let position = square(31, (4, 15), &[]).with_turn(Side::Cat);
    let found = within(50_000, |solver| analyse(solver, &position, WinRule::Trapped));
    // The step west comes first in every order but that of cost.
    assert!(found.moves.unknown.contains(Cell::new(4, 14)));
    assert_eq!(found.moves.winning, [Cell::new(3, 14), Cell::new(3, 15)].into_iter().collect());
}

#[test]
fn an_enclosure_that_is_cut_short_still_has_a_ring_that_holds_and_a_wall_that_wins() {
    let boards = (0..10).map(|seed| dealt(Size::new(21, 21).unwrap(), 30, Side::Catcher, seed));
    let mut cut_short = 0;
    for position in boards {
        let found = within(10_000, |solver| enclose(solver, &position, WinRule::Trapped, None));
        assert_eq!(found.holds, Some(true));
        assert_eq!(solver().winner(&position.after(found.best_move.unwrap())), Ok(Side::Catcher));
        cut_short += usize::from(found.ring_only.is_none());
    }
    assert!(cut_short > 0);
}

#[test]
fn an_answer_is_proved_only_if_its_budget_left_no_field_open() {
    let body = br#"{"rows":13,"cols":13,"cat":{"row":5,"col":6},"moves":[{"row":12,"col":12}]}"#;
    let game = setup::game(&from_body(body).unwrap()).unwrap();
    let position = game.position();
    let whole_review = review(&mut solver(), &game);
    let whole_analysis = analyse(&mut solver(), &position, WinRule::Trapped);
    assert!(whole_review.proved && whole_analysis.proved);

    let mut cut_short_in_the_lengths = 0;
    for nodes in (0..18).map(|power| 1 << power) {
        let found = within(nodes, |solver| review(solver, &game));
        assert!(!found.proved || found == whole_review, "{nodes}: {found:?}");
        let has_verdicts = found.moves.iter().all(|reviewed| reviewed.winner_after.is_some());
        let lacks_a_length = found.moves.iter().any(|reviewed| reviewed.escape_in.is_none());
        cut_short_in_the_lengths += usize::from(has_verdicts && lacks_a_length);

        let found = within(nodes, |solver| analyse(solver, &position, WinRule::Trapped));
        assert!(!found.proved || found == whole_analysis, "{nodes}: {found:?}");
    }
    assert!(cut_short_in_the_lengths > 0);
}
