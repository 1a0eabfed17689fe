//! How par is spread over default boards, and how the hints compare.

use nimcat::games::cat::deal::Deal;
use nimcat::games::cat::par::find_par;
use nimcat::games::cat::strategy::Strategy;
use nimcat::games::cat::{Game, Position, Side, Size, Status, WinRule};

use crate::{
    BOARD_COUNT, DEFAULT_WALLS, catcher_wins, dealt, empty, map_in_parallel, percent, print_table, solver,
};

pub fn report() {
    report_default_boards();
    report_empty_board();
}

fn report_default_boards() {
    let boards: Vec<Position> =
        (0..BOARD_COUNT).map(|seed| dealt(seed, DEFAULT_WALLS, Deal::Random)).collect();
    let pars =
        map_in_parallel("par", &boards, |&board| par_of(board, WinRule::Trapped, Strategy::ShortestPath));

    let min_par = *pars.iter().min().expect("a board");
    let max_par = *pars.iter().max().expect("a board");
    let row = |walls: usize| vec![walls.to_string(), percent(pars.iter().map(|&par| par == walls))];
    print_table("Par against shortest_path", &["Par", "Boards"], (min_par..=max_par).map(row));

    let winnable = boards.into_iter().filter(|board| catcher_wins(&mut solver(), board));
    let hinted = map_in_parallel("hints", winnable, hinted_walls);
    println!(
        "Mean par is {:.2}. Hints take {:.2} walls on {} winnable boards.",
        mean(&pars),
        mean(&hinted),
        hinted.len()
    );
}

fn report_empty_board() {
    let row = |cat: Strategy| {
        let trapped = par_of(empty(Size::DEFAULT), WinRule::Trapped, cat);
        let enclosed = par_of(empty(Size::DEFAULT), WinRule::Enclosed, cat);
        vec![format!("{cat:?}"), trapped.to_string(), enclosed.to_string()]
    };
    let rows = [Strategy::WallFollower, Strategy::ShortestPath].map(row);
    print_table("Par on the empty board", &["Cat", "Trapped", "Enclosed"], rows);
}

fn par_of(start: Position, rule: WinRule, cat: Strategy) -> usize {
    find_par(&mut solver(), &Game::new(start, rule), cat).at_least.expect("the cat can be beaten")
}

/// The walls that `perfect` takes to trap `shortest_path`, on a board that the catcher wins.
fn hinted_walls(mut position: Position) -> usize {
    let mut solver = solver();
    let mut walls = 0;
    while position.status(WinRule::Trapped) == Status::Playing {
        let is_catchers_turn = position.to_move() == Side::Catcher;
        let strategy = if is_catchers_turn { Strategy::Perfect } else { Strategy::ShortestPath };
        let choice = strategy.choose(&mut solver, &position, None).expect("a move");
        position = position.after(choice.cell);
        walls += usize::from(is_catchers_turn);
    }
    walls
}

fn mean(values: &[usize]) -> f64 {
    values.iter().sum::<usize>() as f64 / values.len() as f64
}
