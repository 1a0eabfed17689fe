//! One test for each rule that lets the solver skip part of the game tree. `docs/background/solver.md` states the rules.

use nimcat::games::cat::solver::{StepCount, SubGame, UNLIMITED_STEPS, WallFilter, Win};
use nimcat::games::cat::{Cell, CellSet, Position, Side};
use proptest::prelude::*;

use crate::minimax::Minimax;
use crate::positions::small_position;
use crate::proofs::proved_winner;
use crate::seeded;
use crate::solver::{open_position, solver};

/// The position with `walls` added, except where the cat stands.
fn with_walls(position: &Position, walls: CellSet) -> Position {
    let all_walls = (position.walls() | walls).without(position.cat());
    Position::new(position.size(), position.cat(), all_walls.iter(), position.to_move()).unwrap()
}

/// The position with a wall everywhere but on `cells` and under the cat.
fn with_only_open(position: &Position, cells: CellSet) -> Position {
    with_walls(position, position.open() - cells)
}

fn is_within(escape_time: Option<StepCount>, limit: StepCount) -> bool {
    escape_time.is_some_and(|time| time <= limit)
}

fn cat_wins(sub_game: &SubGame, position: &Position) -> bool {
    solver().escape_from(sub_game, position, UNLIMITED_STEPS).unwrap().is_some()
}

/// A fence of any shape around the cat. The bits of `mask` choose among `cells`, and the fence takes in the chosen cells
/// that are connected to the cat.
fn fence_from_mask(cat: Cell, cells: &[Cell], mask: u16) -> SubGame {
    let mut chosen = CellSet::EMPTY;
    for (index, &cell) in cells.iter().enumerate() {
        if (mask >> index) & 1 == 1 {
            chosen.insert(cell);
        }
    }
    SubGame::around(CellSet::of(cat).spread(&chosen))
}

proptest! {
    #![proptest_config(seeded(150))]

    /// The solver first solves the positions with one more wall. By this rule it then reuses their escapes in the
    /// position without that wall.
    #[test]
    fn walls_never_help_the_cat(position in small_position(5..=8)) {
        let mut solver = solver();
        let mut minimax = Minimax::new(&position);
        let time = minimax.escape_time(&position);

        for wall in position.open().without(position.cat()).iter() {
            let walled = with_walls(&position, CellSet::of(wall));
            let walled_time = solver.escape_time(&walled).unwrap();
            prop_assert_eq!(walled_time, minimax.escape_time(&walled));
            prop_assert!(walled_time.unwrap_or(UNLIMITED_STEPS) >= time.unwrap_or(UNLIMITED_STEPS));
        }
        prop_assert_eq!(solver.escape_time(&position), Ok(time));
    }

    /// The solver's escape uses only one of the cat's neighbours, and is still as fast as any by the real rules.
    #[test]
    fn a_fastest_escape_never_doubles_back(position in small_position(5..=8)) {
        let position = position.with_turn(Side::Cat);
        let time = Minimax::new(&position).escape_time(&position);
        let escape = solver().escape(&position, time.unwrap_or(UNLIMITED_STEPS)).unwrap();
        prop_assert_eq!(escape.map(|escape| escape.steps), time);

        // Only a position with an escape counts as one of the test's cases.
        prop_assume!(escape.is_some());
        let cat_and_neighbours = CellSet::of(position.cat()).neighbours().with(position.cat());
        prop_assert_eq!((escape.unwrap().cells & cat_and_neighbours).len(), 1);
    }

    #[test]
    fn an_escape_needs_only_its_own_cells(position in small_position(5..=8)) {
        let escape = solver().escape(&position, UNLIMITED_STEPS).unwrap();
        prop_assume!(escape.is_some());
        let escape = escape.unwrap();

        let bare = with_only_open(&position, escape.cells);
        prop_assert!(is_within(Minimax::new(&position).escape_time(&bare), escape.steps));
    }

    /// A test cannot see the solver's traps. So this shuts each cell in turn and opens it again, and asks one solver
    /// about all those positions. A trap that is reused where it does not hold gives a wrong winner.
    #[test]
    fn a_trap_serves_only_positions_that_it_wins(position in small_position(5..=8)) {
        let mut solver = solver();
        let mut minimax = Minimax::new(&position);
        for wall in position.open().without(position.cat()).iter() {
            let walled = with_walls(&position, CellSet::of(wall));
            prop_assert_eq!(solver.winner(&walled), Ok(minimax.winner(&walled)));
            prop_assert_eq!(solver.winner(&position), Ok(minimax.winner(&position)));
        }
    }

    #[test]
    fn walls_outside_a_threat_all_lose(position in small_position(5..=8)) {
        let position = position.with_turn(Side::Catcher);
        let filter = WallFilter::new(&mut solver(), &position, None, UNLIMITED_STEPS).unwrap();
        let winning = Minimax::new(&position).winning_moves(&position);

        prop_assert!((winning - filter.candidates).is_empty());
        if filter.all_hold {
            prop_assert_eq!(winning, position.moves());
        }
    }

    /// The limits rise and then fall, so the reasons found with each limit are at hand for every other limit.
    #[test]
    fn the_horizon_cuts_off_only_escapes_that_are_too_slow(position in small_position(5..=8)) {
        let mut solver = solver();
        let time = Minimax::new(&position).escape_time(&position);
        for limit in [0, 1, 2, 3, 4, 5, 6, UNLIMITED_STEPS, 6, 5, 4, 3, 2, 1, 0] {
            let escape = solver.escape(&position, limit).unwrap();
            prop_assert_eq!(escape.is_some(), is_within(time, limit));
        }
    }

    #[test]
    fn a_sub_game_with_walls_on_its_exits_alone_agrees_with_minimax(
        position in small_position(9..=12),
        radius in 1..3,
    ) {
        let mut hexagon = CellSet::of(position.cat());
        for _ in 0..radius {
            hexagon = hexagon | hexagon.neighbours();
        }
        let walls_anywhere = SubGame::around(hexagon - position.size().edge());
        let walls_on_exits = SubGame { wallable: walls_anywhere.exits, ..walls_anywhere };

        for sub_game in [walls_anywhere, walls_on_exits] {
            let time = Minimax::on(&position, sub_game).escape_time(&position);
            prop_assert_eq!(cat_wins(&sub_game, &position), time.is_some());
        }
    }

    #[test]
    fn the_real_fences_change_no_verdict(position in open_position(13)) {
        let whole_board = SubGame::board(position.size());
        prop_assert_eq!(proved_winner(&position) == Side::Cat, cat_wins(&whole_board, &position));
    }
}

proptest! {
    #![proptest_config(seeded(600))]

    /// The real fences are too wide for minimax, so these start narrow, and of any shape. One solver moves its fence
    /// from each position to the next, so that reasons are reused in fences that they were not found in.
    #[test]
    fn a_moving_fence_agrees_with_minimax(
        start in small_position(5..=8),
        picks: [u16; 4],
        limit in prop_oneof![Just(UNLIMITED_STEPS), 1..6_u16],
    ) {
        let cells: Vec<Cell> = (start.open() & start.size().inner()).iter().collect();
        let mut solver = solver();
        let mut minimax = Minimax::new(&start);

        for pick in picks {
            let cat = cells[usize::from(pick) % cells.len()];
            let position = Position::new(start.size(), cat, start.walls().iter(), start.to_move()).unwrap();
            let fence = fence_from_mask(cat, &cells, pick);

            match solver.chase(fence, &position, limit).unwrap() {
                Win::Cat(escape) => {
                    let bare = with_only_open(&position, escape.cells);
                    prop_assert!(is_within(minimax.escape_time(&bare), limit));
                }
                Win::Chase { wall: Some(wall), .. } => {
                    prop_assert_eq!(minimax.winner(&position.after(wall)), Side::Catcher);
                }
                Win::Chase { wall: None, .. } | Win::Catcher(_) => {
                    prop_assert!(!is_within(minimax.escape_time(&position), limit));
                }
            }
        }
    }
}
