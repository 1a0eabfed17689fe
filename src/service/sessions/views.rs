//! From a stored session to what clients see of it.

use uuid::Uuid;

use super::session::ChangeOutcome;
use super::session::{Options, Session};
use crate::games::cat::{Move, Side, Size, Status};
use crate::wire::cat::{CatMove, RECORD_FORMAT, Record, SessionView, TurnView, diagram};

/// The most JSON in any view of a game that has this many moves, and began with this many walls.
pub fn max_bytes(size: Size, first_walls: usize, moves: usize) -> usize {
    const FIXED: usize = 1024;
    const WALL: usize = r#"{"row":30,"col":30},"#.len();
    /// Half of the moves are the catcher's, which are longer and add a wall.
    const MOVE: usize =
        (r#"{"side":"catcher","row":30,"col":30},{"side":"cat","row":30,"col":30},"#.len() + WALL) / 2;
    FIXED + 2 * size.area() + first_walls * WALL + moves * MOVE
}

pub fn session(id: Uuid, session: &Session) -> SessionView {
    let (game, position) = (&session.game, session.game.position());
    let status = position.status(game.rule());
    let Options { play_as, opponent, seed, deal } = session.options;
    SessionView {
        id,
        version: session.version,
        etag: session.tag().to_string(),
        status,
        winner: status.winner(),
        to_move: (status == Status::Playing).then_some(position.to_move()),
        rows: position.size().rows(),
        cols: position.size().cols(),
        cat: position.cat(),
        walls: position.walls().iter().collect(),
        board: diagram::draw(&position),
        moves: game.moves().collect(),
        cat_steps: position.steps().collect(),
        seed,
        deal,
        play_as,
        opponent,
        win_rule: game.rule(),
        expires_at: humantime::format_rfc3339_seconds(session.expires_at).to_string(),
        keyed: session.is_keyed(),
        ranked: session.is_ranked(),
        walls_used: game.moves().filter(|played| played.side == Side::Catcher).count(),
        keys: None,
    }
}

pub fn turn(id: Uuid, ChangeOutcome { session, moves_before }: &ChangeOutcome) -> TurnView {
    let (game, before) = (&session.game, *moves_before);
    let played = |side: Side| game.moves().skip(before).find(|played| played.side == side).map(Move::cell);
    let from = game
        .moves()
        .take(before)
        .rfind(|played| played.side == Side::Cat)
        .map_or(game.start().cat(), Move::cell);
    let cat_move =
        played(Side::Cat).and_then(|to| Some(CatMove { from, to, direction: from.direction_to(to)? }));
    TurnView { wall: played(Side::Catcher), cat_move, session: self::session(id, session) }
}

pub fn record(Session { game, options, .. }: &Session) -> Record {
    let start = game.start();
    Record {
        format: RECORD_FORMAT,
        rows: start.size().rows(),
        cols: start.size().cols(),
        cat: start.cat(),
        walls: start.walls().iter().collect(),
        to_move: start.to_move(),
        moves: game.moves().collect(),
        seed: options.seed,
        play_as: options.play_as,
        opponent: options.opponent,
        win_rule: game.rule(),
    }
}
