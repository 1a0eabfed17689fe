//! The solver's own speed, without HTTP. Each measurement starts from a solver that knows nothing.

use std::hint::black_box;
use std::time::{Duration, Instant};

use nimcat::games::budget::Budget;
use nimcat::games::cat::coach::analyse;
use nimcat::games::cat::solver::Solver;
use nimcat::games::cat::strategy::perfect;
use nimcat::games::cat::{Cell, Position, Side, Size, WinRule, deal};

fn board(side: u8, cat: Cell, walls: &[Cell]) -> Position {
    let size = Size::new(side, side).expect("a valid size");
    Position::new(size, cat, walls.iter().copied(), Side::Catcher).expect("a valid position")
}

fn dealt(side: u8, walls: usize, to_move: Side) -> Vec<Position> {
    deal::candidates(board(side, Cell::new(side / 2, side / 2), &[]).with_turn(to_move), walls, 0)
        .take(100)
        .collect()
}

/// Prints the mean nodes and time of `work` for one of `positions`. The time is that of the fastest round, which the
/// machine's other work has disturbed least.
fn bench<T>(name: &str, positions: &[Position], work: fn(&mut Solver, &Position) -> T) {
    let (began, mut fastest, mut nodes) = (Instant::now(), Duration::MAX, 0);
    let solve = |position: &Position| {
        let mut solver = Solver::new(Budget::unlimited());
        black_box(work(&mut solver, position));
        solver.nodes()
    };
    while began.elapsed() < Duration::from_secs(3) {
        let started = Instant::now();
        nodes = positions.iter().map(solve).sum();
        fastest = fastest.min(started.elapsed());
    }
    let count = positions.len() as f64;
    println!(
        "{name:<32} {:>10.2} nodes {:>8.3} ms",
        nodes as f64 / count,
        fastest.as_secs_f64() * 1e3 / count
    );
}

fn main() {
    let analysis = |solver: &mut Solver, position: &Position| analyse(solver, position, WinRule::Trapped);
    let default = dealt(11, 8, Side::Catcher);
    bench("verdict/11x11, 3 walls", &dealt(11, 3, Side::Catcher), Solver::winner);
    bench("verdict/11x11, 8 walls", &default, Solver::winner);
    bench("verdict/21x21, 33 walls", &dealt(21, 33, Side::Cat), Solver::winner);
    bench("verdict/13x13, empty", &[board(13, Cell::new(6, 6), &[])], Solver::winner);
    bench("perfect/wall", &default, perfect::choose);
    bench("perfect/step", &dealt(11, 9, Side::Cat), perfect::choose);
    bench("analysis/11x11, 8 walls", &default, analysis);
    let off_centre =
        [board(11, Cell::new(5, 7), &[Cell::new(5, 10)]), board(11, Cell::new(6, 4), &[Cell::new(7, 0)])];
    bench("analysis/11x11, cat off centre", &off_centre, analysis);
}
