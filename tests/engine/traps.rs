//! `trap_in`, against a search that tries every wall and every step.

use std::collections::HashMap;

use nimcat::games::budget::Budget;
use nimcat::games::cat::solver::{MAX_TRAP_WALLS, Solver};
use nimcat::games::cat::{Cell, CellSet, Position, Side, Size};
use nimcat::wire::cat::diagram;
use nimcat::wire::names::Named;
use proptest::prelude::*;

use crate::minimax::blob;
use crate::perfect::perfect;
use crate::positions::small_position;
use crate::seeded;
use crate::solver::solver;
use crate::strategies::dealt;

fn trap_in(position: &Position) -> Option<usize> {
    solver().trap_in(position).unwrap()
}

/// The fewest walls that leave the cat without a step, against its best play. `None` if it gets out.
pub fn plain_trap_in(position: &Position, cache: &mut HashMap<Position, Option<usize>>) -> Option<usize> {
    if position.size().on_edge(position.cat()) {
        return None;
    }
    if position.steps().next().is_none() {
        return Some(0);
    }
    if let Some(&walls) = cache.get(position) {
        return walls;
    }

    let after_each_move = position.moves().iter().map(|cell| plain_trap_in(&position.after(cell), cache));
    let walls = match position.to_move() {
        Side::Catcher => after_each_move.flatten().min().map(|walls| walls + 1),
        Side::Cat => {
            // One step that gets the cat out makes the whole result `None`.
            let after_each_step: Option<Vec<usize>> = after_each_move.collect();
            after_each_step.and_then(|walls| walls.into_iter().max())
        }
    };
    cache.insert(*position, walls);
    walls
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_trap_of_up_to_8_walls_is_found_and_taken(position in small_position(5..=8)) {
        let cache = &mut HashMap::new();
        let expected = plain_trap_in(&position, cache);
        let found = trap_in(&position);

        let may_be_missed = expected.is_some_and(|walls| walls > MAX_TRAP_WALLS);
        if found.is_some() || !may_be_missed {
            prop_assert_eq!(found, expected);
        }
        if found.is_some() && position.to_move() == Side::Catcher {
            let is_fastest = |&wall: &Cell| plain_trap_in(&position.after(wall), cache).map(|walls| walls + 1) == found;
            let fastest: CellSet = position.moves().iter().filter(is_fastest).collect();
            prop_assert_eq!(solver().fastest_walls(&position), Ok(fastest));
            prop_assert!(fastest.contains(perfect(&mut solver(), &position)));
        }
        if found.is_some() && position.to_move() == Side::Cat {
            let next = position.after(perfect(&mut solver(), &position));
            prop_assert_eq!(plain_trap_in(&next, cache), found);
        }
    }

    #[test]
    fn both_sides_play_a_small_pen_exactly(
        picks in prop::collection::vec(any::<u16>(), 1..14),
        to_move in prop::sample::select(Side::VARIANTS),
    ) {
        let size = Size::new(31, 31).unwrap();
        let position = blob(size, size.centre(), &picks, to_move);
        let cache = &mut HashMap::new();
        let expected = plain_trap_in(&position, cache);
        prop_assert_eq!(trap_in(&position), expected);

        let next = position.after(perfect(&mut solver(), &position));
        let walls_placed = usize::from(to_move == Side::Catcher);
        prop_assert_eq!(plain_trap_in(&next, cache).map(|walls| walls + walls_placed), expected);
    }
}

#[test]
fn a_shut_in_cat_lasts_as_long_as_it_can() {
    let board = "#######\n#######\n####.##\n###C.##\n####.##\n#######\n#######";
    let position = diagram::read(board, Side::Cat).unwrap();
    assert_eq!(perfect(&mut solver(), &position), Cell::new(2, 4));
    assert_eq!(trap_in(&position), Some(3));
}

/// With these walls, `trap_in` takes every value from 2 to 8, and is often unknown.
fn crowded_boards() -> impl Iterator<Item = Position> {
    (0..120).map(|seed| dealt(Size::DEFAULT, 28 + seed as usize % 24, Side::Catcher, seed))
}

#[test]
fn earlier_questions_and_little_memory_change_no_answer() {
    let mut warm = solver();
    let mut forgetful = Solver::new(Budget::unlimited().with_memory(400_000));
    for board in crowded_boards() {
        let expected = trap_in(&board);
        assert_eq!(warm.trap_in(&board), Ok(expected));
        assert_eq!(forgetful.trap_in(&board), Ok(expected));
    }
}

/// Each size has a bitboard of another width. The walls round the small board keep the cat to its cells.
#[test]
fn a_trap_is_as_long_on_a_board_of_any_size() {
    let mut solver = solver();
    let mut lengths = Vec::new();
    for board in crowded_boards().take(40) {
        let on_side = |side| {
            let size = Size::new(side, side).unwrap();
            let walls = board.walls() | (size.cells() - Size::DEFAULT.inner());
            Position::new(size, board.cat(), walls.iter(), Side::Catcher).unwrap()
        };
        let expected = trap_in(&on_side(11));
        for side in [15, 21, 31] {
            assert_eq!(solver.trap_in(&on_side(side)), Ok(expected));
        }
        lengths.push(expected);
    }
    assert!(lengths.contains(&Some(8)) && lengths.contains(&None), "{lengths:?}");
}

#[test]
fn a_stopped_search_for_a_trap_spoils_nothing() {
    // With no exit to end it early, the search of this board takes thousands of nodes.
    let size = Size::DEFAULT;
    let board = Position::new(size, size.centre(), size.edge().iter(), Side::Catcher).unwrap();
    let mut solver = solver();
    assert_eq!(solver.within_nodes(256, |solver| solver.trap_in(&board)), Ok(None));
    for board in crowded_boards().take(20) {
        assert_eq!(solver.trap_in(&board), Ok(trap_in(&board)));
    }
}

/// How many walls the catcher needs in all, if he starts with `wall` and `perfect` plays the cat.
fn walls_after(board: &Position, wall: Cell) -> Option<usize> {
    let walled = board.after(wall);
    let next = walled.after(perfect(&mut solver(), &walled));
    trap_in(&next).map(|walls| walls + 1)
}

#[test]
fn a_cat_with_a_way_out_walks_into_no_early_trap() {
    let board = dealt(Size::DEFAULT, 38, Side::Catcher, 74);
    assert_eq!(solver().fastest_walls(&board), Ok(CellSet::of(Cell::new(5, 6))));
    assert_eq!(walls_after(&board, Cell::new(5, 6)), Some(4));
    assert!(walls_after(&board, Cell::new(5, 7)).is_none_or(|walls| walls > 4));

    let board = dealt(Size::DEFAULT, 36, Side::Catcher, 38);
    assert_eq!(trap_in(&board), Some(6));
    assert!(walls_after(&board, Cell::new(3, 4)).is_none_or(|walls| walls > 6));
}
