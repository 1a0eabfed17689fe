//! Every cat against every catcher, on the same boards.

use nimcat::games::cat::deal::Deal;
use nimcat::games::cat::strategy::Strategy;
use nimcat::games::cat::{Game, Position, Side, Status, WinRule};
use nimcat::wire::names::Named;

use crate::{BOARD_COUNT, DEFAULT_WALLS, dealt, map_in_parallel, percent, print_table, solver};

/// A board, with the seed that dealt it. The seed also drives the strategy `random` on that board.
pub struct SeededBoard {
    seed: u64,
    start: Position,
}

pub fn report() {
    report_escapes();
    report_wins_of_greedy();
}

/// How often each cat escapes each catcher on default boards.
fn report_escapes() {
    let boards = deal_boards(DEFAULT_WALLS, Deal::Random);
    let mut rows = Vec::new();
    for cat in cats() {
        let mut row = vec![format!("`{}`", cat.as_str())];
        for catcher in [Strategy::Random, Strategy::Greedy, Strategy::Perfect] {
            row.push(percent(escapes_on_each(&boards, &[catcher], cat)));
        }
        rows.push(row);
    }
    print_table("Escapes", &["Cat", "`random`", "`greedy`", "`perfect`"], rows);
}

/// How often `greedy` beats each cat on the boards of each grade.
fn report_wins_of_greedy() {
    let boards_by_grade = [Deal::Easy, Deal::Medium, Deal::Hard].map(|deal| deal_boards(DEFAULT_WALLS, deal));
    let mut rows = Vec::new();
    for cat in cats() {
        let mut row = vec![format!("`{}`", cat.as_str())];
        for boards in &boards_by_grade {
            let escapes = escapes_on_each(boards, &[Strategy::Greedy], cat);
            row.push(percent(escapes.into_iter().map(|escaped| !escaped)));
        }
        rows.push(row);
    }
    print_table("Wins of greedy", &["Against", "`easy`", "`medium`", "`hard`"], rows);
}

fn cats() -> impl Iterator<Item = Strategy> {
    Strategy::VARIANTS.iter().copied().filter(|strategy| strategy.plays(Side::Cat))
}

pub fn deal_boards(walls: usize, deal: Deal) -> Vec<SeededBoard> {
    let label = format!("dealing {deal:?} boards");
    map_in_parallel(&label, 0..BOARD_COUNT, |seed| SeededBoard { seed, start: dealt(seed, walls, deal) })
}

/// Whether the cat escapes on each board. The catcher plays the strategies of `catcher` in rotation, one for each wall.
pub fn escapes_on_each(boards: &[SeededBoard], catcher: &[Strategy], cat: Strategy) -> Vec<bool> {
    map_in_parallel(&format!("{cat:?} against {catcher:?}"), boards, |board| escapes(board, catcher, cat))
}

fn escapes(board: &SeededBoard, catcher: &[Strategy], cat: Strategy) -> bool {
    let mut game = Game::new(board.start, WinRule::Enclosed);
    let mut solver = solver();

    while game.status() == Status::Playing {
        let position = game.position();
        let walls_placed = game.moves().len() / 2;
        let strategy = match position.to_move() {
            Side::Cat => cat,
            Side::Catcher => catcher[walls_placed % catcher.len()],
        };
        let player = strategy.with_seed(Some(board.seed));
        let choice = player.choose(&mut solver, &position, game.heading()).expect("a move");
        game.play_next(choice.cell).expect("a legal move");
    }
    game.status() == Status::Escaped
}
