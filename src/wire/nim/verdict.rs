//! The verdict on a position: who wins, by which moves, and why.
//!
//! Every game answers with the same struct. Its schema is written by hand, because the fields that can appear, their
//! types and their descriptions depend on the game.

use std::borrow::Cow;

use serde::Serialize;
use utoipa::openapi::schema::{ArrayBuilder, ObjectBuilder, OneOfBuilder, SchemaType, Type};
use utoipa::openapi::{Ref, RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use super::game::{MisereTheory, WireGame};
use crate::wire::input::Integer;
use crate::wire::names::{Named, named_enum};

named_enum! {
    /// The winner. `first` is the player to move, and `second` is the other player.
    enum Player {
        First = "first",
        Second = "second",
    }
}

named_enum! {
    /// The winner. `first` is the player to move, and `second` is the other player. In a `draw`, neither can force a
    /// win, and the game goes on for ever.
    pub(crate) enum WinnerOrDraw as "GraphWinner" {
        First = "first",
        Second = "second",
        Draw = "draw",
    }
}

/// The verdict on a position of the game `G`. Its fields are described by the schema below.
#[derive(Serialize)]
#[serde(bound = "")]
pub struct NimVerdict<G: WireGame> {
    pub(crate) game: &'static str,
    pub(crate) winner: WinnerOrDraw,
    pub(crate) verdict: &'static str,
    pub(crate) terminal: bool,
    pub(crate) nim_sum: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) values: Option<Vec<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) misere_theory: Option<MisereTheory>,
    /// `None` if the client did not ask for this field.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) node_values: Option<Vec<Option<u64>>>,
    /// `None` unless the game is on a graph and its token can reach a cycle. `Some(None)` stands for a draw.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) moves_left: Option<Option<u32>>,
    pub best_move: Option<G::Move>,
    pub winning_moves: Vec<G::Move>,
    pub complete: bool,
    pub(crate) explanation: String,
    /// `None` if the client did not ask for this field, and `Some(None)` if there is no move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) after: Option<Option<G::Body>>,
}

const BEST_MOVE: &str = "A winning move, if there is one. Otherwise it is the move of the fewest stones allowed, from \
                         the largest heap or cell that has a move. It is `null` only when `terminal` is true.";
const WINNING_MOVES: &str = "The winning moves, ordered by their indices. The list holds at most `limit` moves, and at \
                             most 1,000,000 numbers in all.";
const NIM_SUM: &str = "The xor that decides the game, or `null` if no xor does. It can be larger than 10^18.";
const MOVES_LEFT: &str = "Present if the token can reach a cycle. It is the number of moves that the game lasts when \
                          the winner ends it as soon as possible and the loser as late as possible, or `null` in a \
                          draw. `best_move` plays in that way, and keeps a draw.";
const NODE_VALUES: &str = "Present with `?nodes=true`. It has the Sprague–Grundy value of every node, or `null` for a \
                           node that can reach a cycle.";
const AFTER: &str =
    "Present with `?after=true`. It is the position that `best_move` leaves, or `null` if there is no move.";

impl<G: WireGame> PartialSchema for NimVerdict<G> {
    fn schema() -> RefOr<Schema> {
        let mut object = ObjectBuilder::new();
        for (name, schema) in Self::common_fields() {
            object = object.property(name, schema).required(name);
        }

        if let Some(description) = G::VALUES {
            object = object.property("values", array_of(Integer::name(), description));
            // A position with a cycle has `moves_left` in place of `values`.
            if !G::CAN_DRAW {
                object = object.required("values");
            }
        }
        if G::HAS_MISERE_PLAY {
            object = object.property("misere_theory", Ref::from_schema_name(MisereTheory::name()));
        }
        if G::HAS_NODES {
            let value = nullable(Integer::name(), "The value of one node.");
            let values = ArrayBuilder::new().items(value).description(Some(NODE_VALUES));
            object = object.property("node_values", values);
        }
        if G::CAN_DRAW {
            let integer_or_null = SchemaType::from_iter([Type::Integer, Type::Null]);
            object = object.property("moves_left", field_of_type(integer_or_null, MOVES_LEFT));
        }
        object.property("after", nullable(G::Body::name(), AFTER)).into()
    }
}

impl<G: WireGame> NimVerdict<G> {
    /// The name and schema of each field that every verdict has.
    fn common_fields() -> [(&'static str, RefOr<Schema>); 9] {
        let game = field_of_type(Type::String, "The game's name.").enum_values(Some([G::INFO.name]));
        let winner = if G::CAN_DRAW { WinnerOrDraw::name() } else { Player::name() };

        let mut words = G::INFO.words.to_vec();
        if G::CAN_DRAW {
            words.push(WinnerOrDraw::Draw.as_str());
        }
        let verdict = field_of_type(
            Type::String,
            "The same fact as `winner`, in the word that the game's contest problem uses.",
        );

        [
            ("game", game.into()),
            ("winner", Ref::from_schema_name(winner).into()),
            ("verdict", verdict.enum_values(Some(words)).into()),
            (
                "terminal",
                field_of_type(Type::Boolean, "Whether the game is over, because no move exists.").into(),
            ),
            ("nim_sum", nullable(Integer::name(), NIM_SUM).into()),
            ("best_move", nullable(G::Move::name(), BEST_MOVE).into()),
            ("winning_moves", array_of(G::Move::name(), WINNING_MOVES).into()),
            ("complete", field_of_type(Type::Boolean, G::COMPLETE).into()),
            ("explanation", field_of_type(Type::String, "Reasoning that can be checked by hand.").into()),
        ]
    }
}

/// A field of a plain JSON type, such as a string.
fn field_of_type(schema_type: impl Into<SchemaType>, description: &str) -> ObjectBuilder {
    ObjectBuilder::new().schema_type(schema_type).description(Some(description))
}

/// A field that is either `null` or a value of the named schema.
fn nullable(schema_name: Cow<'_, str>, description: &str) -> OneOfBuilder {
    let null = ObjectBuilder::new().schema_type(Type::Null);
    OneOfBuilder::new().item(Ref::from_schema_name(schema_name)).item(null).description(Some(description))
}

/// A field that is a list of values of the named schema.
fn array_of(schema_name: Cow<'_, str>, description: &str) -> ArrayBuilder {
    ArrayBuilder::new().items(Ref::from_schema_name(schema_name)).description(Some(description))
}

impl<G: WireGame> ToSchema for NimVerdict<G> {
    /// The schema is named after the game, as in `ClassicVerdict`.
    fn name() -> Cow<'static, str> {
        let (initial, rest) = G::INFO.name.split_at(1);
        format!("{}{rest}Verdict", initial.to_uppercase()).into()
    }

    /// Adds the schemas that this schema refers to. The schema of `G::Body` is left out, because the route adds it as
    /// the request body.
    fn schemas(schemas: &mut Vec<(String, RefOr<Schema>)>) {
        schemas.push((Integer::name().into(), Integer::schema()));
        if G::CAN_DRAW {
            schemas.push((WinnerOrDraw::name().into(), WinnerOrDraw::schema()));
        } else {
            schemas.push((Player::name().into(), Player::schema()));
        }
        if G::HAS_MISERE_PLAY {
            schemas.push((MisereTheory::name().into(), MisereTheory::schema()));
        }
        schemas.push((G::Move::name().into(), G::Move::schema()));
        G::Move::schemas(schemas);
    }
}
