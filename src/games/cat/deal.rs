//! Random boards from a seed.
//!
//! A seed must deal the same board in every release, so nothing in this file may change what it computes.
//! That is why it draws on ChaCha8's raw stream, and not on a library's shuffle.

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};

use super::solver::{Solver, UNLIMITED_STEPS, WallFilter};
use super::{Cell, Position, Side, Status, WinRule};
use crate::games::budget::Stopped;

/// The largest seed, which JavaScript still holds exactly.
pub const MAX_SEED: u64 = (1 << 53) - 1;

/// How many boards a seed offers.
pub const CANDIDATES: usize = 512;

/// A board is hard if it has a winning first wall, but no more than this many.
const HARD_WALLS: usize = 12;

/// The condition that a dealt board must meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Deal {
    Random,
    /// The player's side can force a win.
    Winnable,
    /// Every first wall wins.
    Easy,
    /// More first walls win than on a hard board, but not all.
    Medium,
    Hard,
}

impl Deal {
    /// Whether it counts first walls, and so needs the player to be the catcher and to move first.
    pub fn is_graded(self) -> bool {
        matches!(self, Self::Easy | Self::Medium | Self::Hard)
    }

    /// The first of `boards` that is not over and meets the condition. Every test is exact, so the machine's
    /// speed has no say. Only `Random` does without the solver.
    pub fn first_of(
        self,
        boards: impl Iterator<Item = Position>,
        solver: &mut Solver,
        rule: WinRule,
        player: Side,
    ) -> Result<Option<Position>, Stopped> {
        for board in boards.filter(|board| board.status(rule) == Status::Playing) {
            let all = board.moves().len();
            let meets = match self {
                Self::Random => true,
                Self::Winnable => solver.winner(&board)? == player,
                Self::Easy => {
                    WallFilter::new(solver, &board, None, UNLIMITED_STEPS)?.candidates.len() == all
                        && solver.count_winning_moves(&board, all)? == all
                }
                Self::Medium => (HARD_WALLS + 1..all).contains(&solver.count_winning_moves(&board, all)?),
                Self::Hard => (1..=HARD_WALLS).contains(&solver.count_winning_moves(&board, HARD_WALLS + 1)?),
            };
            if meets {
                return Ok(Some(board));
            }
        }
        Ok(None)
    }
}

/// The boards that `seed` offers, in order: `empty` with `wall_count` distinct walls, none on the cat.
pub fn candidates(empty: Position, wall_count: usize, seed: u64) -> impl Iterator<Item = Position> {
    let (size, cat, to_move) = (empty.size(), empty.cat(), empty.to_move());
    let mut cells: Vec<Cell> = size.cells().without(cat).iter().collect();
    let wall_count = wall_count.min(cells.len());

    let mut key = [0; 32];
    key[..8].copy_from_slice(&seed.to_le_bytes());
    key[8..13].copy_from_slice(&[size.rows(), size.cols(), cat.row, cat.col, to_move as u8]);
    key[13..15].copy_from_slice(&(wall_count as u16).to_le_bytes());
    let mut stream = ChaCha8Rng::from_seed(key);

    (0..CANDIDATES).filter_map(move |_| {
        // The first steps of a Fisher–Yates shuffle. With 64 bits over at most 960 cells, the bias is below 2^-54.
        for chosen in 0..wall_count {
            let offset = stream.next_u64() % (cells.len() - chosen) as u64;
            cells.swap(chosen, chosen + offset as usize);
        }
        Position::new(size, cat, cells[..wall_count].iter().copied(), to_move).ok()
    })
}
