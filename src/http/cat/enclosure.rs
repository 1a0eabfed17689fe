//! The enclosure, whose stateless route also takes the last ring.

use axum::extract::State;
use serde::Serialize;
use utoipa::ToSchema;

use super::game_body::{CellInput, game_body};
use super::question::{self, Answer};
use super::setup::on_board;
use crate::games::cat::coach::Ring;
use crate::games::cat::coach::enclosure::enclose;
use crate::games::cat::solver::Solver;
use crate::games::cat::{Cell, Game, Size};
use crate::http::Shared;
use crate::http::api::Api;
use crate::http::budget::BudgetParam;
use crate::http::extract::{Query, SmallJson};
use crate::http::problem::Problem;
use crate::http::reply::Json;
use crate::wire::input::InputError;

game_body! {
    /// A position or a record, and the ring from the last reply.
    struct EnclosureRequest {
        /// It is kept for as long as it holds.
        ring: Option<Vec<CellInput>>,
    }
}

#[derive(Serialize, ToSchema)]
pub struct Enclosure {
    /// A closed loop around the cat, in order, with no acute corner. Empty when the cat stands on the edge.
    ring: Vec<Cell>,
    /// The ring's open cells.
    gaps: Vec<Cell>,
    /// The catcher can keep the cat off the ring. `null` if that was not settled in time.
    #[schema(required)]
    holds: Option<bool>,
    /// Walls on the ring alone are enough. `null` if that was not settled, as can happen with wide rings above 11×11.
    #[schema(required)]
    ring_only: Option<bool>,
    /// A wall that keeps both promises. `null` unless the catcher is to move.
    #[schema(required)]
    best_move: Option<Cell>,
    /// The search finished.
    proved: bool,
}

impl Enclosure {
    fn keeping(solver: &mut Solver, game: &Game, last: Option<Ring>) -> Self {
        let position = game.position();
        let found = enclose(solver, &position, game.rule(), last);
        let ring = found.ring.map_or_else(Vec::new, |ring| ring.cells().to_vec());
        let gaps = ring.iter().copied().filter(|&cell| position.is_open(cell)).collect();
        Self {
            ring,
            gaps,
            holds: found.holds,
            ring_only: found.ring_only,
            best_move: found.best_move,
            proved: found.proved,
        }
    }
}

impl Answer for Enclosure {
    const NAME: &str = "enclosure";
    const SUMMARY: &str = "Plan a ring around the cat";
    const DESCRIPTION: &str = "A wide ring through the existing walls. It holds whenever the catcher can win, and one \
                               that needs no walls but its own is preferred. On a lost board it is the best try.";

    fn work_out(solver: &mut Solver, game: &Game) -> Self {
        Self::keeping(solver, game, None)
    }
}

pub fn register(api: &mut Api) {
    api.post("/cat/enclosure", enclosure, question::operation::<Enclosure, EnclosureRequest>());
}

async fn enclosure(
    State(services): State<Shared>,
    Query(budget): Query<BudgetParam>,
    SmallJson(mut request): SmallJson<EnclosureRequest>,
) -> Result<Json<Enclosure>, Problem> {
    let game = request.split().game()?;
    let last = request
        .ring
        .filter(|ring| !ring.is_empty())
        .map(|ring| read_ring(&ring, game.start().size()))
        .transpose()?;
    Ok(Json(budget.search(&services, move |solver| Enclosure::keeping(solver, &game, last)).await?))
}

fn read_ring(cells: &[CellInput], size: Size) -> Result<Ring, InputError> {
    let cell = |(index, &cell): (usize, &CellInput)| {
        on_board(cell, size).map_err(|error| error.at(format!("/ring/{index}")))
    };
    let cells: Vec<Cell> = cells.iter().enumerate().map(cell).collect::<Result<_, _>>()?;
    Ring::new(cells)
        .map_err(|(index, flaw)| InputError::invalid(flaw.to_string()).at(format!("/ring/{index}")))
}
