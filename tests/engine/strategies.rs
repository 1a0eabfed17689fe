//! The strategies that play by rules of thumb, and what the tests of all strategies share.

use itertools::Itertools;
use nimcat::games::cat::strategy::{MoveCost, Strategy};
use nimcat::games::cat::{CellSet, Game, Position, Side, Size, Status, WinRule, deal};
use nimcat::wire::names::Named;
use proptest::prelude::*;

use crate::seeded;
use crate::solver::solver;

/// The first board that `seed` offers, with the cat in the centre.
pub fn dealt(size: Size, walls: usize, to_move: Side, seed: u64) -> Position {
    let empty = Position::new(size, size.centre(), [], to_move).unwrap();
    deal::candidates(empty, walls, seed).next().unwrap()
}

/// Every strategy that plays `side`.
pub fn strategies_for(side: Side) -> Vec<Strategy> {
    Strategy::VARIANTS.iter().copied().filter(|strategy| strategy.plays(side)).collect()
}

/// Every strategy that plays `side` without the solver.
fn heuristics_for(side: Side) -> Vec<Strategy> {
    strategies_for(side).into_iter().filter(|strategy| strategy.move_cost() != MoveCost::Search).collect()
}

/// Plays to the end, checking that every move is legal.
fn play(start: Position, catcher: Strategy, cat: Strategy) -> Status {
    let mut game = Game::new(start, WinRule::Trapped);
    while game.status() == Status::Playing {
        let position = game.position();
        let strategy = if position.to_move() == Side::Cat { cat } else { catcher };
        let cell = strategy.with_seed(None).choose(&mut solver(), &position, game.heading()).unwrap().cell;
        game.play_next(cell).unwrap();
    }
    game.status()
}

#[test]
fn greedy_beats_shortest_path_on_at_least_half_of_1000_default_boards() {
    let mut wins = 0;
    for seed in 0..1000 {
        let start = dealt(Size::DEFAULT, 8, Side::Catcher, seed);
        let ending = play(start, Strategy::Greedy, Strategy::ShortestPath);
        if ending == Status::Trapped {
            wins += 1;
        }
    }
    assert!(wins >= 500, "{wins}");
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn every_heuristic_plays_legally_on_any_board(
        rows in Size::SIDES,
        cols in Size::SIDES,
        wall_percent in 0..50_usize,
        first in prop::sample::select(Side::VARIANTS),
        cat in prop::sample::select(heuristics_for(Side::Cat)),
        catcher in prop::sample::select(heuristics_for(Side::Catcher)),
        seed: u64,
    ) {
        let size = Size::new(rows, cols).unwrap();
        let start = dealt(size, size.area() * wall_percent / 100, first, seed);
        play(start, catcher, cat);
    }
}

#[test]
fn random_picks_evenly_among_the_legal_moves() {
    for side in [Side::Cat, Side::Catcher] {
        let position = dealt(Size::new(5, 5).unwrap(), 6, side, 1);
        let moves = position.moves();
        let picks = (0..1000 * moves.len() as u64).map(|seed| {
            Strategy::Random.with_seed(Some(seed)).choose(&mut solver(), &position, None).unwrap().cell
        });
        let counts = picks.counts();

        assert_eq!(counts.keys().copied().collect::<CellSet>(), moves);
        assert!(counts.values().all(|count| (880..1120).contains(count)), "{counts:?}");
    }
}
