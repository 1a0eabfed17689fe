//! Dealing the walls of a new game.

use super::asking::Workload;
use super::puzzle;
use crate::games::budget::{Budget, Stopped};
use crate::games::cat::deal::{CANDIDATES, Deal, MAX_SEED, candidates};
use crate::games::cat::solver::Solver;
use crate::games::cat::{Position, Side, Size, Status, WinRule};
use crate::service::ServiceError;
use crate::service::scheduler::Cost;
use crate::service::sessions::SessionOptions;
use crate::wire::cat::NewSession;
use crate::wire::input::InputError;
use crate::wire::input::text::counted;
use crate::wire::names::Named;

const DEFAULT_WALL_COUNT: usize = 8;

/// Roughly how long it takes to put one random wall on a board.
const NANOS_PER_WALL: u64 = 20;

pub(crate) struct DealInput {
    pub(crate) seed: u64,
    /// The condition that the board must meet.
    pub(crate) deal: Deal,
    /// The board before it has walls.
    empty: Position,
    wall_count: usize,
    rule: WinRule,
    /// The side that must be able to win, if the condition asks for that.
    client_side: Side,
}

impl DealInput {
    /// Checks the deal that `request` asks for on the board `empty`. If `options` has no seed, a random one is drawn.
    pub(super) fn new(
        request: &NewSession,
        empty: Position,
        rule: WinRule,
        options: &SessionOptions,
    ) -> Result<Self, ServiceError> {
        let seed = match options.seed {
            Some(seed) => seed,
            None => random_seed()?,
        };
        // Two people who share a session get a board that the catcher can win.
        let client_side = options.play_as.server_side().map_or(Side::Catcher, Side::other);
        let deal = request.deal.unwrap_or(Deal::Random);
        check_condition(deal, &empty, client_side).map_err(|error| error.at("/deal"))?;
        let wall_count = wall_count(request, deal, &empty)?;
        Ok(Self { seed, deal, empty, wall_count, rule, client_side })
    }

    /// The boards that the seed offers, in order.
    fn boards(&self) -> impl Iterator<Item = Position> {
        candidates(self.empty, self.wall_count, self.seed)
    }
}

pub(crate) fn workload(input: &DealInput) -> Workload {
    if input.deal == Deal::Random {
        // This is the worst case: with many walls, the game may be over on every board, so that all boards are tried.
        Workload::Known(Cost::per_item(CANDIDATES * input.wall_count, NANOS_PER_WALL, 0))
    } else {
        // A time limit would make the board depend on the machine's speed.
        Workload::CompleteSearch
    }
}

/// Of the boards that the seed offers, returns the first that meets the condition.
pub(crate) fn deal(input: &DealInput, budget: Budget) -> Result<Position, ServiceError> {
    match input.deal.first_of(input.boards(), &mut Solver::new(budget), input.rule, input.client_side) {
        Ok(Some(board)) => Ok(board),
        Ok(None) => Err(no_such_deal(input)),
        // A deal has no time limit. It is stopped only when its result will be discarded, so nobody should see this.
        Err(Stopped) => Err(ServiceError::Internal("a deal was stopped while its client waited".to_owned())),
    }
}

pub(crate) fn random_seed() -> Result<u64, ServiceError> {
    let bits = getrandom::u64().map_err(|error| ServiceError::Internal(error.to_string()))?;
    // `MAX_SEED` is a power of two minus one, so it serves as a mask.
    Ok(bits & MAX_SEED)
}

/// Refuses a condition that cannot be tested on this board, or for the side that the client plays.
fn check_condition(deal: Deal, empty: &Position, client_side: Side) -> Result<(), InputError> {
    let name = deal.as_str();
    if deal != Deal::Random && !empty.size().is_small() {
        let detail = format!("`{name}` boards go up to 11×11. Use a smaller board, or `random`.");
        return Err(InputError::too_big(detail));
    }
    let client_places_first_wall = client_side == Side::Catcher && empty.to_move() == Side::Catcher;
    if deal.is_graded() && !client_places_first_wall {
        return Err(InputError::invalid(format!(
            "`{name}` grades the catcher's first wall. Set `play_as` and `to_move` to `catcher`, or use `winnable`."
        )));
    }
    Ok(())
}

fn wall_count(request: &NewSession, deal: Deal, empty: &Position) -> Result<usize, InputError> {
    let size = empty.size();
    let Some(count) = request.wall_count else {
        let for_puzzle = if deal.is_puzzle() { puzzle::wall_count(empty) } else { None };
        return Ok(for_puzzle.unwrap_or(DEFAULT_WALL_COUNT.min(size.area() / 4)));
    };
    let max_count = size.area() - 1;
    count.within(0..=max_count).map_err(|kind| {
        let detail = format!("`wall_count` is out of range. On {size}, give 0 to {max_count}.");
        InputError::new(kind, detail).at("/wall_count")
    })
}

/// The error for a seed whose boards all fail the condition.
fn no_such_deal(input: &DealInput) -> ServiceError {
    let walls = counted(input.wall_count as u64, "wall");
    let condition = match input.deal {
        Deal::Random => "leaves a game to play".to_owned(),
        Deal::Winnable => format!("can be won by the {}", input.client_side),
        Deal::OnlyMove => "has exactly one winning move".to_owned(),
        Deal::Trap => "has a trap of that `depth` with exactly one first wall".to_owned(),
        grade => format!("is {}", grade.as_str()),
    };
    let fix = advice(input);
    let detail =
        format!("None of the {CANDIDATES} boards that this seed offers with {walls} {condition}. {fix}.");
    ServiceError::NoSuchDeal(detail)
}

/// The change to a failed deal that is most likely to make it succeed.
fn advice(input: &DealInput) -> &'static str {
    let finished_boards = input.boards().filter(|board| board.status(input.rule) != Status::Playing).count();
    if finished_boards > CANDIDATES / 2 {
        return "Most start with the cat caught, so lower `wall_count`";
    }

    let empty = &input.empty;
    if input.deal.is_puzzle() {
        return "Change `seed` or `wall_count`. The default `wall_count` nearly always works on 11×11, with the cat in \
                the centre";
    }
    if empty.walls_left().is_some() && input.client_side == Side::Catcher {
        return "To trap the cat within `max_walls`, the catcher needs a crowded board. Raise `wall_count`";
    }
    let catcher_starts = empty.to_move() == Side::Catcher;
    if input.client_side == Side::Cat {
        return if catcher_starts {
            "Lower `wall_count`, or let the cat move first"
        } else {
            "Lower `wall_count`"
        };
    }
    if empty.cat() != empty.size().centre() {
        return "Move `cat` nearer the centre, or change `wall_count`";
    }

    let is_default_board = empty.size() == Size::DEFAULT && catcher_starts;
    match input.deal {
        Deal::Winnable if is_default_board => "Raise `wall_count`: it takes at least 3",
        Deal::Medium | Deal::Hard if is_default_board => "Change `wall_count`: 4 to 8 work well",
        Deal::Medium | Deal::Hard => "Change `wall_count`, or use a larger board or another grade",
        _ => "Raise `wall_count`",
    }
}
