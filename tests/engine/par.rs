//! Par, against a search that tries every wall.

use std::collections::HashSet;

use nimcat::games::budget::Budget;
use nimcat::games::cat::par::{Par, par};
use nimcat::games::cat::solver::Solver;
use nimcat::games::cat::strategy::Strategy;
use nimcat::games::cat::{Cell, Game, Position, Side, Size, Status, WinRule};
use nimcat::wire::names::Named;
use proptest::prelude::*;
use proptest::strategy::Strategy as _;
use serde_json::Value;

use crate::positions::small_position;
use crate::seeded;
use crate::solver::{empty, solver};
use crate::strategies::dealt;

const CATS: [Strategy; 4] =
    [Strategy::WallFollower, Strategy::ShortestPath, Strategy::TwoDistance, Strategy::Perfect];

/// The game after the move of `strategy`, if it is the turn of `side`.
fn reply(solver: &mut Solver, mut game: Game, side: Side, strategy: Strategy) -> Game {
    if game.status() == Status::Playing && game.position().to_move() == side {
        game.play_next(strategy.choose(solver, &game.position(), game.heading()).unwrap().cell).unwrap();
    }
    game
}

fn plain_par(game: &Game, cat: Strategy) -> Option<usize> {
    let (solver, mut walls) = (&mut solver(), 0);
    let mut games = vec![reply(solver, game.clone(), Side::Cat, cat)];
    while !games.is_empty() {
        if games.iter().any(|game| game.status().winner() == Some(Side::Catcher)) {
            return Some(walls);
        }
        let (mut seen, mut next) = (HashSet::new(), Vec::new());
        for game in games.iter().filter(|game| game.status() == Status::Playing) {
            for wall in game.position().moves().iter() {
                if seen.insert((game.position().after(wall), game.heading().map(|heading| heading as u8))) {
                    next.push(reply(solver, game.clone().continued([wall]).unwrap(), Side::Cat, cat));
                }
            }
        }
        (games, walls) = (next, walls + 1);
    }
    None
}

/// Checks that the walls, if there are any, are legal and win with the last of them.
fn assert_wins(game: &Game, cat: Strategy, found: &Par) {
    let (Some(walls), solver) = (&found.walls, &mut solver()) else { return };
    let start = reply(solver, game.clone(), Side::Cat, cat);
    let end = walls
        .iter()
        .fold(start, |game, &wall| reply(solver, game.continued([wall]).unwrap(), Side::Cat, cat));
    assert_eq!(end.status().winner(), Some(Side::Catcher), "{walls:?}");
    assert!(found.at_least.is_some_and(|least| least <= walls.len()));
}

fn par_within(nodes: u64, game: &Game, cat: Strategy) -> Par {
    let found = solver().within_nodes(nodes, |solver| Ok(par(solver, game, cat))).unwrap().unwrap();
    assert_wins(game, cat, &found);
    found
}

fn default_game(seed: u64, rule: WinRule) -> Game {
    Game::new(dealt(Size::DEFAULT, 8, Side::Catcher, seed), rule)
}

/// Scattered walls leave many dead ends, and cells that the cat cannot reach.
fn scattered() -> impl proptest::strategy::Strategy<Value = Position> {
    (5..=6_u8, 11..=14_usize, prop::sample::select(Side::VARIANTS), any::<u64>()).prop_map(
        |(rows, open, to_move, seed)| {
            dealt(Size::new(rows, 5).unwrap(), usize::from(rows) * 5 - open, to_move, seed)
        },
    )
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn par_agrees_with_plain_search(
        position in prop_oneof![small_position(5..=8), small_position(12..=31), scattered()],
        rule in prop::sample::select(WinRule::VARIANTS),
    ) {
        let game = Game::new(position, rule);
        for cat in CATS {
            let (found, expected) = (par_within(u64::MAX, &game, cat), plain_par(&game, cat));
            prop_assert_eq!((found.at_least, found.is_proved()), (expected, true), "{:?}", cat);
            let early = par_within(1, &game, cat);
            prop_assert!(expected.is_none() || early.at_least.is_some() && early.at_least <= expected);
        }
    }
}

#[test]
fn forty_known_pars_are_reproduced() {
    for line in include_str!("../data/par.jsonl").lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let game = default_game(case["seed"].as_u64().unwrap(), WinRule::Trapped);
        let found = par_within(u64::MAX, &game, Strategy::ShortestPath);
        assert_eq!((found.at_least, found.is_proved()), (case["par"].as_u64().map(|par| par as usize), true));
    }
}

#[test]
fn enclosing_takes_a_wall_less_than_trapping() {
    for seed in 0..8 {
        let [trapped, enclosed] = [WinRule::Trapped, WinRule::Enclosed].map(|rule| {
            par_within(1_000_000, &default_game(seed, rule), Strategy::ShortestPath).walls.unwrap().len()
        });
        assert!(enclosed < trapped, "seed {seed}");
    }
}

#[test]
fn par_on_the_empty_board_is_10() {
    let found = par_within(u64::MAX, &Game::new(empty(11), WinRule::Trapped), Strategy::ShortestPath);
    assert_eq!((found.at_least, found.is_proved()), (Some(10), true));
}

#[test]
fn against_perfect_the_line_is_no_longer_than_the_hints() {
    for seed in 1..4 {
        let (game, mut walls) = (default_game(seed, WinRule::Trapped), Vec::<Cell>::new());
        let mut hinted = game.clone();
        while hinted.status() == Status::Playing {
            hinted = reply(&mut solver(), hinted, Side::Catcher, Strategy::Perfect);
            walls.extend(hinted.moves().last().map(|played| played.cell()));
            hinted = reply(&mut solver(), hinted, Side::Cat, Strategy::Perfect);
        }
        assert!(par_within(1_000_000, &game, Strategy::Perfect).walls.unwrap().len() <= walls.len());
    }
}

#[test]
fn a_budget_that_refuses_memory_stops_the_search() {
    let mut solver = Solver::new(Budget::new(Solver::MIN_MEMORY, |bytes| bytes > 0));
    let found = par(&mut solver, &Game::new(empty(31), WinRule::Trapped), Strategy::ShortestPath);
    assert_eq!((found.walls, found.at_least.is_some()), (None, true));
}
