//! Sessions as clients see them.

use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::setup::FORMAT;
use crate::games::cat::deal::Deal;
use crate::games::cat::strategy::Strategy;
use crate::games::cat::{Cell, Direction, Move, Side, Status, WinRule, diagram};
use crate::service::sessions::{Changed, Options, PlayAs, Session};

/// A game in progress or finished.
#[derive(Serialize, ToSchema)]
#[schema(as = Session)]
pub struct SessionView {
    /// The key to the game: whoever has it can play.
    #[schema(value_type = String, format = "uuid")]
    id: Uuid,
    /// 0 on creation, and one more with each request that changes the session.
    version: u64,
    status: Status,
    #[schema(required)]
    winner: Option<Side>,
    /// `null` once the game is over.
    #[schema(required)]
    to_move: Option<Side>,
    rows: u8,
    cols: u8,
    cat: Cell,
    /// Every wall, in row order.
    walls: Vec<Cell>,
    /// A diagram, one line a row.
    board: Vec<String>,
    moves: Vec<Move>,
    /// The cat's open neighbours, clockwise from the west.
    cat_steps: Vec<Cell>,
    #[schema(required)]
    seed: Option<u64>,
    /// `null` if the walls were given.
    #[schema(required)]
    deal: Option<Deal>,
    play_as: PlayAs,
    #[schema(required)]
    opponent: Option<Strategy>,
    win_rule: WinRule,
    /// Each change pushes this back.
    #[schema(format = DateTime)]
    expires_at: String,
}

impl SessionView {
    pub fn new(id: Uuid, session: &Session) -> Self {
        let (game, position) = (&session.game, session.game.position());
        let status = position.status(game.rule());
        let Options { play_as, opponent, seed, deal } = session.options;
        Self {
            id,
            version: session.version,
            status,
            winner: status.winner(),
            to_move: (status == Status::Playing).then_some(position.to_move()),
            rows: position.size().rows(),
            cols: position.size().cols(),
            cat: position.cat(),
            walls: position.walls().iter().collect(),
            board: diagram::draw(&position),
            moves: game.moves().collect(),
            cat_steps: position.steps().collect(),
            seed,
            deal,
            play_as,
            opponent,
            win_rule: game.rule(),
            expires_at: humantime::format_rfc3339_seconds(session.expires_at).to_string(),
        }
    }
}

/// The client's move, the server's reply, and the session after both.
#[derive(Serialize, ToSchema)]
pub struct Turn {
    /// `null` if no wall was placed.
    #[schema(required)]
    wall: Option<Cell>,
    /// `null` if the cat did not move.
    #[schema(required)]
    cat_move: Option<CatMove>,
    session: SessionView,
}

#[derive(Serialize, ToSchema)]
struct CatMove {
    from: Cell,
    to: Cell,
    direction: Direction,
}

impl Turn {
    pub fn new(id: Uuid, Changed { session, moves_before }: &Changed) -> Self {
        let (game, before) = (&session.game, *moves_before);
        let played =
            |side: Side| game.moves().skip(before).find(|played| played.side == side).map(Move::cell);
        let from = game
            .moves()
            .take(before)
            .rfind(|played| played.side == Side::Cat)
            .map_or(game.start().cat(), Move::cell);
        let cat_move =
            played(Side::Cat).and_then(|to| Some(CatMove { from, to, direction: from.direction_to(to)? }));
        Self { wall: played(Side::Catcher), cat_move, session: SessionView::new(id, session) }
    }
}

/// A body for `POST /cat/sessions` that rebuilds a game. `cat`, `walls` and `to_move` describe its start.
#[derive(Serialize, ToSchema)]
#[schema(as = GameRecord)]
pub struct Record {
    format: u8,
    rows: u8,
    cols: u8,
    cat: Cell,
    walls: Vec<Cell>,
    to_move: Side,
    moves: Vec<Move>,
    #[schema(required)]
    seed: Option<u64>,
    play_as: PlayAs,
    #[schema(required)]
    opponent: Option<Strategy>,
    win_rule: WinRule,
}

impl Record {
    pub fn new(Session { game, options, .. }: &Session) -> Self {
        let start = game.start();
        Self {
            format: FORMAT,
            rows: start.size().rows(),
            cols: start.size().cols(),
            cat: start.cat(),
            walls: start.walls().iter().collect(),
            to_move: start.to_move(),
            moves: game.moves().collect(),
            seed: options.seed,
            play_as: options.play_as,
            opponent: options.opponent,
            win_rule: game.rule(),
        }
    }
}
