//! A game: a start, and the legal moves played from it.

use super::{Cell, Direction, Illegal, Position, Side, Status, WinRule};

/// A wall, or the cell that the cat stepped to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub side: Side,
    pub(crate) row: u8,
    pub(crate) col: u8,
}

impl Move {
    pub(crate) fn new(side: Side, Cell { row, col }: Cell) -> Self {
        Self { side, row, col }
    }

    pub fn cell(self) -> Cell {
        Cell::new(self.row, self.col)
    }
}

/// A game of Circle the Cat, finished or not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    start: Position,
    rule: WinRule,
    /// The cell of each move. The sides take turns, so who made a move need not be stored.
    cells: Vec<Cell>,
}

impl Game {
    pub fn new(start: Position, rule: WinRule) -> Self {
        Self { start, rule, cells: Vec::new() }
    }

    pub fn start(&self) -> &Position {
        &self.start
    }

    pub fn rule(&self) -> WinRule {
        self.rule
    }

    /// The same game under another win rule. Under that rule, the game must not have ended before its last move.
    pub(crate) fn under(&self, rule: WinRule) -> Self {
        Self { rule, ..self.clone() }
    }

    /// The same game, with no limit on the catcher's walls.
    pub(crate) fn without_wall_limit(&self) -> Self {
        Self { start: self.start.with_walls_left(None), ..self.clone() }
    }

    pub fn moves(&self) -> impl DoubleEndedIterator<Item = Move> + ExactSizeIterator {
        let sides = [self.start.to_move(), self.start.to_move().other()];
        self.cells.iter().enumerate().map(move |(index, &cell)| Move::new(sides[index % 2], cell))
    }

    /// The cell of each move.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    /// The position after all the moves.
    pub fn position(&self) -> Position {
        self.cells.iter().fold(self.start, |position, &cell| position.after(cell))
    }

    /// The start, and the position after each move.
    pub(crate) fn positions(&self) -> Vec<Position> {
        let mut position = self.start;
        let mut positions = vec![position];
        for &cell in &self.cells {
            position = position.after(cell);
            positions.push(position);
        }
        positions
    }

    pub fn status(&self) -> Status {
        self.position().status(self.rule)
    }

    /// The direction of the cat's last step, if it has moved.
    pub fn heading(&self) -> Option<Direction> {
        let mut latest_first = self.moves().rev().filter(|played| played.side == Side::Cat).map(Move::cell);
        let current = latest_first.next()?;
        let previous = latest_first.next().unwrap_or(self.start.cat());
        previous.direction_to(current)
    }

    /// Plays a move by `side` at the given coordinates, if it is legal, and returns its cell.
    pub fn play(&mut self, side: Side, row: i64, col: i64) -> Result<Cell, Illegal> {
        let cell = self.position().check(self.rule, side, row, col)?;
        self.cells.push(cell);
        Ok(cell)
    }

    /// Plays `cell` for the side whose turn it is.
    pub fn play_next(&mut self, cell: Cell) -> Result<Cell, Illegal> {
        self.play(self.position().to_move(), cell.row.into(), cell.col.into())
    }

    /// The game after each of `cells` has been played, in order, by the side whose turn it is.
    pub fn continued(mut self, cells: impl IntoIterator<Item = Cell>) -> Result<Self, Illegal> {
        let mut position = self.position();
        let mut cells = cells.into_iter().peekable();
        while let Some(cell) = cells.next() {
            // The rule `Enclosed` looks for a way out, which is slow, so only the last move is checked under the
            // game's own rule. A cat that has a way out before the last move has had one all along.
            let is_last = cells.peek().is_none();
            let rule = if is_last { self.rule } else { WinRule::Trapped };
            position.check(rule, position.to_move(), cell.row.into(), cell.col.into())?;
            position = position.after(cell);
            self.cells.push(cell);
        }
        Ok(self)
    }

    /// Keeps only the first `moves` moves.
    pub(crate) fn truncate(&mut self, moves: usize) {
        self.cells.truncate(moves);
    }
}
