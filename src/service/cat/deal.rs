//! Dealing the walls of a new game.

use crate::games::budget::{Budget, Stopped};
use crate::games::cat::deal::{CANDIDATES, Deal, MAX_SEED, candidates};
use crate::games::cat::solver::Solver;
use crate::games::cat::{Position, Side, Size, Status, WinRule};
use crate::limits::Caller;
use crate::service::scheduler::Cost;
use crate::service::sessions::Options;
use crate::service::{ServiceError, Services};
use crate::wire::cat::NewSession;
use crate::wire::input::text::counted;
use crate::wire::input::{ErrorKind, InputError, Integer};
use crate::wire::names::Named;

/// Puts the walls that `request` asks for on `empty`, and notes the seed and the deal in `options`.
pub async fn deal(
    services: &Services,
    caller: &Caller,
    request: &NewSession,
    empty: Position,
    rule: WinRule,
    options: &mut Options,
) -> Result<Position, ServiceError> {
    let seed = options.seed.map_or_else(random_seed, Ok)?;
    let (deal, wall_count) = (condition(request, &empty, options)?, wall_count(request, &empty)?);
    let (client, boards) = (client_side(options), move || candidates(empty, wall_count, seed));
    let find = move |solver: &mut Solver| match deal.first_of(boards(), solver, rule, client) {
        Ok(found) => found.ok_or_else(|| no_such_deal(deal, boards(), rule, client)),
        Err(Stopped) => Err(ServiceError::Internal("a deal was stopped while its client waited".to_owned())),
    };
    // No budget: running out of time would make the board depend on the machine.
    let found = match deal {
        Deal::Random => {
            // With many walls, every board may be over before it starts.
            let cost = Cost::per_item(CANDIDATES * wall_count, 20, 0);
            services.scheduler.run(caller, cost, move || find(&mut Solver::new(Budget::unlimited()))).await?
        }
        _ => services.scheduler.solve(caller, None, find).await?,
    };
    (options.seed, options.deal) = (Some(seed), Some(deal));
    found
}

fn condition(request: &NewSession, empty: &Position, options: &Options) -> Result<Deal, InputError> {
    let deal = request.deal.unwrap_or(Deal::Random);
    let name = deal.as_str();
    let error = if deal != Deal::Random && !empty.size().is_small() {
        InputError::too_big(format!("`{name}` boards go up to 11×11. Use a smaller board, or `random`."))
    } else if deal.is_graded() && (client_side(options), empty.to_move()) != (Side::Catcher, Side::Catcher) {
        InputError::invalid(format!(
            "`{name}` grades the catcher's first wall. Set `play_as` and `to_move` to `catcher`, or use `winnable`."
        ))
    } else {
        return Ok(deal);
    };
    Err(error.at("/deal"))
}

fn wall_count(request: &NewSession, empty: &Position) -> Result<usize, InputError> {
    let size = empty.size();
    let Some(Integer(count)) = request.wall_count else { return Ok((size.area() / 4).min(8)) };
    usize::try_from(count).ok().filter(|&count| count < size.area()).ok_or_else(|| {
        let kind = if count < 0 { ErrorKind::Invalid } else { ErrorKind::TooBig };
        let detail = format!("`wall_count` is out of range. On {size}, give 0 to {}.", size.area() - 1);
        InputError::new(kind, detail).at("/wall_count")
    })
}

fn random_seed() -> Result<u64, ServiceError> {
    Ok(getrandom::u64().map_err(|error| ServiceError::Internal(error.to_string()))? & MAX_SEED)
}

/// Two people get a board that the catcher can win.
fn client_side(options: &Options) -> Side {
    options.play_as.server_side().map_or(Side::Catcher, Side::other)
}

/// The error for `boards`, the candidates of a seed, of which none met `deal`.
fn no_such_deal(
    deal: Deal,
    boards: impl Iterator<Item = Position>,
    rule: WinRule,
    client: Side,
) -> ServiceError {
    let mut boards = boards.peekable();
    let first = *boards.peek().expect("a seed offers boards");
    let mostly_over = boards.filter(|board| board.status(rule) != Status::Playing).count() > CANDIDATES / 2;
    let centred = first.cat() == first.size().centre();
    let usual = centred && first.size() == Size::DEFAULT && first.to_move() == Side::Catcher;

    let fix = match (deal, client) {
        _ if mostly_over => "Most start with the cat caught, so lower `wall_count`",
        (_, Side::Cat) if first.to_move() == Side::Catcher => "Lower `wall_count`, or let the cat move first",
        (_, Side::Cat) => "Lower `wall_count`",
        (Deal::Winnable, _) if usual => "Raise `wall_count`: it takes at least 3",
        (Deal::Medium | Deal::Hard, _) if usual => "Change `wall_count`: 4 to 8 work well",
        _ if !centred => "Move `cat` nearer the centre, or change `wall_count`",
        (Deal::Medium | Deal::Hard, _) => "Change `wall_count`, or use a larger board or another grade",
        _ => "Raise `wall_count`",
    };
    let wanted = match deal {
        Deal::Random => "leaves a game to play".to_owned(),
        Deal::Winnable => format!("can be won by the {client}"),
        grade => format!("is {}", grade.as_str()),
    };
    let walls = counted(first.walls().len() as u64, "wall");
    let detail =
        format!("None of the {CANDIDATES} boards that this seed offers with {walls} {wanted}. {fix}.");
    ServiceError::NoSuchDeal(detail)
}
