//! Every cat against every catcher, on the same boards.

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};
use nimcat::games::cat::deal::Deal;
use nimcat::games::cat::strategy::Strategy;
use nimcat::games::cat::{Game, Position, Side, Status, WinRule};
use nimcat::wire::names::Named;

use crate::{BOARDS, dealt, each, percent, solver, table};

/// Whether the cat escapes. Without a strategy, the catcher walls any open cell at random.
fn escapes(start: Position, catcher: Option<Strategy>, cat: Strategy, seed: u64) -> bool {
    let (mut game, mut solver, mut random) =
        (Game::new(start, WinRule::Enclosed), solver(), ChaCha8Rng::seed_from_u64(seed));
    while game.status() == Status::Playing {
        let position = game.position();
        let cell = match if position.to_move() == Side::Cat { Some(cat) } else { catcher } {
            Some(strategy) => {
                strategy.choose(&mut solver, &position, game.heading()).map(|choice| choice.cell)
            }
            None => position.moves().iter().nth(random.next_u32() as usize % position.moves().len()),
        };
        let cell = cell.expect("the game is not over");
        game.play_next(cell).expect("a legal move");
    }
    game.status() == Status::Escaped
}

pub fn report() {
    let cats = || Strategy::VARIANTS.iter().copied().filter(|strategy| strategy.plays(Side::Cat));
    let boards = |deal: Deal| {
        each(&format!("dealing {deal:?} boards"), 0..BOARDS, |seed| (seed, dealt(seed, 8, deal)))
    };
    let play = |boards: &[(u64, Position)], catcher: Option<Strategy>, cat: Strategy| {
        let label = format!("{cat:?} against {}", catcher.map_or("random", Strategy::as_str));
        each(&label, boards, |&(seed, board)| escapes(board, catcher, cat, seed))
    };

    let default = boards(Deal::Random);
    let row = |cat: Strategy| {
        let results = [None, Some(Strategy::Greedy), Some(Strategy::Perfect)]
            .map(|catcher| percent(play(&default, catcher, cat)));
        [format!("`{}`", cat.as_str())].into_iter().chain(results).collect()
    };
    table("Escapes", &["Cat", "Random catcher", "`greedy`", "`perfect`"], cats().map(row));

    let graded = [Deal::Easy, Deal::Medium, Deal::Hard].map(boards);
    let row = |cat: Strategy| {
        let wins = |boards: &Vec<(u64, Position)>| {
            percent(play(boards, Some(Strategy::Greedy), cat).into_iter().map(|out| !out))
        };
        [format!("`{}`", cat.as_str())].into_iter().chain(graded.iter().map(wins)).collect()
    };
    table("Wins of greedy", &["Against", "`easy`", "`medium`", "`hard`"], cats().map(row));
}
