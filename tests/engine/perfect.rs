//! What `perfect` promises, on both sides.

use nimcat::games::cat::solver::Solver;
use nimcat::games::cat::strategy::Strategy;
use nimcat::games::cat::{Cell, Direction, Position, Side, Size, Status, WinRule};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::minimax::Minimax;
use crate::positions::small_position;
use crate::seeded;
use crate::solver::{empty, open_position, solver};
use crate::strategies::{dealt, strategies_for};

/// The move of `perfect`, which is checked to be proved and legal.
pub fn perfect(solver: &mut Solver, position: &Position) -> Cell {
    let choice = Strategy::Perfect.with_seed(None).choose(solver, position, None).unwrap();
    assert!(choice.proved);
    assert!(position.moves().contains(choice.cell));
    choice.cell
}

/// A cat that plays `strategy` through one game, and remembers its heading.
pub fn cat_playing(strategy: Strategy) -> impl FnMut(&Position) -> Cell {
    let mut heading: Option<Direction> = None;
    move |position| {
        let step = strategy.with_seed(None).choose(&mut solver(), position, heading).unwrap().cell;
        heading = position.cat().direction_to(step);
        step
    }
}

/// A player of either side that uses `picks`, over and over, to choose among the legal moves.
pub fn random_mover(picks: Vec<Index>) -> impl FnMut(&Position) -> Cell {
    let mut picks = picks.into_iter().cycle();
    move |position| picked_move(position, picks.next().unwrap())
}

fn picked_move(position: &Position, pick: Index) -> Cell {
    let moves: Vec<Cell> = position.moves().iter().collect();
    *pick.get(&moves)
}

fn is_playing(position: &Position) -> bool {
    position.status(WinRule::Trapped) == Status::Playing
}

/// Follows hints against `cat` to the end of the game. Returns the number of walls if they trap the cat.
fn walls_to_trap_by_hints(mut position: Position, mut cat: impl FnMut(&Position) -> Cell) -> Option<usize> {
    let mut walls = 0;
    while is_playing(&position) {
        let cell = match position.to_move() {
            Side::Cat => cat(&position),
            Side::Catcher => {
                walls += 1;
                perfect(&mut solver(), &position)
            }
        };
        position = position.after(cell);
    }
    (position.status(WinRule::Trapped) == Status::Trapped).then_some(walls)
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn it_keeps_every_promise_on_small_boards(position in small_position(5..=8)) {
        let mut minimax = Minimax::new(&position);
        let escape_time = minimax.escape_time(&position);
        let next = position.after(perfect(&mut solver(), &position));

        // The winner stays the same, a winning cat hurries, and a losing catcher delays.
        let steps_taken = u16::from(position.to_move() == Side::Cat);
        prop_assert_eq!(minimax.escape_time(&next).map(|steps_left| steps_left + steps_taken), escape_time);

        // A losing cat lasts as long as it can, and then leaves the catcher as few winning walls as it can.
        if escape_time.is_none() && position.to_move() == Side::Cat && position.has_way_out() {
            let longest = solver().trap_in(&position);
            prop_assert_eq!(solver().trap_in(&next), longest);

            let after_steps = position.steps().map(|step| position.after(step));
            let lasting = after_steps.filter(|after| solver().trap_in(after) == longest);
            let fewest = lasting.map(|after| minimax.winning_moves(&after).len()).min();
            prop_assert_eq!(Some(minimax.winning_moves(&next).len()), fewest);
        }
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn hints_win_every_winnable_game_against_every_cat(
        walls in 4..9_usize,
        seed: u64,
        side_length in prop::sample::select(vec![11, 11, 11, 15]),
        picks in prop::collection::vec(any::<Index>(), 50),
    ) {
        let size = Size::new(side_length, side_length).unwrap();
        let start = dealt(size, walls, Side::Catcher, seed);
        prop_assume!(solver().winner(&start) == Ok(Side::Catcher));

        for strategy in strategies_for(Side::Cat) {
            prop_assert!(walls_to_trap_by_hints(start, cat_playing(strategy)).is_some(), "{:?}", strategy);
        }
        prop_assert!(walls_to_trap_by_hints(start, random_mover(picks)).is_some());
    }

    /// The catcher follows hints, except for one random wall.
    #[test]
    fn the_cat_punishes_the_first_losing_wall(
        mut position in open_position(11),
        random_wall_index in 0..12_usize,
        pick: Index,
    ) {
        let mut solver = solver();
        let mut cat_could_win = false;
        let mut moves_played = 0;
        while is_playing(&position) {
            cat_could_win |= solver.winner(&position) == Ok(Side::Cat);

            let is_random = position.to_move() == Side::Catcher && moves_played / 2 == random_wall_index;
            let cell = if is_random { picked_move(&position, pick) } else { perfect(&mut solver, &position) };
            position = position.after(cell);
            moves_played += 1;
        }
        prop_assert_eq!(position.status(WinRule::Trapped) == Status::Escaped, cat_could_win);
    }
}

/// Tries every first wall, each followed by the defence that delays the escape longest.
#[test]
fn the_cat_leaves_the_empty_board_within_9_steps() {
    let mut max_steps = 0;
    for first_wall in empty(11).moves().iter() {
        let mut position = empty(11).after(first_wall);
        let mut solver = solver();
        let mut steps = 0;
        while is_playing(&position) {
            if position.to_move() == Side::Cat {
                steps += 1;
            }
            position = position.after(perfect(&mut solver, &position));
        }
        assert_eq!(position.status(WinRule::Trapped), Status::Escaped);
        max_steps = max_steps.max(steps);
    }
    assert_eq!(max_steps, 9);
}

#[test]
fn hints_trap_shortest_path_within_14_walls_on_average() {
    let mut wall_counts = Vec::new();
    for seed in 0..100 {
        let board = dealt(Size::DEFAULT, 8, Side::Catcher, seed);
        if solver().winner(&board) == Ok(Side::Catcher) {
            wall_counts.push(walls_to_trap_by_hints(board, cat_playing(Strategy::ShortestPath)).unwrap());
        }
    }

    assert!(wall_counts.len() > 80, "{wall_counts:?}");
    assert!(wall_counts.iter().sum::<usize>() <= 14 * wall_counts.len(), "{wall_counts:?}");
}

#[test]
fn a_hint_does_not_depend_on_earlier_questions() {
    for (side_length, walls) in [(11, 8), (15, 20)] {
        let size = Size::new(side_length, side_length).unwrap();
        let mut used_solver = solver();
        for seed in 0..5 {
            let mut position = dealt(size, walls, Side::Catcher, seed);
            while is_playing(&position) {
                let cell = perfect(&mut used_solver, &position);
                assert_eq!(cell, perfect(&mut solver(), &position), "seed {seed}");
                position = position.after(cell);
            }
        }
    }
}
