//! A ring of cells on which the catcher can hold the cat.

use super::setup::{self, FromBody};
use crate::games::budget::Budget;
use crate::games::cat::Game;
use crate::games::cat::coach::Ring;
use crate::games::cat::coach::enclosure::enclose;
use crate::games::cat::solver::Solver;
use crate::service::ServiceError;
use crate::service::sessions::Session;
use crate::wire::cat::answers::Enclosure;
use crate::wire::cat::{DescribesGame, EnclosureRequest};
use crate::wire::input::InputError;

pub struct EnclosureInput {
    pub(crate) game: Game,
    /// The ring from the last answer that the client got. The new answer keeps this ring if it still holds.
    pub(crate) last_ring: Option<Ring>,
}

impl FromBody for EnclosureInput {
    type Body = EnclosureRequest;

    fn from_body(request: &EnclosureRequest) -> Result<Self, InputError> {
        let game = setup::game(&request.game_body())?;
        let last_ring = match request.ring.as_deref() {
            None | Some([]) => None,
            Some(cells) => Some(setup::ring(cells, game.start().size())?),
        };
        Ok(Self { game, last_ring })
    }
}

impl From<&Session> for EnclosureInput {
    fn from(session: &Session) -> Self {
        Self { game: session.game().clone(), last_ring: None }
    }
}

pub(crate) fn enclosure(input: &EnclosureInput, budget: Budget) -> Result<Enclosure, ServiceError> {
    setup::refuse_wall_limit(&input.game, "An enclosure")?;
    let position = input.game.position();
    let found = enclose(&mut Solver::new(budget), &position, input.game.rule(), input.last_ring.clone());
    let ring = found.ring.map(|ring| ring.cells().to_vec()).unwrap_or_default();
    let gaps = ring.iter().copied().filter(|&cell| position.is_open(cell)).collect();
    Ok(Enclosure {
        ring,
        gaps,
        holds: found.holds,
        ring_only: found.ring_only,
        best_move: found.best_move,
        proved: found.proved,
    })
}
