//! Converting each error of the service into the problem that its user sees.

use super::{Problem, ProblemCode};
use crate::games::cat::{Illegal, Side};
use crate::service::ServiceError;
use crate::service::opponent::OpponentError;
use crate::service::scheduler::SchedulerError;
use crate::service::sessions::{Outage, SessionError, StoreError};
use crate::wire::cat::{Ending, EndingStatus};
use crate::wire::input::InputError;

impl From<Illegal> for Problem {
    fn from(illegal: Illegal) -> Self {
        let (code, fix) = match illegal {
            Illegal::GameOver(_) => (ProblemCode::GameOver, " Undo, restart, or create a new session."),
            Illegal::NotYourTurn(Side::Cat) => (ProblemCode::NotYourTurn, " Post its step to `/steps`."),
            Illegal::NotYourTurn(Side::Catcher) => (ProblemCode::NotYourTurn, " Post a wall to `/walls`."),
            Illegal::OffBoard(_) => (ProblemCode::OffBoard, ""),
            Illegal::NotAdjacent { .. } => (ProblemCode::NotAdjacent, ""),
            Illegal::OnWall(_) | Illegal::OnCat(_) => (ProblemCode::CellOccupied, ""),
        };
        Self::new(code, format!("{illegal}{fix}"))
    }
}

impl From<Ending> for Problem {
    fn from(Ending { status, winner }: Ending) -> Self {
        let how = match status {
            EndingStatus::Resigned => "resigned",
            EndingStatus::TimedOut => "run out of time",
        };
        let loser = winner.other();
        let detail =
            format!("The game is over: the {loser} has {how}. That is final, so start another game.");
        Self::new(ProblemCode::GameOver, detail)
    }
}

impl From<ServiceError> for Problem {
    fn from(error: ServiceError) -> Self {
        match error {
            ServiceError::Input(error) => error.into(),
            ServiceError::NoSuchDeal(detail) => Self::new(ProblemCode::NoSuchDeal, detail),
            ServiceError::Session(error) => error.into(),
            ServiceError::Opponent(error) => error.into(),
            ServiceError::Scheduler(error) => error.into(),
            ServiceError::Refused(refusal) => refusal.into(),
            ServiceError::Stopping => Self::stopping(),
            ServiceError::Internal(cause) => Self::internal(cause),
        }
    }
}

impl From<SchedulerError> for Problem {
    fn from(error: SchedulerError) -> Self {
        match error {
            SchedulerError::Busy(refusal) => refusal.into(),
            SchedulerError::Panicked => Self::internal(error),
        }
    }
}

impl From<OpponentError> for Problem {
    fn from(error: OpponentError) -> Self {
        match error {
            OpponentError::Scheduler(error) => error.into(),
            OpponentError::Stopping => Self::stopping(),
            OpponentError::Failed(_) => Self::internal(error),
        }
    }
}

impl From<SessionError> for Problem {
    fn from(error: SessionError) -> Self {
        let (code, detail) = match error {
            SessionError::Illegal(illegal) => return illegal.into(),
            SessionError::Refused(refusal) => return refusal.into(),
            SessionError::Opponent(error) => return error.into(),
            SessionError::VersionMismatch(version) => {
                let detail = format!(
                    "The session is not as you saw it, and is now at version {version}. Get it again before you change it."
                );
                return Self::new(ProblemCode::VersionMismatch, detail);
            }
            SessionError::TimeOutNotStored(cause) => {
                let detail = "A side has run out of time, but the session store cannot record that now. The game can \
                              be read again once it does, so try again later.";
                return Self::new(ProblemCode::StoreUnavailable, detail).because(cause);
            }
            SessionError::Ended(ending) => return ending.into(),
            SessionError::SideRequired => {
                let detail = "Either side could resign here. Give `side` as `catcher` or `cat`.";
                return InputError::invalid(detail).at("/side").into();
            }
            SessionError::ServersSide(side) => {
                let detail = format!("The server plays the {side}, and does not resign. Remove `side`.");
                return InputError::invalid(detail).at("/side").into();
            }
            SessionError::KeyInUse => {
                let detail = "The session already has this key for something else. Make a new random one.";
                return InputError::invalid(detail).at("/key").into();
            }
            SessionError::IdempotencyKeyReused => (
                ProblemCode::IdempotencyKeyReused,
                "This `Idempotency-Key` was used for a different request. Make a new key for each move.",
            ),
            SessionError::KeyRequired => (
                ProblemCode::KeyRequired,
                "Changing this session takes one of its keys, and joining it takes its invitation. Send either as \
                 `Authorization: Bearer KEY` or `Session-Key: KEY`.",
            ),
            SessionError::NotYourSeat => (
                ProblemCode::NotYourSeat,
                "A side's key may only move, undo and resign for that side, and a rematch swaps the sides. Restarting \
                 and deleting take the owner's key, in a game that has an owner.",
            ),
            SessionError::InvitationOnlyJoins => (
                ProblemCode::NotYourSeat,
                "An invitation can only take its seat. Post it to `/join`, and then use the key in that reply.",
            ),
            SessionError::InvitationRequired => (
                ProblemCode::NotYourSeat,
                "This key already has a seat. The other seat is for the player who sends the `invitation`.",
            ),
            SessionError::SeatOpen => (
                ProblemCode::SeatOpen,
                "The invited player has not joined yet. Wait until `open_seat` is null, or delete the session.",
            ),
            SessionError::SeatTaken => {
                (ProblemCode::SeatTaken, "This game has no open seat. You can still watch it, without a key.")
            }
            SessionError::DeletionTooLate => (
                ProblemCode::NotYourSeat,
                "This game has no owner, so nobody may delete it once it has begun. If it is still in play, you can \
                 leave it with `/resign`.",
            ),
            SessionError::RematchImpossible => (
                ProblemCode::InvalidInput,
                "Only a keyed game of two people has a rematch. To play this board again, create a session from its \
                 record without `moves` and `ending`.",
            ),
            SessionError::RematchNeedsSide => (
                ProblemCode::NotYourSeat,
                "The two sides agree on a rematch, and the owner has no side. Send the catcher's key or the cat's.",
            ),
            SessionError::GameNotOver => {
                (ProblemCode::GameNotOver, "A rematch comes after the game. Play it to its end, or resign.")
            }
            SessionError::RematchAgreed => (
                ProblemCode::GameOver,
                "Both sides have agreed on a rematch, and that is final. Go on in the session that `rematch.id` names.",
            ),
            SessionError::RankedRewind => (
                ProblemCode::RankedGame,
                "Nobody may undo or restart a ranked game. Create a new session to try again.",
            ),
            SessionError::RankedHelp => (
                ProblemCode::RankedGame,
                "The solver says nothing about a ranked game until it is over. Ask again then.",
            ),
            SessionError::NotFound => (
                ProblemCode::SessionNotFound,
                "No session has this id. It may have expired or been deleted. Create one with `POST /cat/sessions`.",
            ),
            SessionError::NothingToUndo => {
                (ProblemCode::NothingToUndo, "You have no move to take back. Play one first.")
            }
            SessionError::ReplyUnderWay => (
                ProblemCode::Busy,
                "The deadline has passed, but a move came in time and the server is not done with it. To learn its \
                 outcome, repeat that move with the same `Idempotency-Key`, or get the session.",
            ),
            SessionError::Contended => {
                (ProblemCode::Busy, "Other requests keep changing this session. Try again.")
            }
            SessionError::Store(StoreError::Full(refusal)) => return refusal.into(),
            SessionError::Store(StoreError::Unavailable(outage)) => return outage.into(),
            SessionError::Store(StoreError::Damaged(_)) => return Self::internal(error),
        };
        Self::new(code, detail)
    }
}

impl From<Outage> for Problem {
    fn from(outage: Outage) -> Self {
        let detail = match outage {
            Outage::Unreachable(_) => {
                "The server cannot reach its session store. Try again shortly. A change that was under way may have \
                 been made, so repeat it with the same `Idempotency-Key`."
            }
            Outage::OutOfMemory => {
                "The session store is out of memory, so games can be read but not changed. Try again later."
            }
            Outage::DiskFull => {
                "The session store's disk is full, so games can be read but not changed. Try again later."
            }
            Outage::FileRemoved | Outage::FileOverwritten => {
                "The session store's file was deleted or replaced, so a change would not be kept. Tell the server's \
                 operator, and try again later with the same `Idempotency-Key`."
            }
            Outage::ReadOnly => {
                "The session store is read-only, so games can be read but not changed. Try again shortly."
            }
            Outage::Cluster => {
                "The session store is a Redis Cluster, which the server cannot use. Tell its operator."
            }
            Outage::Refused(_) => {
                "The session store refuses the server's commands, and the server's log says why. Try again later, \
                 with the same `Idempotency-Key`."
            }
            Outage::LaterFormat(_) => {
                "A later release of the server stored this session. Try again when its upgrade is done."
            }
        };
        Self::new(ProblemCode::StoreUnavailable, detail).because(outage)
    }
}
