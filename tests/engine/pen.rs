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
fn plain(position: &Position, known: &mut HashMap<Position, Option<usize>>) -> Option<usize> {
    if position.size().on_edge(position.cat()) {
        return None;
    }
    if let Some(&walls) = known.get(position) {
        return walls;
    }
    let mut after = |cell| plain(&position.after(cell), known);
    let walls = match position.to_move() {
        _ if position.steps().next().is_none() => Some(0),
        Side::Catcher => position.moves().iter().filter_map(after).min().map(|walls| walls + 1),
        Side::Cat => position.steps().try_fold(0, |most, step| Some(most.max(after(step)?))),
    };
    known.insert(*position, walls);
    walls
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_trap_of_up_to_6_walls_is_found_and_taken(position in small_position(5..=8)) {
        let known = &mut HashMap::new();
        let (found, expected) = (trap_in(&position), plain(&position, known));
        prop_assert!(found == expected || (found.is_none() && expected > Some(6)), "{:?} for {:?}", found, expected);
        if found.is_some() && position.to_move() == Side::Catcher {
            let next = position.after(perfect(&mut solver(), &position));
            prop_assert_eq!(plain(&next, known).map(|walls| walls + 1), found);
        }
    }

    #[test]
    fn both_sides_play_a_small_pen_exactly(
        picks in prop::collection::vec(any::<u16>(), 1..14),
        to_move in prop::sample::select(Side::VARIANTS),
    ) {
        let size = Size::new(31, 31).unwrap();
        let (position, known) = (blob(size, size.centre(), &picks, to_move), &mut HashMap::new());
        let (expected, next) = (plain(&position, known), position.after(perfect(&mut solver(), &position)));
        prop_assert_eq!(trap_in(&position), expected);
        prop_assert_eq!(plain(&next, known).map(|walls| walls + usize::from(to_move == Side::Catcher)), expected);
    }
}

#[test]
fn a_shut_in_cat_lasts_as_long_as_it_can() {
    let board = "#######\n#######\n####.##\n###C.##\n####.##\n#######\n#######";
    let position = diagram::read(board, Side::Cat).unwrap();
    assert_eq!((perfect(&mut solver(), &position), trap_in(&position)), (Cell::new(2, 4), Some(3)));
}
