//! From a request body to a game, with each refusal pointing at its field.

use crate::games::cat::coach::Ring;
use crate::games::cat::strategy::Strategy;
use crate::games::cat::{Cell, Game, Illegal, Position, Side, Size, Status, WinRule};
use crate::service::sessions::{Options, Session};
use crate::wire::cat::{CellInput, DescribesGame, GameBody, PlayAs, RECORD_FORMAT, diagram};
use crate::wire::input::{ErrorKind, InputError, Integer};
use crate::wire::names::{Named, one_of};

/// The input of a question that can be read from a request's body.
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
        let detail = "A seed deals walls only in `POST /cat/sessions`. Give `walls` or `board` here, or post \
                          the session's record.";
        return Err(InputError::invalid(detail).at("/seed"));
    }
    replay(body, start(body)?)
}

/// The position before `moves`.
pub fn start(body: &GameBody) -> Result<Position, InputError> {
    if let Some(Integer(format)) = body.format.filter(|format| format.0 != i64::from(RECORD_FORMAT)) {
        let detail = format!("This server reads record format {RECORD_FORMAT}, not {format}.");
        return Err(InputError::invalid(detail).at("/format"));
    }
    let to_move = body.to_move.unwrap_or(Side::Catcher);
    let Some(board) = &body.board else { return listed_start(body, to_move) };
    let clashes = [
        ("rows", body.rows.is_some()),
        ("cols", body.cols.is_some()),
        ("cat", body.cat.is_some()),
        ("walls", body.walls.is_some()),
    ];
    if let Some((field, _)) = clashes.into_iter().find(|&(_, given)| given) {
        let detail =
            format!("`board` already gives the size, the cat and the walls. Remove it or `{field}`.");
        return Err(InputError::invalid(detail).at(format!("/{field}")));
    }
    diagram::read(&board.0, to_move).map_err(|error| error.at("/board"))
}

fn listed_start(body: &GameBody, to_move: Side) -> Result<Position, InputError> {
    let rows = side_length(body.rows, "rows", Size::DEFAULT.rows())?;
    let cols = side_length(body.cols, "cols", Size::DEFAULT.cols())?;
    let size = Size::new(rows, cols).expect("both sides are in range");
    let cat =
        body.cat.map_or(Ok(size.centre()), |cat| on_board(cat, size).map_err(|error| error.at("/cat")))?;
    let wall = |(index, &wall): (usize, &CellInput)| {
        let wall = on_board(wall, size).and_then(|wall| {
            let taken = || InputError::invalid(format!("The cat stands on {cat}. Move the wall or the cat."));
            Some(wall).filter(|&wall| wall != cat).ok_or_else(taken)
        });
        wall.map_err(|error| error.at(format!("/walls/{index}")))
    };
    let walls: Vec<Cell> = body.walls.iter().flatten().enumerate().map(wall).collect::<Result<_, _>>()?;
    Ok(Position::new(size, cat, walls, to_move).expect("every cell was checked"))
}

/// Plays `moves` from `start`.
pub fn replay(body: &GameBody, start: Position) -> Result<Game, InputError> {
    let rule = body.win_rule();
    let mut before_each = Vec::new();
    let mut cells = Vec::new();
    let mut fault = None;
    let mut position = start;
    for played in body.moves.iter().flatten() {
        before_each.push(position);
        let side = played.side.unwrap_or(position.to_move());
        match position.check(WinRule::Trapped, side, played.row.0, played.col.0) {
            Ok(cell) => {
                cells.push(cell);
                position = position.after(cell);
            }
            Err(illegal) => {
                fault = Some((cells.len(), illegal));
                break;
            }
        }
    }
    // To look for a way out at every move would be slow, so the end under the real rule is found by bisection.
    let end = before_each.partition_point(|position| position.status(rule) == Status::Playing);
    let past_the_end = before_each.get(end).map(|position| (end, Illegal::GameOver(position.status(rule))));
    if let Some((index, illegal)) = past_the_end.or(fault) {
        return Err(illegal_move(index, illegal));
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

/// The options of a session whose walls were given.
pub fn options(body: &GameBody) -> Result<Options, InputError> {
    let play_as = body.play_as.unwrap_or(PlayAs::Catcher);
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
    Ok(Options { play_as, opponent, seed: body.seed.map(|seed| seed.0), deal: None })
}

/// A ring that the client sends back.
pub fn ring(cells: &[CellInput], size: Size) -> Result<Ring, InputError> {
    let cell = |(index, &cell): (usize, &CellInput)| {
        on_board(cell, size).map_err(|error| error.at(format!("/ring/{index}")))
    };
    let cells: Vec<Cell> = cells.iter().enumerate().map(cell).collect::<Result<_, _>>()?;
    Ring::new(cells)
        .map_err(|(index, flaw)| InputError::invalid(flaw.to_string()).at(format!("/ring/{index}")))
}

/// The error for a strategy that was asked to play `side`.
pub(super) fn wrong_side(strategy: Strategy, side: Side, other_fix: &str) -> InputError {
    let able = one_of(Strategy::VARIANTS.iter().copied().filter(|other| other.plays(side)));
    InputError::invalid(format!(
        "`{}` does not play the {side}. Use {able}, or {other_fix}.",
        strategy.as_str()
    ))
}

fn side_length(given: Option<Integer>, field: &str, default: u8) -> Result<u8, InputError> {
    let Some(Integer(length)) = given else { return Ok(default) };
    u8::try_from(length).ok().filter(|length| Size::SIDES.contains(length)).ok_or_else(|| {
        let (least, most) = Size::SIDES.into_inner();
        let kind = if length > most.into() { ErrorKind::TooBig } else { ErrorKind::Invalid };
        InputError::new(kind, format!("`{field}` is out of range. Give {least} to {most}."))
            .at(format!("/{field}"))
    })
}

fn on_board(cell: CellInput, size: Size) -> Result<Cell, InputError> {
    let off_board = || InputError::new(ErrorKind::OffBoard, Illegal::OffBoard(size).to_string());
    size.cell(cell.row.0, cell.col.0).ok_or_else(off_board)
}
