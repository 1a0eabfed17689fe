//! How one budget is shared among many questions. A count of nodes stands in for time, so that no test depends on the
//! machine.

use nimcat::games::cat::coach::enclosure::enclose;
use nimcat::games::cat::coach::{analyse, review};
use nimcat::games::cat::solver::Solver;
use nimcat::games::cat::{Cell, CellSet, Game, Side, Size, WinRule};
use nimcat::service::cat::setup;
use nimcat::wire::input::json::from_body;

use crate::solver::{solver, square};
use crate::strategies::dealt;

/// Runs `work` with a new solver that stops after about `nodes` nodes.
pub fn within<T>(nodes: u64, work: impl FnOnce(&mut Solver) -> T) -> T {
    let result = solver().within_nodes(nodes, |solver| Ok(work(solver)));
    result.expect("the budget is unlimited").expect("the work returns no error")
}

/// The game that a request with this `body` is about.
pub fn game_of(body: &[u8]) -> Game {
    setup::game(&from_body(body).unwrap()).unwrap()
}

#[test]
fn a_hard_position_leaves_only_itself_unknown_in_a_review() {
    let game = game_of(include_bytes!("../data/long-review.json"));
    let found = within(300_000, |solver| review(solver, &game));
    assert_eq!(found.winner_at_start, Some(Side::Catcher));
    let unknown = found.moves.iter().filter(|reviewed| reviewed.winner_after.is_none()).count();
    assert!(unknown <= 1, "{unknown} are unknown");

    // Each verdict must be the one that a new solver gives, wherever that takes few nodes.
    let mut position = *game.start();
    let mut compared = 0;
    for reviewed in &found.moves {
        position = position.after(reviewed.played.cell());
        if let Ok(winner) = within(20_000, |solver| solver.winner(&position)) {
            assert_eq!(reviewed.winner_after, Some(winner), "{position:?}");
            compared += 1;
        }
    }
    assert_eq!(position, game.position(), "the review left out moves");
    assert!(compared > found.moves.len() * 3 / 4, "only {compared} of {} were compared", found.moves.len());
}

#[test]
fn hard_moves_leave_the_cheap_ones_settled_in_an_analysis() {
    let position = square(31, (4, 15), &[]).with_turn(Side::Cat);
    let found = within(50_000, |solver| analyse(solver, &position, WinRule::Trapped));

    // The step west is hard. A search that took the steps in their usual order would spend the whole budget on it.
    assert!(found.moves.unknown.contains(Cell::new(4, 14)));
    assert_eq!(found.moves.winning, CellSet::from_iter([Cell::new(3, 14), Cell::new(3, 15)]));
}

#[test]
fn an_enclosure_that_is_cut_short_still_has_a_ring_that_holds_and_a_wall_that_wins() {
    let mut cut_short = 0;
    for seed in 0..10 {
        let position = dealt(Size::new(21, 21).unwrap(), 30, Side::Catcher, seed);
        let found = within(10_000, |solver| enclose(solver, &position, WinRule::Trapped, None));
        assert_eq!(found.holds, Some(true));

        let after_wall = position.after(found.best_move.unwrap());
        assert_eq!(solver().winner(&after_wall), Ok(Side::Catcher));
        if found.ring_only.is_none() {
            cut_short += 1;
        }
    }
    assert!(cut_short > 0, "no enclosure was cut short");
}

/// A game whose review and analysis take more than the smallest of [`rising_budgets`], and less than the largest.
fn game_won_by_the_cat() -> Game {
    game_of(br#"{"rows":13,"cols":13,"cat":{"row":5,"col":6},"moves":[{"row":12,"col":12}]}"#)
}

fn rising_budgets() -> impl Iterator<Item = u64> {
    (0..18).map(|power| 1 << power)
}

#[test]
fn a_review_is_proved_only_if_its_budget_left_no_field_open() {
    let game = game_won_by_the_cat();
    let complete = review(&mut solver(), &game);
    assert!(complete.proved);

    let mut proved = 0;
    let mut lacking_only_an_escape_time = 0;
    for nodes in rising_budgets() {
        let found = within(nodes, |solver| review(solver, &game));
        if found.proved {
            assert_eq!(found, complete, "within {nodes} nodes");
            proved += 1;
        }

        let has_all_winners = found.moves.iter().all(|reviewed| reviewed.winner_after.is_some());
        let lacks_an_escape_time = found.moves.iter().any(|reviewed| reviewed.escape_in.is_none());
        if has_all_winners && lacks_an_escape_time {
            lacking_only_an_escape_time += 1;
        }
    }
    assert!(proved > 0, "no budget was large enough");
    assert!(lacking_only_an_escape_time > 0, "no budget ran out between the winners and the escape times");
}

#[test]
fn an_analysis_is_proved_only_if_its_budget_left_no_field_open() {
    let position = game_won_by_the_cat().position();
    let complete = analyse(&mut solver(), &position, WinRule::Trapped);
    assert!(complete.proved);

    let mut proved = 0;
    for nodes in rising_budgets() {
        let found = within(nodes, |solver| analyse(solver, &position, WinRule::Trapped));
        if found.proved {
            assert_eq!(found, complete, "within {nodes} nodes");
            proved += 1;
        }
    }
    assert!(proved > 0, "no budget was large enough");
    assert!(proved < rising_budgets().count(), "no budget ran out");
}
