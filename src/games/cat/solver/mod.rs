//! The solver, which finds out who wins a position of Circle the Cat. It is a depth-first search of the whole game, and
//! its answers are exact. `docs/background/solver.md` argues why each of its shortcuts is sound.
//!
//! # Two facts
//!
//! 1. **Walls never help the cat.** So a result about one position holds in many others, and if the catcher could win
//!    by passing, every wall wins.
//! 2. **A fastest escape never doubles back.** So once the cat has stepped, the search treats the cell that it left,
//!    and that cell's other neighbours, as walls.
//!
//! # Terms
//!
//! | Term | Meaning |
//! |---|---|
//! | Open, shut | A cell is open if it has no wall, and shut if it has one or may be treated as if it had |
//! | Sub-game | The game on a part of the board. The cat moves on its *inner* cells, and wins on reaching an *exit* |
//! | Limit | The most steps that the cat may take to reach an exit |
//! | Reason | The cells that a result rests on, for the cat on one given cell. It is an escape or a trap |
//! | Escape | While these cells are open, the cat gets out, even with the catcher to move |
//! | Trap | While these cells are shut, the cat stays in, even with the cat to move |
//! | Gap | A cell of a trap that is still open. The catcher *completes* a trap by walling its last gap |
//! | Threat | A step onto an exit, or to a cell with an escape. It *beats* every wall outside its cells |
//! | Answer | A wall answers a step if the cat loses by taking that step after that wall |
//! | Fence, pen | Sub-games that stand in for a large board: a fence to prove a trap, and a pen to prove an escape |
//! | Node | A position that the search visits. The catcher is to move in every node |
//! | Pass | A turn in which the catcher places no wall. The game has no such move, but the search tries it |
//!
//! # Where to start
//!
//! [`Solver`], in `queries.rs`, takes questions about real positions. It picks a sub-game and hands the question to
//! that sub-game's engine (`engine.rs`). The engine translates cells into bits and runs the search (`search.rs`).
//!
//! How many walls it takes to leave the cat without a step is another question, with a search of its own. Its questions
//! are in `trap_queries.rs`, and the search is in `trapping/`.

pub(super) mod arena;
pub(super) mod bits;
mod engine;
mod engine_cache;
mod fence;
mod horizon;
mod journal;
mod layout;
mod memory;
mod meter;
mod move_order;
mod moves;
mod queries;
mod reasons;
mod rounds;
mod search;
mod sub_game;
mod threats;
mod trap_queries;
mod trapping;
mod turn;
mod wall_filter;

pub(crate) use journal::ReasonLog;
pub(crate) use layout::BitLayout;
pub(crate) use moves::ProvedMoves;
pub use queries::{Solver, Win};
pub use reasons::{StepCount, UNLIMITED_STEPS};
pub use sub_game::SubGame;
pub use trap_queries::MAX_TRAP_WALLS;
pub use wall_filter::WallFilter;
