//! One test for each rule that lets the solver skip part of the game tree.

use nimcat::games::cat::solver::{SubGame, UNLIMITED_STEPS, WallFilter, Win};
use nimcat::games::cat::{Cell, CellSet, Position, Side};
use proptest::prelude::*;

use crate::minimax::Minimax;
use crate::positions::small_position;
use crate::proofs::proved_winner;
use crate::seeded;
use crate::solver::{open_position, solver};

fn with_walls(position: &Position, walls: CellSet) -> Position {
    let walls = (position.walls() | (walls & position.size().cells())).without(position.cat());
    Position::new(position.size(), position.cat(), walls.iter(), position.to_move()).unwrap()
}

proptest! {
    #![proptest_config(seeded(150))]

    /// The solver first learns the positions with one wall more, and by this rule reuses their escapes without it.
    #[test]
    fn walls_never_help_the_cat(position in small_position(5..=8)) {
        let (mut solver, mut minimax) = (solver(), Minimax::new(&position));
        let time = minimax.escape_time(&position);
        for wall in position.open().without(position.cat()).iter() {
            let walled = with_walls(&position, CellSet::of(wall));
            let slower = solver.escape_time(&walled).unwrap();
            prop_assert_eq!(slower, minimax.escape_time(&walled));
            prop_assert!(slower.unwrap_or(UNLIMITED_STEPS) >= time.unwrap_or(UNLIMITED_STEPS));
        }
        prop_assert_eq!(solver.escape_time(&position), Ok(time));
    }

    /// The solver's escape touches only one of the cat's neighbours, and is still as fast as any by the real rules.
    #[test]
    fn a_fastest_escape_never_doubles_back(position in small_position(5..=8)) {
        let (position, mut minimax) = (position.with_turn(Side::Cat), Minimax::new(&position));
        let time = minimax.escape_time(&position);
        let escape = solver().escape(&position, time.unwrap_or(UNLIMITED_STEPS)).unwrap();
        prop_assert_eq!(escape.map(|escape| escape.steps), time);
        if let Some(escape) = escape {
            let behind = CellSet::of(position.cat()).neighbours().with(position.cat());
            prop_assert_eq!((escape.cells & behind).len(), 1);
        }
    }

    #[test]
    fn an_escape_needs_only_its_own_cells(position in small_position(5..=8)) {
        if let Some(escape) = solver().escape(&position, UNLIMITED_STEPS).unwrap() {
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
        let filter = WallFilter::new(&mut solver(), &position, None, UNLIMITED_STEPS).unwrap();
        let winning = Minimax::new(&position).winning_moves(&position);
        prop_assert!((winning - filter.candidates).is_empty());
        prop_assert!(!filter.all_hold || winning == position.moves());
    }

    /// Rising and then falling limits make the reasons from each limit meet every other.
    #[test]
    fn the_horizon_cuts_off_only_escapes_that_are_too_slow(position in small_position(5..=8)) {
        let (mut solver, time) = (solver(), Minimax::new(&position).escape_time(&position));
        for limit in (0..7).chain([UNLIMITED_STEPS]).chain((0..7).rev()) {
            prop_assert_eq!(solver.escape(&position, limit).unwrap().is_some(), time.is_some_and(|time| time <= limit));
        }
    }

    #[test]
    fn a_field_with_walls_on_its_exits_alone_agrees_with_minimax(position in small_position(9..=12), radius in 1..3) {
        let inner = (1..=radius).fold(CellSet::of(position.cat()), |inner, _| inner | inner.neighbours()) - position.size().edge();
        for field in [SubGame::around(inner), SubGame { wallable: inner.neighbours() - inner, ..SubGame::around(inner) }] {
            let time = Minimax::on(&position, field).escape_time(&position);
            prop_assert_eq!(solver().escape_from(&field, &position, UNLIMITED_STEPS).unwrap().is_some(), time.is_some());
        }
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    /// The real fences are too wide for minimax, so these start narrow, and of any shape. One solver moves its fence
    /// from each position to the next, so that every reason meets fences that it was not found in.
    #[test]
    fn a_moving_fence_agrees_with_minimax(start in small_position(5..=8), picks: [u16; 4], limit in prop_oneof![Just(UNLIMITED_STEPS), 1..6_u16]) {
        let cells: Vec<Cell> = (start.open() & start.size().inner()).iter().collect();
        let (mut solver, mut minimax) = (solver(), Minimax::new(&start));
        for pick in picks {
            let cat = cells[usize::from(pick) % cells.len()];
            let position = Position::new(start.size(), cat, start.walls().iter(), start.to_move()).unwrap();
            let chosen = (0..cells.len()).filter(|index| pick >> index & 1 == 1).map(|index| cells[index]);
            let fence = SubGame::around(CellSet::of(cat).spread(&chosen.collect()));
            let in_time = |time: Option<u16>| time.is_some_and(|time| time <= limit);
            match solver.chase(fence, &position, limit).unwrap() {
                Win::Cat(escape) => {
                    let bare = with_walls(&position, position.open() - escape.cells);
                    prop_assert!(in_time(minimax.escape_time(&bare)));
                }
                Win::Chase { wall: Some(wall), .. } => prop_assert_eq!(minimax.winner(&position.after(wall)), Side::Catcher),
                _ => prop_assert!(!in_time(minimax.escape_time(&position))),
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_real_fences_change_no_verdict(position in open_position(13)) {
        let whole = solver().escape_from(&SubGame::board(position.size()), &position, UNLIMITED_STEPS).unwrap();
        prop_assert_eq!(proved_winner(&position) == Side::Cat, whole.is_some());
    }
}
