//! A lower bound on the walls that a win still needs, by which the searches give up hopeless games early.
//!
//! An *ending* is a cell at which the game could be won with a given number of walls. A game is hopeless if the
//! catcher has too few walls left for every ending that the cat can reach.

use std::array::from_fn;

use super::cat_model::CatModel;
use super::lazy::LazyState;
use crate::games::cat::WinRule;
use crate::games::cat::packed::PackedBoard;
use crate::games::cat::solver::bits::Bits;

/// No ending needs more walls than this: eight around a pair of cells, and the last on one of the pair.
pub(crate) const MAX_WALLS_NEEDED: usize = 9;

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
            Self::SingleCell => cells & OpenNeighbours::new(board, open).at_most(walls),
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

/// The open neighbours of all inner cells at once.
struct OpenNeighbours<const W: usize> {
    open_inner: Bits<W>,
    /// For each direction, the cells whose neighbour in that direction is open.
    toward: [Bits<W>; 6],
    /// Entry `n` holds the cells that have more than `n` open neighbours.
    more_than: [Bits<W>; 6],
}

impl<const W: usize> OpenNeighbours<W> {
    #[inline(always)]
    fn new(board: &PackedBoard<W>, open: Bits<W>) -> Self {
        let toward = from_fn(|direction| board.with_neighbour_in(open, direction));
        Self { open_inner: open & board.arena.inner, toward, more_than: count_memberships(toward) }
    }

    /// The open inner cells that have at most `count` open neighbours.
    #[inline(always)]
    fn at_most(&self, count: usize) -> Bits<W> {
        match self.more_than.get(count) {
            Some(&crowded) => self.open_inner - crowded,
            None => self.open_inner,
        }
    }

    /// The open inner cells from which a cat that arrives heading in `direction` can go neither straight on, nor half
    /// left, nor half right.
    #[inline(always)]
    fn blocked_ahead(&self, direction: usize) -> Bits<W> {
        let half_left = self.toward[(direction + 5) % 6];
        let half_right = self.toward[(direction + 1) % 6];
        self.open_inner - (half_left | self.toward[direction] | half_right)
    }
}

/// The endings of [`WallBound::CellPair`] for this many walls.
///
/// The cat steps from the ending to its last cell. Each open neighbour of the last cell needs a wall. The ending has
/// three more neighbours, on its far side, and each of those needs a wall if the cat could go on through it.
#[inline(always)]
fn pair_endings<const W: usize>(board: &PackedBoard<W>, open: Bits<W>, walls: usize) -> Bits<W> {
    let neighbours = OpenNeighbours::new(board, open);

    // For each direction, the cells whose neighbour in that direction is open and is not blocked ahead.
    let leads_on: [_; 6] = from_fn(|direction| {
        let passable = open - neighbours.blocked_ahead(direction);
        board.with_neighbour_in(passable, direction)
    });
    // Entry `n` holds the cells that can still be walled in after `n` of the walls have gone to the ending's far side.
    let last_cells: [_; 4] = from_fn(|spent| match walls.checked_sub(spent) {
        Some(walls_left) => neighbours.at_most(walls_left),
        None => Bits::NONE,
    });

    let mut endings = Bits::NONE;
    for last_step in 0..6 {
        let far_side: [_; 3] = from_fn(|offset| leads_on[(last_step + 2 + offset) % 6]);
        let needs_more_than = count_memberships(far_side);
        // The endings whose last cell can be walled in after `spent` walls have gone to the far side.
        let affords = |spent: usize| board.with_neighbour_in(last_cells[spent], last_step);

        // An ending counts if, for some `spent`, it affords that many walls and its far side needs no more.
        endings |= affords(0) - needs_more_than[0];
        endings |= affords(1) - needs_more_than[1];
        endings |= affords(2) - needs_more_than[2];
        endings |= affords(3);
    }
    endings
}

/// Counts, for all cells at once, how many of `sets` hold each. Entry `n` of the result holds the cells that are in
/// more than `n` of them.
#[inline(always)]
fn count_memberships<const W: usize, const N: usize>(sets: [Bits<W>; N]) -> [Bits<W>; N] {
    let mut more_than = [Bits::NONE; N];
    for (sets_seen, set) in sets.into_iter().enumerate() {
        for count in (1..=sets_seen).rev() {
            more_than[count] |= more_than[count - 1] & set;
        }
        more_than[0] |= set;
    }
    more_than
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
