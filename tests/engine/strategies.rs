use nimcat::games::cat::strategy::Strategy;
use nimcat::games::cat::{Game, Position, Side, Size, Status, WinRule, deal};
use nimcat::wire::names::Named;
use proptest::prelude::*;

use crate::seeded;
use crate::solver::solver;

pub fn dealt(size: Size, walls: usize, to_move: Side, seed: u64) -> Position {
    deal::candidates(Position::new(size, size.centre(), [], to_move).unwrap(), walls, seed).next().unwrap()
}

/// Plays to the end, checking that every move is legal.
fn play(start: Position, catcher: Strategy, cat: Strategy) -> Status {
    let mut game = Game::new(start, WinRule::Trapped);
    while game.status() == Status::Playing {
        let position = game.position();
        let strategy = if position.to_move() == Side::Cat { cat } else { catcher };
        let cell = strategy.choose(&mut solver(), &position, game.heading()).unwrap().cell;
        game.play_next(cell).unwrap();
    }
    game.status()
}

#[test]
fn greedy_beats_shortest_path_on_at_least_half_of_1000_default_boards() {
    let endings = (0..1000).map(|seed| {
        play(dealt(Size::DEFAULT, 8, Side::Catcher, seed), Strategy::Greedy, Strategy::ShortestPath)
    });
    let wins = endings.filter(|&ending| ending == Status::Trapped).count();
    assert!(wins >= 500, "{wins}");
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn every_heuristic_plays_legally_on_any_board(
        (rows, cols, percent) in (3..=31_u8, 3..=31_u8, 0..50_usize),
        first in prop::sample::select(Side::VARIANTS),
        cat in prop::sample::select(vec![Strategy::WallFollower, Strategy::ShortestPath, Strategy::TwoDistance]),
        seed: u64,
    ) {
        let size = Size::new(rows, cols).unwrap();
        play(dealt(size, size.area() * percent / 100, first, seed), Strategy::Greedy, cat);
    }
}
