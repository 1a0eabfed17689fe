//! How many walls a win still needs, at the least.

use std::array::from_fn;

use super::board::PackedBoard;
use super::cat_model::CatModel;
use super::lazy::LazyState;
use crate::games::cat::WinRule;
use crate::games::cat::solver::bits::Bits;

/// No ending needs more walls than this: the eight around a pair of cells, and one between.
pub const MAX_WALLS_NEEDED: usize = 9;

pub enum WallBound<const W: usize> {
    /// A trapped cat's six neighbours are shut.
    Cell,
    /// The last wall goes on the cell that the cat has just left, so it stepped into a dead end. A cat that shuns those
    /// had no better step, so each other neighbour of the cell that it left is shut, or is a dead end too.
    Pair,
    /// Each way out needs a wall of its own. For each inner cell, these are ways that share no cell.
    Ways(Vec<Vec<Bits<W>>>),
}

impl<const W: usize> WallBound<W> {
    pub fn new(cat: &CatModel<'_, W>, rule: WinRule, open: Bits<W>) -> Self {
        match rule {
            WinRule::Trapped if cat.shuns_dead_ends() => Self::Pair,
            WinRule::Trapped => Self::Cell,
            WinRule::Enclosed => {
                let (board, inside) = (cat.board, open & cat.board.arena.inner);
                let ways = |cell: usize| {
                    if inside.has(cell) { separate_ways(board, cell, open) } else { Vec::new() }
                };
                Self::Ways((0..board.arena.layout.span).map(ways).collect())
            }
        }
    }

    /// Whether the spare walls and those of `turns` more turns could be enough.
    #[inline(always)]
    pub fn allows(&self, board: &PackedBoard<W>, state: &LazyState<W>, turns: usize) -> bool {
        let (walls, open) = (turns + state.spare_walls(), state.open);
        match self {
            _ if walls >= MAX_WALLS_NEEDED => true,
            Self::Cell | Self::Pair if turns == 0 => {
                (board.arena.near(state.cat) & open).len() as usize <= walls
            }
            Self::Pair => {
                self.endings(board, open, board.within(state.cat, open, turns - 1), walls) != Bits::NONE
            }
            _ => self.endings(board, open, board.within(state.cat, open, turns), walls) != Bits::NONE,
        }
    }

    /// Those of the inner `cells` at which `walls` could be enough for the end. In a pair, that is the cell that the cat
    /// leaves.
    #[inline(always)]
    pub fn endings(&self, board: &PackedBoard<W>, open: Bits<W>, cells: Bits<W>, walls: usize) -> Bits<W> {
        if let Self::Ways(ways) = self {
            let needed = |cell: usize| ways[cell].iter().filter(|&&way| (way - open).is_empty()).count();
            return cells
                .iter()
                .filter(|&cell| needed(cell) <= walls)
                .fold(Bits::NONE, |all, cell| all | Bits::of(cell));
        }
        let (inside, sides): (_, [_; 6]) = (open & board.arena.inner, from_fn(|way| board.beside(open, way)));
        let crowded = more_than::<W, 6>(sides);
        // The inner cells with at most `walls - spent` open neighbours.
        let snug = |spent: usize| match walls.checked_sub(spent) {
            Some(most) => crowded.get(most).map_or(inside, |&more| inside - more),
            None => Bits::NONE,
        };
        if matches!(self, Self::Cell) {
            return cells & snug(0);
        }
        // For each direction, the cells whose neighbour there is open and no dead end.
        let costly: [_; 6] = from_fn(|way| {
            let onward = sides[(way + 5) % 6] | sides[way] | sides[(way + 1) % 6];
            board.beside(open - (inside - onward), way)
        });
        let (snug, mut endings) = ([snug(0), snug(1), snug(2), snug(3)], Bits::NONE);
        for way in 0..6 {
            let [some, two, three] = more_than::<W, 3>(from_fn(|index| costly[(way + 2 + index) % 6]));
            let toward = |spent: usize| board.beside(snug[spent], way);
            endings |= (toward(0) - some) | (toward(1) - two) | (toward(2) - three) | toward(3);
        }
        endings & cells
    }
}

/// Entry `n` has the cells that are in more than `n` of `sets`.
#[inline(always)]
fn more_than<const W: usize, const N: usize>(sets: [Bits<W>; N]) -> [Bits<W>; N] {
    let mut more = [Bits::NONE; N];
    for (seen, set) in sets.into_iter().enumerate() {
        for count in (1..=seen).rev() {
            more[count] |= more[count - 1] & set;
        }
        more[0] |= set;
    }
    more
}

/// Shortest ways out from `cell`, each among the cells that those before it have left.
fn separate_ways<const W: usize>(board: &PackedBoard<W>, cell: usize, mut open: Bits<W>) -> Vec<Bits<W>> {
    let mut layers = Vec::new();
    let next = || {
        board.ways_out(cell, open, &mut layers);
        let way = board.one_way(cell, &layers);
        open = open - way;
        Some(way).filter(|way| !way.is_empty())
    };
    std::iter::from_fn(next).collect()
}
