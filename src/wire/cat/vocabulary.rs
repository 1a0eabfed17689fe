//! How the game's own types appear in JSON. The doc comments here become their descriptions in the spec.

use crate::games::cat::deal::Deal;
use crate::games::cat::strategy::Strategy;
use crate::games::cat::{Cell, Direction, Move, Side, WinRule};
use crate::wire::json_form::json_form;
use crate::wire::names::names;

json_form! {
    /// A cell. Row 0 is at the top, and odd rows sit half a cell to the right.
    struct Cell {
        row: u8,
        col: u8,
    }
}

json_form! {
    /// A wall, or the cell that the cat stepped to.
    struct Move {
        side: Side,
        row: u8,
        col: u8,
    }
}

names! {
    /// The direction from a cell to one of its six neighbours.
    Direction {
        W = "w",
        Nw = "nw",
        Ne = "ne",
        E = "e",
        Se = "se",
        Sw = "sw",
    }
}

names! {
    /// The catcher walls one open cell a turn. The cat steps to an open neighbour.
    Side {
        Catcher = "catcher",
        Cat = "cat",
    }
}

names! {
    /// The catcher wins when the cat cannot step (`trapped`), or as soon as the cat has no way out (`enclosed`).
    WinRule {
        Trapped = "trapped",
        Enclosed = "enclosed",
    }
}

names! {
    /// The condition that a dealt board must meet. `random` sets none, and `winnable` means that the client's side can
    /// force a win. Three say how many of the catcher's possible first walls win: all of them for `easy`, more than 12
    /// but not all for `medium`, and 1 to 12 for `hard`. Two are puzzles. With `only_move`, the client's side is to
    /// move, and exactly one move wins. With `trap`, the catcher is to move, the cat has a way out, `trap_in` is
    /// `depth`, and exactly one first wall traps that soon.
    Deal {
        Random = "random",
        Winnable = "winnable",
        Easy = "easy",
        Medium = "medium",
        Hard = "hard",
        OnlyMove = "only_move",
        Trap = "trap",
    }
}

names! {
    /// `wall_follower`, `shortest_path` and `two_distance` play the cat. `greedy` plays the catcher, and `perfect`
    /// and `random` play either side. `random` picks evenly among the legal moves, as a function of the position and
    /// the game's `seed`.
    Strategy {
        WallFollower = "wall_follower",
        ShortestPath = "shortest_path",
        TwoDistance = "two_distance",
        Greedy = "greedy",
        Perfect = "perfect",
        Random = "random",
    }
}
