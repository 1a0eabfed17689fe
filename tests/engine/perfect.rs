//! What `perfect` promises, on both sides.

use nimcat::games::cat::solver::Solver;
use nimcat::games::cat::strategy::Strategy;
use nimcat::games::cat::{Cell, Direction, Position, Side, Size, Status, WinRule};
use nimcat::wire::names::Named;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::minimax::Minimax;
use crate::positions::small_position;
use crate::seeded;
use crate::solver::{empty, open_position, solver};
use crate::strategies::dealt;

pub fn perfect(solver: &mut Solver, position: &Position) -> Cell {
    let choice = Strategy::Perfect.choose(solver, position, None).unwrap();
    assert!(choice.proved && position.moves().contains(choice.cell));
    choice.cell
}

fn playing(position: &Position) -> bool {
    position.status(WinRule::Trapped) == Status::Playing
}

/// Follows hints against `cat` until the game ends under `rule`. Gives the winner and the number of walls.
fn follow_hints(
    mut position: Position,
    rule: WinRule,
    mut cat: impl FnMut(&Position) -> Cell,
) -> (Option<Side>, usize) {
    let mut walls = 0;
    while position.status(rule) == Status::Playing {
        walls += usize::from(position.to_move() == Side::Catcher);
        let cell =
            if position.to_move() == Side::Cat { cat(&position) } else { perfect(&mut solver(), &position) };
        position = position.after(cell);
    }
    (position.status(rule).winner(), walls)
}

pub fn cat(strategy: Strategy) -> impl FnMut(&Position) -> Cell {
    let mut heading: Option<Direction> = None;
    move |position| {
        let step = strategy.choose(&mut solver(), position, heading).unwrap().cell;
        heading = position.cat().direction_to(step);
        step
    }
}

pub fn random_mover(picks: Vec<Index>) -> impl FnMut(&Position) -> Cell {
    let mut picks = picks.into_iter().cycle();
    move |position| *picks.next().unwrap().get(&position.moves().iter().collect::<Vec<_>>())
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn it_keeps_every_promise_on_small_boards(position in small_position(5..=8)) {
        let mut minimax = Minimax::new(&position);
        let (next, time) = (position.after(perfect(&mut solver(), &position)), minimax.escape_time(&position));
        let step = u16::from(position.to_move() == Side::Cat);
        // The winner stays, a winning cat hurries, and a losing catcher delays.
        prop_assert_eq!(minimax.escape_time(&next).map(|left| left + step), time);
        if time.is_none() && position.to_move() == Side::Cat && position.has_way_out() {
            let fewest = position.steps().map(|step| minimax.winning_moves(&position.after(step)).len()).min();
            prop_assert_eq!(Some(minimax.winning_moves(&next).len()), fewest);
        }
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn hints_win_every_winnable_game_against_every_cat(
        (walls, seed) in (4..9_usize, any::<u64>()),
        side in prop::sample::select(vec![11, 11, 11, 15]),
        picks in prop::collection::vec(any::<Index>(), 50),
    ) {
        let start = dealt(Size::new(side, side).unwrap(), walls, Side::Catcher, seed);
        prop_assume!(solver().winner(&start) == Ok(Side::Catcher));
        for &strategy in Strategy::VARIANTS.iter().filter(|strategy| strategy.plays(Side::Cat)) {
            prop_assert_eq!(follow_hints(start, WinRule::Trapped, cat(strategy)).0, Some(Side::Catcher));
        }
        prop_assert_eq!(follow_hints(start, WinRule::Trapped, random_mover(picks)).0, Some(Side::Catcher));
    }

    /// The catcher follows hints, except for one random wall.
    #[test]
    fn the_cat_punishes_the_first_losing_wall(mut position in open_position(11), slip in 0..12_usize, pick: Index) {
        let (mut solver, mut lost) = (solver(), false);
        for turn in 0.. {
            if !playing(&position) {
                break;
            }
            lost |= solver.winner(&position) == Ok(Side::Cat);
            let slips = position.to_move() == Side::Catcher && turn / 2 == slip;
            position = position.after(if slips { random_mover(vec![pick])(&position) } else { perfect(&mut solver, &position) });
        }
        prop_assert_eq!(position.status(WinRule::Trapped) == Status::Escaped, lost);
    }
}

/// Every first wall, each followed by the defence that delays the escape longest.
#[test]
fn the_cat_leaves_the_empty_board_within_9_steps() {
    let mut longest = 0;
    for first in empty(11).moves().iter() {
        let (mut position, mut solver, mut steps) = (empty(11).after(first), solver(), 0);
        while playing(&position) {
            steps += usize::from(position.to_move() == Side::Cat);
            position = position.after(perfect(&mut solver, &position));
        }
        assert_eq!(position.status(WinRule::Trapped), Status::Escaped);
        longest = longest.max(steps);
    }
    assert_eq!(longest, 9);
}

#[test]
fn hints_trap_shortest_path_within_16_walls_on_average() {
    let boards = (0..100).map(|seed| dealt(Size::DEFAULT, 8, Side::Catcher, seed));
    let won = boards.filter(|board| solver().winner(board) == Ok(Side::Catcher));
    let walls: Vec<usize> =
        won.map(|board| follow_hints(board, WinRule::Trapped, cat(Strategy::ShortestPath)).1).collect();
    assert!(walls.len() > 80 && walls.iter().sum::<usize>() <= 16 * walls.len(), "{walls:?}");
}
