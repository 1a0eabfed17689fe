//! The geometry of the board. Row 0 is at the top, and odd rows sit half a cell to the right:
//!
//! ```text
//! (0,0) (0,1) (0,2)          nw ne
//!    (1,0) (1,1) (1,2)      w  ·  e
//! (2,0) (2,1) (2,2)          sw se
//! ```

use std::fmt;

/// A cell. Row 0 is at the top, and odd rows sit half a cell to the right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    pub row: u8,
    pub col: u8,
}

/// The direction from a cell to one of its six neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    W,
    Nw,
    Ne,
    E,
    Se,
    Sw,
}

impl Direction {
    /// Every direction, clockwise from the west.
    pub(crate) const ALL: [Self; 6] = [Self::W, Self::Nw, Self::Ne, Self::E, Self::Se, Self::Sw];
}

impl Cell {
    pub const fn new(row: u8, col: u8) -> Self {
        Self { row, col }
    }

    /// The neighbour in `direction`. Above the top row or left of the first column, a coordinate wraps round to 255,
    /// which no board has.
    pub(crate) fn toward(self, direction: Direction) -> Self {
        // An odd row sits further right, so its neighbours above and below are one column further right too.
        let shift = (self.row % 2) as i8;
        let (down, right) = match direction {
            Direction::W => (0, -1),
            Direction::Nw => (-1, shift - 1),
            Direction::Ne => (-1, shift),
            Direction::E => (0, 1),
            Direction::Se => (1, shift),
            Direction::Sw => (1, shift - 1),
        };
        Self::new(self.row.wrapping_add_signed(down), self.col.wrapping_add_signed(right))
    }

    /// The six neighbours, clockwise from the west. Some may lie off the board.
    pub fn around(self) -> impl Iterator<Item = Self> + Clone {
        Direction::ALL.iter().map(move |&direction| self.toward(direction))
    }

    /// The direction in which `other` lies, or `None` if it is not a neighbour.
    pub fn direction_to(self, other: Self) -> Option<Direction> {
        Direction::ALL.iter().copied().find(|&direction| self.toward(direction) == other)
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "({}, {})", self.row, self.col)
    }
}
