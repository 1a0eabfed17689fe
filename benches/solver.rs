//! Measures the solver's own speed, without HTTP. Each position is given to a solver that knows nothing.

use std::hint::black_box;
use std::time::{Duration, Instant};

use nimcat::games::budget::Budget;
use nimcat::games::cat::coach::analyse;
use nimcat::games::cat::solver::Solver;
use nimcat::games::cat::strategy::perfect;
use nimcat::games::cat::{Cell, Position, Side, Size, WinRule, deal};

/// How long each measurement repeats its positions for.
const TIME_PER_MEASUREMENT: Duration = Duration::from_secs(3);
const DEALT_BOARDS: usize = 100;
const SEED: u64 = 0;

/// A square board with the catcher to move.
fn board(side: u8, cat: Cell, walls: &[Cell]) -> Position {
    let size = Size::new(side, side).expect("a valid size");
    Position::new(size, cat, walls.iter().copied(), Side::Catcher).expect("a valid position")
}

fn empty_board(side: u8) -> Position {
    board(side, Cell::new(side / 2, side / 2), &[])
}

/// Square boards with the cat in the middle and random walls. They are the same in every run.
fn dealt(side: u8, wall_count: usize, to_move: Side) -> Vec<Position> {
    let without_walls = empty_board(side).with_turn(to_move);
    deal::candidates(without_walls, wall_count, SEED).take(DEALT_BOARDS).collect()
}

/// Runs `work` on each of `positions`, and returns the nodes that they took together.
fn run_round<T>(positions: &[Position], work: fn(&mut Solver, &Position) -> T) -> u64 {
    let mut nodes = 0;
    for position in positions {
        let mut solver = Solver::new(Budget::unlimited());
        black_box(work(&mut solver, position));
        nodes += solver.nodes();
    }
    nodes
}

/// Prints the mean nodes and time that `work` takes for one of `positions`. The time is that of the fastest round, which
/// the machine's other work has disturbed least.
fn bench<T>(name: &str, positions: &[Position], work: fn(&mut Solver, &Position) -> T) {
    let deadline = Instant::now() + TIME_PER_MEASUREMENT;
    let mut fastest_round = Duration::MAX;
    let mut nodes = 0;
    while Instant::now() < deadline {
        let round_start = Instant::now();
        nodes = run_round(positions, work);
        fastest_round = fastest_round.min(round_start.elapsed());
    }

    let count = positions.len() as f64;
    let mean_nodes = nodes as f64 / count;
    let mean_millis = fastest_round.as_secs_f64() * 1000.0 / count;
    println!("{name:<32} {mean_nodes:>10.2} nodes {mean_millis:>8.3} ms");
}

fn main() {
    let default_boards = dealt(11, 8, Side::Catcher);
    let off_centre =
        [board(11, Cell::new(5, 7), &[Cell::new(5, 10)]), board(11, Cell::new(6, 4), &[Cell::new(7, 0)])];
    let analysis = |solver: &mut Solver, position: &Position| analyse(solver, position, WinRule::Trapped);

    bench("verdict/11x11, 3 walls", &dealt(11, 3, Side::Catcher), Solver::winner);
    bench("verdict/11x11, 8 walls", &default_boards, Solver::winner);
    bench("verdict/21x21, 33 walls", &dealt(21, 33, Side::Cat), Solver::winner);
    bench("verdict/13x13, empty", &[empty_board(13)], Solver::winner);
    bench("perfect/wall", &default_boards, perfect::choose);
    bench("perfect/step", &dealt(11, 9, Side::Cat), perfect::choose);
    bench("analysis/11x11, 8 walls", &default_boards, analysis);
    bench("analysis/11x11, cat off centre", &off_centre, analysis);
}
