//! The reference that the solver is tested against: the real rules of the cat game, searched move by move with no pruning
//! rule at all. The fuzz targets use this file too.

use nimcat::games::cat::solver::SubGame;
use nimcat::games::cat::{Cell, CellSet, Position, Side, Size};

/// The escape time of a cat that cannot force its way out.
const NEVER: u8 = 100;
/// Marks a position in the cache that has not been solved yet. With the cat to move, no escape time is 0.
const UNSOLVED: u8 = 0;

/// Solves a first position, and any other whose open cells are among those of the first. The cache has room for every
/// subset of those cells, so there must be few of them.
///
/// A cell is named by its index in `cells`, and a set of cells is a mask with those bits.
pub struct Minimax {
    /// The open cells of the first position, in order.
    cells: Vec<Cell>,
    /// The neighbours of each cell.
    neighbours: Vec<u32>,
    exits: u32,
    wallable: u32,
    /// The escape times with the cat to move, by the cat's cell and the open cells.
    cache: Vec<u8>,
}

/// The indices of the bits that are set in `mask`.
fn indices(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if mask == 0 {
            return None;
        }
        let lowest = mask.trailing_zeros();
        mask &= !(1 << lowest);
        Some(lowest as usize)
    })
}

/// The mask of those `cells` that are in `set`.
fn mask_of(cells: &[Cell], set: CellSet) -> u32 {
    let mut mask = 0;
    for (index, &cell) in cells.iter().enumerate() {
        if set.contains(cell) {
            mask |= 1 << index;
        }
    }
    mask
}

impl Minimax {
    /// For the real game.
    pub fn new(first: &Position) -> Self {
        Self::on(first, SubGame::board(first.size()))
    }

    /// For the game with the exits and the wallable cells of `sub_game`.
    pub fn on(first: &Position, sub_game: SubGame) -> Self {
        let cells: Vec<Cell> = first.open().iter().collect();
        let mut neighbours = Vec::new();
        for cell in &cells {
            let open_neighbours = cell.around().filter(|&neighbour| first.is_open(neighbour)).collect();
            neighbours.push(mask_of(&cells, open_neighbours));
        }
        Self {
            neighbours,
            exits: mask_of(&cells, sub_game.exits),
            wallable: mask_of(&cells, sub_game.wallable),
            cache: vec![UNSOLVED; cells.len() << cells.len()],
            cells,
        }
    }

    fn is_exit(&self, cell: usize) -> bool {
        self.exits & (1 << cell) != 0
    }

    /// The escape time after the cat's best step.
    fn cat_to_move(&mut self, cat: usize, open: u32) -> u8 {
        let key = (cat << self.cells.len()) | open as usize;
        if self.cache[key] != UNSOLVED {
            return self.cache[key];
        }

        let mut fastest = NEVER;
        if open & self.wallable == 0 {
            fastest = self.distance_to_exit(cat, open);
        } else {
            for step in indices(self.neighbours[cat] & open) {
                fastest = fastest.min(self.catcher_to_move(step, open) + 1);
            }
        }
        self.cache[key] = fastest;
        fastest
    }

    /// The escape time after the catcher's best wall.
    fn catcher_to_move(&mut self, cat: usize, open: u32) -> u8 {
        if self.is_exit(cat) {
            return 0;
        }
        let walls = open & self.wallable & !(1 << cat);
        if walls == 0 {
            return self.distance_to_exit(cat, open);
        }

        let mut slowest = 0;
        for wall in indices(walls) {
            slowest = slowest.max(self.cat_to_move(cat, open & !(1 << wall)));
        }
        slowest
    }

    /// The escape time when nothing is left to wall.
    fn distance_to_exit(&self, cat: usize, open: u32) -> u8 {
        let mut reached = 1 << cat;
        for distance in 1..NEVER {
            for cell in indices(reached) {
                reached |= self.neighbours[cell] & open;
            }
            if reached & self.exits != 0 {
                return distance;
            }
        }
        NEVER
    }

    /// The fewest steps in which the cat forces its way out, if it can.
    pub fn escape_time(&mut self, position: &Position) -> Option<u16> {
        let cat = self.cells.binary_search(&position.cat()).unwrap();
        let open = mask_of(&self.cells, position.open());
        let time = match position.to_move() {
            _ if self.is_exit(cat) => 0,
            Side::Cat => self.cat_to_move(cat, open),
            Side::Catcher => self.catcher_to_move(cat, open),
        };
        if time < NEVER { Some(time.into()) } else { None }
    }

    pub fn winner(&mut self, position: &Position) -> Side {
        if self.escape_time(position).is_some() { Side::Cat } else { Side::Catcher }
    }

    pub fn winning_moves(&mut self, position: &Position) -> CellSet {
        let mut winning = CellSet::EMPTY;
        for cell in position.moves().iter() {
            if self.winner(&position.after(cell)) == position.to_move() {
                winning.insert(cell);
            }
        }
        winning
    }
}

/// A board that is all walls but for a blob of open cells around the cat. The blob grows by one cell for each of `picks`,
/// and a low pick grows it toward the edge.
pub fn blob(size: Size, cat: Cell, picks: &[u16], to_move: Side) -> Position {
    let mut open = CellSet::of(cat);
    for &pick in picks {
        let next_to_inner_cells = (open - size.edge()).neighbours() & size.cells();
        let mut candidates: Vec<Cell> = (next_to_inner_cells - open).iter().collect();
        candidates.sort_by_key(|&cell| size.depth(cell));
        if !candidates.is_empty() {
            open.insert(candidates[usize::from(pick) % candidates.len()]);
        }
    }
    Position::new(size, cat, (size.cells() - open).iter(), to_move).unwrap()
}
