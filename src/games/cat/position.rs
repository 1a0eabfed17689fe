//! A position, and the rules for moving in it.

use std::fmt;

use super::{Cell, CellSet, Size};

/// One of the two players. The catcher walls one open cell a turn, and the cat steps to an open neighbour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    Catcher,
    Cat,
}

/// The condition on which the catcher wins.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum WinRule {
    /// The cat cannot step.
    Trapped,
    /// The cat has no way out, although it may still be able to step.
    Enclosed,
}

/// Whether the game goes on, or how it ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    Playing,
    Escaped,
    Trapped,
    Enclosed,
    /// The catcher has placed all the walls that the game allows, and the cat still has a step.
    OutOfWalls,
}

impl Side {
    pub fn other(self) -> Self {
        match self {
            Self::Catcher => Self::Cat,
            Self::Cat => Self::Catcher,
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = match self {
            Self::Catcher => "catcher",
            Self::Cat => "cat",
        };
        formatter.pad(name)
    }
}

impl Status {
    pub fn winner(self) -> Option<Side> {
        match self {
            Self::Playing => None,
            Self::Escaped | Self::OutOfWalls => Some(Side::Cat),
            Self::Trapped | Self::Enclosed => Some(Side::Catcher),
        }
    }

    /// What has happened, in words for a message.
    fn clause(self) -> &'static str {
        match self {
            Self::Playing => "nobody has won",
            Self::Escaped => "the cat has escaped",
            Self::Trapped | Self::Enclosed => "the cat has been caught",
            Self::OutOfWalls => "the catcher has no walls left",
        }
    }
}

/// Why a cat and some walls do not make a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SetupError {
    #[error("{0} is off the board")]
    OffBoard(Cell),
    #[error("the cat's cell {0} is also a wall")]
    WallOnCat(Cell),
}

/// Why a move is refused. Clients see the messages. The variants are in the order in which they are checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Illegal {
    #[error("The game is over: {}.", .0.clause())]
    GameOver(Status),
    #[error("It is the {0}'s turn.")]
    NotYourTurn(Side),
    #[error("That cell is off the {0} board. Rows run from 0 to {rows}, and columns from 0 to {cols}.", rows = .0.rows() - 1, cols = .0.cols() - 1)]
    OffBoard(Size),
    #[error("{to} is not next to the cat at {from}. Step to one of its open neighbours.")]
    NotAdjacent { from: Cell, to: Cell },
    #[error("{0} is already a wall. Choose an open cell.")]
    OnWall(Cell),
    #[error("The cat stands on {0}. Choose an open cell.")]
    OnCat(Cell),
}

/// A board with its cat and walls, and whose turn it is. The cat and the walls are on the board, and never share
/// a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    size: Size,
    cat: Cell,
    walls: CellSet,
    to_move: Side,
    /// How many more walls the catcher may place, if the game limits them.
    walls_left: Option<u8>,
}

impl Position {
    pub fn new(
        size: Size,
        cat: Cell,
        walls: impl IntoIterator<Item = Cell>,
        to_move: Side,
    ) -> Result<Self, SetupError> {
        if !size.contains(cat) {
            return Err(SetupError::OffBoard(cat));
        }

        let mut wall_set = CellSet::EMPTY;
        for wall in walls {
            if !size.contains(wall) {
                return Err(SetupError::OffBoard(wall));
            }
            wall_set.insert(wall);
        }
        if wall_set.contains(cat) {
            return Err(SetupError::WallOnCat(cat));
        }

        Ok(Self { size, cat, walls: wall_set, to_move, walls_left: None })
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn cat(&self) -> Cell {
        self.cat
    }

    pub fn walls(&self) -> CellSet {
        self.walls
    }

    pub fn to_move(&self) -> Side {
        self.to_move
    }

    /// The same board, with `to_move` to play.
    pub fn with_turn(self, to_move: Side) -> Self {
        Self { to_move, ..self }
    }

    pub fn walls_left(&self) -> Option<u8> {
        self.walls_left
    }

    /// The same board, on which the catcher must trap the cat with at most `walls_left` more walls. `None` lifts the
    /// limit.
    pub fn with_walls_left(self, walls_left: Option<u8>) -> Self {
        Self { walls_left, ..self }
    }

    /// The most steps that the cat can take before the catcher has placed his last wall, if his walls are limited.
    pub(crate) fn steps_left(&self) -> Option<u8> {
        let walls_left = self.walls_left?;
        match self.to_move {
            Side::Catcher => Some(walls_left.saturating_sub(1)),
            Side::Cat => Some(walls_left),
        }
    }

    /// Every cell without a wall, the cat's included.
    pub fn open(&self) -> CellSet {
        self.size.cells() - self.walls
    }

    pub fn is_open(&self, cell: Cell) -> bool {
        self.size.contains(cell) && !self.walls.contains(cell)
    }

    /// The cat's open neighbours, clockwise from the west.
    pub fn steps(&self) -> impl Iterator<Item = Cell> + Clone {
        self.cat.around().filter(|&cell| self.is_open(cell))
    }

    /// The cells that the side to move may play, if the game is not over.
    pub fn moves(&self) -> CellSet {
        match self.to_move {
            Side::Catcher => self.open().without(self.cat),
            Side::Cat => self.steps().collect(),
        }
    }

    /// The cells that the cat could walk to, its own included. A walk ends at the edge.
    pub fn reach(&self) -> CellSet {
        let open_inner = self.open() - self.size.edge();
        let inside = CellSet::of(self.cat).spread(&open_inner);
        inside | (inside.neighbours() & self.open())
    }

    /// Whether the cat could walk to the edge if no more walls were placed.
    pub fn has_way_out(&self) -> bool {
        self.reach().meets(self.size.edge())
    }

    pub fn status(&self, rule: WinRule) -> Status {
        if self.size.on_edge(self.cat) {
            Status::Escaped
        } else if self.steps().next().is_none() {
            Status::Trapped
        } else if rule == WinRule::Enclosed && !self.has_way_out() {
            Status::Enclosed
        } else if self.walls_left == Some(0) {
            Status::OutOfWalls
        } else {
            Status::Playing
        }
    }

    /// Checks a move by `side` to the given coordinates, and returns its cell.
    pub(crate) fn check(&self, rule: WinRule, side: Side, row: i64, col: i64) -> Result<Cell, Illegal> {
        let status = self.status(rule);
        if status != Status::Playing {
            return Err(Illegal::GameOver(status));
        }
        if side != self.to_move {
            return Err(Illegal::NotYourTurn(self.to_move));
        }

        let cell = self.size.cell(row, col).ok_or(Illegal::OffBoard(self.size))?;
        if side == Side::Cat && self.cat.direction_to(cell).is_none() {
            Err(Illegal::NotAdjacent { from: self.cat, to: cell })
        } else if self.walls.contains(cell) {
            Err(Illegal::OnWall(cell))
        } else if cell == self.cat {
            Err(Illegal::OnCat(cell))
        } else {
            Ok(cell)
        }
    }

    /// The position after a move that is known to be legal.
    pub fn after(mut self, cell: Cell) -> Self {
        match self.to_move {
            Side::Catcher => {
                self.walls.insert(cell);
                self.walls_left = self.walls_left.map(|walls| walls - 1);
            }
            Side::Cat => self.cat = cell,
        }
        self.with_turn(self.to_move.other())
    }
}
