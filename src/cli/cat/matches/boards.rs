//! The boards of a match, which are dealt or read from a file.

use std::ops::Range;
use std::path::Path;

use crate::cli::cat::dealer::{Dealer, in_terms_of_flags};
use crate::cli::lines::{Line, LineReader};
use crate::games::cat::{Game, Status};
use crate::service::cat::setup;
use crate::wire::cat::{DescribesGame, GameBody, MAX_GAME_BODY_BYTES, NewSession, gameguild};
use crate::wire::input::Integer;

pub(super) struct Board {
    /// It has no moves yet, and is not over.
    pub game: Game,
    /// This determines the moves of the strategy `random`.
    pub seed: Option<u64>,
}

pub(super) struct Boards {
    pub first_seed: Option<u64>,
    pub count: u64,
    /// A seed that deals no board gives the reason.
    pub each: Box<dyn Iterator<Item = Result<Board, String>>>,
}

impl Boards {
    /// The boards that `/cat/deal` gives for `request` and each of `seeds`. Each is dealt when its turn comes.
    pub(super) fn deal(
        mut request: NewSession,
        seeds: Range<u64>,
        is_for_gameguild: bool,
    ) -> Result<Self, String> {
        if is_for_gameguild && request.board.is_none() {
            request.rows.get_or_insert(Integer(gameguild::ARENA_SIDE));
            request.cols.get_or_insert(Integer(gameguild::ARENA_SIDE));
        }
        let dealer = Dealer::new(request)?;
        if is_for_gameguild {
            gameguild::check_size(dealer.size)?;
        }

        let board_of = move |seed: u64| match dealer.deal(seed) {
            Ok(new_game) => Ok(Board { game: new_game.game(), seed: Some(seed) }),
            Err(error) => Err(format!("seed {seed} is skipped. {}", in_terms_of_flags(&error))),
        };
        Ok(Self {
            first_seed: Some(seeds.start),
            count: seeds.end - seeds.start,
            each: Box::new(seeds.map(board_of)),
        })
    }

    /// The first `max_count` positions of `file`. All are read now, so that a bad one is found before any game is
    /// played. A position without a seed of its own gets `seed`.
    pub(super) fn read(
        file: &Path,
        max_count: Option<u32>,
        seed: Option<u64>,
        is_for_gameguild: bool,
    ) -> Result<Self, String> {
        let lines = LineReader::open(Some(file), MAX_GAME_BODY_BYTES)?.one_by_one();
        let mut boards = Vec::new();
        for line in lines.take(max_count.map_or(usize::MAX, |count| count as usize)) {
            let line = line?;
            let board = board_on(&line, is_for_gameguild);
            let mut board = board.map_err(|cause| format!("line {} of --boards: {cause}", line.number))?;
            board.seed = board.seed.or(seed);
            boards.push(board);
        }

        if boards.is_empty() {
            return Err("--boards has no position.".to_owned());
        }
        Ok(Self { first_seed: None, count: boards.len() as u64, each: Box::new(boards.into_iter().map(Ok)) })
    }
}

/// A record stands for the position after its moves, as it does in a question.
fn board_on(line: &Line, is_for_gameguild: bool) -> Result<Board, String> {
    let body = line.read(GameBody::read).map_err(|problem| problem.detail)?;
    let game = setup::game(&body).map_err(|error| error.detail)?;
    if game.status() != Status::Playing {
        return Err("the game is already over. Remove the line, or the `moves` that end the game.".to_owned());
    }
    if is_for_gameguild {
        gameguild::check_size(game.start().size())?;
    }
    Ok(Board { game: Game::new(game.position(), game.rule()), seed: body.seed() })
}
