//! The Circle the Cat routes.

mod choose;
mod conditions;
mod create;
mod events;
mod examples;
mod par;
mod pictures;
mod proof;
mod questions;
mod session_key;
mod sessions;

use axum::http::header::CACHE_CONTROL;
use questions::{ANALYSIS, ENCLOSURE, HINT, REVIEW, VERDICT};

use crate::http::api::Api;

/// Whether this route plays in a live game.
pub fn is_move(route: &str) -> bool {
    matches!(route.strip_prefix("/cat/sessions/{id}/"), Some("walls" | "steps" | "undo" | "restart"))
}

pub fn register(api: &mut Api) {
    // A session changes under one address, and is nobody else's business.
    api.with_header(CACHE_CONTROL, "no-store", |api| {
        create::register(api);
        sessions::register(api);
        events::register(api);
        pictures::register_session(api);
        HINT.about_session(api);
        ANALYSIS.about_session(api);
        ENCLOSURE.about_session(api);
        REVIEW.about_session(api);
        par::register_session(api);
        proof::register_session(api);
    });
    VERDICT.about_body(api);
    choose::register(api);
    ANALYSIS.about_body(api);
    questions::register_enclosure(api);
    REVIEW.about_body(api);
    par::register_body(api);
    proof::register_body(api);
    pictures::register_body(api);
}
