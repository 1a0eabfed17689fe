//! One test for each rule that lets the solver skip part of the game tree.

use nimcat::games::cat::solver::{EVER, Field, Proof, WallFilter};
use nimcat::games::cat::{CellSet, Position, Side};
use proptest::prelude::*;

use crate::minimax::{Minimax, small_position};
use crate::seeded;
use crate::solver::{open_position, solver};

fn with_walls(position: &Position, walls: CellSet) -> Position {
    let walls = (position.walls() | (walls & position.size().cells())).without(position.cat());
    Position::new(position.size(), position.cat(), walls.iter(), position.to_move()).unwrap()
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn walls_never_help_the_cat(position in small_position(5..=8)) {
        let mut minimax = Minimax::new(&position);
        let time = minimax.escape_time(&position).unwrap_or(u16::MAX);
        for wall in position.open().without(position.cat()).iter() {
            prop_assert!(minimax.escape_time(&with_walls(&position, CellSet::of(wall))).unwrap_or(u16::MAX) >= time);
        }
    }

    #[test]
    fn a_fastest_escape_never_doubles_back(position in small_position(5..=8)) {
        let (position, mut minimax) = (position.with_turn(Side::Cat), Minimax::new(&position));
        let behind = CellSet::of(position.cat()).neighbours().with(position.cat());
        let onward = position.steps().filter_map(|step| minimax.escape_time(&with_walls(&position.after(step), behind))).min();
        prop_assert_eq!(onward.map(|time| time + 1), minimax.escape_time(&position));
    }

    #[test]
    fn an_escape_needs_only_its_own_cells(position in small_position(5..=8)) {
        if let Some(escape) = solver().escape(&position, EVER).unwrap() {
            let bare = with_walls(&position, position.open() - escape.cells);
            prop_assert!(Minimax::new(&position).escape_time(&bare).is_some_and(|time| time <= escape.steps));
        }
    }

    /// Traps stay inside the solver, so this asks a warm solver about every position that opens or shuts one cell.
    #[test]
    fn a_trap_serves_only_positions_that_it_wins(position in small_position(5..=8)) {
        let (mut solver, mut minimax) = (solver(), Minimax::new(&position));
        for changed in position.open().without(position.cat()).iter() {
            for position in [with_walls(&position, CellSet::of(changed)), position] {
                prop_assert_eq!(solver.winner(&position), Ok(minimax.winner(&position)));
            }
        }
    }

    #[test]
    fn walls_outside_a_threat_all_lose(position in small_position(5..=8)) {
        let position = position.with_turn(Side::Catcher);
        let filter = WallFilter::new(&mut solver(), &position, None, EVER).unwrap();
        let winning = Minimax::new(&position).winning_moves(&position);
        prop_assert!((winning - filter.candidates).is_empty());
        prop_assert!(!filter.all_hold || winning == position.moves());
    }

    /// Rising and then falling limits make the reasons from each limit meet every other.
    #[test]
    fn the_horizon_cuts_off_only_escapes_that_are_too_slow(position in small_position(5..=8)) {
        let (mut solver, time) = (solver(), Minimax::new(&position).escape_time(&position));
        for limit in (0..7).chain([EVER]).chain((0..7).rev()) {
            prop_assert_eq!(solver.escape(&position, limit).unwrap().is_some(), time.is_some_and(|time| time <= limit));
        }
    }

    #[test]
    fn a_field_with_walls_on_its_exits_alone_agrees_with_minimax(position in small_position(9..=12), radius in 1..3) {
        let inner = (1..=radius).fold(CellSet::of(position.cat()), |inner, _| inner | inner.neighbours()) - position.size().edge();
        for field in [Field::around(inner), Field { wallable: inner.neighbours() - inner, ..Field::around(inner) }] {
            let time = Minimax::on(&position, field).escape_time(&position);
            prop_assert_eq!(solver().escape_from(&field, &position, EVER).unwrap().is_some(), time.is_some());
        }
    }

    #[test]
    fn fences_and_pens_agree_with_a_search_of_the_whole_board(position in open_position(13)) {
        let whole = solver().escape_from(&Field::board(position.size()), &position, EVER).unwrap();
        match solver().prove(&position, EVER).unwrap() {
            Proof::Catcher(_) => prop_assert_eq!(whole, None),
            Proof::Cat(escape) => prop_assert!(whole.is_some() && !(escape.cells & position.size().edge()).is_empty()),
        }
    }
}
