//! The real rules of the cat game, searched move by move with no pruning rule at all.

use nimcat::games::cat::solver::SubGame;
use nimcat::games::cat::{Cell, CellSet, Position, Side, Size};

const NEVER: u8 = 100;
const UNSEEN: u8 = 0;

/// Solves the positions whose open cells are among those of a first one. Each such cell is a bit.
pub struct Minimax {
    cells: Vec<Cell>,
    near: Vec<u32>,
    exits: u32,
    wallable: u32,
    /// Escape times with the cat to move, by its cell and the open cells.
    known: Vec<u8>,
}

fn ones(bits: u32) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(bits), |bits| Some(bits & bits.wrapping_sub(1)))
        .take_while(|&bits| bits != 0)
        .map(|bits| bits.trailing_zeros() as usize)
}

fn bits(cells: &[Cell], set: CellSet) -> u32 {
    (0..cells.len()).filter(|&index| set.contains(cells[index])).map(|index| 1 << index).sum()
}

impl Minimax {
    pub fn new(first: &Position) -> Self {
        Self::on(first, SubGame::board(first.size()))
    }

    pub fn on(first: &Position, field: SubGame) -> Self {
        let cells: Vec<Cell> = first.open().iter().collect();
        let near = cells
            .iter()
            .map(|cell| bits(&cells, cell.around().filter(|&near| first.is_open(near)).collect()))
            .collect();
        let (exits, wallable) = (bits(&cells, field.exits), bits(&cells, field.wallable));
        Self { known: vec![UNSEEN; cells.len() << cells.len()], cells, near, exits, wallable }
    }

    fn cat_to_move(&mut self, cat: usize, open: u32) -> u8 {
        let key = cat << self.cells.len() | open as usize;
        if self.known[key] == UNSEEN {
            let time = if open & self.wallable == 0 {
                self.walk(cat, open)
            } else {
                ones(self.near[cat] & open)
                    .map(|step| self.catcher_to_move(step, open) + 1)
                    .fold(NEVER, u8::min)
            };
            self.known[key] = time;
        }
        self.known[key]
    }

    fn catcher_to_move(&mut self, cat: usize, open: u32) -> u8 {
        if self.exits & 1 << cat != 0 {
            return 0;
        }
        let slowest = ones(open & self.wallable & !(1 << cat))
            .map(|wall| self.cat_to_move(cat, open & !(1 << wall)))
            .max();
        slowest.unwrap_or_else(|| self.walk(cat, open))
    }

    /// The distance to an exit, for when nothing is left to wall.
    fn walk(&self, cat: usize, open: u32) -> u8 {
        let mut reached = 1 << cat;
        let arrives = |_: &u8| {
            reached |= ones(reached).fold(0, |next, cell| next | self.near[cell]) & open;
            reached & self.exits != 0
        };
        (1..NEVER).find(arrives).unwrap_or(NEVER)
    }

    /// The fewest steps in which the cat forces its way out.
    pub fn escape_time(&mut self, position: &Position) -> Option<u16> {
        let cat = self.cells.binary_search(&position.cat()).unwrap();
        let open = bits(&self.cells, position.open());
        let time = match position.to_move() {
            Side::Cat if self.exits & 1 << cat == 0 => self.cat_to_move(cat, open),
            _ => self.catcher_to_move(cat, open),
        };
        (time < NEVER).then_some(time.into())
    }

    pub fn winner(&mut self, position: &Position) -> Side {
        if self.escape_time(position).is_some() { Side::Cat } else { Side::Catcher }
    }

    pub fn winning_moves(&mut self, position: &Position) -> CellSet {
        position
            .moves()
            .iter()
            .filter(|&cell| self.winner(&position.after(cell)) == position.to_move())
            .collect()
    }
}

/// A board whose open cells are a blob around the cat, grown by one cell for each of `picks`. Low picks grow it
/// toward the edge.
pub fn blob(size: Size, cat: Cell, picks: &[u16], to_move: Side) -> Position {
    let mut open = CellSet::of(cat);
    for &pick in picks {
        let mut rim: Vec<Cell> = (((open - size.edge()).neighbours() & size.cells()) - open).iter().collect();
        rim.sort_by_key(|&cell| size.depth(cell));
        if !rim.is_empty() {
            open.insert(rim[usize::from(pick) % rim.len()]);
        }
    }
    Position::new(size, cat, (size.cells() - open).iter(), to_move).unwrap()
}
