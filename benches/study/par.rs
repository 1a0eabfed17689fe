//! How par is spread over default boards, and how the hints compare.

use nimcat::games::cat::deal::Deal;
use nimcat::games::cat::par::par;
use nimcat::games::cat::strategy::Strategy;
use nimcat::games::cat::{Game, Position, Side, Size, Status, WinRule};

use crate::{BOARDS, catcher_wins, dealt, each, empty, percent, solver, table};

fn par_of(start: Position, rule: WinRule, cat: Strategy) -> usize {
    par(&mut solver(), &Game::new(start, rule), cat).at_least.expect("the cat can be beaten")
}

/// The walls that `perfect` takes to trap `shortest_path`, on a board that it wins.
fn hinted_walls(mut position: Position) -> usize {
    let (mut solver, mut walls) = (solver(), 0);
    while position.status(WinRule::Trapped) == Status::Playing {
        let catcher = position.to_move() == Side::Catcher;
        let strategy = if catcher { Strategy::Perfect } else { Strategy::ShortestPath };
        position = position.after(strategy.choose(&mut solver, &position, None).expect("a move").cell);
        walls += usize::from(catcher);
    }
    walls
}

pub fn report() {
    let boards: Vec<Position> = (0..BOARDS).map(|seed| dealt(seed, 8, Deal::Random)).collect();
    let pars = each("par", boards.clone(), |board| par_of(board, WinRule::Trapped, Strategy::ShortestPath));
    let (least, most) = (pars.iter().min().expect("a board"), pars.iter().max().expect("a board"));
    let share = |walls: usize| vec![walls.to_string(), percent(pars.iter().map(|&par| par == walls))];
    table("Par against shortest_path", &["Par", "Boards"], (*least..=*most).map(share));

    let winnable = boards.into_iter().filter(|board| catcher_wins(&mut solver(), board));
    let hints = each("hints", winnable, hinted_walls);
    let mean = |walls: &[usize]| walls.iter().sum::<usize>() as f64 / walls.len() as f64;
    println!(
        "Mean par is {:.2}. Hints take {:.2} walls on {} winnable boards.",
        mean(&pars),
        mean(&hints),
        hints.len()
    );

    let on_empty = |cat: Strategy| {
        let pars = [WinRule::Trapped, WinRule::Enclosed]
            .map(|rule| par_of(empty(Size::DEFAULT), rule, cat).to_string());
        [vec![format!("{cat:?}")], pars.to_vec()].concat()
    };
    let rows = [Strategy::WallFollower, Strategy::ShortestPath].map(on_empty);
    table("Par on the empty board", &["Cat", "Trapped", "Enclosed"], rows);
}
