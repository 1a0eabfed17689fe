//! Tokens on a directed graph. A move takes one token along one arrow, and whoever cannot move loses. A move may also
//! *split* its token, which replaces it by any number of tokens.
//!
//! If the tokens cannot reach a cycle, each node has a Sprague–Grundy value, and a token plays like a Nim heap of its
//! node's value. The player to move then wins exactly when the xor of the tokens' values is not 0.
//!
//! If a cycle is within reach, the game may go on for ever, which is a draw. Such a position must have a single token,
//! and no move that splits. A node is then lost if all its moves lead to won nodes, won if some move leads to a lost
//! node, and otherwise drawn.
//!
//! `moves` stores the graph, `position` checks it, `retrograde` works out every node in linear time, and `game` judges
//! the tokens.

mod game;
mod moves;
mod position;
mod retrograde;

pub use game::Graph;
pub(crate) use game::{GraphAnalysis, GraphMove};
pub(crate) use moves::{GraphMoves, MovePlace, Target};
pub(crate) use position::{GraphError, GraphPosition};
pub(crate) use retrograde::NodeValues;
