//! The solver's own speed, without HTTP. Each measurement starts from a solver that knows nothing.

use criterion::{Criterion, criterion_group, criterion_main};
use nimcat::games::cat::coach::analyse;
use nimcat::games::cat::solver::{Budget, Solver};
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

/// Times `work` on each of `positions` in turn, so the figure is the mean for one.
fn bench<T>(
    criterion: &mut Criterion,
    name: &str,
    positions: &[Position],
    work: fn(&mut Solver, &Position) -> T,
) {
    let mut positions = positions.iter().cycle();
    criterion.bench_function(name, |bencher| {
        bencher
            .iter(|| positions.next().map(|position| work(&mut Solver::new(Budget::unlimited()), position)));
    });
}

fn benches(criterion: &mut Criterion) {
    let analysis = |solver: &mut Solver, position: &Position| analyse(solver, position, WinRule::Trapped);
    let default = dealt(11, 8, Side::Catcher);
    bench(criterion, "verdict/11x11, 3 walls", &dealt(11, 3, Side::Catcher), Solver::winner);
    bench(criterion, "verdict/11x11, 8 walls", &default, Solver::winner);
    bench(criterion, "verdict/21x21, 33 walls", &dealt(21, 33, Side::Cat), Solver::winner);
    bench(criterion, "verdict/13x13, empty", &[board(13, Cell::new(6, 6), &[])], Solver::winner);
    bench(criterion, "perfect/wall", &default, perfect::choose);
    bench(criterion, "perfect/step", &dealt(11, 9, Side::Cat), perfect::choose);
    bench(criterion, "analysis/11x11, 8 walls", &default, analysis);
    let off_centre =
        [board(11, Cell::new(5, 7), &[Cell::new(5, 10)]), board(11, Cell::new(6, 4), &[Cell::new(7, 0)])];
    bench(criterion, "analysis/11x11, cat off centre", &off_centre, analysis);
}

criterion_group! {
    name = solver;
    config = Criterion::default().sample_size(20);
    targets = benches
}
criterion_main!(solver);
