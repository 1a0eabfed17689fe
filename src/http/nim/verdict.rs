//! `POST /nim/{game}`: the verdict on one position.

use std::borrow::Cow;

use axum::body::Body;
use axum::response::{IntoResponse, Response};
use serde::Deserialize;
use utoipa::openapi::schema::{ArrayBuilder, ObjectBuilder, OneOfBuilder, Type};
use utoipa::openapi::{Ref, RefOr, Schema};
use utoipa::{IntoParams, PartialSchema, ToSchema};

use super::{TAG, in_proportion};
use crate::http::api::Api;
use crate::http::body::{MIB, Pieces};
use crate::http::extract::Query;
use crate::http::operation::Operation;
use crate::http::problem::Problem;
use crate::http::reply::{Json, JsonWithQuotedCounts};
use crate::input::{Whole, choices, json};
use crate::nim::{Count, Game, Player, Verdict, solve};

const MAX_BODY_BYTES: usize = 32 * MIB;
const DEFAULT_LIMIT: usize = 100;

choices! {
    enum Numbers {
        Number = "number",
        String = "string",
    }
}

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

pub fn register<G: Game>(api: &mut Api, route: &str) {
    let example = json::from_body(G::EXAMPLE.as_bytes())
        .and_then(|position| solve::<G>(position, DEFAULT_LIMIT, false));
    let operation = Operation::new(TAG, &format!("solve_{}", G::NAME), G::TITLE, G::RULES)
        .query::<Params>()
        .body::<G::Position>(G::EXAMPLE)
        .reply::<Verdict<G>>("The verdict.", example.expect("a game's example is valid"));
    api.post(route, verdict::<G>, operation);
}

async fn verdict<G: Game>(Query(params): Query<Params>, body: Body) -> Result<Response, Problem> {
    let bytes = Pieces::new(body, MAX_BODY_BYTES).collect().await?;
    in_proportion(bytes.len(), move || answer::<G>(bytes, &params)).await?
}

fn answer<G: Game>(bytes: Vec<u8>, params: &Params) -> Result<Response, Problem> {
    let position = json::from_body(&bytes)?;
    drop(bytes);
    let limit = params.limit.map_or(DEFAULT_LIMIT, |limit| limit.0 as usize);
    let verdict = solve::<G>(position, limit, params.after == Some(Switch::On))?;
    Ok(match params.numbers {
        Some(Numbers::String) => JsonWithQuotedCounts(verdict).into_response(),
        Some(Numbers::Number) | None => Json(verdict).into_response(),
    })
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
                nullable(Count::name(), "The xor of the heaps that count, where the game has one.").into(),
            ),
            ("best_move", nullable(G::Move::name(), best_move).into()),
            ("winning_moves", winning_moves.into()),
            ("complete", plain(Type::Boolean, "`winning_moves` holds every winning move.").into()),
            ("explanation", plain(Type::String, "Reasoning that can be checked by hand.").into()),
        ];
        let object = required.into_iter().fold(ObjectBuilder::new(), |object, (name, schema)| {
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
        schemas.push((Player::name().into(), Player::schema()));
        schemas.push((G::Move::name().into(), G::Move::schema()));
        G::Move::schemas(schemas);
    }
}
