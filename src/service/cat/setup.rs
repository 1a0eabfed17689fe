//! Turning a request body into a game. Every error points at the field that caused it.

use std::ops::RangeInclusive;

use crate::games::cat::coach::Ring;
use crate::games::cat::solver::MAX_TRAP_WALLS;
use crate::games::cat::strategy::Strategy;
use crate::games::cat::{Cell, Game, Illegal, Position, Side, Size, Status, WinRule};
use crate::service::sessions::{Session, SessionOptions};
use crate::wire::cat::{CellInput, DescribesGame, GameBody, RECORD_FORMAT, diagram};
use crate::wire::input::{ErrorKind, InputError, Integer};
use crate::wire::names::{Named, one_of};

/// A question's input that can be read from a request's body.
pub trait FromBody: Sized {
    type Body: DescribesGame;

    fn from_body(body: &Self::Body) -> Result<Self, InputError>;
}

impl FromBody for Game {
    type Body = GameBody;

    fn from_body(body: &GameBody) -> Result<Self, InputError> {
        game(body)
    }
}

impl From<&Session> for Game {
    fn from(session: &Session) -> Self {
        session.game().clone()
    }
}

/// The game that a question is about. No walls are dealt for it.
pub fn game(body: &GameBody) -> Result<Game, InputError> {
    if body.seed.is_some() && !body.has_walls() {
        let detail = "A seed deals walls only in `POST /cat/sessions` and `POST /cat/deal`. Give `walls` or \
                      `board` here, or post a record.";
        return Err(InputError::invalid(detail).at("/seed"));
    }
    replay(body, start(body)?)
}

/// The position before `moves`.
pub fn start(body: &GameBody) -> Result<Position, InputError> {
    check_record_format(body)?;
    let to_move = body.to_move.unwrap_or(Side::Catcher);
    let board = match &body.board {
        Some(board) => {
            refuse_fields_beside_board(body)?;
            diagram::read(&board.0, to_move).map_err(|error| error.at("/board"))?
        }
        None => listed_start(body, to_move)?,
    };
    Ok(board.with_walls_left(max_walls(body)?))
}

fn max_walls(body: &GameBody) -> Result<Option<u8>, InputError> {
    let Some(given) = body.max_walls else { return Ok(None) };
    let max_walls = in_range(given, 1..=MAX_TRAP_WALLS as u8, "max_walls")?;
    if body.win_rule() != WinRule::Trapped {
        let detail = "`max_walls` needs the `trapped` rule. Remove it, or `win_rule`.";
        return Err(InputError::invalid(detail).at("/max_walls"));
    }
    Ok(Some(max_walls))
}

/// Refuses a game with `max_walls`, for an `answer` that is only about whether the cat gets out.
pub(super) fn refuse_wall_limit(game: &Game, answer: &str) -> Result<(), InputError> {
    if game.start().walls_left().is_none() {
        return Ok(());
    }
    Err(InputError::invalid(format!(
        "{answer} is about whether the cat gets out, so it does not fit a game with `max_walls`. Post the position \
         alone, without `max_walls`."
    )))
}

/// Accepts a record of any format up to the one that this release writes, and refuses later ones. A record is a saved
/// game that is sent back as a body.
///
/// Every record comes in through here. If a new format changes what a field means, this is the place to convert a body
/// of an earlier format.
fn check_record_format(body: &GameBody) -> Result<(), InputError> {
    let Some(Integer(format)) = body.format else { return Ok(()) };
    if (1..=i64::from(RECORD_FORMAT)).contains(&format) {
        return Ok(());
    }
    let detail = format!("This server cannot read record format {format}. Its newest is {RECORD_FORMAT}.");
    Err(InputError::invalid(detail).at("/format"))
}

fn refuse_fields_beside_board(body: &GameBody) -> Result<(), InputError> {
    let fields = [
        ("rows", body.rows.is_some()),
        ("cols", body.cols.is_some()),
        ("cat", body.cat.is_some()),
        ("walls", body.walls.is_some()),
    ];
    for (field, is_given) in fields {
        if is_given {
            let detail =
                format!("`board` already gives the size, the cat and the walls. Remove it or `{field}`.");
            return Err(InputError::invalid(detail).at(format!("/{field}")));
        }
    }
    Ok(())
}

/// The starting position of a body without a `board` diagram, built from `rows`, `cols`, `cat` and `walls`.
fn listed_start(body: &GameBody, to_move: Side) -> Result<Position, InputError> {
    let rows = side_length(body.rows, "rows", Size::DEFAULT.rows())?;
    let cols = side_length(body.cols, "cols", Size::DEFAULT.cols())?;
    let size = Size::new(rows, cols).expect("both sides are in range");
    let cat = match body.cat {
        Some(cat) => on_board(cat, size).map_err(|error| error.at("/cat"))?,
        None => size.centre(),
    };

    let mut walls = Vec::new();
    for (index, &given) in body.walls.iter().flatten().enumerate() {
        let at_this_wall = |error: InputError| error.at(format!("/walls/{index}"));
        let wall = on_board(given, size).map_err(at_this_wall)?;
        if wall == cat {
            let detail = format!("The cat stands on {cat}. Move the wall or the cat.");
            return Err(at_this_wall(InputError::invalid(detail)));
        }
        walls.push(wall);
    }
    Ok(Position::new(size, cat, walls, to_move).expect("every cell was checked"))
}

/// Plays the body's `moves` from `start`.
///
/// Under the rule `enclosed`, the game ends when the cat has no way out, which is slow to test after every move. So the
/// moves are first played under the rule `trapped`. A binary search then finds whether, under the real rule, the game
/// was over before one of them.
pub(crate) fn replay(body: &GameBody, start: Position) -> Result<Game, InputError> {
    let mut position = start;
    let mut positions_before_moves = Vec::new();
    let mut cells = Vec::new();
    let mut first_illegal = None;
    for played in body.moves.iter().flatten() {
        positions_before_moves.push(position);
        let side = played.side.unwrap_or(position.to_move());
        match position.check(WinRule::Trapped, side, played.row.0, played.col.0) {
            Ok(cell) => {
                cells.push(cell);
                position = position.after(cell);
            }
            Err(illegal) => {
                first_illegal = Some(illegal);
                break;
            }
        }
    }

    let rule = body.win_rule();
    let end = positions_before_moves.partition_point(|position| position.status(rule) == Status::Playing);
    if let Some(finished) = positions_before_moves.get(end) {
        return Err(illegal_move(end, Illegal::GameOver(finished.status(rule))));
    }
    if let Some(illegal) = first_illegal {
        return Err(illegal_move(cells.len(), illegal));
    }
    Ok(Game::new(start, rule).continued(cells).expect("every move was checked"))
}

fn illegal_move(index: usize, illegal: Illegal) -> InputError {
    let (kind, fix) = match illegal {
        Illegal::OffBoard(_) => (ErrorKind::OffBoard, ""),
        Illegal::GameOver(_) => (ErrorKind::Invalid, " Remove the moves from this one on."),
        Illegal::NotYourTurn(_) => (ErrorKind::Invalid, " The sides take turns, starting with `to_move`."),
        _ => (ErrorKind::Invalid, ""),
    };
    InputError::new(kind, format!("Move {index} is illegal. {illegal}{fix}")).at(format!("/moves/{index}"))
}

/// The options that a body gives. The caller adds `deal` and `clock`, which only a new session has.
pub fn options(body: &GameBody) -> Result<SessionOptions, InputError> {
    let play_as = body.play_as();
    let opponent = match (play_as.server_side(), body.opponent) {
        (None, None) => None,
        (None, Some(_)) => {
            let detail = "With `play_as` set to `both` the server plays nobody. Remove `opponent`.";
            return Err(InputError::invalid(detail).at("/opponent"));
        }
        (Some(side), None) => Some(Strategy::default_for(side)),
        (Some(side), Some(strategy)) if strategy.plays(side) => Some(strategy),
        (Some(side), Some(strategy)) => {
            return Err(wrong_side(strategy, side, "change `play_as`").at("/opponent"));
        }
    };
    Ok(SessionOptions { play_as, opponent, seed: body.seed(), deal: None, clock: None })
}

/// Checks a ring that the client sends back from an earlier answer.
pub(crate) fn ring(given: &[CellInput], size: Size) -> Result<Ring, InputError> {
    let mut cells = Vec::with_capacity(given.len());
    for (index, &cell) in given.iter().enumerate() {
        let cell = on_board(cell, size).map_err(|error| error.at(format!("/ring/{index}")))?;
        cells.push(cell);
    }
    Ring::new(cells)
        .map_err(|(index, flaw)| InputError::invalid(flaw.to_string()).at(format!("/ring/{index}")))
}

/// The error for a strategy that cannot play `side`. It offers the strategies that can, and `other_fix`.
pub(crate) fn wrong_side(strategy: Strategy, side: Side, other_fix: &str) -> InputError {
    let name = strategy.as_str();
    let choices = one_of(Strategy::VARIANTS.iter().copied().filter(|other| other.plays(side)));
    InputError::invalid(format!("`{name}` does not play the {side}. Use {choices}, or {other_fix}."))
}

/// The number of rows or of columns, which the body gives in `field`.
fn side_length(given: Option<Integer>, field: &str, default: u8) -> Result<u8, InputError> {
    let Some(length) = given else { return Ok(default) };
    in_range(length, Size::SIDES, field)
}

/// Checks the number that the body gives in `field`.
pub(super) fn in_range(given: Integer, range: RangeInclusive<u8>, field: &str) -> Result<u8, InputError> {
    given.within(range.clone()).map_err(|kind| {
        let (min, max) = range.into_inner();
        let detail = format!("`{field}` is out of range. Give {min} to {max}.");
        InputError::new(kind, detail).at(format!("/{field}"))
    })
}

fn on_board(cell: CellInput, size: Size) -> Result<Cell, InputError> {
    let off_board = || InputError::new(ErrorKind::OffBoard, Illegal::OffBoard(size).to_string());
    size.cell(cell.row.0, cell.col.0).ok_or_else(off_board)
}
