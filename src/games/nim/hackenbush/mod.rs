//! Green Hackenbush. The position, or *picture*, is a graph in which some nodes stand on the ground. A move cuts one
//! edge, and every edge that is then no longer connected to the ground falls away. Whoever cuts the last edge wins.
//!
//! The player to move wins exactly when the picture's Sprague–Grundy value is not 0. Two principles give that value:
//!
//! - The *fusion principle*. The nodes of a cycle may be fused into one node, and so may the nodes on the ground,
//!   without changing the value. The edges of the cycle become loops, and a loop has the value 1.
//! - The *colon principle*. After fusion, the edges that are not loops form a tree. They are the *bridges*, the edges
//!   that lie on no cycle. The value of a bridge is 1 more than the xor of the loops and bridges that stand on its far
//!   end.
//!
//! The picture's value is the xor of the loops and bridges that stand on the ground.
//!
//! `tree` builds a depth-first tree of the picture. `game` computes the value and finds the winning cuts of bridges.
//! `cycles`, with the help of `chains`, finds the winning cuts of the other edges. Nothing here uses recursion, so a
//! picture may be of any depth.

mod chains;
mod cycles;
mod game;
mod tree;

pub(crate) use game::{Cut, FloatingEdge};
pub use game::{Hackenbush, HackenbushPosition};
