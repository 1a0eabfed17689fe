//! `POST /cat/sessions`: a new game, on given walls or dealt ones.

use axum::extract::State;
use axum::http::StatusCode;
use axum::http::header::LOCATION;
use axum::response::IntoResponse;

use super::conditions::Versioned;
use super::examples;
use super::game_body::{GameBody, game_body};
use super::no_deal::no_such_deal;
use super::sessions::TAG;
use super::views::SessionView;
use crate::games::cat::deal::{Deal, MAX_SEED, candidates};
use crate::games::cat::solver::{Budget, Solver};
use crate::games::cat::{Position, Side, Status};
use crate::http::Shared;
use crate::http::api::Api;
use crate::http::budget::DEFAULT_TIME;
use crate::http::extract::{Nothing, Query, SmallJson};
use crate::http::operation::Operation;
use crate::http::problem::{Code, Problem};
use crate::service::sessions::Options;
use crate::wire::input::{Fault, InputError, Integer};

game_body! {
    /// A position and the options of a game, or a record. Without `walls` or `board`, the walls are dealt.
    struct NewSession {
        /// Distinct random walls. The default is 8, or a quarter of the cells if that is fewer. Refused together
        /// with `walls` or `board`.
        wall_count: Option<Integer>,
        /// The default is `random`. The others go up to 11×11, and `easy`, `medium` and `hard` need the client to
        /// play the catcher and to move first. Refused together with `walls` or `board`.
        deal: Option<Deal>,
    }
}

pub fn register(api: &mut Api) {
    let description = "An empty body gives an 11×11 board with 8 random walls, and you play the catcher. A seed, \
                       with the board's size, the cat's cell, `to_move` and `wall_count`, deals the same board in \
                       every release. A given start that is already over is refused.";
    let operation = Operation::new(TAG, "create_session", "Start a game", description)
        .body::<NewSession>(examples::NEW_SESSION)
        .reply::<SessionView>("The new session.", examples::view(&examples::new_session()))
        .created()
        .versioned()
        .errors(&[
            Code::OffBoard,
            Code::NoSuchDeal,
            Code::Busy,
            Code::TooManySessions,
            Code::StoreUnavailable,
        ]);
    api.post("/cat/sessions", create, operation);
}

async fn create(
    State(services): State<Shared>,
    _: Query<Nothing>,
    SmallJson(mut request): SmallJson<NewSession>,
) -> Result<impl IntoResponse, Problem> {
    let body = request.split();
    let (mut start, mut options) = (body.start()?, body.options()?);
    refuse_if_over(&start, &body)?;
    if body.has_walls() {
        request.refuse_dealing()?;
    } else {
        let seed = options.seed.map_or_else(random_seed, Ok)?;
        let (deal, wall_count) = (request.deal(&start, &options)?, request.wall_count(&start)?);
        let (rule, client) = (body.win_rule(), client_side(&options));
        let find = move |solver: &mut Solver| {
            deal.first_of(candidates(start, wall_count, seed), solver, rule, client)
        };
        // No budget: running out of time would make the board depend on the machine.
        let found = match deal {
            Deal::Random => find(&mut Solver::new(Budget::unlimited())),
            _ => services.pool.solve(None, find).await?,
        };
        let found = found.map_err(|_| Problem::internal("a deal was stopped while its client waited"))?;
        start = found.ok_or_else(|| no_such_deal(deal, candidates(start, wall_count, seed), rule, client))?;
        (options.seed, options.deal) = (Some(seed), Some(deal));
    }
    let (id, session) = services.sessions.create(body.replay(start)?, options, DEFAULT_TIME).await?;
    Ok((
        StatusCode::CREATED,
        [(LOCATION, format!("/cat/sessions/{id}"))],
        Versioned(session.version, SessionView::new(id, &session)),
    ))
}

impl NewSession {
    fn refuse_dealing(&self) -> Result<(), InputError> {
        let field = match (self.wall_count, self.deal) {
            (None, None) => return Ok(()),
            (Some(_), _) => "wall_count",
            (None, Some(_)) => "deal",
        };
        let detail =
            format!("`{field}` asks for random walls, but `walls` or `board` gives them. Remove one.");
        Err(InputError::invalid(detail).at(format!("/{field}")))
    }

    fn deal(&self, empty: &Position, options: &Options) -> Result<Deal, InputError> {
        let deal = self.deal.unwrap_or(Deal::Random);
        let error = if deal != Deal::Random && !empty.size().is_small() {
            InputError::too_big(format!("`{deal}` boards go up to 11×11. Use a smaller board, or `random`."))
        } else if deal.is_graded()
            && (client_side(options), empty.to_move()) != (Side::Catcher, Side::Catcher)
        {
            InputError::invalid(format!(
                "`{deal}` grades the catcher's first wall. Set `play_as` and `to_move` to `catcher`, or use `winnable`."
            ))
        } else {
            return Ok(deal);
        };
        Err(error.at("/deal"))
    }

    fn wall_count(&self, empty: &Position) -> Result<usize, InputError> {
        let size = empty.size();
        let Some(Integer(count)) = self.wall_count else { return Ok((size.area() / 4).min(8)) };
        usize::try_from(count).ok().filter(|&count| count < size.area()).ok_or_else(|| {
            let fault = if count < 0 { Fault::Invalid } else { Fault::TooBig };
            let detail = format!("`wall_count` is out of range. On {size}, give 0 to {}.", size.area() - 1);
            InputError::new(fault, detail).at("/wall_count")
        })
    }
}

fn refuse_if_over(start: &Position, body: &GameBody) -> Result<(), InputError> {
    let (detail, field) = match start.status(body.win_rule()) {
        Status::Playing => return Ok(()),
        Status::Escaped => ("The cat starts on the edge, so it has already won. Put it further in.", "/cat"),
        Status::Trapped => {
            ("The cat starts without a step, so it has already lost. Open a cell next to it.", "/walls")
        }
        Status::Enclosed => {
            ("The cat starts without a way out, so it has already lost. Remove a wall.", "/walls")
        }
    };
    Err(InputError::invalid(detail).at(if body.board.is_some() { "/board" } else { field }))
}

fn random_seed() -> Result<u64, Problem> {
    Ok(getrandom::u64().map_err(Problem::internal)? & MAX_SEED)
}

/// Two people get a board that the catcher can win.
fn client_side(options: &Options) -> Side {
    options.play_as.server_side().map_or(Side::Catcher, Side::other)
}
