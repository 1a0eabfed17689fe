//! Games in which the catcher's walls are limited, against a search that plays every such game out.

use std::collections::HashMap;

use nimcat::games::cat::coach::analyse;
use nimcat::games::cat::{Cell, CellSet, Game, Position, Side, Status, WinRule};
use proptest::prelude::*;

use crate::positions::small_position;
use crate::seeded;
use crate::solver::{empty, solver};

/// How a game ends with best play, from the worst for the cat to the best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    TrappedAfterWalls(usize),
    Outlasts,
    /// The negative of the steps, so that a faster escape is greater.
    Escapes(i32),
}

fn outcome(position: &Position, cache: &mut HashMap<Position, Outcome>) -> Outcome {
    match position.status(WinRule::Trapped) {
        Status::Escaped => return Outcome::Escapes(0),
        Status::OutOfWalls => return Outcome::Outlasts,
        Status::Trapped | Status::Enclosed => return Outcome::TrappedAfterWalls(0),
        Status::Playing => {}
    }
    if let Some(&known) = cache.get(position) {
        return known;
    }
    let outcomes = position.moves().iter().map(|cell| outcome_of_move(position, cell, cache));
    let best = if position.to_move() == Side::Cat { outcomes.max() } else { outcomes.min() }.unwrap();
    cache.insert(*position, best);
    best
}

fn outcome_of_move(position: &Position, cell: Cell, cache: &mut HashMap<Position, Outcome>) -> Outcome {
    match (position.to_move(), outcome(&position.after(cell), cache)) {
        (Side::Catcher, Outcome::TrappedAfterWalls(walls)) => Outcome::TrappedAfterWalls(walls + 1),
        (Side::Cat, Outcome::Escapes(minus_steps)) => Outcome::Escapes(minus_steps - 1),
        (_, unchanged) => unchanged,
    }
}

fn winner(outcome: Outcome) -> Side {
    if matches!(outcome, Outcome::TrappedAfterWalls(_)) { Side::Catcher } else { Side::Cat }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn an_analysis_is_about_the_limited_game(position in small_position(5..=8), walls in 1..=8_u8) {
        let position = position.with_walls_left(Some(walls));
        let mover = position.to_move();
        let cache = &mut HashMap::new();
        let expected = outcome(&position, cache);
        let mut moves_that = |wanted: &dyn Fn(Outcome) -> bool| -> CellSet {
            position.moves().iter().filter(|&cell| wanted(outcome_of_move(&position, cell, cache))).collect()
        };
        let winning = moves_that(&|after| winner(after) == mover);
        let has_fastest = winner(expected) == mover && expected != Outcome::Outlasts;
        let fastest = has_fastest.then(|| moves_that(&|after| after == expected));

        let found = analyse(&mut solver(), &position, WinRule::Trapped);
        let found_outcome = match (found.trap_in, found.escape_in) {
            (Some(walls), None) => Outcome::TrappedAfterWalls(walls),
            (None, Some(steps)) => Outcome::Escapes(-i32::from(steps)),
            (None, None) => Outcome::Outlasts,
            both => panic!("{both:?}"),
        };
        prop_assert_eq!(found_outcome, expected);
        prop_assert_eq!(found.winner, Some(winner(expected)));
        prop_assert_eq!(found.moves.winning, winning);
        prop_assert_eq!(found.fastest_moves, fastest);

        let line = found.line.unwrap().into_iter().map(|played| played.cell());
        let game = Game::new(position, WinRule::Trapped).continued(line).unwrap();
        prop_assert_eq!(game.status().winner(), found.winner);
    }
}

#[test]
fn the_empty_large_board_is_won_by_the_catcher_but_not_with_8_walls() {
    assert_eq!(solver().winner(&empty(21)), Ok(Side::Catcher));
    assert_eq!(solver().winner(&empty(21).with_walls_left(Some(8))), Ok(Side::Cat));
}
