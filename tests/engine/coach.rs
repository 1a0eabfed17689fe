//! The enclosure and the review. An enclosure makes two promises, `holds` and `ring_only`.

use nimcat::games::cat::coach::enclosure::{Enclosure, enclose};
use nimcat::games::cat::coach::{Ring, review};
use nimcat::games::cat::deal::{Deal, candidates};
use nimcat::games::cat::solver::SubGame;
use nimcat::games::cat::strategy::Strategy;
use nimcat::games::cat::{Cell, CellSet, Game, Position, Side, Size, Status, WinRule};
use proptest::prelude::*;
use proptest::sample::Index;
use rayon::prelude::*;

use crate::minimax::Minimax;
use crate::perfect::{cat_playing, random_mover};
use crate::positions::small_position;
use crate::seeded;
use crate::solver::{empty, open_position, solver};
use crate::strategies::{dealt, strategies_for};

fn enclosure_of(position: &Position, last: Option<Ring>) -> Enclosure {
    enclose(&mut solver(), position, WinRule::Trapped, last)
}

/// Checks the ring's shape from first principles, and returns the cells inside it.
fn checked_interior(ring: &Ring, position: &Position) -> CellSet {
    let cells = ring.cells();
    let size = position.size();
    assert_eq!(ring.cell_set().len(), cells.len(), "{ring:?} repeats a cell");

    for (index, &cell) in cells.iter().enumerate() {
        let next = cells[(index + 1) % cells.len()];
        let after_next = cells[(index + 2) % cells.len()];
        assert!(size.contains(cell), "{ring:?} leaves the board at {cell}");
        assert!(cell.direction_to(next).is_some(), "{ring:?} is broken after {cell}");
        assert!(cell.direction_to(after_next).is_none(), "{ring:?} has an acute corner at {next}");
    }

    let inside = CellSet::of(position.cat()).spread(&(size.cells() - ring.cell_set()));
    assert!(!inside.meets(size.edge() | ring.cell_set()), "{ring:?} does not surround the cat");
    inside
}

/// Follows `best_move` to the end, passing the ring back in, and checks that both promises are kept on the way.
fn follow_the_ring(mut position: Position, mut cat: impl FnMut(&Position) -> Cell) {
    let mut previous = enclosure_of(&position, None);
    let ring = previous.ring.clone().unwrap();

    while position.status(WinRule::Trapped) == Status::Playing {
        let current = enclosure_of(&position, Some(ring.clone()));
        assert_eq!(current.ring.as_ref(), Some(&ring));
        assert_eq!(current.holds, Some(true));
        assert_eq!(current.best_move.is_some(), position.to_move() == Side::Catcher);
        if position.size().is_small() {
            assert!(current.proved);
            assert!(current.ring_only >= previous.ring_only, "the ring alone was enough, and no longer is");
        }

        let cell = match position.to_move() {
            Side::Catcher => current.best_move.unwrap(),
            Side::Cat => cat(&position),
        };
        assert!(position.moves().contains(cell));
        let gaps = ring.cell_set() & position.reach();
        if position.to_move() == Side::Catcher && current.ring_only == Some(true) && !gaps.is_empty() {
            assert!(gaps.contains(cell));
        }

        position = position.after(cell);
        previous = current;
    }
    assert_eq!(position.status(WinRule::Trapped), Status::Trapped);
}

fn random_game(start: Position, picks: Vec<Index>) -> Game {
    let mut game = Game::new(start, WinRule::Trapped);
    let mut player = random_mover(picks);
    while game.status() == Status::Playing {
        let cell = player(&game.position());
        game.play_next(cell).unwrap();
    }
    game
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_ring_is_a_loop_around_the_cat_that_holds_whenever_the_catcher_wins(
        position in prop_oneof![open_position(11), open_position(8), small_position(3..=31)],
    ) {
        let found = enclosure_of(&position, None);
        checked_interior(&found.ring.unwrap(), &position);

        let catcher_wins = solver().winner(&position).unwrap() == Side::Catcher;
        prop_assert_eq!(found.holds, Some(catcher_wins));
    }

    #[test]
    fn both_promises_agree_with_minimax(position in small_position(5..=8)) {
        let found = enclosure_of(&position, None);
        let ring = found.ring.unwrap();
        let inner = checked_interior(&ring, &position);
        let walls_anywhere = SubGame { inner, exits: ring.cell_set(), wallable: position.size().cells() };
        let walls_on_ring = SubGame { wallable: ring.cell_set(), ..walls_anywhere };

        for (sub_game, promise) in [(walls_anywhere, found.holds), (walls_on_ring, found.ring_only)] {
            let mut minimax = Minimax::on(&position, sub_game);
            let catcher_wins = minimax.winner(&position) == Side::Catcher;
            prop_assert_eq!(promise, Some(catcher_wins));

            if catcher_wins && position.to_move() == Side::Catcher {
                let after_best_move = position.after(found.best_move.unwrap());
                prop_assert_eq!(minimax.winner(&after_best_move), Side::Catcher);
            }
        }
    }

    #[test]
    fn the_review_agrees_with_minimax(
        start in small_position(5..=8),
        picks in prop::collection::vec(any::<Index>(), 20),
    ) {
        let game = random_game(start, picks);
        let mut minimax = Minimax::new(&start);

        let found = review(&mut solver(), &game);
        prop_assert!(found.proved);
        prop_assert_eq!(found.winner_at_start, Some(minimax.winner(&start)));
        prop_assert_eq!(found.moves.len(), game.moves().len());

        let mut before = start;
        for reviewed in found.moves {
            let mover = reviewed.played.side;
            let after = before.after(reviewed.played.cell());
            let winner_after = minimax.winner(&after);
            let is_mistake = minimax.winner(&before) == mover && winner_after != mover;

            prop_assert_eq!(reviewed.winner_after, Some(winner_after));
            prop_assert_eq!(reviewed.mistake, Some(is_mistake));
            prop_assert_eq!(reviewed.better.is_some(), is_mistake);
            if let Some(better) = reviewed.better {
                prop_assert_eq!(minimax.winner(&before.after(better)), mover);
            }
            before = after;
        }
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn following_the_ring_wins_against_every_cat(
        walls in 6..13_usize,
        seed: u64,
        picks in prop::collection::vec(any::<Index>(), 50),
    ) {
        let start = dealt(Size::DEFAULT, walls, Side::Catcher, seed);
        prop_assume!(solver().winner(&start) == Ok(Side::Catcher));

        for strategy in strategies_for(Side::Cat) {
            follow_the_ring(start, cat_playing(strategy));
        }
        follow_the_ring(start, random_mover(picks));
    }
}

#[test]
fn the_ring_alone_is_enough_as_often_as_the_guide_says() {
    const BOARDS: u64 = 1000;
    let ring_alone_is_enough = |&seed: &u64| {
        let boards = candidates(empty(11), 8, seed);
        let board =
            Deal::Winnable.first_of(boards, &mut solver(), WinRule::Trapped, Side::Catcher).unwrap().unwrap();
        enclosure_of(&board, None).ring_only == Some(true)
    };
    let count = (0..BOARDS).into_par_iter().filter(ring_alone_is_enough).count();

    let percent = 100.0 * count as f64 / BOARDS as f64;
    let claim = format!("Filling the ring alone wins on {percent:.1}% of");
    assert!(include_str!("../../docs/background/strategy.md").contains(&claim), "{claim}");
}

#[test]
fn following_the_ring_wins_on_a_large_board() {
    let start = dealt(Size::new(21, 21).unwrap(), 44, Side::Catcher, 0);
    follow_the_ring(start, cat_playing(Strategy::TwoDistance));
}
