//! The problem that a client gets when one of the server's limits refuses its request.

use super::{Problem, ProblemCode};
use crate::limits::{Limit, Refusal};

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Self {
        let (code, cause) = match refusal.limit {
            Limit::Connections => {
                (ProblemCode::Busy, "The server has no room for another connection of yours.")
            }
            Limit::Streams => (
                ProblemCode::Busy,
                "The server has no room for another event stream of yours. You can poll the session meanwhile.",
            ),
            Limit::Rate => (ProblemCode::RateLimited, "You have made too many requests."),
            Limit::Sessions => (
                ProblemCode::TooManySessions,
                "The server has no room for another session of yours. Delete those that you are done with.",
            ),
            Limit::SessionMemory => (
                ProblemCode::Busy,
                "This game's creator has used up their memory for sessions. Delete the sessions that are no longer needed.",
            ),
            Limit::StoreMemory => (
                ProblemCode::TooManySessions,
                "The session store is nearly out of memory, and keeps the rest for the games that it has.",
            ),
            Limit::RequestMemory => {
                (ProblemCode::Busy, "The server has no room for another large body or reply.")
            }
            Limit::LongSearches => (ProblemCode::Busy, "Too many long searches are waiting."),
            Limit::ShortWork => (ProblemCode::Busy, "Too much work is waiting."),
            Limit::SessionRequests => {
                (ProblemCode::Busy, "Too many of your requests for sessions are waiting.")
            }
        };
        let detail = format!("{cause} Nothing was changed: try again as `Retry-After` says.");
        Self::new(code, detail).with_refusal(refusal)
    }
}
