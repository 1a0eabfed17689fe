//! The whole board as a bitboard, in which each cell is one bit.

use crate::games::cat::solver::BitLayout;
use crate::games::cat::solver::SubGame;
use crate::games::cat::solver::arena::Arena;
use crate::games::cat::solver::bits::Bits;
use crate::games::cat::{Cell, CellSet, Position, Side, Size};

/// Evaluates `$body` with `$board` as the [`PackedBoard`] of `$sub_game`, in the narrowest of three widths that holds
/// it. This is a macro because a closure cannot be generic over the width.
macro_rules! with_packed_board {
    ($sub_game:expr, |$board:ident| $body:expr) => {{
        let sub_game: SubGame = $sub_game;
        let layout = $crate::games::cat::solver::BitLayout::of(sub_game.inner | sub_game.exits);
        match layout.span {
            0..=128 => {
                let $board = PackedBoard::<2>::new(&sub_game, layout);
                $body
            }
            129..=512 => {
                let $board = PackedBoard::<8>::new(&sub_game, layout);
                $body
            }
            _ => {
                let $board = PackedBoard::<16>::new(&sub_game, layout);
                $body
            }
        }
    }};
}
pub(crate) use with_packed_board;

/// The geometry of a board without walls, or of the part of it within a fence, which then counts as the edge. A
/// direction is an index into `Direction::ALL`: clockwise from the west.
pub(crate) struct PackedBoard<const W: usize> {
    pub arena: Arena<W>,
    /// The cell that each bit stands for. The entries of unused bits mean nothing.
    cells: Vec<Cell>,
}

impl<const W: usize> PackedBoard<W> {
    pub(crate) fn new(sub_game: &SubGame, layout: BitLayout) -> Self {
        let arena = Arena::<W>::new(sub_game, layout);
        let bits = arena.inner | arena.exits;

        let mut cells = vec![Cell::new(0, 0); arena.layout.span];
        for (bit, cell) in bits.iter().zip((sub_game.inner | sub_game.exits).iter()) {
            cells[bit] = cell;
        }
        Self { arena, cells }
    }

    pub(crate) fn cell(&self, bit: usize) -> Cell {
        self.cells[bit]
    }

    pub(crate) fn bit(&self, cell: Cell) -> usize {
        self.pack(CellSet::of(cell)).first().expect("the cell is on the board")
    }

    pub(crate) fn pack(&self, cells: CellSet) -> Bits<W> {
        self.arena.layout.pack(cells)
    }

    /// The position on a board of `size` with these open cells and the cat to move. `open` includes the cat's cell.
    pub(crate) fn position(&self, size: Size, cat: usize, open: Bits<W>) -> Position {
        let walls = size.cells() - self.arena.layout.unpack(open);
        Position::new(size, self.cell(cat), walls.iter(), Side::Cat).expect("the cat's cell is open")
    }

    /// The neighbours of an inner cell, clockwise from the west.
    #[inline(always)]
    pub(crate) fn around(&self, cell: usize) -> [usize; 6] {
        let stride = self.arena.layout.stride;
        [cell - 1, cell - stride - 1, cell - stride, cell + 1, cell + stride + 1, cell + stride]
    }

    /// The neighbours of any cell. Those of an exit are slow to find, since the layout gives it false ones.
    #[inline(always)]
    pub(crate) fn neighbours(&self, cell: usize) -> Bits<W> {
        if self.arena.inner.has(cell) { self.arena.near(cell) } else { self.neighbours_of_exit(cell) }
    }

    #[cold]
    fn neighbours_of_exit(&self, exit: usize) -> Bits<W> {
        self.pack(CellSet::of(self.cell(exit)).neighbours())
    }

    /// The cells with two or more neighbours in `cells`. The result is right for inner cells only.
    #[inline(always)]
    pub(crate) fn double_neighbours(&self, cells: Bits<W>) -> Bits<W> {
        let mut once = Bits::NONE;
        let mut twice = Bits::NONE;
        for direction in 0..6 {
            let with_neighbour = self.with_neighbour_in(cells, direction);
            twice |= once & with_neighbour;
            once |= with_neighbour;
        }
        twice
    }

    /// The cells whose neighbour in `direction` is in `cells`. The result is right for inner cells only.
    #[inline(always)]
    pub(crate) fn with_neighbour_in(&self, cells: Bits<W>, direction: usize) -> Bits<W> {
        // Each shift undoes the offset that `around` gives for that direction.
        let stride = self.arena.layout.stride;
        match direction % 6 {
            0 => cells.up(1),
            1 => cells.up(stride + 1),
            2 => cells.up(stride),
            3 => cells.down(1),
            4 => cells.down(stride + 1),
            _ => cells.down(stride),
        }
    }

    /// The inner cells that the cat can reach within `steps`.
    #[inline(always)]
    pub(crate) fn within_steps(&self, cat: usize, open: Bits<W>, steps: usize) -> Bits<W> {
        let open_inner = open & self.arena.inner;
        let mut reached = Bits::of(cat);
        for _ in 0..steps {
            reached |= self.arena.grow(reached) & open_inner;
        }
        reached
    }

    /// The cells that the cat can reach within `steps`, which is at least 1. Unlike
    /// [`within_steps`](Self::within_steps), this includes exits.
    pub(crate) fn cells_within(&self, cat: usize, open: Bits<W>, steps: usize) -> Bits<W> {
        self.arena.grow(self.within_steps(cat, open, steps - 1)) & open
    }

    /// Fills `layers` with the cells on the cat's shortest routes to the edge, by their distance from the cat. The
    /// first layer holds neighbours of the cat and the last holds exits. With no way out, `layers` is left empty.
    #[inline(always)]
    pub(crate) fn find_shortest_routes(&self, cat: usize, open: Bits<W>, layers: &mut Vec<Bits<W>>) {
        // Search from the cat until an exit is reached.
        let mut layer = Bits::of(cat);
        let mut unseen = open - layer;
        layers.clear();
        while !layer.meets(self.arena.exits) {
            layer = self.arena.grow(layer) & unseen;
            if layer.is_empty() {
                layers.clear();
                return;
            }
            unseen = unseen - layer;
            layers.push(layer);
        }

        // Walk back, and keep only the cells that lead to an exit.
        let mut leads_out = self.arena.exits;
        for layer in layers.iter_mut().rev() {
            *layer &= leads_out;
            leads_out = self.arena.grow(*layer);
        }
    }

    /// The cells of one route through the `layers` that [`find_shortest_routes`](Self::find_shortest_routes) filled.
    #[inline(always)]
    pub(crate) fn one_route(&self, cat: usize, layers: &[Bits<W>]) -> Bits<W> {
        let mut route = Bits::NONE;
        let mut cell = cat;
        for &layer in layers {
            let onward = self.arena.near(cell) & layer;
            cell = onward.first().expect("each cell of a route has a next one");
            route |= Bits::of(cell);
        }
        route
    }
}
