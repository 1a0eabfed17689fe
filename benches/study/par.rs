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
    println!("Mean par is {:.2}.", mean(&pars));

    let winnable: Vec<Position> =
        boards.into_iter().filter(|board| catcher_wins(&mut solver(), board)).collect();
    report_hints(&winnable);
}

fn report_hints(boards: &[Position]) {
    let row = |cat: Strategy| {
        let walls = map_in_parallel("hints", boards, |&board| hinted_walls(board, cat));
        vec![format!("{cat:?}"), format!("{:.1}", mean(&walls))]
    };
    let cats = [Strategy::WallFollower, Strategy::ShortestPath, Strategy::TwoDistance, Strategy::Perfect];
    let title = format!("Hints on {} winnable boards", boards.len());
    print_table(&title, &["Cat", "Mean walls"], cats.map(row));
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
    find_par(&mut solver(), &Game::new(start, rule), cat.with_seed(None))
        .at_least
        .expect("the cat can be beaten")
}

/// The walls that `perfect` takes to trap `cat`, on a board that the catcher wins.
fn hinted_walls(start: Position, cat: Strategy) -> usize {
    let mut solver = solver();
    let mut game = Game::new(start, WinRule::Trapped);
    let mut walls = 0;
    while game.status() == Status::Playing {
        let position = game.position();
        let is_catchers_turn = position.to_move() == Side::Catcher;
        let strategy = if is_catchers_turn { Strategy::Perfect } else { cat };
        let choice = strategy.with_seed(None).choose(&mut solver, &position, game.heading()).expect("a move");
        game.play_next(choice.cell).expect("a legal move");
        walls += usize::from(is_catchers_turn);
    }
    walls
}

fn mean(values: &[usize]) -> f64 {
    values.iter().sum::<usize>() as f64 / values.len() as f64
}
