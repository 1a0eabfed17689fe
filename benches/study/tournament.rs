//! Every cat against every catcher, on the same boards.

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};
use nimcat::games::cat::deal::Deal;
use nimcat::games::cat::strategy::Strategy;
use nimcat::games::cat::{Cell, Game, Position, Side, Status, WinRule};
use nimcat::wire::names::Named;

use crate::{BOARD_COUNT, DEFAULT_WALLS, dealt, map_in_parallel, percent, print_table, solver};

/// A board, with the seed that dealt it. The seed also drives the random catcher on that board.
struct SeededBoard {
    seed: u64,
    start: Position,
}

pub fn report() {
    report_escapes();
    report_wins_of_greedy();
}

/// How often each cat escapes each catcher on default boards.
fn report_escapes() {
    let boards = deal_boards(Deal::Random);
    let mut rows = Vec::new();
    for cat in cats() {
        let mut row = vec![format!("`{}`", cat.as_str())];
        for catcher in [None, Some(Strategy::Greedy), Some(Strategy::Perfect)] {
            row.push(percent(escapes_on_each(&boards, catcher, cat)));
        }
        rows.push(row);
    }
    print_table("Escapes", &["Cat", "Random catcher", "`greedy`", "`perfect`"], rows);
}

/// How often `greedy` beats each cat on the boards of each grade.
fn report_wins_of_greedy() {
    let boards_by_grade = [Deal::Easy, Deal::Medium, Deal::Hard].map(deal_boards);
    let mut rows = Vec::new();
    for cat in cats() {
        let mut row = vec![format!("`{}`", cat.as_str())];
        for boards in &boards_by_grade {
            let escapes = escapes_on_each(boards, Some(Strategy::Greedy), cat);
            row.push(percent(escapes.into_iter().map(|escaped| !escaped)));
        }
        rows.push(row);
    }
    print_table("Wins of greedy", &["Against", "`easy`", "`medium`", "`hard`"], rows);
}

fn cats() -> impl Iterator<Item = Strategy> {
    Strategy::VARIANTS.iter().copied().filter(|strategy| strategy.plays(Side::Cat))
}

fn deal_boards(deal: Deal) -> Vec<SeededBoard> {
    let label = format!("dealing {deal:?} boards");
    map_in_parallel(&label, 0..BOARD_COUNT, |seed| SeededBoard {
        seed,
        start: dealt(seed, DEFAULT_WALLS, deal),
    })
}

fn escapes_on_each(boards: &[SeededBoard], catcher: Option<Strategy>, cat: Strategy) -> Vec<bool> {
    let label = format!("{cat:?} against {}", catcher.map_or("random", Strategy::as_str));
    map_in_parallel(&label, boards, |board| escapes(board, catcher, cat))
}

/// Whether the cat escapes. A `catcher` of `None` walls any open cell at random.
fn escapes(board: &SeededBoard, catcher: Option<Strategy>, cat: Strategy) -> bool {
    let mut game = Game::new(board.start, WinRule::Enclosed);
    let mut solver = solver();
    let mut random = ChaCha8Rng::seed_from_u64(board.seed);

    while game.status() == Status::Playing {
        let position = game.position();
        let player = match position.to_move() {
            Side::Cat => Some(cat),
            Side::Catcher => catcher,
        };
        let cell = match player {
            Some(strategy) => strategy.choose(&mut solver, &position, game.heading()).expect("a move").cell,
            None => random_move(&position, &mut random),
        };
        game.play_next(cell).expect("a legal move");
    }
    game.status() == Status::Escaped
}

fn random_move(position: &Position, random: &mut ChaCha8Rng) -> Cell {
    let moves = position.moves();
    let index = random.next_u32() as usize % moves.len();
    moves.iter().nth(index).expect("the index is in range")
}
