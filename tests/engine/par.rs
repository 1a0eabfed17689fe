//! Par, against a search that tries every wall.

use std::collections::HashSet;

use nimcat::games::budget::Budget;
use nimcat::games::cat::par::{Par, find_par};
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
use crate::strategies::{dealt, strategies_for};

/// Plays the move of `strategy`, if the game is not over and it is the turn of `side`.
fn play_if_turn(solver: &mut Solver, game: &mut Game, side: Side, strategy: Strategy) {
    if game.status() == Status::Playing && game.position().to_move() == side {
        let choice = strategy.with_seed(None).choose(solver, &game.position(), game.heading()).unwrap();
        game.play_next(choice.cell).unwrap();
    }
}

/// The game after `wall` and the answer of `cat`.
fn after_turn(solver: &mut Solver, game: &Game, wall: Cell, cat: Strategy) -> Game {
    let mut game = game.clone().continued([wall]).unwrap();
    play_if_turn(solver, &mut game, Side::Cat, cat);
    game
}

/// Par by a breadth-first search over every wall.
fn plain_par(game: &Game, cat: Strategy) -> Option<usize> {
    let solver = &mut solver();
    let mut start = game.clone();
    play_if_turn(solver, &mut start, Side::Cat, cat);

    let mut games = vec![start];
    let mut walls = 0;
    while !games.is_empty() {
        if games.iter().any(|game| game.status().winner() == Some(Side::Catcher)) {
            return Some(walls);
        }

        let mut seen = HashSet::new();
        let mut next_games = Vec::new();
        for game in games.iter().filter(|game| game.status() == Status::Playing) {
            for wall in game.position().moves().iter() {
                let is_new = seen.insert((game.position().after(wall), game.heading()));
                if is_new {
                    next_games.push(after_turn(solver, game, wall, cat));
                }
            }
        }
        games = next_games;
        walls += 1;
    }
    None
}

/// Checks that `walls` are legal, and that the last of them wins.
fn assert_wins(game: &Game, cat: Strategy, walls: &[Cell]) {
    let solver = &mut solver();
    let mut game = game.clone();
    play_if_turn(solver, &mut game, Side::Cat, cat);
    for &wall in walls {
        game = after_turn(solver, &game, wall, cat);
    }
    assert_eq!(game.status().winner(), Some(Side::Catcher), "{walls:?}");
}

/// Searches for par with at most `nodes`, and checks any win that is found.
fn par_within(nodes: u64, game: &Game, cat: Strategy) -> Par {
    let found = solver()
        .within_nodes(nodes, |solver| Ok(find_par(solver, game, cat.with_seed(None))))
        .unwrap()
        .unwrap();
    if let Some(walls) = &found.walls {
        assert_wins(game, cat, walls);
        assert!(found.at_least.unwrap() <= walls.len());
    }
    found
}

/// The length of the shortest win that a search of moderate size finds.
fn shortest_win_found(game: &Game, cat: Strategy) -> usize {
    par_within(1_000_000, game, cat).walls.unwrap().len()
}

fn default_game(seed: u64, rule: WinRule) -> Game {
    Game::new(dealt(Size::DEFAULT, 8, Side::Catcher, seed), rule)
}

/// Small boards with scattered walls, which leave many dead ends and cells that the cat cannot reach.
fn scattered_position() -> impl proptest::strategy::Strategy<Value = Position> {
    let to_move = prop::sample::select(Side::VARIANTS);
    (5..=6_u8, 11..=14_usize, to_move, any::<u64>()).prop_map(|(rows, open_cells, to_move, seed)| {
        let size = Size::new(rows, 5).unwrap();
        dealt(size, size.area() - open_cells, to_move, seed)
    })
}

proptest! {
    #![proptest_config(seeded(300))]

    /// This also checks what each strategy's description claims about it as a cat, since par relies on that.
    #[test]
    fn par_agrees_with_plain_search(
        position in prop_oneof![small_position(5..=8), small_position(12..=31), scattered_position()],
        rule in prop::sample::select(WinRule::VARIANTS),
    ) {
        let game = Game::new(position, rule);
        for cat in strategies_for(Side::Cat) {
            let expected = plain_par(&game, cat);
            let found = par_within(u64::MAX, &game, cat);
            prop_assert_eq!(found.at_least, expected, "{:?}", cat);
            prop_assert!(found.is_proved(), "{:?}", cat);

            // A search that is stopped at once must still give a true lower bound.
            let stopped = par_within(1, &game, cat);
            if let Some(true_par) = expected {
                prop_assert!(stopped.at_least.is_some_and(|bound| bound <= true_par), "{:?}", cat);
            }
        }
    }
}

#[test]
fn forty_known_pars_are_reproduced() {
    let lines: Vec<&str> = include_str!("../data/par.jsonl").lines().collect();
    assert_eq!(lines.len(), 40);

    for line in lines {
        let case: Value = serde_json::from_str(line).unwrap();
        let game = default_game(case["seed"].as_u64().unwrap(), WinRule::Trapped);
        let expected = case["par"].as_u64().unwrap() as usize;

        let found = par_within(u64::MAX, &game, Strategy::ShortestPath);
        assert_eq!(found.at_least, Some(expected), "{line}");
        assert!(found.is_proved(), "{line}");
    }
}

#[test]
fn enclosing_takes_a_wall_less_than_trapping() {
    for seed in 0..8 {
        let trapped = shortest_win_found(&default_game(seed, WinRule::Trapped), Strategy::ShortestPath);
        let enclosed = shortest_win_found(&default_game(seed, WinRule::Enclosed), Strategy::ShortestPath);
        assert!(enclosed < trapped, "seed {seed}");
    }
}

#[test]
fn par_on_the_empty_board_is_10() {
    let found = par_within(u64::MAX, &Game::new(empty(11), WinRule::Trapped), Strategy::ShortestPath);
    assert_eq!(found.at_least, Some(10));
    assert!(found.is_proved());
}

#[test]
fn against_perfect_the_line_is_no_longer_than_the_hints() {
    for seed in 1..4 {
        let game = default_game(seed, WinRule::Trapped);

        let mut hinted_game = game.clone();
        let mut hinted_walls = 0;
        while hinted_game.status() == Status::Playing {
            play_if_turn(&mut solver(), &mut hinted_game, Side::Catcher, Strategy::Perfect);
            play_if_turn(&mut solver(), &mut hinted_game, Side::Cat, Strategy::Perfect);
            hinted_walls += 1;
        }
        assert!(shortest_win_found(&game, Strategy::Perfect) <= hinted_walls, "seed {seed}");
    }
}

/// These boards have enough open cells that most walls do not matter to the cat's next step.
#[test]
fn par_against_two_distance_agrees_with_plain_search_on_roomier_boards() {
    let size = Size::new(7, 7).unwrap();
    for seed in 0..12 {
        for &rule in WinRule::VARIANTS {
            let game = Game::new(dealt(size, 27, Side::Catcher, seed), rule);
            let found = par_within(u64::MAX, &game, Strategy::TwoDistance);
            assert_eq!(found.at_least, plain_par(&game, Strategy::TwoDistance), "seed {seed}");
        }
    }
}

#[test]
fn wins_against_the_strong_cats_are_short() {
    for (cat, max_mean) in [(Strategy::TwoDistance, 13), (Strategy::Perfect, 17)] {
        let lengths = [0, 1, 2, 3].map(|seed| {
            let found = par_within(2_000_000, &default_game(seed, WinRule::Trapped), cat);
            found.walls.unwrap().len()
        });
        assert!(lengths.iter().sum::<usize>() <= max_mean * lengths.len(), "{cat:?}: {lengths:?}");
    }
}

#[test]
fn the_strong_cats_are_beaten_under_both_rules_on_boards_of_every_width() {
    for (side_length, walls) in [(11, 8), (15, 25), (23, 130)] {
        let start = dealt(Size::new(side_length, side_length).unwrap(), walls, Side::Catcher, 0);
        for &rule in WinRule::VARIANTS {
            for cat in [Strategy::TwoDistance, Strategy::Perfect] {
                let found = par_within(300_000, &Game::new(start, rule), cat);
                assert!(found.walls.is_some(), "{cat:?} on {side_length} under {rule:?}");
            }
        }
    }
}

/// The fewest walls that trap `perfect`, among the games in which `trap_in` is known after at most `turns` turns.
fn par_by_known_traps(solver: &mut Solver, game: &Game, turns: usize) -> Option<usize> {
    let known = solver.trap_in(&game.position()).unwrap();
    if known.is_some() || turns == 0 || solver.winner(&game.position()) == Ok(Side::Cat) {
        return known;
    }
    let lengths = game.position().moves().iter().filter_map(|wall| {
        let next = after_turn(solver, game, wall, Strategy::Perfect);
        par_by_known_traps(solver, &next, turns - 1)
    });
    Some(1 + lengths.min()?)
}

/// Goes through the end of a win, from two walls beyond the longest trap that `trap_in` knows.
#[test]
fn par_against_perfect_is_proved_near_the_end() {
    let solver = &mut solver();
    for seed in 0..3 {
        let mut game = default_game(seed, WinRule::Trapped);
        let walls = par_within(1_000_000, &game, Strategy::Perfect).walls.unwrap();
        for (played, &wall) in walls.iter().enumerate() {
            if walls.len() - played <= 10 {
                let found = par_within(u64::MAX, &game, Strategy::Perfect);
                assert_eq!(found.at_least, par_by_known_traps(solver, &game, 2), "seed {seed}");
            }
            game = after_turn(solver, &game, wall, Strategy::Perfect);
        }
    }
}

#[test]
fn a_budget_that_refuses_memory_stops_the_search() {
    let mut solver = Solver::new(Budget::new(Solver::MIN_MEMORY, |bytes| bytes > 0));
    let found = find_par(
        &mut solver,
        &Game::new(empty(31), WinRule::Trapped),
        Strategy::ShortestPath.with_seed(None),
    );
    assert_eq!(found.walls, None);
    assert!(found.at_least.is_some());
}
