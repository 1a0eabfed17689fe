//! The whole board as a bitboard.

use crate::games::cat::solver::SubGame;
use crate::games::cat::solver::arena::{Arena, Layout};
use crate::games::cat::solver::bits::Bits;
use crate::games::cat::{Cell, CellSet, Position, Side, Size};

pub struct PackedBoard<const W: usize> {
    pub arena: Arena<W>,
    size: Size,
    /// The cell of each bit.
    cells: Vec<Cell>,
}

impl<const W: usize> PackedBoard<W> {
    pub fn new(size: Size, layout: Layout) -> Self {
        let arena = Arena::<W>::new(&SubGame::board(size), layout);
        let mut cells = vec![size.centre(); arena.layout.span];
        let bits: Bits<W> = arena.layout.pack(size.cells());
        bits.iter().zip(size.cells().iter()).for_each(|(bit, cell)| cells[bit] = cell);
        Self { arena, size, cells }
    }

    pub fn cell(&self, bit: usize) -> Cell {
        self.cells[bit]
    }

    pub fn bit(&self, cell: Cell) -> usize {
        self.arena.layout.pack::<W>(CellSet::of(cell)).first().expect("the cell is on the board")
    }

    /// The position with the cat to move. `open` includes the cat's cell.
    pub fn position(&self, cat: usize, open: Bits<W>) -> Position {
        let walls = self.size.cells() - self.arena.layout.unpack(open);
        Position::new(self.size, self.cell(cat), walls.iter(), Side::Cat).expect("the cat's cell is open")
    }

    /// The neighbours of an inner cell, clockwise from the west.
    #[inline(always)]
    pub fn around(&self, cell: usize) -> [usize; 6] {
        let stride = self.arena.layout.stride;
        [cell - 1, cell - stride - 1, cell - stride, cell + 1, cell + stride + 1, cell + stride]
    }

    /// The cells whose neighbour in `direction`, counted clockwise from the west, is in `cells`. Only what it says of
    /// inner cells is true.
    #[inline(always)]
    pub fn beside(&self, cells: Bits<W>, direction: usize) -> Bits<W> {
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
    pub fn within(&self, cat: usize, open: Bits<W>, steps: usize) -> Bits<W> {
        let (mut reached, inside) = (Bits::of(cat), open & self.arena.inner);
        for _ in 0..steps {
            reached |= self.arena.grow(reached) & inside;
        }
        reached
    }

    /// Fills `layers` with the cells of the cat's shortest ways out, from its steps to the exits. None if it has no way
    /// out.
    #[inline(always)]
    pub fn ways_out(&self, cat: usize, open: Bits<W>, layers: &mut Vec<Bits<W>>) {
        let (mut layer, mut unseen) = (Bits::of(cat), open - Bits::of(cat));
        layers.clear();
        while !layer.meets(self.arena.exits) {
            layer = self.arena.grow(layer) & unseen;
            if layer.is_empty() {
                return layers.clear();
            }
            unseen = unseen - layer;
            layers.push(layer);
        }
        let mut wanted = self.arena.exits;
        for layer in layers.iter_mut().rev() {
            *layer &= wanted;
            wanted = self.arena.grow(*layer);
        }
    }

    /// One of the ways whose cells `ways_out` has put in `layers`.
    #[inline(always)]
    pub fn one_way(&self, cat: usize, layers: &[Bits<W>]) -> Bits<W> {
        let (mut way, mut cell) = (Bits::NONE, cat);
        for &layer in layers {
            cell = (self.arena.near(cell) & layer).first().expect("each cell of a way has a next");
            way |= Bits::of(cell);
        }
        way
    }
}
