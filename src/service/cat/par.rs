//! Par: the fewest walls that beat a cat that follows a given strategy.

use super::setup::{self, FromBody};
use crate::games::budget::Budget;
use crate::games::cat::solver::Solver;
use crate::games::cat::strategy::{Player, Strategy};
use crate::games::cat::{Game, Side, par};
use crate::service::ServiceError;
use crate::service::sessions::{Session, SessionOptions};
use crate::wire::cat::GameBody;
use crate::wire::cat::answers::Par;
use crate::wire::input::InputError;

pub struct ParInput {
    pub(crate) game: Game,
    cat: Player,
}

impl ParInput {
    /// Uses the opponent's strategy if the server plays the cat, and otherwise the cat's default strategy.
    fn new(game: Game, options: &SessionOptions) -> Self {
        let strategy = match options.opponent {
            Some(opponent) if options.play_as.server_side() == Some(Side::Cat) => opponent,
            _ => Strategy::default_for(Side::Cat),
        };
        Self { game, cat: strategy.with_seed(options.seed) }
    }
}

impl FromBody for ParInput {
    type Body = GameBody;

    fn from_body(body: &GameBody) -> Result<Self, InputError> {
        let game = setup::game(body)?;
        let options = setup::options(body)?;
        Ok(Self::new(game, &options))
    }
}

impl From<&Session> for ParInput {
    fn from(session: &Session) -> Self {
        Self::new(session.game().clone(), &session.options)
    }
}

pub(crate) fn par(input: &ParInput, budget: Budget) -> Result<Par, ServiceError> {
    let found = par::find_par(&mut Solver::new(budget), &input.game, input.cat);
    Ok(Par {
        at_least: found.at_least,
        at_most: found.walls.as_ref().map(Vec::len),
        proved: found.is_proved(),
        walls: found.walls.unwrap_or_default(),
    })
}
