//! The verdict, the hint and the analysis, as clients see them.

use serde::Serialize;
use utoipa::ToSchema;

use super::question::Answer;
use super::search::{Search, Winner};
use crate::games::cat::coach::analyse;
use crate::games::cat::solver::{Budget, Solver};
use crate::games::cat::strategy::perfect;
use crate::games::cat::{Cell, Game, Move, Status};

/// The spec is the same on every run, so its examples cannot show a measured cost.
const EXAMPLE_SEARCH: Search = Search { nodes: 40, micros: 90 };

#[derive(Serialize, ToSchema)]
#[schema(as = CatVerdict)]
pub struct Verdict {
    winner: Winner,
    /// The search finished.
    proved: bool,
    search: Search,
}

impl Answer for Verdict {
    const NAME: &str = "verdict";
    const SUMMARY: &str = "Say who wins";
    const DESCRIPTION: &str =
        "The winner with best play on both sides. It is the same under either win rule.";

    fn work_out(solver: &mut Solver, game: &Game) -> Self {
        let (winner, search) = Search::measure(solver, |solver| solver.winner(&game.position()).ok());
        Self { winner: winner.into(), proved: winner.is_some(), search }
    }

    fn example(game: &Game) -> Self {
        Self { search: EXAMPLE_SEARCH, ..Self::work_out(&mut Solver::new(Budget::unlimited()), game) }
    }
}

#[derive(Serialize, ToSchema)]
pub struct Hint {
    /// `null` if the game is over.
    #[schema(required)]
    r#move: Option<Cell>,
    winner: Winner,
    /// The search finished. If not, `move` is the best found in time.
    proved: bool,
}

impl Answer for Hint {
    const NAME: &str = "hint";
    const SUMMARY: &str = "Get a hint";
    const DESCRIPTION: &str = "The move that `perfect` would play for the side to move.";

    fn work_out(solver: &mut Solver, game: &Game) -> Self {
        let position = game.position();
        let winner = solver.winner(&position).ok();
        let choice = (game.status() == Status::Playing).then(|| perfect::choose(solver, &position)).flatten();
        let proved = winner.is_some() && choice.is_none_or(|choice| choice.proved);
        Self { r#move: choice.map(|choice| choice.cell), winner: winner.into(), proved }
    }
}

#[derive(Serialize, ToSchema)]
pub struct Analysis {
    winner: Winner,
    /// The search finished, so no field is `null` or `unknown` for lack of time.
    proved: bool,
    search: Search,
    /// The move of `perfect`. `null` if the game is over.
    #[schema(required)]
    best_move: Option<Cell>,
    /// Every move proved to win for the side to move, in row order.
    winning_moves: Vec<Cell>,
    /// The moves that were not settled in time.
    unknown_moves: Vec<Cell>,
    /// The fewest steps in which the cat can force its way out. `null` if it cannot.
    #[schema(required)]
    escape_in: Option<u16>,
    /// The most unanswered steps that the cat could take with the catcher, then to move, still winning.
    /// `null` if the cat wins or has no way out.
    #[schema(required)]
    tolerance: Option<u16>,
    /// The game as `perfect` plays both sides, until the cat is out or has no way out.
    #[schema(required)]
    line: Option<Vec<Move>>,
}

impl Answer for Analysis {
    const NAME: &str = "analysis";
    const SUMMARY: &str = "Analyse the position";
    const DESCRIPTION: &str =
        "The verdict, every winning move, how close the game is, and how it goes with best play.";

    fn work_out(solver: &mut Solver, game: &Game) -> Self {
        let (found, search) =
            Search::measure(solver, |solver| analyse(solver, &game.position(), game.rule()));
        Self {
            winner: found.winner.into(),
            proved: found.proved,
            search,
            best_move: found.best_move,
            winning_moves: found.moves.winning.iter().collect(),
            unknown_moves: found.moves.unknown.iter().collect(),
            escape_in: found.escape_in,
            tolerance: found.tolerance,
            line: found.line,
        }
    }

    fn example(game: &Game) -> Self {
        Self { search: EXAMPLE_SEARCH, ..Self::work_out(&mut Solver::new(Budget::unlimited()), game) }
    }
}
