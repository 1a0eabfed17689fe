//! The ring's shape and its two promises, and the review.

use nimcat::games::cat::coach::enclosure::enclose;
use nimcat::games::cat::coach::{Ring, review};
use nimcat::games::cat::deal::{Deal, candidates};
use nimcat::games::cat::solver::SubGame;
use nimcat::games::cat::strategy::Strategy as Player;
use nimcat::games::cat::{Cell, CellSet, Game, Position, Side, Size, Status, WinRule};
use nimcat::wire::names::Named;
use proptest::prelude::*;
use proptest::sample::Index;
use rayon::prelude::*;

use crate::minimax::Minimax;
use crate::perfect::{cat, random_mover};
use crate::positions::small_position;
use crate::seeded;
use crate::solver::{empty, open_position, solver};
use crate::strategies::dealt;

/// Checks the ring's shape from first principles, and gives the cells inside it.
fn interior(ring: &Ring, position: &Position) -> CellSet {
    let (cells, size) = (ring.cells(), position.size());
    assert_eq!(ring.set().len(), cells.len());
    for index in 0..cells.len() {
        let [a, b, c] = [0, 1, 2].map(|offset| cells[(index + offset) % cells.len()]);
        assert!(
            size.contains(a) && a.direction_to(b).is_some() && a.direction_to(c).is_none(),
            "{ring:?} at {b}"
        );
    }
    let inside = CellSet::of(position.cat()).spread(&(size.cells() - ring.set()));
    assert!((inside & (size.edge() | ring.set())).is_empty(), "{ring:?} does not surround the cat");
    inside
}

/// Follows `best_move` to the end, passing the ring back in, and checks that both promises are kept on the way.
fn follow(mut position: Position, mut cat: impl FnMut(&Position) -> Cell) {
    let mut plan = enclose(&mut solver(), &position, WinRule::Trapped, None);
    let ring = plan.ring.clone().unwrap();
    while position.status(WinRule::Trapped) == Status::Playing {
        let next = enclose(&mut solver(), &position, WinRule::Trapped, Some(ring.clone()));
        assert_eq!((next.ring.as_ref(), next.holds), (Some(&ring), Some(true)));
        assert!(!position.size().is_small() || (next.proved && next.ring_only >= plan.ring_only));
        assert_eq!(next.best_move.is_some(), position.to_move() == Side::Catcher);
        let (cell, gaps) = (next.best_move.unwrap_or_else(|| cat(&position)), ring.set() & position.reach());
        assert!(position.moves().contains(cell));
        if next.best_move.is_some() && next.ring_only == Some(true) && !gaps.is_empty() {
            assert!(gaps.contains(cell));
        }
        (position, plan) = (position.after(cell), next);
    }
    assert_eq!(position.status(WinRule::Trapped), Status::Trapped);
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_ring_is_a_loop_around_the_cat_that_holds_whenever_the_catcher_wins(
        position in prop_oneof![open_position(11), open_position(8), small_position(3..=31)],
    ) {
        let found = enclose(&mut solver(), &position, WinRule::Trapped, None);
        interior(&found.ring.unwrap(), &position);
        prop_assert_eq!(found.holds, Some(solver().winner(&position) == Ok(Side::Catcher)));
    }

    #[test]
    fn both_promises_agree_with_minimax(position in small_position(5..=8)) {
        let found = enclose(&mut solver(), &position, WinRule::Trapped, None);
        let ring = found.ring.unwrap();
        let fence = SubGame { inner: interior(&ring, &position), exits: ring.set(), wallable: position.size().cells() };
        for (field, promise) in [(fence, found.holds), (SubGame { wallable: ring.set(), ..fence }, found.ring_only)] {
            let mut minimax = Minimax::on(&position, field);
            prop_assert_eq!(promise, Some(minimax.winner(&position) == Side::Catcher));
            if let (Some(wall), Some(true)) = (found.best_move, promise) {
                prop_assert_eq!(minimax.winner(&position.after(wall)), Side::Catcher);
            }
        }
    }

    #[test]
    fn the_review_agrees_with_minimax(start in small_position(5..=8), picks in prop::collection::vec(any::<Index>(), 20)) {
        let (mut game, mut player, mut minimax) = (Game::new(start, WinRule::Trapped), random_mover(picks), Minimax::new(&start));
        while game.status() == Status::Playing {
            let cell = player(&game.position());
            game.play_next(cell).unwrap();
        }
        let (found, mut before) = (review(&mut solver(), &game), start);
        prop_assert_eq!((found.winner_at_start, found.proved, found.moves.len()), (Some(minimax.winner(&start)), true, game.moves().len()));
        for reviewed in found.moves {
            let (after, side) = (before.after(reviewed.played.cell()), reviewed.played.side);
            let mistake = minimax.winner(&before) == side && minimax.winner(&after) != side;
            prop_assert_eq!((reviewed.winner_after, reviewed.mistake), (Some(minimax.winner(&after)), Some(mistake)));
            prop_assert_eq!(reviewed.better.map(|better| minimax.winner(&before.after(better))), mistake.then_some(side));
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
        Player::VARIANTS.iter().filter(|player| player.plays(Side::Cat)).for_each(|&player| follow(start, cat(player)));
        follow(start, random_mover(picks));
    }
}

#[test]
fn the_ring_alone_is_enough_as_often_as_the_guide_says() {
    let ring_only = (0..1000).into_par_iter().filter(|&seed| {
        let boards = candidates(empty(11), 8, seed);
        let board =
            Deal::Winnable.first_of(boards, &mut solver(), WinRule::Trapped, Side::Catcher).unwrap().unwrap();
        enclose(&mut solver(), &board, WinRule::Trapped, None).ring_only == Some(true)
    });
    let claim = format!("Filling the ring alone wins on {:.1}% of", ring_only.count() as f64 / 10.0);
    assert!(include_str!("../../docs/strategy.md").contains(&claim), "{claim}");
}

#[test]
fn following_the_ring_wins_on_a_large_board() {
    follow(dealt(Size::new(21, 21).unwrap(), 44, Side::Catcher, 0), cat(Player::TwoDistance));
}
