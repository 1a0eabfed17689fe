//! From a request body to a game, with each refusal pointing at its field.

use super::game_body::{CellInput, GameBody};
use crate::games::cat::strategy::Strategy;
use crate::games::cat::{Cell, Game, Illegal, Position, Side, Size, WinRule, diagram};
use crate::service::sessions::{Options, PlayAs};
use crate::wire::input::text::listed;
use crate::wire::input::{Fault, InputError, Integer};

/// The version of the record format.
pub const FORMAT: u8 = 1;

impl GameBody {
    /// Whether the body says where the walls are.
    pub fn has_walls(&self) -> bool {
        self.walls.is_some() || self.board.is_some()
    }

    pub fn win_rule(&self) -> WinRule {
        self.win_rule.unwrap_or(WinRule::Trapped)
    }

    /// The game that a stateless route is asked about.
    pub fn game(&self) -> Result<Game, InputError> {
        if self.seed.is_some() && !self.has_walls() {
            let detail = "A seed deals walls only in `POST /cat/sessions`. Give `walls` or `board` here, or post \
                          the session's record.";
            return Err(InputError::invalid(detail).at("/seed"));
        }
        self.replay(self.start()?)
    }

    /// The position before `moves`.
    pub fn start(&self) -> Result<Position, InputError> {
        if let Some(Integer(format)) = self.format.filter(|format| format.0 != i64::from(FORMAT)) {
            let detail = format!("This server reads record format {FORMAT}, not {format}.");
            return Err(InputError::invalid(detail).at("/format"));
        }
        let to_move = self.to_move.unwrap_or(Side::Catcher);
        let Some(board) = &self.board else { return self.listed_start(to_move) };
        let clashes = [
            ("rows", self.rows.is_some()),
            ("cols", self.cols.is_some()),
            ("cat", self.cat.is_some()),
            ("walls", self.walls.is_some()),
        ];
        if let Some((field, _)) = clashes.into_iter().find(|&(_, given)| given) {
            let detail =
                format!("`board` already gives the size, the cat and the walls. Remove it or `{field}`.");
            return Err(InputError::invalid(detail).at(format!("/{field}")));
        }
        diagram::read(&board.0, to_move).map_err(|error| error.at("/board"))
    }

    fn listed_start(&self, to_move: Side) -> Result<Position, InputError> {
        let rows = side_length(self.rows, "rows", Size::DEFAULT.rows())?;
        let cols = side_length(self.cols, "cols", Size::DEFAULT.cols())?;
        let size = Size::new(rows, cols).expect("both sides are in range");
        let cat = self
            .cat
            .map_or(Ok(size.centre()), |cat| on_board(cat, size).map_err(|error| error.at("/cat")))?;
        let wall = |(index, &wall): (usize, &CellInput)| {
            let wall = on_board(wall, size).and_then(|wall| {
                let taken =
                    || InputError::invalid(format!("The cat stands on {cat}. Move the wall or the cat."));
                Some(wall).filter(|&wall| wall != cat).ok_or_else(taken)
            });
            wall.map_err(|error| error.at(format!("/walls/{index}")))
        };
        let walls: Vec<Cell> = self.walls.iter().flatten().enumerate().map(wall).collect::<Result<_, _>>()?;
        Ok(Position::new(size, cat, walls, to_move).expect("every cell was checked"))
    }

    /// Plays `moves` from `start`.
    pub fn replay(&self, start: Position) -> Result<Game, InputError> {
        let mut game = Game::new(start, self.win_rule());
        for (index, played) in self.moves.iter().flatten().enumerate() {
            let side = played.side.unwrap_or(game.position().to_move());
            game.play(side, played.row.0, played.col.0).map_err(|illegal| {
                let (fault, fix) = match illegal {
                    Illegal::OffBoard(_) => (Fault::OffBoard, ""),
                    Illegal::GameOver(_) => (Fault::Invalid, " Remove the moves from this one on."),
                    Illegal::NotYourTurn(_) => {
                        (Fault::Invalid, " The sides take turns, starting with `to_move`.")
                    }
                    _ => (Fault::Invalid, ""),
                };
                InputError::new(fault, format!("Move {index} is illegal. {illegal}{fix}"))
                    .at(format!("/moves/{index}"))
            })?;
        }
        Ok(game)
    }

    /// The options of a session whose walls were given.
    pub fn options(&self) -> Result<Options, InputError> {
        let play_as = self.play_as.unwrap_or(PlayAs::Catcher);
        let opponent = match (play_as.server_side(), self.opponent) {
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
        Ok(Options { play_as, opponent, seed: self.seed.map(|seed| seed.0), deal: None })
    }
}

/// The error for a strategy that was asked to play `side`.
pub fn wrong_side(strategy: Strategy, side: Side, other_fix: &str) -> InputError {
    let able: Vec<&str> =
        Strategy::ALL.iter().filter(|other| other.plays(side)).map(|other| other.as_str()).collect();
    InputError::invalid(format!(
        "`{strategy}` does not play the {side}. Use {}, or {other_fix}.",
        listed(&able, "or")
    ))
}

fn side_length(given: Option<Integer>, field: &str, default: u8) -> Result<u8, InputError> {
    let Some(Integer(length)) = given else { return Ok(default) };
    u8::try_from(length).ok().filter(|length| Size::SIDES.contains(length)).ok_or_else(|| {
        let (least, most) = Size::SIDES.into_inner();
        let fault = if length > most.into() { Fault::TooBig } else { Fault::Invalid };
        InputError::new(fault, format!("`{field}` is out of range. Give {least} to {most}."))
            .at(format!("/{field}"))
    })
}

pub fn on_board(cell: CellInput, size: Size) -> Result<Cell, InputError> {
    let off_board = || InputError::new(Fault::OffBoard, Illegal::OffBoard(size).to_string());
    size.cell(cell.row.0, cell.col.0).ok_or_else(off_board)
}
