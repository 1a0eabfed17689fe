//! Turning a session into the replies that clients see.

use uuid::Uuid;

use super::session::{ChangeOutcome, Session};
use super::{SessionOptions, Timestamp};
use crate::games::cat::{Cell, Game, Move, Side, Size};
use crate::wire::cat::{
    CatMove, ClockView, RECORD_FORMAT, Record, SessionStatus, SessionView, TurnView, diagram,
};

/// An upper bound on the JSON of any view of a game that began with `start_walls` walls and has `moves` moves.
pub fn max_bytes(size: Size, start_walls: usize, moves: usize) -> usize {
    /// The fields whose length does not depend on the game.
    const FIXED_BYTES: usize = 1536;
    /// The diagram has a character and a space for each cell.
    const DIAGRAM_CELL_BYTES: usize = 2;
    const WALL_BYTES: usize = r#"{"row":30,"col":30},"#.len();
    /// A catcher's move appears twice: among the moves, and among the walls.
    const CATCHER_MOVE_BYTES: usize = r#"{"side":"catcher","row":30,"col":30},"#.len() + WALL_BYTES;
    const CAT_MOVE_BYTES: usize = r#"{"side":"cat","row":30,"col":30},"#.len();
    /// This allows for a game that lasts three years.
    const MOVE_TIME_BYTES: usize = "99999999999,".len();
    const MEAN_MOVE_BYTES: usize = (CATCHER_MOVE_BYTES + CAT_MOVE_BYTES) / 2 + MOVE_TIME_BYTES;

    FIXED_BYTES + size.area() * DIAGRAM_CELL_BYTES + start_walls * WALL_BYTES + moves * MEAN_MOVE_BYTES
}

/// `now` is the time that sessions go by, which a clock shows.
pub fn session(id: Uuid, session: &Session, now: Timestamp) -> SessionView {
    let game = session.game();
    let position = game.position();
    let result = session.result_at(&position);
    SessionView {
        id,
        version: session.version(),
        etag: session.tag().to_string(),
        status: result.map_or(SessionStatus::Playing, |result| result.status),
        winner: result.map(|result| result.winner),
        to_move: result.is_none().then_some(position.to_move()),
        rows: position.size().rows(),
        cols: position.size().cols(),
        cat: position.cat(),
        walls: position.walls().iter().collect(),
        board: diagram::draw(&position),
        moves: game.moves().collect(),
        move_times_ms: move_times_ms(session),
        cat_steps: position.steps().collect(),
        seed: session.options.seed,
        deal: session.options.deal,
        play_as: session.options.play_as,
        opponent: session.options.opponent,
        win_rule: game.rule(),
        max_walls: game.start().walls_left(),
        created_at: session.created_at.map(Timestamp::to_rfc3339_millis),
        ended_at: result.and_then(|result| result.ended_at).map(Timestamp::to_rfc3339_millis),
        expires_at: session.expires_at().to_rfc3339_seconds(),
        clock: clock(session, now),
        open_seat: session.open_seat(),
        rematch: session.state.rematch,
        keyed: session.is_keyed(),
        ranked: session.is_ranked(),
        walls_used: game.moves().filter(|played| played.side == Side::Catcher).count(),
        keys: None,
        seat: None,
        invitation: None,
    }
}

/// For each move, the milliseconds since the session was created.
fn move_times_ms(session: &Session) -> Vec<Option<u64>> {
    let since_creation = |at: Option<Timestamp>| Some(at?.since(session.created_at?).as_millis() as u64);
    session.timed_moves().into_iter().map(|timed| since_creation(timed.at)).collect()
}

fn clock(session: &Session, now: Timestamp) -> Option<ClockView> {
    let control = session.options.clock?;
    let reading = session.read_clock()?;
    let server_side = session.options.play_as.server_side();
    let millis_left =
        |side: Side| (Some(side) != server_side).then(|| reading.time_left(side).as_millis() as u64);
    Some(ClockView {
        initial_ms: control.initial_ms,
        increment_ms: control.increment_ms,
        catcher_ms: millis_left(Side::Catcher),
        cat_ms: millis_left(Side::Cat),
        deadline: reading.deadline.map(Timestamp::to_rfc3339_millis),
        now: now.to_rfc3339_millis(),
    })
}

/// The moves that one request played, and the session after them.
pub fn turn(id: Uuid, outcome: &ChangeOutcome, now: Timestamp) -> TurnView {
    let game = outcome.session.game();
    TurnView {
        wall: next_move_of(Side::Catcher, game, outcome.moves_before),
        cat_move: next_cat_move(game, outcome.moves_before),
        session: session(id, &outcome.session, now),
    }
}

/// The cell of the first move by `side`, not counting the game's first `moves_before` moves.
fn next_move_of(side: Side, game: &Game, moves_before: usize) -> Option<Cell> {
    let mut later_moves = game.moves().skip(moves_before);
    later_moves.find(|played| played.side == side).map(Move::cell)
}

/// The cat's first step, not counting the game's first `moves_before` moves.
fn next_cat_move(game: &Game, moves_before: usize) -> Option<CatMove> {
    let to = next_move_of(Side::Cat, game, moves_before)?;
    let mut earlier_moves = game.moves().take(moves_before);
    let from = match earlier_moves.rfind(|played| played.side == Side::Cat) {
        Some(previous_step) => previous_step.cell(),
        None => game.start().cat(),
    };
    Some(CatMove { from, to, direction: from.direction_to(to)? })
}

pub(crate) fn record(session: &Session) -> Record {
    Record { ending: session.state.ending, ..game_record(session.game(), &session.options) }
}

/// The record of a game that has not ended by resignation or on time.
pub(crate) fn game_record(game: &Game, options: &SessionOptions) -> Record {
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
        max_walls: start.walls_left(),
        ending: None,
    }
}
