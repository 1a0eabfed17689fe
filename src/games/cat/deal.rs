//! Random boards from a seed.
//!
//! A seed must deal the same board in every release, so no edit may change what this file computes. For the same
//! reason the walls are drawn from ChaCha8's raw output, since a library's shuffle may change between its versions.

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};

use super::solver::{Solver, UNLIMITED_STEPS, WallFilter};
use super::{Cell, Position, Side, Status, WinRule};
use crate::games::budget::Stopped;

/// The largest seed. It is JavaScript's `Number.MAX_SAFE_INTEGER`, so a browser never rounds a seed.
pub(crate) const MAX_SEED: u64 = (1 << 53) - 1;

/// How many candidate boards a seed offers. The deal is the first of them that meets the client's condition.
pub(crate) const CANDIDATES: usize = 512;

/// A board is hard if it has a winning first wall, but no more than this many.
const MAX_HARD_WINNING_WALLS: usize = 12;

/// The condition that a dealt board must meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Deal {
    /// Any board will do.
    Random,
    /// The player's side can force a win.
    Winnable,
    /// Every first wall wins.
    Easy,
    /// More first walls win than on a hard board, but not all.
    Medium,
    /// At least one first wall wins, and at most [`MAX_HARD_WINNING_WALLS`].
    Hard,
    /// Exactly one move wins for the side to move.
    OnlyMove,
    /// The cat has a way out, the fastest trap takes all the walls that the catcher has left, and exactly one wall
    /// starts such a trap. The catcher must be to move, and his walls must be limited.
    Trap,
}

impl Deal {
    /// Whether the condition counts the winning first walls, and so needs the player to be the catcher and to move
    /// first.
    pub(crate) fn is_graded(self) -> bool {
        matches!(self, Self::Easy | Self::Medium | Self::Hard)
    }

    /// Whether the board has exactly one right first move.
    pub(crate) fn is_puzzle(self) -> bool {
        matches!(self, Self::OnlyMove | Self::Trap)
    }

    /// The first of `boards` that is not over and meets the condition. Every condition is decided exactly, so
    /// the result does not depend on the machine's speed. `Random` does not use the solver.
    pub fn first_of(
        self,
        boards: impl Iterator<Item = Position>,
        solver: &mut Solver,
        rule: WinRule,
        player: Side,
    ) -> Result<Option<Position>, Stopped> {
        for board in boards {
            if board.status(rule) != Status::Playing {
                continue;
            }
            if self.is_met_by(&board, solver, player)? {
                return Ok(Some(board));
            }
        }
        Ok(None)
    }

    fn is_met_by(self, board: &Position, solver: &mut Solver, player: Side) -> Result<bool, Stopped> {
        let move_count = board.moves().len();
        match self {
            Self::Random => Ok(true),
            Self::Winnable => Ok(solver.winner(board)? == player),
            Self::Easy => {
                // Creating a filter takes only one search, which rules out some wall on most boards that are not easy.
                let filter = WallFilter::new(solver, board, None, UNLIMITED_STEPS)?;
                if filter.candidates.len() != move_count {
                    return Ok(false);
                }
                Ok(solver.count_winning_moves(board, move_count)? == move_count)
            }
            Self::Medium => {
                let winning = solver.count_winning_moves(board, move_count)?;
                Ok(winning > MAX_HARD_WINNING_WALLS && winning < move_count)
            }
            Self::Hard => {
                // The count may stop as soon as it is too high.
                let winning = solver.count_winning_moves(board, MAX_HARD_WINNING_WALLS + 1)?;
                Ok((1..=MAX_HARD_WINNING_WALLS).contains(&winning))
            }
            Self::OnlyMove => Ok(solver.count_winning_moves(board, 2)? == 1),
            Self::Trap => {
                let depth = board.walls_left().map(usize::from);
                let has_depth = board.has_way_out() && solver.trap_in(board)? == depth;
                Ok(has_depth && solver.fastest_walls(board)?.len() == 1)
            }
        }
    }
}

/// The boards that `seed` offers, in order. Each is the position `empty` with `wall_count` distinct walls added, none
/// of them on the cat.
pub fn candidates(empty: Position, wall_count: usize, seed: u64) -> impl Iterator<Item = Position> {
    let mut cells: Vec<Cell> = empty.size().cells().without(empty.cat()).iter().collect();
    let wall_count = wall_count.min(cells.len());
    let mut random = random_stream(&empty, wall_count, seed);

    (0..CANDIDATES).filter_map(move |_| {
        shuffle_front(&mut cells, wall_count, &mut random);
        let walls = cells[..wall_count].iter().copied();
        let board = Position::new(empty.size(), empty.cat(), walls, empty.to_move()).ok()?;
        Some(board.with_walls_left(empty.walls_left()))
    })
}

/// The random numbers for one deal. The key holds the seed and every other setting of the board.
fn random_stream(empty: &Position, wall_count: usize, seed: u64) -> ChaCha8Rng {
    let size = empty.size();
    let cat = empty.cat();

    let mut key = [0; 32];
    key[..8].copy_from_slice(&seed.to_le_bytes());
    key[8..13].copy_from_slice(&[size.rows(), size.cols(), cat.row, cat.col, empty.to_move() as u8]);
    key[13..15].copy_from_slice(&(wall_count as u16).to_le_bytes());
    ChaCha8Rng::from_seed(key)
}

/// Moves `count` random cells to the front, by the first steps of a Fisher–Yates shuffle.
fn shuffle_front(cells: &mut [Cell], count: usize, random: &mut ChaCha8Rng) {
    for index in 0..count {
        let remaining = (cells.len() - index) as u64;
        // With 64 random bits and at most 960 cells, the bias of taking a remainder is below 2^-54.
        let offset = random.next_u64() % remaining;
        cells.swap(index, index + offset as usize);
    }
}
