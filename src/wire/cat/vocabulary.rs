//! The JSON for the game's own cells, moves and choices.

use crate::games::cat::deal::Deal;
use crate::games::cat::strategy::Strategy;
use crate::games::cat::{Cell, Direction, Move, Side, Status, WinRule};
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
    /// One of a cell's six neighbours.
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
    /// The catcher wins when the cat cannot step (`trapped`), or as soon as it has no way out (`enclosed`).
    WinRule {
        Trapped = "trapped",
        Enclosed = "enclosed",
    }
}

names! {
    /// `escaped` is a win for the cat. `trapped` and `enclosed` are wins for the catcher.
    Status {
        Playing = "playing",
        Escaped = "escaped",
        Trapped = "trapped",
        Enclosed = "enclosed",
    }
}

names! {
    /// The condition that a dealt board must meet. `winnable`: the client's side can force a win. `easy`: every
    /// first wall wins. `medium`: more than 12 do, but not all. `hard`: 1 to 12 do.
    Deal {
        Random = "random",
        Winnable = "winnable",
        Easy = "easy",
        Medium = "medium",
        Hard = "hard",
    }
}

names! {
    /// `wall_follower`, `shortest_path` and `two_distance` play the cat. `greedy` plays the catcher, and `perfect` both.
    Strategy {
        WallFollower = "wall_follower",
        ShortestPath = "shortest_path",
        TwoDistance = "two_distance",
        Greedy = "greedy",
        Perfect = "perfect",
    }
}
