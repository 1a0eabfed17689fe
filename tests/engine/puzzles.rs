//! Dealt puzzles, against plain searches and against every wrong first move.

use nimcat::games::cat::coach::{analyse, review};
use nimcat::games::cat::deal::{Deal, candidates};
use nimcat::games::cat::solver::Solver;
use nimcat::games::cat::{Cell, Game, Position, Side, Size, Status, WinRule};
use rayon::prelude::*;

use crate::minimax::Minimax;
use crate::perfect::perfect;
use crate::plain_traps::PlainTraps;
use crate::solver::{empty, solver};

/// Each depth, with its default number of walls.
const DEPTHS: [(u8, usize); 7] = [(2, 54), (3, 46), (4, 42), (5, 38), (6, 36), (7, 32), (8, 30)];

fn dealt(deal: Deal, empty: Position, walls: usize, seed: u64) -> Position {
    let boards = candidates(empty, walls, seed);
    deal.first_of(boards, &mut solver(), WinRule::Trapped, empty.to_move()).unwrap().unwrap()
}

/// The `trap` puzzles of every depth for the first few seeds, each with its depth and its solution.
fn traps(seeds: u64) -> impl ParallelIterator<Item = (Position, usize, Cell)> {
    let cases: Vec<_> = (0..seeds).flat_map(|seed| DEPTHS.map(|depth| (seed, depth))).collect();
    cases.into_par_iter().map(|(seed, (depth, walls))| {
        let puzzle = dealt(Deal::Trap, empty(11).with_walls_left(Some(depth)), walls, seed);
        (puzzle, depth.into(), perfect(&mut solver(), &puzzle))
    })
}

/// The game in which `first_wall` is followed by best play on both sides.
fn attempt(solver: &mut Solver, puzzle: Position, first_wall: Cell) -> Game {
    let mut game = Game::new(puzzle, WinRule::Trapped).continued([first_wall]).unwrap();
    while game.status() == Status::Playing {
        game.play_next(perfect(solver, &game.position())).unwrap();
    }
    game
}

#[test]
fn a_plain_search_finds_the_same_depth_and_the_same_single_first_wall() {
    traps(5).for_each(|(puzzle, depth, solution)| {
        assert!(puzzle.has_way_out());
        let mut plain = PlainTraps::new(&puzzle);
        assert_eq!(plain.first_walls_by_pruning(depth - 1), []);
        assert_eq!(plain.first_walls_by_pruning(depth), [solution]);
        if depth <= 5 {
            assert_eq!(plain.first_walls_by_brute_force(depth - 1), []);
            assert_eq!(plain.first_walls_by_brute_force(depth), [solution]);
        }
    });
}

#[test]
fn the_solution_takes_every_wall_and_no_other_first_wall_solves_a_trap() {
    traps(20).for_each(|(puzzle, depth, solution)| {
        let mut solver = solver();
        for wall in puzzle.moves().iter() {
            let game = attempt(&mut solver, puzzle, wall);
            if wall == solution {
                assert_eq!((game.status(), game.moves().len()), (Status::Trapped, 2 * depth - 1));
            } else {
                assert_eq!(game.status().winner(), Some(Side::Cat), "{wall} in {puzzle:?}");
            }
        }
    });
}

/// The test above trusts the solver to finish the trap. Here the plain search looks at the cat's reply.
#[test]
fn a_plain_search_finds_no_trap_after_a_wrong_wall_next_to_the_cat() {
    traps(3).for_each(|(puzzle, depth, solution)| {
        for wall in puzzle.steps().filter(|&wall| wall != solution) {
            let walled = puzzle.after(wall);
            let next = walled.after(perfect(&mut solver(), &walled));
            assert_eq!(PlainTraps::new(&next).first_walls_by_pruning(depth - 1), []);
        }
    });
}

#[test]
fn a_review_marks_the_wall_that_let_the_trap_slip() {
    traps(3).for_each(|(puzzle, _, solution)| {
        let wrong_wall = puzzle.moves().without(solution).iter().next().unwrap();
        let found = review(&mut solver(), &attempt(&mut solver(), puzzle, wrong_wall));
        assert_eq!((found.moves[0].mistake, found.moves[0].better), (Some(true), Some(solution)));
        assert!(found.moves[1..].iter().all(|reviewed| reviewed.mistake == Some(false)));
    });
}

#[test]
fn only_move_has_one_winning_move_for_either_side() {
    for (side, walls) in [(Side::Catcher, 5), (Side::Cat, 8)] {
        for seed in 0..5 {
            let puzzle = dealt(Deal::OnlyMove, empty(11).with_turn(side), walls, seed);
            // Each move gets a new solver, which knows nothing of the others.
            let wins = |&cell: &Cell| solver().winner(&puzzle.after(cell)) == Ok(side);
            let winning: Vec<Cell> = puzzle.moves().iter().filter(wins).collect();
            let best_move = analyse(&mut solver(), &puzzle, WinRule::Trapped).best_move;
            assert_eq!(winning, [best_move.unwrap()]);
        }
    }
}

#[test]
fn minimax_finds_the_same_single_move_on_a_small_board() {
    let size = Size::new(5, 5).unwrap();
    for side in [Side::Catcher, Side::Cat] {
        for seed in 0..10 {
            let empty = Position::new(size, size.centre(), [], side).unwrap();
            let puzzle = dealt(Deal::OnlyMove, empty, 10, seed);
            assert_eq!(Minimax::new(&puzzle).winning_moves(&puzzle).len(), 1);
        }
    }
}
