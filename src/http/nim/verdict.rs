//! `POST /nim/{game}`: the verdict on one position.

use std::borrow::Cow;

use axum::extract::State;
use serde::Deserialize;
use utoipa::openapi::schema::{ArrayBuilder, ObjectBuilder, OneOfBuilder, Type};
use utoipa::openapi::{Ref, RefOr, Schema};
use utoipa::{IntoParams, PartialSchema, ToSchema};

use super::{Numbers, TAG, tabulate};
use crate::games::nim::{Game, Means, Player, Verdict, solve};
use crate::http::Shared;
use crate::http::api::Api;
use crate::http::body::{MIB, Pieces, Room};
use crate::http::budget::{BudgetParam, Millis};
use crate::http::extract::Query;
use crate::http::operation::Operation;
use crate::http::problem::Problem;
use crate::http::reply::Encoded;
use crate::wire::input::{Integer, Whole, choices, json};

const MAX_BODY_BYTES: usize = 32 * MIB;
const DEFAULT_LIMIT: usize = 100;
/// Listing a move is about as much work as reading this much input.
const BYTES_A_MOVE: usize = 64;

choices! {
    enum Switch {
        On = "true",
        Off = "false",
    }
}

#[derive(Deserialize, IntoParams)]
struct Params {
    /// The most winning moves to list.
    #[param(value_type = Option<u32>, default = 100, maximum = 100000)]
    limit: Option<Whole<100_000>>,
    /// Adds `after`, the request body for the position that `best_move` leaves.
    #[param(value_type = Option<bool>, default = false)]
    after: Option<Switch>,
    /// `string` prints counts as strings, for JavaScript, which rounds past 2^53. Indices stay numbers.
    #[param(inline)]
    numbers: Option<Numbers>,
}

/// [`Params`], with a budget. Serde cannot flatten one into the other and still refuse unknown names.
#[derive(Deserialize)]
struct BudgetedParams {
    limit: Option<Whole<100_000>>,
    after: Option<Switch>,
    numbers: Option<Numbers>,
    budget_ms: Option<Millis>,
}

impl Params {
    fn limit(&self) -> usize {
        self.limit.map_or(DEFAULT_LIMIT, |limit| limit.0 as usize)
    }
}

pub fn register<G: Game>(api: &mut Api, route: &str) {
    let example = json::from_body(G::EXAMPLE.as_bytes())
        .and_then(|position| solve::<G>(position, DEFAULT_LIMIT, false, &Means::default()));
    let operation = Operation::new(TAG, &format!("solve_{}", G::NAME), G::TITLE, G::RULES)
        .query::<Params>()
        .body::<G::Position>(G::EXAMPLE)
        .reply::<Verdict<G>>("The verdict.", example.expect("a game's example is valid"));
    if G::TABULATES {
        api.post(route, by_tables::<G>, operation.searches());
    } else {
        api.post(route, by_formula::<G>, operation);
    }
}

async fn by_formula<G: Game>(
    State(services): State<Shared>,
    Query(params): Query<Params>,
    body: Pieces,
) -> Result<Encoded, Problem> {
    let (bytes, room) = body.collect(MAX_BODY_BYTES).await?;
    let (work, shared) = (bytes.len().max(params.limit() * BYTES_A_MOVE), Shared::clone(&services));
    services.in_proportion(work, move || answer::<G>(bytes, room, &params, &shared.means)).await?
}

async fn by_tables<G: Game>(
    State(services): State<Shared>,
    Query(BudgetedParams { limit, after, numbers, budget_ms }): Query<BudgetedParams>,
    body: Pieces,
) -> Result<Encoded, Problem> {
    let ((bytes, room), params) = (body.collect(MAX_BODY_BYTES).await?, Params { limit, after, numbers });
    tabulate(&services, BudgetParam { budget_ms }, move |means| answer::<G>(bytes, room, &params, means))
        .await
}

fn answer<G: Game>(bytes: Vec<u8>, room: Room, params: &Params, means: &Means) -> Result<Encoded, Problem> {
    let position = json::from_body(&bytes)?;
    drop(bytes);
    let verdict = solve::<G>(position, params.limit(), params.after == Some(Switch::On), means)?;
    Numbers::reply(params.numbers, &verdict, room)
}

impl<G: Game> PartialSchema for Verdict<G> {
    fn schema() -> RefOr<Schema> {
        let plain = |kind: Type, text: &str| ObjectBuilder::new().schema_type(kind).description(Some(text));
        let nullable = |name: Cow<'_, str>, text: &str| {
            let null = ObjectBuilder::new().schema_type(Type::Null);
            OneOfBuilder::new().item(Ref::from_schema_name(name)).item(null).description(Some(text))
        };
        let best_move = "A winning move if there is one, and otherwise the fewest stones allowed, from the largest \
                         heap or cell that has a move. `null` only when `terminal`.";
        let winning_moves = ArrayBuilder::new()
            .items(Ref::from_schema_name(G::Move::name()))
            .description(Some("In index order, up to `limit` moves and 1,000,000 numbers."));
        let required: [(&str, RefOr<Schema>); 9] = [
            ("game", plain(Type::String, "The game's name.").enum_values(Some([G::NAME])).into()),
            ("winner", Ref::from_schema_name(Player::name()).into()),
            (
                "verdict",
                plain(Type::String, "`winner` in the judge's word.").enum_values(Some(G::WORDS)).into(),
            ),
            ("terminal", plain(Type::Boolean, "No move exists.").into()),
            (
                "nim_sum",
                nullable(
                    Integer::name(),
                    "The xor of the heaps that count, where the game has one. It can pass 10^18.",
                )
                .into(),
            ),
            ("best_move", nullable(G::Move::name(), best_move).into()),
            ("winning_moves", winning_moves.into()),
            ("complete", plain(Type::Boolean, "`winning_moves` holds every winning move.").into()),
            ("explanation", plain(Type::String, "Reasoning that can be checked by hand.").into()),
        ];
        let values = ArrayBuilder::new()
            .items(Ref::from_schema_name(Integer::name()))
            .description(Some("Each heap's Sprague–Grundy value. `nim_sum` is their xor."));
        let values = G::TABULATES.then(|| ("values", values.into()));
        let object =
            required.into_iter().chain(values).fold(ObjectBuilder::new(), |object, (name, schema)| {
                object.property(name, schema).required(name)
            });
        let after =
            "With `?after=true`: the position that `best_move` leaves, or `null` if there is no move.";
        object.property("after", nullable(G::Position::name(), after)).into()
    }
}

impl<G: Game> ToSchema for Verdict<G> {
    fn name() -> Cow<'static, str> {
        let (initial, rest) = G::NAME.split_at(1);
        format!("{}{rest}Verdict", initial.to_uppercase()).into()
    }

    fn schemas(schemas: &mut Vec<(String, RefOr<Schema>)>) {
        schemas.push((Integer::name().into(), Integer::schema()));
        schemas.push((Player::name().into(), Player::schema()));
        schemas.push((G::Move::name().into(), G::Move::schema()));
        G::Move::schemas(schemas);
    }
}
