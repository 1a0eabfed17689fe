//! The answer for a position, which has the same fields in every game.

use std::borrow::Cow;

use serde::Serialize;
use utoipa::openapi::schema::{ArrayBuilder, ObjectBuilder, OneOfBuilder, SchemaType, Type};
use utoipa::openapi::{Ref, RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use super::game::WireGame;
use crate::wire::input::Integer;
use crate::wire::names::named_enum;

named_enum! {
    /// `first` is the player to move.
    enum Player {
        First = "first",
        Second = "second",
    }
}

named_enum! {
    /// `first` is the player to move. In a `draw`, both can keep the game going for ever.
    pub enum Outcome as "GraphWinner" {
        First = "first",
        Second = "second",
        Draw = "draw",
    }
}

#[derive(Serialize)]
#[serde(bound = "")]
pub struct Verdict<G: WireGame> {
    pub game: &'static str,
    pub winner: Outcome,
    pub verdict: &'static str,
    pub terminal: bool,
    pub nim_sum: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub values: Option<Vec<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves_left: Option<Option<u32>>,
    pub best_move: Option<G::Move>,
    pub winning_moves: Vec<G::Move>,
    pub complete: bool,
    pub explanation: String,
    /// Absent unless asked for, and then `null` if there is no move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub after: Option<Option<G::Body>>,
}

impl<G: WireGame> PartialSchema for Verdict<G> {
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
        let (winner, draw) =
            if G::CAN_DRAW { (Outcome::name(), Some("draw")) } else { (Player::name(), None) };
        let required: [(&str, RefOr<Schema>); 9] = [
            ("game", plain(Type::String, "The game's name.").enum_values(Some([G::INFO.name])).into()),
            ("winner", Ref::from_schema_name(winner).into()),
            (
                "verdict",
                plain(Type::String, "`winner` in the judge's word.")
                    .enum_values(Some(G::INFO.words.into_iter().chain(draw)))
                    .into(),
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
            ("complete", plain(Type::Boolean, G::COMPLETE).into()),
            ("explanation", plain(Type::String, "Reasoning that can be checked by hand.").into()),
        ];
        let mut object = required.into_iter().fold(ObjectBuilder::new(), |object, (name, schema)| {
            object.property(name, schema).required(name)
        });
        if let Some(text) = G::VALUES {
            object = object.property(
                "values",
                ArrayBuilder::new().items(Ref::from_schema_name(Integer::name())).description(Some(text)),
            );
            object = if G::CAN_DRAW { object } else { object.required("values") };
        }
        if G::CAN_DRAW {
            let text = "With a cycle: the game's length when the winner hurries and the loser delays, or `null` in a \
                        draw. `best_move` then plays just so, and keeps a draw.";
            let number = ObjectBuilder::new().schema_type(SchemaType::from_iter([Type::Integer, Type::Null]));
            object = object.property("moves_left", number.description(Some(text)));
        }
        let after =
            "With `?after=true`: the position that `best_move` leaves, or `null` if there is no move.";
        object.property("after", nullable(G::Body::name(), after)).into()
    }
}

impl<G: WireGame> ToSchema for Verdict<G> {
    fn name() -> Cow<'static, str> {
        let (initial, rest) = G::INFO.name.split_at(1);
        format!("{}{rest}Verdict", initial.to_uppercase()).into()
    }

    fn schemas(schemas: &mut Vec<(String, RefOr<Schema>)>) {
        schemas.push((Integer::name().into(), Integer::schema()));
        schemas.push(if G::CAN_DRAW {
            (Outcome::name().into(), Outcome::schema())
        } else {
            (Player::name().into(), Player::schema())
        });
        schemas.push((G::Move::name().into(), G::Move::schema()));
        G::Move::schemas(schemas);
    }
}
