//! The Circle the Cat routes.

mod analysis;
mod asking;
mod change_request;
mod choose;
mod conditions;
mod create;
mod deal;
mod events;
mod examples;
mod join;
mod moves;
mod par;
mod pictures;
mod questions;
mod record;
mod rematch;
mod resign;
mod session_key;
mod sessions;

use axum::http::header::CACHE_CONTROL;
use questions::{ENCLOSURE, HINT, PROOF, REVIEW, VERDICT};

use crate::http::api::Api;

/// Whether this route is one of the changes that players make to a game.
pub(crate) fn is_move(route: &str) -> bool {
    matches!(
        route.strip_prefix("/cat/sessions/{id}/"),
        Some("walls" | "steps" | "undo" | "restart" | "resign" | "join" | "rematch")
    )
}

pub(crate) fn register(api: &mut Api) {
    // No cache may keep a session, because it is private and changes while its address stays the same.
    api.with_header(CACHE_CONTROL, "no-store", |api| {
        create::register(api);
        sessions::register(api);
        join::register(api);
        moves::register(api);
        resign::register(api);
        rematch::register(api);
        record::register(api);
        events::register(api);
        pictures::register_for_session(api);
        HINT.register_for_session(api);
        analysis::register_for_session(api);
        ENCLOSURE.register_for_session(api);
        REVIEW.register_for_session(api);
        par::register_for_session(api);
        PROOF.register_for_session(api);
    });
    deal::register(api);
    VERDICT.register_for_body(api);
    choose::register(api);
    analysis::register_for_body(api);
    ENCLOSURE.register_for_body(api);
    REVIEW.register_for_body(api);
    par::register_for_body(api);
    PROOF.register_for_body(api);
    pictures::register_for_body(api);
}
