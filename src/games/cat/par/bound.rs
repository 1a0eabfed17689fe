//! A lower bound on the walls that a win still needs, by which the searches give up hopeless games early.
//!
//! An *ending* is a cell at which the game could be won with a given number of walls. A game is hopeless if the
//! catcher has too few walls left for every ending that the cat can reach.

use super::cat_model::CatModel;
use super::lazy::LazyState;
use crate::games::cat::WinRule;
use crate::games::cat::packed::{MAX_WALLS_NEEDED, PackedBoard, pair_endings, single_endings};
use crate::games::cat::solver::bits::Bits;

/// Which walls an ending needs. That depends on the win rule and on the cat.
pub(crate) enum WallBound<const W: usize> {
    /// To trap the cat, each neighbour of its last cell needs a wall.
    SingleCell,
    /// A stronger bound, for trapping a cat that avoids dead ends. Here the ending is the cell from which the cat
    /// takes its last step. The last wall goes on the ending, so that step led into a dead end. Such a cat takes that
    /// step only if it has no better one, so every other neighbour of the ending is a wall or a dead end too.
    CellPair,
    /// To enclose the cat, each of its routes to the edge needs a wall. The vector is indexed by cell. For each
    /// inner cell it lists some routes from there that share no cell, so that no wall can block two of them.
    DisjointRoutes(Vec<Vec<Bits<W>>>),
}

impl<const W: usize> WallBound<W> {
    /// The strongest bound that is valid for `cat` under `rule`, in a game that starts with the cells of `open`.
    pub(crate) fn new(cat: &CatModel<'_, W>, rule: WinRule, open: Bits<W>) -> Self {
        match rule {
            WinRule::Trapped if cat.avoids_dead_ends() => Self::CellPair,
            WinRule::Trapped => Self::SingleCell,
            WinRule::Enclosed => {
                let arena = &cat.board.arena;
                let mut routes = vec![Vec::new(); arena.layout.span];
                for cell in (open & arena.inner).iter() {
                    routes[cell] = disjoint_routes(cat.board, cell, open);
                }
                Self::DisjointRoutes(routes)
            }
        }
    }

    /// Whether the spare walls of `state` (see `lazy`), and the walls of `turns` more turns, could be enough to win.
    #[inline(always)]
    pub(crate) fn allows(&self, board: &PackedBoard<W>, state: &LazyState<W>, turns: usize) -> bool {
        let walls = turns + state.spare_walls();
        if walls >= MAX_WALLS_NEEDED {
            return true;
        }

        let max_steps_to_ending = match self {
            // With no turn left, the cat must be trapped where it stands.
            Self::SingleCell | Self::CellPair if turns == 0 => {
                let open_neighbours = board.arena.near(state.cat) & state.open;
                return open_neighbours.len() as usize <= walls;
            }
            // The cat takes one more step after it has reached the ending.
            Self::CellPair => turns - 1,
            Self::SingleCell | Self::DisjointRoutes(_) => turns,
        };
        let reachable = board.within_steps(state.cat, state.open, max_steps_to_ending);
        !self.endings(board, state.open, reachable, walls).is_empty()
    }

    /// Those of the inner `cells` at which `walls` more walls could be enough to win.
    #[inline(always)]
    pub(crate) fn endings(
        &self,
        board: &PackedBoard<W>,
        open: Bits<W>,
        cells: Bits<W>,
        walls: usize,
    ) -> Bits<W> {
        match self {
            Self::SingleCell => cells & single_endings(board, open, walls),
            Self::CellPair => cells & pair_endings(board, open, walls),
            Self::DisjointRoutes(routes) => {
                let mut endings = Bits::NONE;
                for cell in cells.iter() {
                    let unblocked = routes[cell].iter().filter(|&&route| (route - open).is_empty());
                    if unblocked.count() <= walls {
                        endings |= Bits::of(cell);
                    }
                }
                endings
            }
        }
    }
}

/// Routes from `cell` to the edge that share no cell. Each is a shortest route through the cells that the earlier
/// routes left unused.
fn disjoint_routes<const W: usize>(board: &PackedBoard<W>, cell: usize, mut open: Bits<W>) -> Vec<Bits<W>> {
    let mut routes = Vec::new();
    let mut layers = Vec::new();
    loop {
        board.find_shortest_routes(cell, open, &mut layers);
        let route = board.one_route(cell, &layers);
        if route.is_empty() {
            return routes;
        }
        open = open - route;
        routes.push(route);
    }
}
