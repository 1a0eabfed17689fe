//! `trap_in`, against a search that tries every wall and every step.

use std::collections::HashMap;

use nimcat::games::cat::pen::trap_in;
use nimcat::games::cat::{Cell, Position, Side, Size};
use nimcat::wire::cat::diagram;
use nimcat::wire::names::Named;
use proptest::prelude::*;

use crate::minimax::blob;
use crate::perfect::perfect;
use crate::positions::small_position;
use crate::seeded;
use crate::solver::solver;

/// The fewest walls that leave the cat without a step, against its best play. `None` if it gets out.
fn plain_trap_in(position: &Position, cache: &mut HashMap<Position, Option<usize>>) -> Option<usize> {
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
    fn a_trap_of_up_to_6_walls_is_found_and_taken(position in small_position(5..=8)) {
        let cache = &mut HashMap::new();
        let expected = plain_trap_in(&position, cache);
        let found = trap_in(&position);

        let may_be_missed = expected.is_some_and(|walls| walls > 6);
        if found.is_some() || !may_be_missed {
            prop_assert_eq!(found, expected);
        }
        if found.is_some() && position.to_move() == Side::Catcher {
            let next = position.after(perfect(&mut solver(), &position));
            prop_assert_eq!(plain_trap_in(&next, cache).map(|walls| walls + 1), found);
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
